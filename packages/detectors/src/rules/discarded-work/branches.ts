// Which steps can run, and which can run together.
import type { Gates, Invocation, InvocationRange } from "@foreshell/analysis";
import { onlyHole, readingOf, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import type { Context } from "../../types.js";
import type { Content } from "./files.js";

interface Test {
  readonly call: Invocation;
  readonly gates: Gates;
}

const TESTING = ["[", "[[", "test"];
const EXISTENCE = ["-e", "-f", "-d"];

const testsIn = perCheck(({ analysis }): Test[] =>
  analysis.invocations.flatMap((call) => {
    const gates = call.status.kind === "hidden" ? undefined : call.status.gates;
    return gates && gates.onSuccess.length + gates.onFailure.length > 0 ? [{ call, gates }] : [];
  }),
);

function holds(ranges: readonly InvocationRange[], { index }: Invocation): boolean {
  return ranges.some(({ from, to }) => from <= index && index < to);
}

/** Whether the later step runs only when the earlier one has failed, or has not run. */
export function isRuledOutBy(earlier: Invocation, later: Invocation, context: Context<unknown>): boolean {
  return testsIn(context).some(({ call, gates: { onSuccess, onFailure } }) => {
    if (holds(onFailure, later)) return call === earlier || holds(onSuccess, earlier);
    return holds(onSuccess, later) && holds(onFailure, earlier);
  });
}

/** In `for f in *; do test -s "$f" || rm "$f"; done`, the pattern does not say which files go. */
export function isChosenByTest(step: Invocation, context: Context<unknown>): boolean {
  const repeats = (call: Invocation): boolean =>
    call.via.some((via) => via.kind === "shell" || (via.kind === "loop" && via.part === "body"));
  const decides = ({ call, gates }: Test): boolean =>
    call.argv.some((word) => !word.known) && repeats(call) && holds([...gates.onSuccess, ...gates.onFailure], step);
  return repeats(step) && testsIn(context).some(decides);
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

/** The operator and operand of `[ -z "$a" ]`. */
function unaryTestOf({ program, argv }: Invocation): { operator: string; operand: Invocation["cwd"] } | undefined {
  const [, operator, operand, ...rest] = argv;
  const isUnary = TESTING.includes(program ?? "") && rest.length === (program === "test" ? 0 : 1);
  return isUnary && operator?.known && operand ? { operator: operator.text, operand } : undefined;
}

/** Whether a test succeeds, as long as the checkout has this content. Undefined when that does not tell. */
async function outcomeOf(call: Invocation, content: Content, context: Context<unknown>): Promise<boolean | undefined> {
  if (call.program === "true" || call.program === ":") return true;
  if (call.program === "false") return false;
  const answers = call.program === "git" && readingOf(call)?.line.options.has("--quiet", "--exit-code");
  if (answers) return reports(call, content) ? false : undefined;

  const { operator = "", operand } = unaryTestOf(call) ?? {};
  const hole = onlyHole(operand);
  if (hole?.kind === "output" && (operator === "-z" || operator === "-n"))
    return reports(hole.invocation, content) ? operator === "-n" : undefined;
  const path = operand && EXISTENCE.includes(operator) ? textOf(call.resolve(operand)) : undefined;
  const mayBeMade = context.analysis.effects.some(({ op, by }) => op !== "read" && (by?.index ?? 0) < call.index);
  if (path === undefined || mayBeMade) return undefined;
  return (await context.ports.locatePath(path)).exists ? undefined : false;
}

/** `git diff --quiet && git reset --hard` does not get to the reset while there is an edit. */
export async function canRun(step: Invocation, content: Content, context: Context<unknown>): Promise<boolean> {
  for (const { call, gates } of testsIn(context)) {
    const needsSuccess = holds(gates.onSuccess, step);
    if (!needsSuccess && !holds(gates.onFailure, step)) continue;
    if ((await outcomeOf(call, content, context)) === !needsSuccess) return false;
  }
  return true;
}
