export type * from "./types.js";
export { builtinDetectors } from "./builtin.js";
export { check } from "./engine/check.js";
export { defineDetector } from "./engine/define.js";
export { readGh, type GhCommand } from "./programs/gh.js";
export type { GhField, GhRequest } from "./programs/gh-api.js";
export { readGit, type GitCommand } from "./programs/git.js";
export { checkTurn, turnDetectors } from "./engine/turn.js";
