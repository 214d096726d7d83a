// Starts the hook from `hook.code` and its code cache. This folder is compiled afresh on every run, so it stays tiny.
import { Script } from "node:vm";
import type { explain } from "../hook/explain.js";
import type { ServeOptions } from "../hook/options.js";
import type { serve } from "../hook/serve.js";
import { openArchive } from "./archive.js";
import { compiledChunk, labelFor, openCache, userCache } from "./code-cache.js";
import { loadUnits } from "./load-units.js";
import { optimizerOf } from "./optimizer.js";
import type { writeCache } from "./write-cache.js";

interface HookBundle {
  readonly explain: typeof explain;
  readonly serve: typeof serve;
  readonly writeCache: typeof writeCache;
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

/** Loads the hook of that folder, which gets what else it needs through `load`. */
export function loadHook(folder: string, load: NodeJS.Require): LoadedHook {
  const code = openArchive(`${folder}/hook.code`);
  const label = labelFor(code);
  const text = (part: number): string => code.read(part).toString("latin1");
  const chunkSizes = JSON.parse(text(0)) as number[];
  const sourceOf = (part: number): string => text(part + 1);

  // The build's cache was made without flags.
  let cache = process.env.NODE_OPTIONS ? undefined : openCache(`${folder}/hook.cache`, label);
  let usersTried = false;
  const rejected = (): void => {
    cache = usersTried ? undefined : openCache(userCache(), label);
    usersTried = true;
  };
  const compiledForm = (chunk: number): Uint8Array | undefined => {
    const data = cache && compiledChunk(cache, chunk);
    if (data) return data;
    rejected();
    return cache && compiledForm(chunk);
  };

  const optimizer = optimizerOf(load);
  const compile = (part: number, isChunk: boolean): Script => {
    // In this order, since each read of an archive reuses the memory of the one before.
    const source = sourceOf(part);
    const cachedData = isChunk ? compiledForm(part) : undefined;
    const script = optimizer.underUsualFlags(() => new Script(source, { filename: "hook", cachedData }));
    if (script.cachedDataRejected) rejected();
    return script;
  };

  const hook = loadUnits({ chunkSizes, compile }, load) as HookBundle;
  // A cache can be made only under the usual flags.
  const pacing = { stop: (): void => cache && optimizer.stop(), resume: optimizer.resume };
  const end = (status: number): never => {
    const path = cache || optimizer.isStopped() ? undefined : userCache();
    if (path) hook.writeCache(path, label, () => chunkSizes.map((_, chunk) => sourceOf(chunk)));
    process.exit(status);
  };
  return {
    get helpers() {
      return hook.helpers;
    },
    run: async (words, options) => end(await hook.serve(words, { ...options, optimizer: pacing })),
    explain: async (words) => end(await hook.explain(words)),
  };
}

export async function launchHook(folder: string, load: NodeJS.Require, words: readonly string[]): Promise<never> {
  return loadHook(folder, load).run(words, {});
}

export async function launchExplain(folder: string, load: NodeJS.Require, words: readonly string[]): Promise<never> {
  return loadHook(folder, load).explain(words);
}
