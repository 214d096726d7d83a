// The one part of each host that the hook needs. A bundler keeps the whole of a record that is used, so going through
// index.ts would load every installer and transcript reader before every command.
import type { HostName } from "@foreshell/detectors";
import type { JsonObject } from "../system/json.js";
import { claudeProtocol } from "./claude/protocol.js";
import { codexProtocol } from "./codex/protocol.js";
import { copilotProtocol } from "./copilot/protocol.js";
import { vscodeProtocol } from "./copilot/vscode.js";
import { cursorPreToolProtocol, cursorProtocol } from "./cursor/protocol.js";
import { geminiProtocol } from "./gemini/protocol.js";
import { opencodeProtocol } from "./opencode/protocol.js";
import type { Protocol } from "./protocol.js";

/** The first that recognizes a payload answers it. The order matters: Gemini's has a timestamp, as Copilot's does. */
export const PROTOCOLS: Readonly<Record<HostName, Protocol>> = {
  cursor: cursorProtocol,
  opencode: opencodeProtocol,
  gemini: geminiProtocol,
  codex: codexProtocol,
  copilot: copilotProtocol,
  claude: claudeProtocol,
};

/** Where a host wants other answers than its usual ones. */
const VARIANTS = [cursorPreToolProtocol, vscodeProtocol];

export function protocolOf(payload: JsonObject): Protocol {
  const candidates = [...VARIANTS, ...Object.values(PROTOCOLS)];
  return candidates.find((protocol) => protocol.recognizes(payload)) ?? claudeProtocol;
}
