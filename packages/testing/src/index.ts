export { shellHeredoc, shellProgram, shellRedirect, shellWord, type HeredocSample } from "./arbitraries/index.js";
export type { CodePosition, DataPosition, Position } from "./positions/names.js";
export { testDetector, type TestDetectorOptions } from "./test-detector.js";
