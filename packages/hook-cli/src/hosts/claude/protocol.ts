import { refusesWithJson, registeredHost } from "../../system/environment.js";
import { isObject } from "../../system/json.js";
import {
  directory,
  json,
  nestedRefusal,
  nestedRewrite,
  permitFields,
  refuseByStatus,
  text,
  toolInput,
  turnEnd,
  usualAnswers,
  type Protocol,
} from "../protocol.js";
import { keepsOutOfArgv } from "./argv.js";
import { claudeShell } from "./shell.js";
import { isAtLeast } from "./version.js";

/** The oldest that has been seen to obey a rewrite that comes without a decision. */
const FIRST_TO_REWRITE = [2, 1, 120];
/** By its release notes. Seen in 2.1.347 and 2.1.358. */
const FIRST_WITH_UGREP = [2, 1, 117];

function obeysRewrite(): boolean {
  // Codex would run the original, as this answer has no "allow".
  if (registeredHost() === "codex") return false;
  // A release too old to name its version still sets this variable.
  return isAtLeast(FIRST_TO_REWRITE) ?? process.env.CLAUDE_CODE_ENTRYPOINT === undefined;
}

export const claudeProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "claude",
  shell: claudeShell,
  projectVariable: "CLAUDE_PROJECT_DIR",
  keepsOutOfArgv,
  replacesGrepAndFind: () => isAtLeast(FIRST_WITH_UGREP) === true,

  read(payload) {
    const { hook_event_name: event = "PreToolUse", tool_name: tool, tool_input: given } = payload;
    if (event === "Stop") return turnEnd(payload);
    // Its `transcript_path` is that of the main conversation.
    if (event === "SubagentStop") return { ...turnEnd(payload), transcript: text(payload.agent_transcript_path) };
    if (event !== "PreToolUse" || (tool !== "Bash" && tool !== "Monitor")) return undefined;
    // Monitor can watch something other than a command.
    if (tool === "Monitor" && !(isObject(given) && typeof given.command === "string")) return undefined;
    const { command, run_in_background, timeout } = toolInput(given);
    const background = tool === "Monitor" || run_in_background === true;
    const place = { id: text(payload.tool_use_id), cwd: directory(payload.cwd), session: text(payload.session_id) };
    return {
      kind: "before",
      command,
      background,
      timeout: typeof timeout === "number" ? timeout : undefined,
      ...place,
    };
  },

  // After exit status 2 the model is also shown the hook's whole command line.
  refuse: (reason) => (refusesWithJson() ? nestedRefusal(reason) : refuseByStatus(reason)),

  // With no decision, the user's permission check is made on the new command.
  rewrite: (rewrite, payload) => nestedRewrite(rewrite, payload.tool_input),
  obeysRewrite,

  permit: (permit) =>
    json({
      systemMessage: permit.notice,
      hookSpecificOutput: { hookEventName: "PreToolUse", ...permitFields(permit) },
    }),
  obeysPermit(action, { tool_input: input }) {
    // Codex runs a command that it is told to ask about.
    if (registeredHost() === "codex") return false;
    // `decide` has judged the command, and has not seen that the call also asks to leave the sandbox.
    const leavesSandbox = isObject(input) && Boolean(input.dangerouslyDisableSandbox);
    return action === "ask" || !leavesSandbox;
  },
};
