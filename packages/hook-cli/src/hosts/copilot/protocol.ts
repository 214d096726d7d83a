// Copilot has two dialects, picked by how the event is spelt in the registration: its own in camelCase, whose payloads
// do not name the event, and one like Claude Code's.
import { isObject, type JsonObject } from "../../system/json.js";
import { directory, json, permitFields, text, toolInput, turnEnd, usualAnswers, type Protocol } from "../protocol.js";
import { bashOrPowerShell } from "../shell.js";

function impliedEvent(payload: JsonObject): string {
  if ("stopReason" in payload) return "Stop";
  return "toolResult" in payload || "error" in payload ? "PostToolUse" : "PreToolUse";
}

export function isFromCopilot(payload: JsonObject): boolean {
  return "toolName" in payload || "sessionId" in payload || "timestamp" in payload;
}

export const copilotProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "copilot",
  // On Windows its `powershell` tool is reported as `Bash`.
  shell: bashOrPowerShell,
  projectVariable: "CLAUDE_PROJECT_DIR",

  read(payload) {
    const event = payload.hook_event_name ?? impliedEvent(payload);
    if (event === "Stop") return turnEnd(payload);
    if (event !== "PreToolUse" || text(payload.toolName ?? payload.tool_name)?.toLowerCase() !== "bash")
      return undefined;
    // Older releases send the arguments as a JSON string.
    const given = payload.toolArgs ?? payload.tool_input;
    const input = toolInput(typeof given === "string" ? JSON.parse(given) : given);
    return {
      kind: "before",
      id: text(payload.tool_use_id),
      command: input.command,
      cwd: directory(payload.cwd),
      session: text(payload.sessionId ?? payload.session_id),
      background: input.mode === "async" || input.detach === true,
    };
  },

  // These flat forms work in both dialects. Exit status 2 would stop the command too, but lose the reason.
  warn: (additionalContext, systemMessage) => json({ systemMessage, additionalContext }),
  refuse: (reason) => json({ permissionDecision: "deny", permissionDecisionReason: reason }),
  permit: (permit) => json({ systemMessage: permit.notice, ...permitFields(permit) }),

  rewrite: ({ command, note, notice }, { toolArgs, tool_input: input }) =>
    json({
      systemMessage: notice,
      additionalContext: note,
      modifiedArgs: { ...toolInput(toolArgs ?? input), command },
    }),
  // No release that sends the arguments as a string has been tried.
  obeysRewrite: ({ toolArgs, tool_input: input }) => isObject(toolArgs ?? input),
};
