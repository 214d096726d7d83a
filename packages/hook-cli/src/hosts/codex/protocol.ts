import { claudeProtocol } from "../claude/protocol.js";
import { usualAnswers, type Protocol } from "../protocol.js";
import { codexShell } from "./shell.js";

export const codexProtocol: Protocol = {
  ...usualAnswers("PreToolUse"),
  name: "codex",
  shell: codexShell,
  recognizes: (payload) => "turn_id" in payload,
  refuse: claudeProtocol.refuse,

  // The payload is Claude Code's, but does not say whether the call is in the background.
  read(payload) {
    const event = claudeProtocol.read(payload);
    return event?.kind === "before" ? { ...event, background: undefined } : event;
  },
};
