export { parse, tokenize } from "./parse.js";
export { quote } from "./quote.js";
export type { Token } from "./token.js";
export type * from "./tree.js";
export { walk } from "./walk.js";
export type * from "./zsh/tree.js";
