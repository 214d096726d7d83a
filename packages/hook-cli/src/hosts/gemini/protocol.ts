import type { JsonObject } from "../../system/json.js";
import { refusesWithJson } from "../../system/environment.js";
import { directory, json, refuseByStatus, text, toolInput, turnEnd, usualAnswers, type Protocol } from "../protocol.js";
import { bashOrPowerShell } from "../shell.js";

const EVENTS = [
  "BeforeTool",
  "AfterTool",
  "BeforeAgent",
  "AfterAgent",
  "BeforeModel",
  "AfterModel",
  "BeforeToolSelection",
  "AfterToolSelection",
];

export function isFromGemini(payload: JsonObject): boolean {
  return EVENTS.includes(text(payload.hook_event_name) ?? "");
}

export const geminiProtocol: Protocol = {
  ...usualAnswers("AfterTool"),
  name: "gemini",
  shell: bashOrPowerShell,
  warnsAfter: true,
  projectVariable: "GEMINI_PROJECT_DIR",

  read(payload) {
    const event = payload.hook_event_name;
    if (event === "AfterAgent") return turnEnd(payload);
    if ((event !== "BeforeTool" && event !== "AfterTool") || payload.tool_name !== "run_shell_command")
      return undefined;
    const input = toolInput(payload.tool_input);
    return {
      kind: event === "BeforeTool" ? "before" : "after",
      command: input.command,
      cwd: directory(payload.cwd, input.dir_path),
      session: text(payload.session_id),
      background: input.is_background === true,
    };
  },

  // After exit status 2 the user is told that the hook failed.
  refuse: (reason) => (refusesWithJson() ? json({ decision: "deny", reason }) : refuseByStatus(reason)),

  rewrite: ({ command, notice }, payload) =>
    json({
      systemMessage: notice,
      hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: { ...toolInput(payload.tool_input), command } },
    }),
};
