import type { Host } from "../host.js";
import { claudeProtocol } from "./protocol.js";
import { claudeSettings } from "./settings.js";
import { subagentsOf } from "./subagents.js";
import { claudeEvents } from "./transcript.js";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  protocol: claudeProtocol,
  settings: claudeSettings,
  transcripts: { folder: "projects", eventsOf: claudeEvents, subagentsOf },
};
