// A status that a later stage of a pipeline replaces.
import type { HiddenStatus, Invocation } from "@foreshell/analysis";
import { asksAboutInput, filterOf, readingOf, surprisesOf } from "@foreshell/analysis/internal";
import { firstChange, firstMutation, onlyLooks, startsAnother } from "../../shared/changes.js";
import { isVerifier, mutationOf } from "../../shared/steps.js";
import { mention } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { dependents, type Fault } from "./fault.js";
import { cureArray, curePipe } from "./pipe-cures.js";
import { claimsSuccess, isVerdict, messageIn } from "./verdicts.js";

interface Harm {
  readonly refuses: boolean;
  readonly consequence: string;
}

/** A `grep` whose status tells whether the text holds something. One with `-v` only thins the text out. */
function searches(last: Invocation): boolean {
  const filter = filterOf(last, readingOf(last));
  return filter?.answers === true && !filter.selections.some(({ inverted }) => inverted);
}

function answers(last: Invocation): boolean {
  return filterOf(last, readingOf(last))?.answers ?? false;
}

/** It is run to succeed, where another step may be run for what it prints. */
function isJudged(step: Invocation, { config }: Context<unknown>): boolean {
  return isVerifier(step) || mutationOf(step, config) !== undefined;
}

function dependentChange(
  step: Invocation,
  status: HiddenStatus,
  last: Invocation,
  context: Context<unknown>,
): Invocation | undefined {
  if (onlyLooks(step, context)) return undefined;
  // In `gh pr list | grep fix && …` the search decides, and in `gen | kubectl apply -f - && …` the consumer does.
  if (!isJudged(step, context) && (searches(last) || !onlyLooks(last, context))) return undefined;
  // `make | grep error || git push` means "if no error was printed".
  const { onSuccess, onFailure } = status.pipeline.gates;
  const ranges = answers(last) && onFailure.length > 0 ? onSuccess : dependents(status.pipeline);
  // A script whose output is cut short is mostly being looked at, and the files that go next are its own leavings.
  return isJudged(step, context) || readingOf(step)?.actions.every((action) => action.do !== "unknown")
    ? firstChange(ranges, context)
    : firstMutation(ranges, context);
}

function printedVerdict(
  step: Invocation,
  status: HiddenStatus,
  last: Invocation,
  context: Context<unknown>,
): Harm | undefined {
  const { kind, gates } = status.pipeline;
  const mutates = mutationOf(step, context.config) !== undefined;
  if (kind === "read") {
    const isMeantForLast = answers(last) ? searches(last) || onlyLooks(step, context) : !onlyLooks(last, context);
    if (isMeantForLast && !mutates) return undefined;
    return { refuses: mutates, consequence: "The `$?` that is read next can be 0 after a failure." };
  }
  if (onlyLooks(step, context) || (answers(last) && !mutates)) return undefined;
  // Any other step shows its errors right above the message, unless they are thrown away.
  const isUnheard = step.stderr.kind === "discarded" || last.stdout.kind !== "caller";
  const praise = messageIn(gates.onSuccess, context);
  if (praise && (mutates ? isVerdict(praise) : isUnheard && isVerifier(step) && claimsSuccess(praise)))
    return { refuses: mutates, consequence: `${mention(praise.argv)} runs after a failure too.` };
  const complaint = mutates && !answers(last) ? messageIn(gates.onFailure, context) : undefined;
  return complaint && { refuses: false, consequence: `${mention(complaint.argv)} does not run after a failure.` };
}

function harmOf(
  step: Invocation,
  status: HiddenStatus,
  last: Invocation,
  context: Context<{ strict: boolean }>,
): Harm | undefined {
  const change = dependentChange(step, status, last, context);
  if (change)
    return {
      refuses: true,
      consequence: `Whether ${mention(change.argv)} runs depends on that status, so a failure goes unheeded.`,
    };
  const verdict = printedVerdict(step, status, last, context);
  if (verdict) return verdict;
  if (context.options.strict && mutationOf(step, context.config))
    return { refuses: true, consequence: "The config refuses every change that is piped." };
  const endsTheCall = status.pipeline.gates.decisive || status.pipeline.kind === "caller";
  if (context.background && endsTheCall && isJudged(step, context))
    return {
      refuses: false,
      consequence: "A background call is reported by its status, which will be 0 after a failure.",
    };
  return undefined;
}

/** The other way round, `PIPESTATUS` in zsh, is for zsh-mismatch to report. */
function wrongArray(step: Invocation, status: HiddenStatus, context: Context<unknown>): Fault | undefined {
  const isInZsh = surprisesOf(context.analysis).some(({ kind, at }) => kind === "status-array" && at === status.by.to);
  if (isInZsh) return undefined;
  return {
    step,
    refuses: mutationOf(step, context.config) !== undefined,
    message: `In bash the status array is \`PIPESTATUS\`. \`pipestatus\` is empty, so the status of ${mention(step.argv)} is lost.`,
    cure: () => cureArray(status, "pipestatus", context),
  };
}

export function pipedFault(
  step: Invocation,
  status: HiddenStatus,
  context: Context<{ strict: boolean }>,
): Fault | undefined {
  if (startsAnother(step, context) && !mutationOf(step, context.config)) return undefined;
  const last = status.by.to > status.by.from ? context.analysis.invocations[status.by.to - 1] : undefined;
  const isQuestion = !last || asksAboutInput(last, readingOf(last));
  const harm = isQuestion ? undefined : harmOf(step, status, last, context);
  if (status.wrongArray && !harm?.refuses) return wrongArray(step, status, context);
  if (!harm || !last) return undefined;
  const stage = last.program ? `\`${last.program}\`` : "its last stage";
  return {
    step,
    refuses: harm.refuses,
    message: `The pipeline has the exit status of ${stage}, not of ${mention(step.argv)}. ${harm.consequence}`,
    cure: () => curePipe(step, status, searches(last) || !answers(last), context),
  };
}
