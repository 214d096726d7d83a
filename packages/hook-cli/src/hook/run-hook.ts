import type { HookOptions } from "./options.js";
import { serve } from "./serve.js";

/**
 * A whole hook for every host: reads the payload on stdin, answers it, and ends the process. It reads the same config
 * files as `foreshell hook`, and takes `--config FILE`.
 */
export async function runHook(options: HookOptions = {}): Promise<never> {
  process.exit(await serve(process.argv.slice(2), { ...options, script: process.argv[1] }));
}
