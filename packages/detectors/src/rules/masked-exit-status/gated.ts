import type { Invocation, InvocationRange } from "@foreshell/analysis";
import { perCheck } from "../../engine/state.js";
import type { Context } from "../../types.js";
import { mutationOf } from "../../shared/steps.js";

/** For each invocation, the first mutation from there on. A chain of n pipelines has n ranges, which overlap. */
const upcomingMutations = perCheck(({ analysis, config }) => {
  const upcoming: (Invocation | undefined)[] = [];
  let next: Invocation | undefined;
  for (const call of analysis.invocations.toReversed()) {
    // A trap runs whichever way a test goes, so what it holds does not count.
    const inTrap = call.via.some((step) => step.kind === "trap");
    if (!inTrap && mutationOf(call, config)) next = call;
    upcoming.push(next);
  }
  return upcoming.reverse();
});

/** The first mutation in the range. */
export function mutationIn(range: InvocationRange, context: Context<object>): Invocation | undefined {
  if (range.to <= range.from) return undefined;
  const found = upcomingMutations(context)[range.from];
  return found && found.index < range.to ? found : undefined;
}
