// Beside `ID.jsonl`, each subagent has `ID/subagents/agent-NAME.jsonl` and `agent-NAME.meta.json`.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile } from "../../system/files.js";
import { parseObject } from "../../system/json.js";

const ENDING = /\.jsonl$/;

/** One in the background may outlast the turn, and be about to do what its transcript still lacks. */
function isRunning(transcript: string): boolean {
  try {
    const facts = parseObject(String(readRegularFile(transcript.replace(ENDING, ".meta.json"))));
    return facts.requestShape === "background" && facts.finished !== true;
  } catch {
    return false;
  }
}

export function subagentsOf(transcript: string, since: number): string[] {
  const folder = join(transcript.replace(ENDING, ""), "subagents");
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => ENDING.test(name))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).mtimeMs >= since && !isRunning(path));
}
