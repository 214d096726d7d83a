// `n=$(grep -c x f || echo 0)`: without a match grep prints 0 and fails, so there are two zeros.
import type { Invocation } from "@foreshell/analysis";
import { textOf, type CommandLine } from "@foreshell/analysis/internal";
import { mention } from "../../../shared/wording.js";
import { commandOf, nodesOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import type { Fault } from "./fault.js";

/** Not rg or `git grep`, which print no count without a match. */
export const PRINTING_ZERO = ["grep", "egrep", "fgrep", "ggrep", "zgrep"];
/** The last argument of `echo 0` or `printf '0\n'`. */
const ZERO = /^0(?:\\n)?$/;
/** grep's status is 1 without a match, and 2 when it could not read the file and has printed nothing. */
const UNLESS_COUNTED = "[ $? -eq 1 ] || ";

function printsZero({ program, argv }: Invocation): boolean {
  return (program === "echo" || program === "printf") && ZERO.test(textOf(argv.at(-1)) ?? "");
}

function followsOr(call: Invocation, context: Context<unknown>): boolean {
  const command = commandOf(call, context);
  if (!command) return false;
  return nodesOf(context).some(
    (node) => node.kind === "chain" && node.operators[node.items.indexOf(command) - 1] === "||",
  );
}

export function secondZero(grep: Invocation, { options }: CommandLine, context: Context<unknown>): Fault | undefined {
  const { status, stdout } = grep;
  if (!options.has("-c") || options.has("-q", "-l", "-L") || status.kind !== "test") return undefined;
  // Two zeros in plain sight mislead nobody.
  if (stdout.kind === "caller" || stdout.kind === "discarded") return undefined;
  const [onFailure] = status.gates.onFailure;
  const fallback = onFailure && context.analysis.invocations[onFailure.from];
  if (!fallback || !printsZero(fallback) || fallback.stdout.kind !== stdout.kind) return undefined;
  const { start } = fallback.span;
  return {
    kind: "second-zero",
    message: `Without a match ${mention(grep.argv)} prints 0 and fails, so ${mention(fallback.argv)} adds a second line, and the result is no number.`,
    advice: "Print the 0 only when grep could not read its input, which is when its status is not 1",
    edits: followsOr(fallback, context) ? [{ start, end: start, text: UNLESS_COUNTED }] : undefined,
  };
}
