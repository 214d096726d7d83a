// dist/own-hook.cjs, which is `foreshell/hook`: the bundle of `foreshell hook`, from the same code cache. It is compiled
// afresh on every run, so it stays tiny.
import type { HookOptions } from "@foreshell/hook-cli";
import { loadHook } from "@foreshell/hook-cli/internal";

const { helpers, run } = loadHook(__dirname, require);

function runHook(options: HookOptions = {}): Promise<never> {
  return run(process.argv.slice(2), { ...options, script: process.argv[1] });
}

Object.assign(module.exports, helpers, { runHook });
