// A loop that never ends, with a number of rounds. `timeout` is no cure: macOS lacks it, and it needs its own permission.
import type { Invocation, Loop } from "@foreshell/analysis";
import { correction, isRepeatable } from "../../shared/correction.js";
import { isInSource, nodesOf, plainText, wordsOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { totalSleep } from "./loops.js";

const SECONDS_IN_ALL = 600;
const MOST_ROUNDS = 100;
const CONSTANTS = ["true", ":", "false"];
const ADVICE = "Leave the loop with break once what you wait for has happened, or give it a number of rounds";

/** Where `while true` ends, if the condition is no more than that. */
function endOfConstantHead({ span }: Loop, context: Context<unknown>): number | undefined {
  const node = nodesOf(context).find((other) => other.start === span.start && "condition" in other);
  if (node?.kind !== "while" && node?.kind !== "until") return undefined;
  const [condition, ...more] = node.condition;
  if (condition?.kind !== "simple" || more.length > 0) return undefined;
  return CONSTANTS.includes(plainText(wordsOf(condition)[0]) ?? "") ? condition.end : undefined;
}

export function limitRounds(loop: Loop, call: Invocation, context: Context<unknown>): string {
  const end = isInSource(call) && isRepeatable(context.source) ? endOfConstantHead(loop, context) : undefined;
  if (end === undefined) return `${ADVICE}.`;
  const fitting = Math.ceil(SECONDS_IN_ALL / totalSleep(loop, context.analysis));
  // Claude Code asks for approval of `{1..9}`, and not of `$(seq 9)`.
  const text = `for _round in $(seq ${Math.max(1, Math.min(fitting, MOST_ROUNDS))})`;
  return correction(`${ADVICE}:`, context.source, [{ start: loop.span.start, end, text }]);
}
