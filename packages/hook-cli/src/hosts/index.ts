import type { HostName } from "@foreshell/detectors";
import type { JsonObject } from "../system/json.js";
import { claude } from "./claude/index.js";
import { codex } from "./codex/index.js";
import { copilot } from "./copilot/index.js";
import { cursor } from "./cursor/index.js";
import { gemini } from "./gemini/index.js";
import type { Host } from "./host.js";
import { opencode } from "./opencode/index.js";
import type { TranscriptEvent } from "./transcript.js";

const BY_NAME: Readonly<Record<HostName, Host>> = { claude, codex, gemini, copilot, opencode, cursor };

/** In the order in which they are shown to the user. */
export function allHosts(): Host[] {
  return Object.values(BY_NAME);
}

export function hostNames(): HostName[] {
  return allHosts().map(({ name }) => name);
}

export function hostNamed(name: HostName): Host {
  return BY_NAME[name];
}

/** What one row of a transcript records, and for which host. A whole OpenCode export is one row. */
export function eventsOf(row: JsonObject): { host: HostName; events: TranscriptEvent[] } | undefined {
  // Claude Code's rows have the fewest marks of their own, so it is asked last.
  const others = allHosts().filter((host) => host !== claude);
  for (const { name, transcripts } of [...others, claude]) {
    const events = transcripts.eventsOf(row);
    if (events) return { host: name, events };
  }
  return undefined;
}
