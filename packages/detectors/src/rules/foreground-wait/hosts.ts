// What each host does with a call that does not end.
import type { Context, HostName } from "../../types.js";

/** The hosts that tell a hook whether a call is in the background, and how an agent asks for that. */
export const BACKGROUND: Partial<Record<HostName, string>> = {
  claude: "run_in_background: true",
  gemini: "is_background: true",
  copilot: 'mode: "async"',
};

/** Claude Code sets `GIT_EDITOR=true`. Gemini CLI empties `core.editor`, so that git fails at once. */
export const WITHOUT_GIT_EDITOR: readonly HostName[] = ["claude", "gemini"];

export function inForeground({ host, background }: Context<unknown>): boolean {
  return background !== true && BACKGROUND[host] !== undefined;
}

/** OpenCode has no background calls. Codex hands a call that goes on back to the agent, and Cursor does not say. */
export function waitsForEnd(context: Context<unknown>): boolean {
  return inForeground(context) || (context.host === "opencode" && context.background !== true);
}
