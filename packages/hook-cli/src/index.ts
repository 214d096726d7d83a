export { runCommandLine } from "./cli/main.js";
export { systemPorts } from "./ports/index.js";
export type { Decision, DecisionContext, HookOptions } from "./hook/options.js";
export { openCodePlugin, type OpenCodeHooks } from "./hosts/opencode/plugin.js";
export { runHook } from "./hook/run-hook.js";
