// dist/own-hook.cjs, which is `foreshell/hook`. It is compiled afresh on every run, so it stays tiny. It loads the hook
// only when something is called.
import type { HookOptions } from "@foreshell/hook-cli";
import { loadHook, type LoadedHook } from "@foreshell/hook-cli/internal";
import type * as Helpers from "./helpers.js";

type FunctionName = Exclude<keyof typeof Helpers, "builtinDetectors">;

const FUNCTIONS: Record<FunctionName, true> = {
  describeHole: true,
  knownPrefix: true,
  mayMatch: true,
  parseOptions: true,
  showValue: true,
  textOf: true,
  within: true,
  defineDetector: true,
  readGh: true,
  readGit: true,
  correction: true,
  currentBranch: true,
  dirtyPaths: true,
  mention: true,
  remedy: true,
  quote: true,
};

let loaded: LoadedHook | undefined;

function bundle(): LoadedHook {
  return (loaded ??= loadHook(__dirname, require));
}

function runHook(options: HookOptions = {}): Promise<never> {
  return bundle().run(process.argv.slice(2), { ...options, script: process.argv[1] });
}

function helper(name: string): (...values: unknown[]) => unknown {
  return (...values) => Reflect.apply(Reflect.get(bundle().helpers, name), undefined, values);
}

Object.assign(module.exports, Object.fromEntries(Object.keys(FUNCTIONS).map((name) => [name, helper(name)])), {
  runHook,
});
Object.defineProperty(module.exports, "builtinDetectors", {
  enumerable: true,
  get: () => Reflect.get(bundle().helpers, "builtinDetectors"),
});
