// Starts the hook's bundle from its code cache. This file is compiled afresh on every run, so it stays tiny.
import type * as V8 from "node:v8";
import { Script } from "node:vm";
import { hashLineOf, labelFor, readCache, readCode, userCache, writeCache } from "./code-cache.js";
import { coldCodeReader } from "./cold-code.js";
import type { serve } from "./serve.js";
import type { warmUp } from "./warm-up.js";

interface HookBundle {
  readonly serve: typeof serve;
  readonly warmUp: typeof warmUp;
}

/** The build wraps the bundle in this function. */
type Wrapped = (module: { exports: unknown }, require: NodeJS.Require, coldText: (unit: number) => string) => void;

async function makeCache(script: Script, hook: HookBundle, load: NodeJS.Require): Promise<Buffer> {
  const { setFlagsFromString } = load("node:v8") as typeof V8;
  // The cache remembers which functions reached V8's baseline compiler, and every later run would compile them at once.
  setFlagsFromString("--no-sparkplug");
  await hook.warmUp();
  // A cache is accepted only under the flags that it was made with.
  setFlagsFromString("--sparkplug");
  return script.createCachedData();
}

/** Runs `hook.cjs` of that folder, which loads what else it needs through `load`, and ends the process. */
export async function launchHook(folder: string, load: NodeJS.Require, words: readonly string[]): Promise<never> {
  const code = readCode(`${folder}/hook.cjs`);
  const label = labelFor(code);
  const cachedData = readCache(`${folder}/hook.cache`, label) ?? readCache(userCache(), label);
  // The name is stored in the cache, which is packed and moved, so it holds no folder.
  const script = new Script(code, { filename: "hook.cjs", cachedData });
  const loaded = { exports: {} };
  (script.runInThisContext() as Wrapped)(loaded, load, coldCodeReader(`${folder}/hook.cold`, hashLineOf(code)));
  const hook = loaded.exports as HookBundle;
  const status = await hook.serve(words, {});
  if (!cachedData) await writeCache(userCache(), label, () => makeCache(script, hook, load));
  process.exit(status);
}
