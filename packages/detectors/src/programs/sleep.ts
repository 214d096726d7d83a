// `sleep` and `timeout`, and the loops that wait with them.
import type { Analysis, Invocation, Loop, Value, Via } from "@foreshell/analysis";
import { onlyHole, piecesOf, textOf } from "@foreshell/analysis/internal";
import { asksAboutInput } from "./questions.js";

const UNITS: Readonly<Record<string, number>> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };
/** What a loop does with its counter without working on it. */
const BOOKKEEPING = "sleep echo printf date [ test true : break continue exit return let seq expr".split(" ");

function secondsIn(text: string): number | undefined {
  if (/^inf(inity)?$/i.test(text)) return Infinity;
  const [, number, unit = ""] = /^\+?((?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)([smhd]?)$/.exec(text) ?? [];
  return number === undefined ? undefined : Number(number) * (UNITS[unit] ?? 1);
}

/** The least that a `sleep` takes: its known operands added up. With a bad operand, or `--help`, it ends at once. */
export function secondsSlept({ argv }: Invocation): number {
  const operands = argv.slice(1).flatMap((word) => (word.known && word.text !== "--" ? word.text : []));
  return operands.reduce((sum, text) => sum + (secondsIn(text) ?? NaN), 0) || 0;
}

/** What lies beyond this step does not hold the call up for ever. A duration of 0 turns `timeout` off. */
export function bounds(step: Via, { invocations }: Analysis): boolean {
  if (step.kind === "background") return true;
  if (step.kind !== "wrapper" || !["timeout", "gtimeout"].includes(step.invocation.program ?? "")) return false;
  const { argv, index } = step.invocation;
  const duration = textOf(argv.at(-1 - (invocations[index + 1]?.argv.length ?? 0)));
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
  return !(piped && reader && (reader.program === "head" || asksAboutInput(reader)));
}

function changesEachRound(value: Value, depth = 3): boolean {
  return piecesOf(value).some((piece) => {
    if (typeof piece === "string") return false;
    if (piece.kind !== "computed") return piece.kind === "loop";
    return depth > 0 && piece.inputs.slice(0, 4).some((input) => changesEachRound(input, depth - 1));
  });
}

/** Some command gets other arguments or input from round to round. */
function varies(work: readonly Invocation[]): boolean {
  const seen = new Map<string, string>();
  return work.some(({ argv, stdin, span, via, program }) => {
    const values = stdin ? [...argv, stdin] : argv;
    const place = `${span.start} ${via.length} ${program}`;
    const text = values.flatMap((value) => piecesOf(value).filter((piece) => typeof piece === "string")).join("\0");
    if (!seen.has(place)) seen.set(place, text);
    return seen.get(place) !== text || values.some((value) => changesEachRound(value));
  });
}

function isNumber(item: Value): boolean {
  const hole = onlyHole(item);
  return item.known ? /^\d+$/.test(item.text) : hole?.kind === "output" && hole.invocation.program === "seq";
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
