// Which steps can run, and which can run together.
import type { Gates, Invocation, InvocationRange } from "@foreshell/analysis";
import { readingOf, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { outlineOf } from "../../shared/outline.js";
import type { Context } from "../../types.js";
import type { Content } from "./files.js";
import { encloses, guardsOf, type Guard } from "./guards.js";

interface Test {
  readonly call: Invocation;
  readonly gates: Gates;
}

const TESTING = ["[", "test"];
const EXISTENCE = ["-e", "-f", "-d"];

/** The steps that git is known to refuse, in the state that the checkout is in. */
export const failing = perCheck(() => new Set<Invocation>());

const testsIn = perCheck(({ analysis }): Test[] =>
  analysis.invocations.flatMap((call) => {
    const gates = call.status.kind === "hidden" ? undefined : call.status.gates;
    return gates && gates.onSuccess.length + gates.onFailure.length > 0 ? [{ call, gates }] : [];
  }),
);

function holds(ranges: readonly InvocationRange[], { index }: Invocation): boolean {
  return ranges.some(({ from, to }) => from <= index && index < to);
}

function repeats({ via }: Invocation): boolean {
  return via.some((step) => step.kind === "loop" && step.part === "body");
}

/** Whether the later step runs only when the earlier one has failed, or has not run. */
export function isRuledOutBy(earlier: Invocation, later: Invocation, context: Context<unknown>): boolean {
  const opposes = (one: Guard): boolean =>
    guardsOf(earlier, context).some((other) => other.condition === one.condition && other.succeeds !== one.succeeds);
  if (!repeats(later) && guardsOf(later, context).some(opposes)) return true;
  return testsIn(context).some(({ call, gates: { onSuccess, onFailure } }) => {
    if (holds(onFailure, later)) return call === earlier || holds(onSuccess, earlier);
    return holds(onSuccess, later) && holds(onFailure, earlier);
  });
}

/** In `for f in *; do test -s "$f" || rm "$f"; done`, the pattern does not say which files go. */
export function isChosenByTest(step: Invocation, context: Context<unknown>): boolean {
  const last = step.via.at(-1);
  // The syntax of a script in a string is not at hand: `find -exec sh -c '…'`.
  if (last?.kind === "shell" && last.invocation.via.some(({ kind }) => kind === "wrapper")) return true;
  const loop = step.via.findLast((via) => via.kind === "loop")?.loop;
  if (!loop) return false;
  const body = context.analysis.invocations.slice(loop.invocations.from, step.index);
  const isNested = outlineOf(context).placesOf(step.span).length > outlineOf(context).placesOf(loop.span).length + 1;
  const isGuarded = guardsOf(step, context).some(({ condition }) => encloses(loop.span, condition));
  return isGuarded || isNested || body.some(({ program }) => program === "continue");
}

/** Whether this command of git's, which is about the whole checkout, reports the content as a change. */
function reports(call: Invocation, { change }: Content): boolean {
  const line = call.program === "git" ? readingOf(call)?.line : undefined;
  if (!line) return false;
  const { command, options, operands } = line;
  if (command === "status") return operands.length === 0 && !(change.untracked && options.has("--untracked-files"));
  const isWhole = operands.every((word) => textOf(word) === "HEAD");
  if (!["diff", "diff-index", "diff-files"].includes(command) || !isWhole || change.untracked) return false;
  if (options.has("--cached")) return change.staged !== undefined;
  return operands.length > 0 || change.unstaged !== undefined;
}

/** The path of `[ -d a ]`. */
function pathTestedBy(call: Invocation): string | undefined {
  const [, operator, operand, ...rest] = call.argv;
  const isUnary = TESTING.includes(call.program ?? "") && rest.length === (call.program === "test" ? 0 : 1);
  return isUnary && operand && EXISTENCE.includes(textOf(operator) ?? "") ? textOf(call.resolve(operand)) : undefined;
}

/** Whether a test succeeds, as long as the checkout has this content. Undefined when that does not tell. */
async function outcomeOf(call: Invocation, content: Content, context: Context<unknown>): Promise<boolean | undefined> {
  if (call.program === "true" || call.program === ":") return true;
  if (call.program === "false" || failing(context).has(call)) return false;
  const answers = call.program === "git" && readingOf(call)?.line.options.has("--quiet", "--exit-code");
  if (answers) return reports(call, content) ? false : undefined;

  const path = pathTestedBy(call);
  const mayBeMade = context.analysis.effects.some(({ op, by }) => op !== "read" && (by?.index ?? 0) < call.index);
  if (path === undefined || mayBeMade) return undefined;
  return (await context.ports.locatePath(path)).exists ? undefined : false;
}

/** `git diff --quiet && git reset --hard` does not get to the reset while there is an edit. */
export async function canRun(step: Invocation, content: Content, context: Context<unknown>): Promise<boolean> {
  const earlier = context.analysis.invocations.slice(0, step.index);
  // A command that tests the list of changes has made up its mind about them: `[ -z "$(git status -s)" ] || exit`.
  if (earlier.some((call) => call.outputTested && reports(call, content))) return false;

  const needed = new Map<Invocation, boolean>();
  for (const { call, gates } of testsIn(context)) {
    if (holds(gates.onSuccess, step)) needed.set(call, true);
    if (holds(gates.onFailure, step)) needed.set(call, false);
  }
  for (const { condition, succeeds } of guardsOf(step, context)) {
    const call = earlier.findLast(({ span }) => span.start === condition.start && span.end === condition.end);
    if (call) needed.set(call, succeeds);
  }
  for (const [call, succeeds] of needed) if ((await outcomeOf(call, content, context)) === !succeeds) return false;
  return true;
}
