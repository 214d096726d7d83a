// Searches that find something other than what was asked for. One fault can hide another, as in `rg -rn 'a\|b('`, so
// each is cured and the command line read again, until nothing is wrong with it.
import type { Invocation, Value } from "@foreshell/analysis";
import { isBsd, readCall, readingOf, searchOf, withWords, type Reading } from "@foreshell/analysis/internal";
import { perCheck } from "../../../engine/state.js";
import { spanOfArgument } from "../../../shared/argument-span.js";
import { correction, type Edit } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import type { Context } from "../../../types.js";
import { isReplaced } from "../replaced.js";
import { escapedBar } from "./bars.js";
import type { Fault, Subject } from "./fault.js";
import { grepHabit } from "./grep-habits.js";
import { invalidPattern } from "./invalid.js";
import { lackedOption, patternAsOption } from "./options.js";
import { editsFor, wordOf } from "./rewriting.js";

const SEARCHERS = ["rg", "grep", "egrep", "fgrep", "ggrep", "git", "sed", "gsed"];
const MOST_FAULTS = 12;
/** What a quoted word starts with. The dollar sign is that of `$"a"`. */
const QUOTES = ["'", '"', "$"];
const QUOTED = ["single-quoted", "double-quoted"];

interface Diagnosis {
  readonly faults: readonly Fault[];
  /** Undefined unless they cure every fault. */
  readonly edits: readonly Edit[] | undefined;
}

function isQuoted(word: Value, call: Invocation, context: Context<unknown>): boolean {
  const span = spanOfArgument(call, word);
  // This spares nearly every search the look at the tree.
  if (span && !QUOTES.includes(context.source.charAt(span.start))) return false;
  return QUOTED.includes(wordOf(call, word, context)?.parts[0]?.kind ?? "");
}

function faultOf(reading: Reading | undefined, call: Invocation, context: Context<unknown>): Fault | undefined {
  const search = reading && searchOf(reading);
  if (!search) return undefined;
  const subject: Subject = {
    reading,
    search,
    silenced: call.stderr.kind === "discarded",
    consumed: call.stdout.kind !== "caller",
    feedsXargs: () => call.readers().some(({ program }) => program === "xargs"),
    isQuoted: (word) => isQuoted(word, call, context),
  };
  const lacked = isReplaced(call, context) ? undefined : lackedOption(subject);
  const ofOptions = patternAsOption(subject) ?? grepHabit(subject) ?? lacked;
  // After an option that is not known, it is not known which word is the pattern.
  if (ofOptions || search.strange.length > 0) return ofOptions;
  return escapedBar(subject) ?? invalidPattern(subject);
}

function diagnose(call: Invocation, context: Context<unknown>): Diagnosis | undefined {
  let fault = faultOf(readingOf(call), call, context);
  if (!fault) return undefined;
  const faults: Fault[] = [];
  let corrected: (readonly Value[])[] = call.argv.map((word) => [word]);
  while (fault) {
    faults.push(fault);
    const { cure } = fault;
    if (!cure || faults.length > MOST_FAULTS) return { faults, edits: undefined };
    corrected = corrected.map((words) => words.flatMap((word) => cure.get(word) ?? word));
    const reading = readCall(withWords(call, corrected.flat()), isBsd(context.platform, call.remote));
    fault = faultOf(reading, call, context);
  }
  return { faults, edits: editsFor(call, corrected, context) };
}

export function isSearcher(call: Invocation): boolean {
  if (call.program === "git") return readingOf(call)?.line.command === "grep";
  return SEARCHERS.includes(call.program ?? "");
}

/** The edits for all searches of the command, so that one fix cures them all. A loop lists one search many times. */
const allEdits = perCheck((context) => {
  const byPlace = new Map<number, readonly Edit[]>();
  for (const call of context.analysis.invocations.filter(isSearcher)) {
    const edits = byPlace.has(call.span.start) ? undefined : diagnose(call, context)?.edits;
    if (edits) byPlace.set(call.span.start, edits);
  }
  return [...byPlace.values()].flat();
});

/** By its prose, since a command may have hundreds of searches with the same fault. */
const corrections = perCheck(() => new Map<string, string>());

function correctionOfAll(prose: string, context: Context<unknown>): string {
  const made = corrections(context).get(prose) ?? correction(prose, context.source, allEdits(context));
  corrections(context).set(prose, made);
  return made;
}

/** `rg … 2>/dev/null || grep …` gets its answer all the same. */
function hasFallback({ status }: Invocation, { analysis }: Context<unknown>): boolean {
  const maySearch = ({ program = "" }: Invocation): boolean => SEARCHERS.includes(program);
  const { gates } = status.kind === "hidden" ? status.pipeline : status;
  return gates.onFailure.some(({ from, to }) => analysis.invocations.slice(from, to).some(maySearch));
}

export function checkSearch(call: Invocation, context: Context<unknown>): void {
  const diagnosis = diagnose(call, context);
  if (diagnosis) report(diagnosis, call, context);
}

function report({ faults, edits }: Diagnosis, call: Invocation, context: Context<unknown>): void {
  const failsUnseen = call.stderr.kind === "discarded" && !hasFallback(call, context);
  const grave = faults.find(({ outcome }) => outcome === "misleads" || (outcome === "fails" && failsUnseen));
  const fault = grave ?? faults[0];
  if (!fault) return;
  const isUnseen = failsUnseen && (fault.outcome === "fails" || fault.kind === "lacked-option");
  const note = isUnseen ? " Its error is discarded, so it looks as if nothing matched." : "";
  const advice = [...new Set(faults.map((each) => each.advice))].join(". ");
  context.report({
    message: `${mention(call.argv)} ${fault.problem}.${note}`,
    fix: edits ? correctionOfAll(`${advice}:`, context) : `${advice}.`,
    severity: grave ? undefined : "warn",
    kind: fault.kind,
    mayBeMeant: fault.kind === "rg-replace",
  });
}
