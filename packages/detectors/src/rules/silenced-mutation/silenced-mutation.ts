import type { Invocation } from "@foreshell/analysis";
import { readingOf, textOf } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { isFirst, onlyFor } from "../../engine/filter.js";
import { switchesBranch } from "../../shared/branch-switch.js";
import { after, firstMutation, firstWhere, isInTrap, onlyLooks, startsAnother } from "../../shared/changes.js";
import { correction, type Edit } from "../../shared/correction.js";
import { isVerifier, mutationOf, stepOf } from "../../shared/steps.js";
import { failOnHttpErrors, passesHttpErrors, stopBefore } from "../../shared/stopping.js";
import { mention } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { isExcused, unsilenced } from "./unsilencing.js";

const CHECKED = ["test", "read", "errexit"];
/** A command with more is not corrected as a whole. */
const MOST_CURES = 24;
/** They tidy up, and fail when there is nothing to tidy. */
const TIDYING = ["rm", "rmdir", "kill", "pkill", "killall"];
/** `package.json`, which `git checkout` restores. */
const FILE_NAME = /\.[a-z]+$/i;

interface Silenced {
  readonly step: Invocation;
  /** The mutation that goes ahead after the step has failed. */
  readonly change: Invocation | undefined;
}

/** Anything that builds on the step before it, other than by adding to git's own records as `git add` does. */
const nextWork = firstWhere((call, context) => {
  if (onlyLooks(call, context) || startsAnother(call, context)) return false;
  const isRecord = readingOf(call)?.actions.every((action) => action.do === "read" || "internal" in action);
  return !isRecord || stepOf(call) !== undefined;
});

/** The mutation that the step prepares or vouches for. */
function dependentChange(step: Invocation, context: Context<unknown>): Invocation | undefined {
  const isIdle = onlyLooks(step, context) && step.program !== "cd";
  const isDetached = step.via.some(({ kind }) => kind === "background" || kind === "substitution");
  if (isIdle || isDetached || isInTrap(step) || startsAnother(step, context)) return undefined;
  if (step.status.kind !== "nobody" || TIDYING.includes(step.program ?? "")) return undefined;
  const change = firstMutation(after(step, context), context);
  if (!change || isExcused(step, context)) return undefined;
  return isVerifier(step) || nextWork(after(step, context), context) === change ? change : undefined;
}

/** A switch of branch reports on stderr alone, so `2>/dev/null` is enough to hide its failure. */
function isUnheard(step: Invocation): boolean {
  if (step.stderr.kind !== "discarded") return false;
  if (step.stdout.kind === "discarded") return true;
  return switchesBranch(step) && !step.argv.some((word) => FILE_NAME.test(textOf(word) ?? ""));
}

function silenced(step: Invocation, context: Context<unknown>): Silenced | undefined {
  if (!isUnheard(step)) return undefined;
  if (CHECKED.includes(step.status.kind)) return undefined;
  const mutation = mutationOf(step, context.config);
  // A trap clears away what may never have been made, so its failures are expected.
  if (mutation?.removes && isInTrap(step)) return undefined;
  const change = mutation?.removes ? undefined : dependentChange(step, context);
  return mutation || change ? { step, change } : undefined;
}

function editsFor({ step, change }: Silenced, context: Context<unknown>): Edit[] | undefined {
  const audible = unsilenced(step, context);
  const stop = change ? stopBefore(change, step, step.span, context) : [];
  return audible && stop && [...failOnHttpErrors(step, context), ...audible, ...stop];
}

function fixFor(found: readonly Silenced[], context: Context<unknown>): string {
  let advice = "Let its errors through";
  if (found.some(({ step }) => passesHttpErrors(step))) advice += ", with `-f` so that an HTTP error fails curl";
  const changes = found.some(({ change }) => change);
  if (changes) advice += ", and go on only if it succeeds";
  const edits = found.slice(0, MOST_CURES).map((each) => editsFor(each, context));
  if (found.length > MOST_CURES || edits.includes(undefined))
    return `${advice}: leave stderr alone, ${changes ? "and" : "or"} check the status.`;
  return correction(
    `${advice}:`,
    context.source,
    edits.flatMap((each) => each ?? []),
  );
}

function messageFor({ step, change }: Silenced): string {
  const consequence = change ? `${mention(change.argv)} runs even after a failure` : "a failure can pass for success";
  const isIgnored = step.status.kind !== "hidden" && step.status.errexitIgnored;
  const note = isIgnored ? " `set -e` does nothing in a Claude Code call." : "";
  const streams = step.stdout.kind === "discarded" ? "output and errors" : "errors";
  return `${mention(step.argv)} has its ${streams} discarded, and nothing in the command checks its exit status, so ${consequence}.${note}`;
}

export const silencedMutation = defineDetector({
  id: "silenced-mutation",
  summary: "A change, or a step that one depends on, whose output is discarded and whose status is never checked",
  severity: "deny",
  // The step may be any program.
  programs: ["*"],
  examples: {
    bad: ["git push origin HEAD >/dev/null 2>&1", "gh pr merge 12 --squash &>/dev/null || true; echo merged"],
    good: ["git push >/dev/null", "git push >/dev/null 2>&1 || exit 1", "git push --dry-run &>/dev/null"],
  },
  check: onlyFor(isFirst, (_call, context) => {
    const found: Silenced[] = [];
    for (const step of context.analysis.invocations) {
      const one = silenced(step, context);
      if (one) found.push(one);
    }
    const [first] = found;
    if (first) context.report({ message: messageFor(first), fix: fixFor(found, context), span: first.step.span });
  }),
});
