import { surprisesOf, type Surprise } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { correction } from "../../shared/correction.js";
import type { Context, Edit } from "../../types.js";
import { builtinFault } from "./builtins.js";
import { bashExpansionFault, bashVariableFault, equalsFault } from "./expansions.js";
import { modifierFault, qualifiersFault, subscriptFault } from "./expansions.js";
import type { Fault } from "./fault.js";
import { patternFault } from "./patterns.js";
import { unsplitFault } from "./splitting.js";
import { elementZeroFault, reservedNameFault, statusArrayFault } from "./variables.js";

/** Beyond this many, the rest are found once these have been corrected. */
const MOST_FAULTS = 64;
const MOST_PATTERNS = 256;

/** For every surprise but a pattern, which needs the disk. */
function faultOf(surprise: Surprise, context: Context<unknown>): Fault | undefined {
  switch (surprise.kind) {
    case "pattern":
      return undefined;
    case "equals":
      // In `a>=1`, quoting the `=1` would only make the redirect work. That is for misread-text.
      return /[<>]/.test(context.source.charAt(surprise.span.start - 1)) ? undefined : equalsFault(surprise, context);
    case "qualifiers":
      return qualifiersFault(surprise, context);
    case "modifier":
      return modifierFault(surprise, context);
    case "subscript":
      return subscriptFault(surprise, context);
    case "reserved-name":
      return reservedNameFault(surprise, context);
    case "element-zero":
      return elementZeroFault(surprise, context);
    case "status-array":
      return statusArrayFault(surprise, context);
    case "unsplit":
      return unsplitFault(surprise, context);
    // A command that has asked which shell it is in keeps these for bash.
    case "bash-variable":
      return surprise.shellTested ? undefined : bashVariableFault(surprise);
    case "bash-expansion":
      return surprise.shellTested ? undefined : bashExpansionFault(surprise, context);
    case "builtin":
      return builtinFault(surprise, context);
  }
}

/** One for each place and kind, however often a loop runs it. */
async function faultsOf(surprises: readonly Surprise[], context: Context<unknown>): Promise<Fault[]> {
  const faults = new Map<string, Fault>();
  const patterns = surprises.filter((surprise) => surprise.kind === "pattern");
  for (const surprise of surprises) {
    const key = `${surprise.kind} ${surprise.span.start}`;
    if (faults.has(key)) continue;
    const isJudged = surprise.kind === "pattern" && patterns.length <= MOST_PATTERNS;
    const fault = isJudged ? await patternFault(surprise, patterns, context) : faultOf(surprise, context);
    if (fault) faults.set(key, fault);
    if (faults.size === MOST_FAULTS) break;
  }
  return [...faults.values()];
}

function firstOfEachKind(faults: readonly Fault[]): Fault[] {
  return faults.filter((fault) => faults.find(({ kind }) => kind === fault.kind) === fault);
}

function overlap(edits: readonly Edit[]): boolean {
  const isSame = (one: Edit, other: Edit): boolean =>
    one.start === other.start && one.end === other.end && one.text === other.text;
  return edits.some((one) =>
    edits.some((other) => one.start < other.end && other.start < one.end && !isSame(one, other)),
  );
}

/** The corrected command cures every fault, also those of the other finding, so that it passes. */
function fixFor(own: readonly Fault[], all: readonly Fault[], { source }: Context<unknown>): string {
  const advice = [...new Set(firstOfEachKind(own).map((fault) => fault.advice))].join(". ");
  const edits = all.flatMap((fault) => fault.edits ?? []);
  const isComplete = all.every((fault) => fault.edits) && !overlap(edits);
  return isComplete ? correction(`${advice}:`, source, edits) : `${advice}.`;
}

function report(
  own: readonly Fault[],
  all: readonly Fault[],
  edits: readonly Edit[] | undefined,
  context: Context<unknown>,
): void {
  const worst = own.find(({ refuses }) => refuses) ?? own[0];
  if (!worst) return;
  const told = firstOfEachKind(own);
  const untold = own.length - told.length;
  const others = untold === 0 ? [] : [`The same goes for ${untold} more ${untold === 1 ? "place" : "places"}.`];
  context.report({
    message: [...told.map(({ message }) => message), ...others].join(" "),
    fix: fixFor(own, all, context),
    severity: worst.refuses ? undefined : "warn",
    kind: told.map(({ kind }) => kind).join(" "),
    span: worst.span,
    edits,
  });
}

async function judge(surprises: readonly Surprise[], context: Context<unknown>): Promise<void> {
  const faults = await faultsOf(surprises, context);
  const repairs = faults.filter(({ isRepair, edits }) => isRepair && edits);
  const rest = faults.filter((fault) => !repairs.includes(fault));
  report(
    repairs,
    faults,
    repairs.flatMap(({ edits }) => edits ?? []),
    context,
  );
  report(rest, faults, undefined, context);
}

export const zshMismatch = defineDetector({
  id: "zsh-mismatch",
  summary: "A command written for bash, with which zsh does something else",
  severity: "deny",
  // A surprise need not belong to an invocation: `status=1`.
  examples: {
    bad: ["zsh -c 'grep -rn needle . --include=*.ts'", "zsh -c 'make test; status=$?'"],
    good: ["zsh -c 'wc -l *.ts'", "bash -c 'grep -rn needle . --include=*.ts'"],
  },
  checkCommand(context) {
    const surprises = surprisesOf(context.analysis);
    return surprises.length > 0 ? judge(surprises, context) : undefined;
  },
});
