import type { HostName } from "@foreshell/detectors";
import { loginShell } from "../system/environment.js";
import type { JsonObject } from "../system/json.js";
import { claude } from "./claude/protocol.js";
import { codex } from "./codex/protocol.js";
import { copilot } from "./copilot/protocol.js";
import { cursor } from "./cursor/protocol.js";
import { gemini } from "./gemini/protocol.js";
import { opencode } from "./opencode/protocol.js";
import type { Protocol } from "./protocol.js";

/** The first that recognizes a payload answers it. The order matters: Gemini's has a timestamp, as Copilot's does. */
const PROTOCOLS: readonly Protocol[] = [cursor, opencode, gemini, codex, copilot, claude];

export function protocolOf(payload: JsonObject): Protocol {
  return PROTOCOLS.find((protocol) => protocol.recognizes(payload)) ?? claude;
}

/** The shell that this host runs commands in, on this machine. */
export function shellOf(host: HostName): "bash" | "zsh" {
  return PROTOCOLS.some(({ name, usesLoginShell }) => name === host && usesLoginShell) ? loginShell() : "bash";
}
