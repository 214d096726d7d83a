// The end of a turn: what the transcript says that the agent ran, put to the detectors.
import { checkTurn, turnDetectors, type CheckOptions, type CheckResult, type RecordedCall } from "@foreshell/detectors";
import { eventsOf } from "../hosts/index.js";
import type { CallEvent, ResultEvent, TranscriptEvent } from "../hosts/transcript.js";
import { parseObject } from "../system/json.js";
import { linesBackwards } from "../system/lines-backwards.js";

const READING_MILLISECONDS = 2000;

function eventsIn(line: string): TranscriptEvent[] {
  try {
    return eventsOf(parseObject(line))?.events ?? [];
  } catch {
    // The host may be in the middle of writing a row.
    return [];
  }
}

/** Newest first. What these detectors have sent the agent back for is not judged again. */
function lastTurn(path: string, detectors: readonly string[]): TranscriptEvent[] {
  const events: TranscriptEvent[] = [];
  const deadline = Date.now() + READING_MILLISECONDS;
  for (const line of linesBackwards(path)) {
    if (Date.now() > deadline) break;
    for (const event of line === "" ? [] : eventsIn(line).reverse()) {
      if (event.kind === "prompt") return events;
      if (event.kind === "feedback" && detectors.some((id) => event.text.includes(id))) return events;
      events.push(event);
    }
  }
  return events;
}

function callsOf(events: readonly TranscriptEvent[]): RecordedCall[] {
  const calls = new Map<string | number, CallEvent>();
  const results = new Map<string | number, ResultEvent>();
  for (const event of events) {
    if (event.kind === "call" && !calls.has(event.id)) {
      // A call without an id is kept by its position, and gets no result.
      calls.set(event.id === "" ? calls.size : event.id, event);
    } else if (event.kind === "result") {
      // Codex may say "still running" after it has recorded the end.
      const hasEnded = results.get(event.id)?.status !== undefined;
      if (event.status !== undefined || !hasEnded) results.set(event.id, event);
    }
  }
  return [...calls].flatMap(([id, { command, cwd }]) => {
    const result = results.get(id);
    return result?.ran === false ? [] : [{ command, cwd, status: result?.status, output: result?.output }];
  });
}

/** Of a turn too long to read, its end is judged. An unreadable transcript has no findings. */
export async function judgeTurn(
  transcriptPath: string,
  options: CheckOptions,
): Promise<Pick<CheckResult, "findings" | "waived" | "crashes">> {
  const detectors = turnDetectors(options).map(({ id }) => id);
  let events: TranscriptEvent[];
  try {
    events = detectors.length === 0 ? [] : lastTurn(transcriptPath, detectors);
  } catch {
    events = [];
  }
  return checkTurn(callsOf(events.reverse()), options);
}
