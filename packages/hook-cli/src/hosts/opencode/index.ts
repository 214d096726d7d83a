import type { Host } from "../host.js";
import { opencodeProtocol } from "./protocol.js";
import { opencodeSettings } from "./settings.js";
import { opencodeEvents } from "./transcript.js";

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  protocol: opencodeProtocol,
  settings: opencodeSettings,
  // OpenCode keeps a database, so its transcripts have to be exported.
  transcripts: { folder: undefined, eventsOf: opencodeEvents },
};
