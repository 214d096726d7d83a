// For the other packages of Foreshell. It is no part of the public interface, and may change in any release.
export { analyzeOptionsOf } from "./engine/analyze-options.js";
export { isBuiltIn } from "./engine/define.js";
export { usableEdits } from "./engine/edits.js";
export { LAST_START_MILLISECONDS, repair, skippedIn, type Cure, type Repair } from "./engine/repair.js";
export { mistakeInDetector } from "./engine/mistakes.js";
export { missingOptionsOf, settingOf } from "./engine/settings.js";
export { applyEdits, isRepeatable } from "./shared/correction.js";
export { commandsIn, remediesOf, remedy } from "./shared/wording.js";
