import type { Host } from "../host.js";
import { cursorProtocol } from "./protocol.js";
import { cursorSettings } from "./settings.js";
import { cursorEvents } from "./transcript.js";

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  protocol: cursorProtocol,
  settings: cursorSettings,
  transcripts: { folder: "projects", eventsOf: cursorEvents },
};
