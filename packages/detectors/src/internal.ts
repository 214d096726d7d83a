// For the other packages of Foreshell. It is no part of the public interface, and may change in any release.
export { analyzeOptionsOf } from "./engine/analyze-options.js";
export { missingOptionsOf, settingOf } from "./engine/settings.js";
export { commandsIn, remediesOf } from "./shared/wording.js";
