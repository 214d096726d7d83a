import { serve } from "../../hook/serve.js";

export const help = `Usage: foreshell hook [--config FILE]

Answers one hook payload on stdin, and tells the agent and the event from the payload. "foreshell install" registers it.

To pass, it prints nothing. A refusal is exit status 2 with the reason on stderr, or JSON where the agent needs that.
With FORESHELL_REFUSE=json in its environment, it refuses with JSON on Claude Code and Gemini CLI too.
A command that only needs a repair is rewritten, where the agent is known to obey that. Codex needs FORESHELL_HOST=codex.
On a failure of its own it says why on stderr and lets the command run.

Options:
  --config FILE     Read this config, in place of .foreshell.json and the user's
`;

export function run(words: readonly string[]): Promise<number> {
  return serve(words, {});
}
