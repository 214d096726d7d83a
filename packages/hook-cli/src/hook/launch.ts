// Starts the hook's bundle from its code cache. This file is compiled afresh on every run, so it stays tiny.
import type * as V8 from "node:v8";
import { Script } from "node:vm";
import { hashLineOf, labelFor, readCache, readCode, userCache, writeCache } from "./code-cache.js";
import { coldCodeReader } from "./cold-code.js";
import type { explain } from "./explain.js";
import type { ServeOptions } from "./options.js";
import type { serve } from "./serve.js";
import type { warmUp } from "./warm-up.js";

/** The same code is split twice. In "lean" the built-in detectors are cold, for a hook that has only its own rules. */
export type Variant = "hook" | "lean";

interface HookBundle {
  readonly explain: typeof explain;
  readonly serve: typeof serve;
  readonly warmUp: typeof warmUp;
  readonly helpers: object;
}

export interface LoadedHook {
  /** What `foreshell/hook` passes on. */
  readonly helpers: object;
  /** Answers the payload on stdin, and ends the process. */
  run(words: readonly string[], options: ServeOptions): Promise<never>;
  /** Runs `foreshell explain`, and ends the process. */
  explain(words: readonly string[]): Promise<never>;
}

/** The build wraps the bundle in this function. */
type Wrapped = (module: { exports: unknown }, require: NodeJS.Require, coldText: (unit: number) => string) => void;

async function makeCache(script: Script, hook: HookBundle, variant: Variant, load: NodeJS.Require): Promise<Buffer> {
  const { setFlagsFromString } = load("node:v8") as typeof V8;
  // The cache remembers which functions reached V8's baseline compiler, and every later run would compile them at once.
  setFlagsFromString("--no-sparkplug");
  await hook.warmUp(variant === "hook");
  // A cache is accepted only under the flags that it was made with.
  setFlagsFromString("--sparkplug");
  return script.createCachedData();
}

/** Loads `hook.cjs` or `lean.cjs` of that folder, which gets what else it needs through `load`. */
export function loadHook(
  folder: string,
  load: NodeJS.Require,
  variant: Variant,
  cacheName: string = variant,
): LoadedHook {
  const code = readCode(`${folder}/${variant}.cjs`);
  const label = labelFor(code);
  const cachedData = readCache(`${folder}/${variant}.cache`, label) ?? readCache(userCache(cacheName), label);
  // The name is stored in the cache, which is packed and moved, so it holds no folder.
  const script = new Script(code, { filename: "hook.cjs", cachedData });
  const loaded = { exports: {} };
  (script.runInThisContext() as Wrapped)(loaded, load, coldCodeReader(`${folder}/${variant}.cold`, hashLineOf(code)));
  const hook = loaded.exports as HookBundle;
  const end = async (status: number): Promise<never> => {
    if (!cachedData) await writeCache(userCache(cacheName), label, () => makeCache(script, hook, variant, load));
    process.exit(status);
  };
  return {
    get helpers() {
      return hook.helpers;
    },
    run: async (words, options) => end(await hook.serve(words, options)),
    explain: async (words) => end(await hook.explain(words)),
  };
}

export async function launchHook(folder: string, load: NodeJS.Require, words: readonly string[]): Promise<never> {
  return loadHook(folder, load, "hook").run(words, {});
}

export async function launchExplain(folder: string, load: NodeJS.Require, words: readonly string[]): Promise<never> {
  return loadHook(folder, load, "hook", "explain").explain(words);
}
