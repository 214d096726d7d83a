// Copilot's agent in VS Code, from its documentation; it has not been run. It loads the hooks of Copilot CLI and of
// Claude Code, ignores their matchers, and takes Claude Code's JSON answers.
import type { JsonObject } from "../../system/json.js";
import { directory, nestedRefusal, text, toolInput, usualAnswers, type Protocol } from "../protocol.js";
import { POWERSHELL, shellAt, unsure } from "../shell.js";

export function isFromVscode(payload: JsonObject): boolean {
  return payload.tool_name === "run_in_terminal";
}

export const vscodeProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "copilot",
  // The command is typed into a terminal, whose profile may name any shell.
  shell: ({ platform }) => unsure(platform === "win32" ? POWERSHELL : shellAt(process.env.SHELL || "bash")),

  read(payload) {
    if ((payload.hook_event_name ?? payload.hookEventName) !== "PreToolUse") return undefined;
    const input = toolInput(payload.tool_input);
    return {
      kind: "before",
      id: text(payload.tool_use_id),
      command: input.command,
      cwd: directory(payload.cwd),
      session: text(payload.session_id ?? payload.sessionId),
      background: input.isBackground === true || input.mode === "async",
    };
  },

  refuse: nestedRefusal,
};
