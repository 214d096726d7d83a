// From Cursor's documentation; it has not been run. Cursor also loads Claude Code's hooks, so their names are read too.
import type { JsonObject } from "../../system/json.js";
import { directory, json, text, toolInput, turnEnd, type Protocol } from "../protocol.js";
import { BASH, POWERSHELL, shellAt, unsure, ZSH, type HostShell, type ShellPlace } from "../shell.js";

/** Such as `stop`, `postToolUse` and `afterShellExecution`. */
const ASKS_NO_PERMISSION = /^(stop|subagentstop|post|after)/;
/** A call that succeeded has the first, and any other the second. */
const AFTER_TOOL = ["posttooluse", "posttoolusefailure"];

function cursorShell({ platform }: ShellPlace): HostShell {
  if (platform === "win32") return unsure(POWERSHELL);
  return unsure(shellAt(process.env.SHELL ?? "") === ZSH ? ZSH : BASH);
}

function eventOf(payload: JsonObject): string {
  return text(payload.hook_event_name)?.toLowerCase() ?? "";
}

export function isFromCursor(payload: JsonObject): boolean {
  return "cursor_version" in payload;
}

export const cursorProtocol: Protocol = {
  name: "cursor",
  shell: cursorShell,
  warnsAfter: true,

  read(payload) {
    const event = eventOf(payload);
    const roots: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
    const project = directory(roots[0]);
    const cwd = directory(payload.cwd);
    const session = text(payload.conversation_id);
    if (event === "stop") {
      const end = turnEnd(payload);
      return { ...end, cwd: cwd ?? project, session, repeated: end.repeated || Number(payload.loop_count) > 0 };
    }
    // The command did not run, so there is nothing to warn of.
    if (payload.failure_type === "permission_denied") return undefined;
    const isAfter = AFTER_TOOL.includes(event);
    const namesShell = payload.tool_name === "Shell" || payload.tool_name === "Bash";
    const isShellTool = (event === "pretooluse" || isAfter) && namesShell;
    if (!isShellTool && event !== "beforeshellexecution") return undefined;
    const input = toolInput(isShellTool ? payload.tool_input : payload);
    return {
      kind: isAfter ? "after" : "before",
      id: text(payload.tool_use_id),
      command: input.command,
      // The shell keeps its directory between calls, so an empty `cwd` need not be the workspace's root.
      cwd: directory(cwd, input.working_directory),
      project,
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

export function isCursorPreTool(payload: JsonObject): boolean {
  return isFromCursor(payload) && eventOf(payload) === "pretooluse";
}

/** Claude Code's registration has no event after a command, so when Cursor runs it, a warning cannot wait. */
export const cursorPreToolProtocol: Protocol = {
  ...cursorProtocol,
  warnsAfter: false,
  warn: (note, notice) => json({ permission: "allow", user_message: notice, additional_context: note }),
};
