// The end of a turn: what the transcript says that the agent ran, put to the detectors.
import { checkTurn, turnDetectors, type CheckOptions, type CheckResult, type RecordedCall } from "@foreshell/detectors";
import { eventsOf, hostNamed } from "../hosts/index.js";
import type { CallEvent, ResultEvent, TranscriptEvent } from "../hosts/transcript.js";
import { parseObject } from "../system/json.js";
import { linesBackwards } from "../system/lines-backwards.js";
import { ownCommand } from "./own-command.js";

const READING_MILLISECONDS = 2000;

interface Turn {
  /** Oldest first. */
  readonly events: readonly TranscriptEvent[];
  /** When it began, in ISO 8601, if the transcript says. */
  readonly start?: string;
}

type TimedCall = RecordedCall & { readonly time?: string };

function eventsIn(line: string): TranscriptEvent[] {
  try {
    return eventsOf(parseObject(line))?.events ?? [];
  } catch {
    // The host may be in the middle of writing a row.
    return [];
  }
}

/** What these detectors have sent the agent back for is not judged again. An unreadable transcript is empty. */
function lastTurn(path: string, detectors: readonly string[], deadline: number): Turn {
  const events: TranscriptEvent[] = [];
  try {
    for (const line of linesBackwards(path)) {
      if (Date.now() > deadline) break;
      for (const event of line === "" ? [] : eventsIn(line).reverse()) {
        const sentBack = event.kind === "feedback" && detectors.some((id) => event.text.includes(id));
        if (event.kind === "prompt" || sentBack) return { events: events.reverse(), start: event.time };
        events.push(event);
      }
    }
  } catch {
    return { events: [] };
  }
  return { events: events.reverse() };
}

function callsOf(events: readonly TranscriptEvent[]): TimedCall[] {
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
  return [...calls].flatMap(([id, { command, cwd, time }]) => {
    const result = results.get(id);
    return result?.ran === false ? [] : [{ command, cwd, time, status: result?.status, output: result?.output }];
  });
}

function subagentsIn(path: string, { start = "" }: Turn, { host = "claude" }: CheckOptions): string[] {
  try {
    return hostNamed(host).transcripts.subagentsOf?.(path, Date.parse(start) || 0) ?? [];
  } catch {
    return [];
  }
}

/** With those of the turn's subagents, since a registration may lack the event for a subagent's end. */
function callsInTurn(path: string, detectors: readonly string[], options: CheckOptions): TimedCall[] {
  const deadline = Date.now() + READING_MILLISECONDS;
  const turn = lastTurn(path, detectors, deadline);
  const own = callsOf(turn.events);
  const delegated = subagentsIn(path, turn, options).flatMap((each) =>
    callsOf(lastTurn(each, detectors, deadline).events),
  );
  if (delegated.length === 0) return own;
  const timeOf = ({ time = "" }: TimedCall): number => Date.parse(time) || 0;
  return [...delegated, ...own].sort((left, right) => timeOf(left) - timeOf(right));
}

/** Of a turn too long to read, its end is judged. An unreadable transcript has no findings. */
export async function judgeTurn(
  transcriptPath: string,
  options: CheckOptions,
): Promise<Pick<CheckResult, "findings" | "waived" | "crashes">> {
  const detectors = turnDetectors(options).map(({ id }) => id);
  const calls = detectors.length === 0 ? [] : callsInTurn(transcriptPath, detectors, options);
  return checkTurn(calls, { ownCommand: ownCommand(), ...options });
}
