// What to say about each fault, and how to correct it.
import { correction, type Edit } from "../../shared/correction.js";
import { insertion } from "../../shared/outline.js";
import { excerpt, mention } from "../../shared/wording.js";
import type { Context, Report } from "../../types.js";
import { allOf, asApply, atPosition, orExit, without, withoutWord, withUntracked } from "./edits.js";
import type { Fault, Item } from "./faults.js";

type FaultOf<Kind extends Fault["kind"]> = Extract<Fault, { kind: Kind }>;

const COUNTED_WAIVER = "\n# foreshell allow unpaired-stash: the numbers allow for the shift";

function nameOf(item: Item): string {
  return "subject" in item ? `the entry "${excerpt(item.subject)}"` : `the entry made by ${mention(item.call.argv)}`;
}

/** The corrected command, or the advice alone where it cannot be edited. */
function fixOf(advice: string, edits: readonly (Edit | undefined)[] | undefined, { source }: Context<unknown>): string {
  const all = edits && allOf(edits);
  return all ? correction(`${advice}:`, source, all) : `${advice}.`;
}

function fixOfUnmade({ push, partners }: FaultOf<"unmade">, context: Context<unknown>): string {
  const { outcome, call } = push;
  if ("needsUntracked" in outcome && outcome.needsUntracked) {
    return fixOf("Add `-u`, so that untracked files are stashed too", [withUntracked(call, context)], context);
  }
  if (outcome.kind === "fails" && outcome.strays?.length) {
    const edits = outcome.strays.map((stray) => withoutWord(call, stray, context));
    return fixOf("Correct what git does not know, or leave it out", edits, context);
  }
  if (outcome.kind === "fails") {
    return fixOf("Put that right first, and stop when the push fails", [orExit(call, context)], context);
  }
  const edits = partners.length > 0 ? without([call, ...partners.map((use) => use.call)], context) : undefined;
  const advice =
    "A stash does not set aside what is committed: to try an older commit, use `git worktree add`. " +
    "With nothing to stash, leave out the push and what takes it back";
  return fixOf(advice, edits, context);
}

function ofUnmade(fault: FaultOf<"unmade">, context: Context<unknown>): Report {
  const { use, taken, push } = fault;
  const { outcome } = push;
  const hasOnlyUntracked = outcome.kind === "nothing" && outcome.needsUntracked;
  const empty = hasOnlyUntracked ? "will stash nothing, since it leaves untracked files" : "will find nothing to stash";
  const cause = outcome.kind === "fails" ? `will fail, since ${excerpt(outcome.reason)}` : empty;
  return {
    message: `${mention(push.call.argv)} ${cause}. So ${mention(use.call.argv)} would take ${nameOf(taken)} instead.`,
    fix: fixOfUnmade(fault, context),
  };
}

function ofPopped(fault: FaultOf<"popped">, context: Context<unknown>): Report {
  const { use, pop, taken, isOnlyEntry, dependsOnSteps } = fault;
  const [popping, dropping] = [mention(pop.call.argv), mention(use.call.argv)];
  const message = isOnlyEntry
    ? `${popping} keeps its entry only if it could not be applied. ${dropping} would then throw away ${nameOf(taken)}.`
    : `${popping} removes its entry itself, so ${dropping} would throw away the next one: ${nameOf(taken)}.`;
  const fix = dependsOnSteps
    ? fixOf("Use `apply`, which leaves the entry for the drop", [asApply(pop.call, context)], context)
    : fixOf("Leave out the drop", without([use.call], context), context);
  return { message, fix, mayBeMeant: true };
}

function fixOfShifted({ series }: FaultOf<"shifted">, context: Context<unknown>): string {
  if (series.every(({ stash }) => stash.kind === "drop")) {
    const descending = series.map(({ position }) => position).sort((left, right) => right - left);
    const edits = series.map((use, at) => atPosition(use, descending[at] ?? 0, context));
    return fixOf(`Drop from the highest number to the lowest (${descending.join(", ")})`, edits, context);
  }
  const edits = series.flatMap((use, at) => {
    const removed = series.slice(0, at).filter(({ stash }) => stash.kind !== "apply");
    const shift = removed.filter(({ position }) => position < use.position).length;
    return shift === 0 ? [] : [atPosition(use, use.position - shift, context)];
  });
  // The new numbers look like the same mistake.
  const waiver = insertion(context.source.length, COUNTED_WAIVER);
  return fixOf("Give each entry the number that it will have by then", [...edits, waiver], context);
}

function ofShifted(fault: FaultOf<"shifted">, context: Context<unknown>): Report {
  const { use, taken, meant } = fault;
  return {
    message:
      `Removing an entry renumbers the older ones, so ${mention(use.call.argv)} would take ${nameOf(taken)}, ` +
      `and not ${nameOf(meant)}.`,
    fix: fixOfShifted(fault, context),
    mayBeMeant: true,
  };
}

function ofForeign({ use, taken, worktree, own }: FaultOf<"foreign">, context: Context<unknown>): Report {
  const advice = own === undefined ? "If that entry is yours, name it" : "Name the newest entry of this branch";
  return {
    severity: "warn",
    kind: "other-worktree",
    message:
      `All worktrees share one stash. ${mention(use.call.argv)} takes ${nameOf(taken)}, ` +
      `which was made on the branch that ${worktree} has checked out.`,
    fix: fixOf(advice, [atPosition(use, own ?? 0, context)], context),
  };
}

export function reportOf(fault: Fault, context: Context<unknown>): Report {
  switch (fault.kind) {
    case "unmade":
      return ofUnmade(fault, context);
    case "popped":
      return ofPopped(fault, context);
    case "shifted":
      return ofShifted(fault, context);
    case "foreign":
      return ofForeign(fault, context);
  }
}
