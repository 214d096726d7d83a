export { shellHeredoc, type HeredocSample } from "./heredocs.js";
export { mutated } from "./mutations.js";
export { shellProgram, shellRedirect, shellWord } from "./programs.js";
export { literalWord, shellText } from "./words.js";
