// Which loops wait, and which never end.
import type { Analysis, Invocation, Loop, Value, Via } from "@foreshell/analysis";
import {
  asksAboutInput,
  onlyHole,
  piecesOf,
  readingOf,
  secondsIn,
  secondsSlept,
  textOf,
} from "@foreshell/analysis/internal";

/** What a loop does with its counter without working on it. */
const BOOKKEEPING = "sleep echo printf date [ test true : break continue exit return let seq expr".split(" ");
/** How far a computed value is searched for the loop's variable. */
const DEEPEST_INPUT = 3;
const MOST_INPUTS = 4;
const DIGITS = /^\d+$/;

/** What lies beyond this step does not hold the call up for ever. A duration of 0 turns `timeout` off. */
export function bounds(step: Via): boolean {
  if (step.kind === "background") return true;
  if (step.kind !== "wrapper" || !["timeout", "gtimeout"].includes(step.invocation.program ?? "")) return false;
  const duration = textOf(readingOf(step.invocation)?.line.operands[0]);
  return duration === undefined || secondsIn(duration) !== 0;
}

export function invocationsOf(loop: Loop, { invocations }: Analysis): readonly Invocation[] {
  return invocations.slice(loop.invocations.from, loop.invocations.to);
}

export function neverEnds(loop: Loop, { invocations }: Analysis): boolean {
  const inCondition = (offset: number): Invocation | undefined => {
    const call = invocations[loop.invocations.from + offset];
    return call?.via.some((step) => step.kind === "loop" && step.loop === loop && step.part === "condition")
      ? call
      : undefined;
  };
  const whileSleep = loop.keyword === "while" && inCondition(0)?.program === "sleep" && !inCondition(1);
  if (!loop.endless && !(whileSleep && !loop.leavesEarly)) return false;
  // SIGPIPE ends a loop whose reader has had enough: `while :; do date; done | head -3`.
  const reader = invocations[loop.invocations.to];
  const piped = invocations[loop.invocations.to - 1]?.stdout.kind === "pipe";
  return !(piped && reader && (reader.program === "head" || asksAboutInput(reader, readingOf(reader))));
}

function changesEachRound(value: Value, depth = DEEPEST_INPUT): boolean {
  return piecesOf(value).some((piece) => {
    if (typeof piece === "string") return false;
    if (piece.kind !== "computed") return piece.kind === "loop";
    return depth > 0 && piece.inputs.slice(0, MOST_INPUTS).some((input) => changesEachRound(input, depth - 1));
  });
}

/** The text of its arguments and input, without their holes. */
function knownTexts(values: readonly Value[]): string[] {
  return values.flatMap((value) => piecesOf(value).filter((piece) => typeof piece === "string"));
}

/** Some command gets other arguments or input from round to round. */
function varies(work: readonly Invocation[]): boolean {
  const firstRounds = new Map<string, readonly string[]>();
  return work.some(({ argv, stdin, span, via, program }) => {
    const values = stdin ? [...argv, stdin] : argv;
    const place = JSON.stringify({ start: span.start, depth: via.length, program });
    const texts = knownTexts(values);
    const first = firstRounds.get(place) ?? texts;
    firstRounds.set(place, first);
    const differs = texts.length !== first.length || texts.some((text, at) => text !== first[at]);
    return differs || values.some((value) => changesEachRound(value));
  });
}

function isNumber(item: Value): boolean {
  const hole = onlyHole(item);
  return item.known ? DIGITS.test(item.text) : hole?.kind === "output" && hole.invocation.program === "seq";
}

/** The loop tries one thing again and again, rather than going through lines or items. */
export function polls(loop: Loop, analysis: Analysis): boolean {
  if (loop.readsInput || loop.keyword === "select" || (loop.rounds ?? 2) < 2) return false;
  if (loop.keyword !== "for") return true;
  const { items = [], leavesEarly } = loop;
  const numbers = items.every(isNumber);
  const counts = numbers && Number(textOf(items[0]) ?? 1) <= 1;
  if (counts && leavesEarly) return true;
  const work = invocationsOf(loop, analysis).filter((call) => !BOOKKEEPING.includes(call.program ?? ""));
  return (leavesEarly || numbers) && work.length > 0 && !varies(work);
}

/** The loops around an invocation that hold the call up with it, outermost first. */
export function loopsAround(call: Invocation): Loop[] {
  const bound = call.via.findIndex(bounds);
  return call.via.slice(0, bound < 0 ? undefined : bound).flatMap((step) => (step.kind === "loop" ? step.loop : []));
}

/** How many rounds each invocation that is listed for the loop stands for. One if their number is not known. */
function roundsPerListing({ rounds = 1, items, invocations }: Loop): number {
  const listedRoundByRound = items !== undefined && invocations.to - invocations.from >= rounds;
  return listedRoundByRound ? 1 : rounds;
}

/** The seconds that a loop sleeps if it makes all its rounds. */
export function totalSleep(loop: Loop, analysis: Analysis): number {
  let total = 0;
  for (const call of invocationsOf(loop, analysis)) {
    if (call.program !== "sleep" || call.via.some(bounds)) continue;
    const loops = loopsAround(call);
    const rounds = loops.slice(loops.indexOf(loop)).reduce((product, inner) => product * roundsPerListing(inner), 1);
    total += rounds * secondsSlept(readingOf(call));
  }
  return total;
}
