// Spellings for GNU's programs on macOS, and for those of macOS on Linux. The programs' descriptions know which.
import type { Invocation } from "@foreshell/analysis";
import { misfitOf, readingOf, standInFor, textOf, type Change, type Misfit } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { perCheck } from "../../../engine/state.js";
import { correction, type Edit } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { isReplaced } from "../replaced.js";
import { installed } from "./installed.js";
import { takesPrecautions } from "./precautions.js";

interface Fault {
  readonly call: Invocation;
  readonly misfit: Misfit;
}

const PLATFORM_NAMES: Readonly<Record<string, string>> = { darwin: "macOS", linux: "Linux" };
const MOST_JUDGED = 50;

const progress = perCheck(() => ({ started: false }));

function isSuspect(call: Invocation, { platform, ports }: Context<unknown>): boolean {
  const reading = call.remote ? undefined : readingOf(call);
  if (!reading || !Object.hasOwn(PLATFORM_NAMES, platform)) return false;
  const mayBeMissing = standInFor(reading) !== undefined;
  return mayBeMissing ? ports.findProgram !== undefined : misfitOf(reading) !== undefined;
}

async function misfitHere(call: Invocation, context: Context<unknown>): Promise<Misfit | undefined> {
  const reading = readingOf(call);
  const [word] = call.argv;
  if (!reading || !word?.known || isReplaced(call, context) || takesPrecautions(call, context)) return undefined;
  const found = await installed(word.text, call, context);
  if (found === "system") return misfitOf(reading);
  const remedy = found === "missing" && standInFor(reading);
  if (!remedy) return undefined;

  const missing = { name: "missing", fault: "does not come with the system, and is not on PATH" };
  const gnu = `g${word.text}`;
  if ((await installed(gnu, call, context)) !== "other") return { ...missing, ...remedy };
  return { ...missing, advice: `It is installed as \`${gnu}\`.`, changes: [{ word, to: [gnu] }] };
}

/** Undefined unless the argument is written out, once, in the call's own words. */
function editOf({ word, to }: Change, call: Invocation, context: Context<unknown>): Edit | undefined {
  const text = textOf(word);
  const words = wordsOf(commandOf(call, context));
  const matches = words.filter((each) => each.start >= call.span.start && plainText(each) === text);
  const [written] = matches;
  const isFirst = call.argv.find((each) => textOf(each) === text) === word;
  const areAllWritten = call.argv.filter((each) => textOf(each) === text).length === matches.length;
  if (text === undefined || !written || !isFirst || !areAllWritten) return undefined;
  if (to.length > 0) return { start: written.start, end: written.end, text: to.map((each) => quote(each)).join(" ") };
  return { start: words[words.indexOf(written) - 1]?.end ?? written.start, end: written.end, text: "" };
}

/** Undefined unless they cure every fault. */
function editsFor(faults: readonly Fault[], context: Context<unknown>): Edit[] | undefined {
  const edits = faults.flatMap(
    ({ call, misfit }) => misfit.changes?.map((each) => editOf(each, call, context)) ?? [undefined],
  );
  if (!edits.every((edit) => edit !== undefined)) return undefined;
  // The rounds of a loop may ask for different things in one place.
  const clashes = edits.some((edit) => edits.some(({ start, text }) => start === edit.start && text !== edit.text));
  return clashes ? undefined : edits;
}

function report(faults: readonly Fault[], context: Context<unknown>): void {
  const kinds = new Map<string, Fault>();
  for (const fault of faults) {
    const kind = `${fault.call.program} ${fault.misfit.name}`;
    if (!kinds.has(kind)) kinds.set(kind, fault);
  }
  const distinct = [...kinds.values()];
  const platform = PLATFORM_NAMES[context.platform];
  const messages = distinct.map(
    ({ call, misfit }) => `On ${platform}, ${call.program} ${misfit.fault}: ${mention(call.argv)}.`,
  );
  const advice = distinct.map(({ misfit }) => misfit.advice).join(" ");
  const edits = editsFor(faults, context);
  context.report({
    severity: "warn",
    kind: `platform: ${[...kinds.keys()].join(", ")}`,
    span: faults[0]?.call.span,
    message: messages.join(" "),
    fix: edits ? correction(`${advice} On this machine, run:`, context.source, edits) : advice,
  });
}

async function judgeAll(context: Context<unknown>): Promise<void> {
  const suspects = context.analysis.invocations.filter((call) => isSuspect(call, context));
  const faults: Fault[] = [];
  for (const call of suspects.slice(0, MOST_JUDGED)) {
    const misfit = await misfitHere(call, context);
    if (misfit) faults.push({ call, misfit });
  }
  if (faults.length > 0) report(faults, context);
}

/** The first suspect call has the whole command judged, so that one correction cures all of it. */
export function checkPlatform(call: Invocation, context: Context<unknown>): Promise<void> | undefined {
  if (!isSuspect(call, context) || progress(context).started) return undefined;
  progress(context).started = true;
  return judgeAll(context);
}
