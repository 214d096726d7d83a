// What an invocation depends on. A pop that runs only after a test is taken to know whether there is anything to pop.
import type { Invocation, InvocationRange } from "@foreshell/analysis";
import { readingOf } from "@foreshell/analysis/internal";
import { parse, walk, type Node, type Span } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import { isInTrap, onlyLooks } from "../../shared/changes.js";
import { outlineOf } from "../../shared/outline.js";
import { nodesOf } from "../../shared/written.js";
import type { Context } from "../../types.js";

/** These are syntax, so they are not among the invocations. */
const TEST_NODES: readonly Node["kind"][] = ["conditional", "arithmetic-command", "case"];
const TEST_BUILTINS = ["test", "[", "let"];
const CODE_IN_TEXT = ["trap", "shell", "eval"];

/** A trap runs however the shell ends, so it depends on whatever the `trap` command does. */
function indexOf(call: Invocation): number {
  const trap = call.via.find((step) => step.kind === "trap");
  return trap?.kind === "trap" ? trap.invocation.index : call.index;
}

function isAmong(call: Invocation, ranges: readonly InvocationRange[]): boolean {
  const index = indexOf(call);
  return ranges.some(({ from, to }) => from <= index && index < to);
}

export function needsSuccessOf(step: Invocation, call: Invocation): boolean {
  if (step.status.kind === "hidden") return false;
  const { onSuccess } = step.status.gates;
  const isInSameTrap = isInTrap(step) && onSuccess.some(({ from, to }) => from <= call.index && call.index < to);
  return isInSameTrap || isAmong(call, onSuccess);
}

export function needsFailureOf(step: Invocation, call: Invocation): boolean {
  if (step.status.kind === "hidden") return false;
  return step.status.gates.onFailure.some(({ from, to }) => from <= call.index && call.index < to);
}

const deciding = perCheck(({ analysis }) => analysis.invocations.filter(({ status }) => status.kind === "test"));

/** One of them runs or the other, as in the two arms of an `if`. */
export function areAlternatives(first: Invocation, second: Invocation, context: Context<unknown>): boolean {
  const divides = (step: Invocation, one: Invocation, other: Invocation): boolean =>
    needsSuccessOf(step, one) && needsFailureOf(step, other);
  return deciding(context).some((step) => divides(step, first, second) || divides(step, second, first));
}

/** `[ -n "$saved" ]`, `git diff --quiet`, `git stash list | grep -q mine`, and a variable that is run: `$saved && …`. */
const questions = perCheck((context) => {
  const ofGit = context.analysis.invocations.filter(({ program }) => program === "git");
  const readers = new Set(ofGit.flatMap((call) => call.readers()));
  return deciding(context).filter((call) => {
    if (call.program === undefined || TEST_BUILTINS.includes(call.program)) return true;
    if (readers.has(call)) return readingOf(call)?.manner.asks === true;
    if (call.program !== "git" || !onlyLooks(call, context)) return false;
    return readingOf(call)?.line.options.has("--quiet", "--exit-code", "--verify") === true;
  });
});

const testsInSyntax = perCheck((context) => nodesOf(context).filter(({ kind }) => TEST_NODES.includes(kind)));

function holdsTest(code: string, { shell }: Context<unknown>): boolean {
  let found = false;
  walk(parse(code, { shell }).script, (node) => void (found ||= TEST_NODES.includes(node.kind)));
  return found;
}

function followsTestInSyntax(call: Invocation, since: Span, context: Context<unknown>): boolean {
  const statement = outlineOf(context).statements.find(({ end }) => end >= call.span.end);
  const from = Math.min(statement?.start ?? 0, since.end);
  if (testsInSyntax(context).some(({ start }) => from <= start && start < call.span.start)) return true;
  const texts = call.via.flatMap((step) =>
    "invocation" in step && CODE_IN_TEXT.includes(step.kind) ? step.invocation.argv.slice(1) : [],
  );
  return texts.some((text) => text.known && holdsTest(text.text, context));
}

/** Whether it runs only if a test comes out one way. One written after `since` may have ended the shell. */
export function isGuarded(call: Invocation, context: Context<unknown>, since?: Invocation): boolean {
  const decides = (question: Invocation): boolean => {
    if (question.status.kind === "hidden") return false;
    const { gates } = question.status;
    return isAmong(call, [gates]) || (gates.from <= call.index && call.index < gates.to);
  };
  return questions(context).some(decides) || followsTestInSyntax(call, (since ?? call).span, context);
}
