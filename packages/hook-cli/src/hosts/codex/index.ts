import type { Host } from "../host.js";
import { codexProtocol } from "./protocol.js";
import { codexSettings } from "./settings.js";
import { codexEvents } from "./transcript.js";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  protocol: codexProtocol,
  settings: codexSettings,
  transcripts: { folder: "sessions", eventsOf: codexEvents },
};
