// dist/hook.cjs: only what the hook needs, and `explain --json` for hooks in other languages.
export { explain, serve, warmUp } from "@foreshell/hook-cli/internal";
export * as helpers from "./helpers.js";
