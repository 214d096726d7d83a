// The one part of each host that the hook needs. A bundler keeps the whole of a record that is used, so going through
// index.ts would load every installer and transcript reader before every command.
import type { HostName } from "@foreshell/detectors";
import type { JsonObject } from "../system/json.js";
import { claudeProtocol } from "./claude/protocol.js";
import { codexProtocol, isFromCodex } from "./codex/protocol.js";
import { copilotProtocol, isFromCopilot } from "./copilot/protocol.js";
import { isFromVscode, vscodeProtocol } from "./copilot/vscode.js";
import { cursorPreToolProtocol, cursorProtocol, isCursorPreTool, isFromCursor } from "./cursor/protocol.js";
import { geminiProtocol, isFromGemini } from "./gemini/protocol.js";
import { isFromOpencode, opencodeProtocol } from "./opencode/protocol.js";
import type { Protocol } from "./protocol.js";

export const PROTOCOLS: Readonly<Record<HostName, Protocol>> = {
  cursor: cursorProtocol,
  opencode: opencodeProtocol,
  gemini: geminiProtocol,
  codex: codexProtocol,
  copilot: copilotProtocol,
  claude: claudeProtocol,
};

/** The order matters: Gemini's payload has a timestamp, as Copilot's does. */
export function protocolOf(payload: JsonObject): Protocol {
  if (isCursorPreTool(payload)) return cursorPreToolProtocol;
  if (isFromVscode(payload)) return vscodeProtocol;
  if (isFromCursor(payload)) return cursorProtocol;
  if (isFromOpencode(payload)) return opencodeProtocol;
  if (isFromGemini(payload)) return geminiProtocol;
  if (isFromCodex(payload)) return codexProtocol;
  // Other hosts copy Claude Code's payload and add to it, so nothing in it marks that host.
  return isFromCopilot(payload) ? copilotProtocol : claudeProtocol;
}
