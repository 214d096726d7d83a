// From Cursor's documentation; it has not been run. Cursor also loads Claude Code's hooks, so their names are read too.
import { loginShell } from "../../system/environment.js";
import type { JsonObject } from "../../system/json.js";
import { directory, json, text, toolInput, turnEnd, type Protocol } from "../protocol.js";

/** Such as `stop`, `postToolUse` and `afterShellExecution`. */
const ASKS_NO_PERMISSION = /^(stop|post|after)/;

function eventOf(payload: JsonObject): string {
  return text(payload.hook_event_name)?.toLowerCase() ?? "";
}

export const cursorProtocol: Protocol = {
  name: "cursor",
  shell: loginShell,
  warnsAfter: true,
  recognizes: (payload) => "cursor_version" in payload,

  read(payload) {
    const event = eventOf(payload);
    const roots: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
    const cwd = directory(payload.cwd) ?? directory(roots[0]);
    const session = text(payload.conversation_id);
    if (event === "stop") {
      const end = turnEnd(payload);
      return { ...end, cwd, session, repeated: end.repeated || Number(payload.loop_count) > 0 };
    }
    const shell =
      (event === "pretooluse" || event === "posttooluse") &&
      (payload.tool_name === "Shell" || payload.tool_name === "Bash");
    if (!shell && event !== "beforeshellexecution") return undefined;
    const input = toolInput(shell ? payload.tool_input : payload);
    const kind = event === "posttooluse" ? "after" : "before";
    return {
      kind,
      command: input.command,
      cwd: directory(cwd, input.working_directory),
      session,
      background: undefined,
    };
  },

  // No output counts as a failed hook there, and has been reported to block every command.
  pass: (notice, payload) =>
    json(ASKS_NO_PERMISSION.test(eventOf(payload)) ? {} : { permission: "allow", user_message: notice }),
  warn: (note) => json({ additional_context: note }),
  refuse: (reason) => json({ permission: "deny", user_message: reason, agent_message: reason }),
  sendBack: (reason) => json({ followup_message: reason }),
};
