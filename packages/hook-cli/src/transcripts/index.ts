import { homedir } from "node:os";
import { join } from "node:path";
import type { HostName } from "@foreshell/detectors";
import { claudeEvents } from "../hosts/claude/transcript.js";
import { codexEvents } from "../hosts/codex/transcript.js";
import { copilotEvents } from "../hosts/copilot/transcript.js";
import { cursorEvents } from "../hosts/cursor/transcript.js";
import { geminiEvents } from "../hosts/gemini/transcript.js";
import { opencodeEvents } from "../hosts/opencode/transcript.js";
import type { JsonObject } from "../system/json.js";
import type { TranscriptEvent } from "../hosts/transcript.js";

export type { CallEvent, ResultEvent, TranscriptEvent } from "../hosts/transcript.js";

/** Each answers undefined for a row that is not its host's. */
const READERS: readonly (readonly [HostName, (row: JsonObject) => TranscriptEvent[] | undefined])[] = [
  ["codex", codexEvents],
  ["copilot", copilotEvents],
  ["opencode", opencodeEvents],
  ["gemini", geminiEvents],
  ["claude", claudeEvents],
  ["cursor", cursorEvents],
];

/** What one row of a transcript records. A whole OpenCode export is one row. */
export function eventsOf(row: JsonObject): { host: HostName; events: TranscriptEvent[] } | undefined {
  for (const [host, read] of READERS) {
    const events = read(row);
    if (events) return { host, events };
  }
  return undefined;
}

/** Where the hosts keep the user's transcripts, at any depth. OpenCode keeps a database instead. */
export function transcriptFolders(): { host: HostName; folder: string }[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, COPILOT_HOME, GEMINI_CLI_HOME } = process.env;
  const home = homedir();
  return [
    { host: "claude", folder: join(CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects") },
    { host: "codex", folder: join(CODEX_HOME || join(home, ".codex"), "sessions") },
    { host: "gemini", folder: join(GEMINI_CLI_HOME || home, ".gemini", "tmp") },
    { host: "copilot", folder: join(COPILOT_HOME || join(home, ".copilot"), "session-state") },
    { host: "cursor", folder: join(home, ".cursor", "projects") },
  ];
}
