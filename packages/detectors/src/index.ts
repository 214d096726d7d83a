export type * from "./types.js";
export { builtinDetectors } from "./builtin.js";
export { check } from "./engine/check.js";
export { defineDetector } from "./engine/define.js";
export { readGh, type GhCommand, type GhField, type GhRequest } from "./shared/gh.js";
export { readGit, type GitCommand } from "./shared/git.js";
export { checkTurn, turnDetectors } from "./engine/turn.js";
