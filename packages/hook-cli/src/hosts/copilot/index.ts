import type { Host } from "../host.js";
import { copilotProtocol } from "./protocol.js";
import { copilotSettings } from "./settings.js";
import { copilotEvents } from "./transcript.js";

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  protocol: copilotProtocol,
  settings: copilotSettings,
  transcripts: { folder: "session-state", eventsOf: copilotEvents },
};
