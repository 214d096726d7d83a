// Whether a rewrite is right. Commands are compared by what they run, so a hook may quote as it likes.
import { analyze, showValue } from "@foreshell/analysis";
import type { Shell } from "../positions/text.js";

type Call = readonly string[];

function callsOf(command: string, shell: Shell): Call[] {
  return analyze(command, { shell }).invocations.map(({ argv }) => argv.map(showValue));
}

function sameCall(left: Call, right: Call): boolean {
  return left.length === right.length && left.every((word, index) => word === right[index]);
}

/** Takes each of `taken` away once. Undefined if one is not there. */
function without(calls: readonly Call[], taken: readonly Call[]): Call[] | undefined {
  const rest = [...calls];
  for (const call of taken) {
    const index = rest.findIndex((other) => sameCall(call, other));
    if (index < 0) return undefined;
    rest.splice(index, 1);
  }
  return rest;
}

/** The case itself has to come out as the same text, but for blanks around it. */
export function isRewrittenTo(to: string, rewritten: string): boolean {
  return to.trim() === rewritten.trim();
}

interface Change {
  readonly from: string;
  readonly to: string;
}

/**
 * The whole command changed as its case does alone, and what the positions add is still there. With `carried`, those
 * additions hold the case in their arguments, as `env` and `bash -c` do, so only their programs have to stay.
 */
export function changesAlike(alone: Change, placed: Change, carried: boolean, shell: Shell): boolean {
  const before = without(callsOf(placed.from, shell), callsOf(alone.from, shell));
  // The position has made an argument unknown, so there is nothing to compare.
  if (!before) return true;
  const after = without(callsOf(placed.to, shell), callsOf(alone.to, shell));
  if (!after) return false;
  const compared = (calls: Call[]): Call[] => (carried ? calls.map((call) => call.slice(0, 1)) : calls);
  return without(compared(after), compared(before))?.length === 0;
}
