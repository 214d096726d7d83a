// Follows a command's own lines in the output of ps through the filters after it, to where the result is used.
import type { Invocation, Value } from "@foreshell/analysis";
import { filterOf, readingOf, type Listing, type Pattern, type Selection } from "@foreshell/analysis/internal";
import { parsePattern } from "../regex/syntax.js";
import type { OwnProcess, OwnProcesses } from "./own-processes.js";

export interface Sighting {
  readonly process: OwnProcess;
  /** The first filter that picked its line, and with which pattern. */
  readonly search: Invocation;
  readonly pattern: Pattern;
  readonly use: "killed" | "tested" | "shown";
}

/** The lines that are left after a stage. */
export interface Stream {
  readonly stage: Invocation;
  readonly lines: readonly OwnProcess[];
  readonly pickedBy?: Pick<Sighting, "search" | "pattern">;
  readonly reshaped: boolean;
  readonly answers: boolean;
}

export const MOST_STAGES = 64;
/** `grep .` and `grep '^'` pass every line: they search for nothing. */
const MATCHES_ANYTHING = /^[.*^$]*$/;

function isKill(word: Value): boolean {
  return word.known && (word.text === "kill" || word.text.endsWith("/kill"));
}

function kills(reader: Invocation): boolean {
  return reader.program === "kill" || (reader.program === "xargs" && reader.argv.some(isKill));
}

/** The filters that run beside ps on its machine, so that it lists them too. */
function companions(ps: Invocation): Invocation[] {
  const stages = new Set([ps]);
  for (const stage of stages) {
    if (stage.stdout.kind !== "pipe" || stages.size > MOST_STAGES) continue;
    for (const reader of stage.readers())
      if (reader.remote === ps.remote && filterOf(reader, readingOf(reader))) stages.add(reader);
  }
  return [...stages].filter((stage) => filterOf(stage, readingOf(stage))?.selections.length);
}

/** Undefined when there is no telling which lines the stage keeps. */
export function pass(stream: Stream, stage: Invocation, table: OwnProcesses): Stream | undefined {
  const filter = stage.stdin && filterOf(stage, readingOf(stage));
  if (!filter || (stream.reshaped && filter.selections.length > 0)) return undefined;
  let { lines, pickedBy } = stream;
  const select = ({ patterns, inverted }: Selection, line: OwnProcess): boolean => {
    if (inverted) return patterns.every((pattern) => table.matches(pattern, line, stage.span) === false);
    const pattern = patterns.find((candidate) => table.matches(candidate, line, stage.span));
    if (pattern && !MATCHES_ANYTHING.test(pattern.text)) pickedBy ??= { search: stage, pattern };
    return pattern !== undefined;
  };
  for (const selection of filter.selections) lines = lines.filter((line) => select(selection, line));
  return { stage, lines, pickedBy, reshaped: stream.reshaped || filter.reshapes, answers: filter.answers };
}

function useOf({ stage, answers }: Stream): Sighting["use"] | undefined {
  if (stage.readers().some(kills)) return "killed";
  if (stage.outputTested) return "tested";
  if (stage.stdout.kind === "pipe") return undefined;
  if (answers && (stage.status.kind === "test" || stage.status.kind === "read")) return "tested";
  return "shown";
}

/** Whoever shows the whole lines for `a|b` has to read them to tell which is running, and so sees the search itself. */
function isSurvey({ pickedBy, reshaped }: Stream): boolean {
  const expression = pickedBy && !reshaped ? parsePattern(pickedBy.pattern) : undefined;
  return expression?.kind === "choice" && expression.items.length > 1;
}

/** The gravest use of a search that finds one of the command's own processes in the listing. */
export function followListing(
  ps: Invocation,
  listing: Listing,
  ancestors: readonly OwnProcess[],
  table: OwnProcesses,
): Sighting | undefined {
  const lines = [...ancestors, ...companions(ps).map((stage) => table.of(stage))].map((own) =>
    table.rowOf(own, listing),
  );
  const streams: Stream[] = [{ stage: ps, lines, reshaped: false, answers: false }];
  const seen = new Set([ps]);
  let shown: Sighting | undefined;
  for (const stream of streams) {
    const [process] = stream.lines;
    if (!process) continue;
    const use = stream.pickedBy && useOf(stream);
    if (use === "shown")
      shown ??= stream.pickedBy && !isSurvey(stream) ? { ...stream.pickedBy, process, use } : undefined;
    else if (use && stream.pickedBy) return { ...stream.pickedBy, process, use };
    for (const reader of stream.stage.readers()) {
      if (seen.has(reader) || seen.size > MOST_STAGES) continue;
      seen.add(reader);
      const next = pass(stream, reader, table);
      if (next) streams.push(next);
    }
  }
  return shown;
}
