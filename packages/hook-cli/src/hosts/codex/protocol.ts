import { claudeProtocol } from "../claude/protocol.js";
import type { Protocol } from "../protocol.js";

export const codexProtocol: Protocol = {
  ...claudeProtocol,
  name: "codex",
  recognizes: (payload) => "turn_id" in payload,

  // The payload is Claude Code's, but does not say whether the call is in the background.
  read(payload) {
    const event = claudeProtocol.read(payload);
    return event?.kind === "before" ? { ...event, background: undefined } : event;
  },
};
