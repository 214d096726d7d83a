import type { AnalyzeOptions } from "@foreshell/analysis";
import type { CheckOptions } from "../types.js";

/** How a command is analysed under these options of `check`. */
export function analyzeOptionsOf({ cwd, env, shell, platform, config, host = "claude" }: CheckOptions): AnalyzeOptions {
  const wrappers = config?.wrappers?.map((wrapper) => (typeof wrapper === "string" ? { command: wrapper } : wrapper));
  // Claude Code runs the command as `… && eval '…' && …`, where `set -e` does nothing.
  return { cwd, env, shell, platform, wrappers, errexitIgnored: host === "claude" };
}
