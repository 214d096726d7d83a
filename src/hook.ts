// The types of `foreshell/hook`. Its code comes from the hook's own bundle: see binary/own-hook.ts.
export * from "./binary/helpers.js";
export type { Analysis, Effect, Invocation, Value } from "@foreshell/analysis";
export type { Context, Detector, Edit } from "@foreshell/detectors";
export { runHook, type Decision, type DecisionContext, type HookOptions } from "@foreshell/hook-cli";
