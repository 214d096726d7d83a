import type { AnalyzeOptions } from "@foreshell/analysis";
import type { CheckOptions } from "../types.js";

/** How a command is analysed under these options of `check`. */
/** Claude Code turns these off before each command, whatever the user's start-up files say. */
const CLAUDE_ZSH_OPTIONS = { equals: false, bareglobqual: false, extendedglob: false };

export function analyzeOptionsOf({ cwd, env, shell, platform, config, host = "claude" }: CheckOptions): AnalyzeOptions {
  const wrappers = config?.wrappers?.map((wrapper) => (typeof wrapper === "string" ? { command: wrapper } : wrapper));
  const zshOptions = host === "claude" ? CLAUDE_ZSH_OPTIONS : undefined;
  // Claude Code runs the command as `… && eval '…' && …`, where `set -e` does nothing.
  return { cwd, env, shell, zshOptions, platform, wrappers, errexitIgnored: host === "claude" };
}
