import type { AnalyzeOptions } from "@foreshell/analysis";
import { WATCH, watchIn, type Watched } from "@foreshell/analysis/internal";
import type { CheckOptions } from "../types.js";

/** Claude Code turns these off before each command, whatever the user's start-up files say. */
const CLAUDE_ZSH_OPTIONS = { equals: false, bareglobqual: false, extendedglob: false };

/** How a command is analysed under these options of `check`. */
export function analyzeOptionsOf(options: CheckOptions): AnalyzeOptions & Watched {
  const { cwd, projectRoot, checkout = projectRoot, env, shell, platform, config, host = "claude" } = options;
  const wrappers = config?.wrappers?.map((wrapper) => (typeof wrapper === "string" ? { command: wrapper } : wrapper));
  const zshOptions = host === "claude" ? CLAUDE_ZSH_OPTIONS : undefined;
  // Claude Code runs the command as `… && eval '…' && …`, where `set -e` does nothing.
  const errexitIgnored = host === "claude";
  return { cwd, checkout, env, shell, zshOptions, platform, wrappers, errexitIgnored, [WATCH]: watchIn(options) };
}
