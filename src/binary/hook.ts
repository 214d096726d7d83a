// dist/hook.cjs: only what the hook needs.
export { serve, warmUp } from "@foreshell/hook-cli/internal";
export * as helpers from "./helpers.js";
