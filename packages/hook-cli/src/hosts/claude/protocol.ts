import { refusesWithJson } from "../../system/environment.js";
import { isObject } from "../../system/json.js";
import {
  directory,
  nestedRefusal,
  refuseByStatus,
  text,
  toolInput,
  turnEnd,
  usualAnswers,
  type Protocol,
} from "../protocol.js";
import { keepsOutOfArgv } from "./argv.js";
import { claudeShell } from "./shell.js";

export const claudeProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "claude",
  shell: claudeShell,
  keepsOutOfArgv,

  // Other hosts copy this payload and add to it, so nothing in it marks Claude Code.
  recognizes: () => true,

  read(payload) {
    const { hook_event_name: event = "PreToolUse", tool_name: tool, tool_input: given } = payload;
    if (event === "Stop") return turnEnd(payload);
    // Its `transcript_path` is that of the main conversation.
    if (event === "SubagentStop") return { ...turnEnd(payload), transcript: text(payload.agent_transcript_path) };
    if (event !== "PreToolUse" || (tool !== "Bash" && tool !== "Monitor")) return undefined;
    // Monitor can watch something other than a command.
    if (tool === "Monitor" && !(isObject(given) && typeof given.command === "string")) return undefined;
    const { command, run_in_background: background } = toolInput(given);
    const place = { id: text(payload.tool_use_id), cwd: directory(payload.cwd), session: text(payload.session_id) };
    return { kind: "before", command, background: tool === "Monitor" || background === true, ...place };
  },

  // After exit status 2 the model is also shown the hook's whole command line.
  refuse: (reason) => (refusesWithJson() ? nestedRefusal(reason) : refuseByStatus(reason)),
};
