import type { JsonObject } from "../../system/json.js";
import { registeredHost } from "../../system/environment.js";
import { claudeProtocol } from "../claude/protocol.js";
import { nestedRewrite, usualAnswers, type Protocol } from "../protocol.js";
import { codexShell } from "./shell.js";

export function isFromCodex(payload: JsonObject): boolean {
  return "turn_id" in payload;
}

export const codexProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "codex",
  shell: codexShell,
  startsHookInProject: true,
  refuse: claudeProtocol.refuse,

  // Without "allow" Codex runs the original, and with it Codex still applies its sandbox and rules. The same answer
  // skips Claude Code's permission check, so one key in the payload is not enough to go by.
  rewrite: (rewrite, payload) => nestedRewrite(rewrite, payload.tool_input, "allow"),
  obeysRewrite: () => registeredHost() === "codex",

  // The payload is Claude Code's, but does not say whether the call is in the background.
  read(payload) {
    const event = claudeProtocol.read(payload);
    return event?.kind === "before" ? { ...event, background: undefined } : event;
  },
};
