// dist/hook.code: what the hook needs, and `explain --json` for hooks in other languages.
export { explain, serve, writeCache } from "@foreshell/hook-cli/internal";
export { helpers } from "./helpers.js";
