import type { Host } from "../host.js";
import { geminiProtocol } from "./protocol.js";
import { geminiSettings } from "./settings.js";
import { geminiEvents } from "./transcript.js";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  protocol: geminiProtocol,
  settings: geminiSettings,
  transcripts: { folder: "tmp", eventsOf: geminiEvents },
};
