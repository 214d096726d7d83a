// Follows one repository's stash through the command, and finds the first step that takes an entry which is not meant.
import type { Invocation } from "@foreshell/analysis";
import type { Stash, StashUse } from "@foreshell/analysis/internal";
import { onlyLooks } from "../../shared/changes.js";
import type { Context } from "../../types.js";
import { areAlternatives, isGuarded, needsFailureOf, needsSuccessOf } from "./conditions.js";
import { outcomeOf, type Outcome } from "./outcome.js";
import { worktreesOf, type Entry, type Site } from "./repository.js";
import type { Push } from "./tree.js";

export interface Step {
  readonly call: Invocation;
  readonly site: Site;
  readonly stash: Stash;
}

export interface Use extends Step {
  readonly stash: StashUse;
  readonly position: number;
}

/** A push that the command has made, or believes that it has. */
interface Made extends Push {
  readonly outcome: Outcome;
}

/** An entry from before the command, or one that it makes. */
export type Item = Entry | Made;

export type Fault = { readonly use: Use; readonly taken: Item } & (
  | { readonly kind: "unmade"; readonly push: Made; readonly partners: readonly Use[] }
  /** `isOnlyEntry`: the drop finds something only if the pop fails. */
  | { readonly kind: "popped"; readonly pop: Use; readonly isOnlyEntry: boolean; readonly dependsOnSteps: boolean }
  | { readonly kind: "shifted"; readonly series: readonly Use[]; readonly meant: Item }
  | { readonly kind: "foreign"; readonly worktree: string; readonly own: number | undefined }
);

function useOf(step: Step): Use | undefined {
  const { stash } = step;
  return "position" in stash && stash.position !== undefined ? { ...step, stash, position: stash.position } : undefined;
}

function removes({ stash }: Use): boolean {
  return stash.kind !== "apply";
}

function makesNoEntry({ outcome }: Made): boolean {
  return outcome.kind === "nothing" || outcome.kind === "fails";
}

class Walk {
  /** The list as it really is. */
  private readonly items: Item[];
  /** The pushes that nothing has taken back yet, the newest first, whether or not they made an entry. */
  private readonly pending: Made[] = [];
  private readonly pushes: Made[] = [];
  /** The removals since the last push, and the list before them. */
  private removals: Use[] = [];
  private before: readonly Item[];

  constructor(
    private readonly steps: readonly Step[],
    entries: readonly Entry[],
    private readonly context: Context<unknown>,
  ) {
    this.items = [...entries];
    this.before = entries;
  }

  async firstFault(): Promise<Fault | undefined> {
    for (const step of this.steps) {
      if (this.isSkipped(step.call)) continue;
      if (step.stash.kind === "push") {
        await this.push({ ...step, stash: step.stash });
        continue;
      }
      const use = useOf(step);
      if (!use) return undefined;
      // `pop || drop` takes the entry that the pop has left.
      const isInstead = (earlier: Use): boolean =>
        needsFailureOf(earlier.call, use.call) || areAlternatives(earlier.call, use.call, this.context);
      if (this.removals.some(isInstead)) continue;
      const push = this.pending[use.position];
      // From here on the list depends on which way a test goes.
      if (push && areAlternatives(push.call, use.call, this.context)) return undefined;
      if (isGuarded(use.call, this.context, (push ?? this.removals.at(-1))?.call)) return undefined;

      const fault = push ? this.unmade(use, push) : await this.ofOlderEntry(use);
      if (fault) return fault;
      if (removes(use)) this.remove(use);
    }
    return undefined;
  }

  private isSkipped(call: Invocation): boolean {
    return this.pushes.some(({ outcome, call: push }) => {
      if (outcome.kind === "fails") return needsSuccessOf(push, call);
      return outcome.kind !== "unknown" && needsFailureOf(push, call);
    });
  }

  private async push(push: Push): Promise<void> {
    const outcome = await outcomeOf(push, this.context);
    const mayBeLeftOut = outcome.kind === "saves" && isGuarded(push.call, this.context);
    const made: Made = { ...push, outcome: mayBeLeftOut ? { kind: "unknown" } : outcome };
    this.pushes.push(made);
    this.pending.unshift(made);
    if (!makesNoEntry(made)) this.items.unshift(made);
    this.removals = [];
    this.before = [...this.items];
  }

  private remove(use: Use): void {
    this.items.splice(use.position, 1);
    this.pending.splice(use.position, 1);
    this.removals.push(use);
  }

  /** The uses from this one up to the next push. */
  private usesFrom(use: Use): Use[] {
    const later = this.steps.filter(({ call }) => call.index >= use.call.index);
    const end = later.findIndex(({ stash }) => stash.kind === "push");
    return later.slice(0, end < 0 ? undefined : end).flatMap((step) => useOf(step) ?? []);
  }

  /** The entry at a place, if there surely is one. */
  private itemAt(position: number): Item | undefined {
    const certain = this.items.filter((item) => !("outcome" in item) || item.outcome.kind === "saves");
    return position < certain.length ? this.items[position] : undefined;
  }

  private unmade(use: Use, meant: Made): Fault | undefined {
    const push = this.pending.slice(0, use.position + 1).findLast(makesNoEntry);
    const taken = this.itemAt(use.position);
    if (!push || !taken) return undefined;
    // Two pushes and two pops, of which one push is empty: the first pop only does the work of the second.
    const isOwn = "outcome" in taken;
    const later = this.usesFrom(use);
    const popsAll = later.filter(({ stash }) => stash.kind === "pop").length >= this.pending.length;
    if (isOwn && popsAll && this.items.every((item) => "outcome" in item)) return undefined;

    const removal = later.find(removes) ?? use;
    const belongs = ({ call }: Use): boolean => call.index <= removal.call.index || needsFailureOf(removal.call, call);
    return { kind: "unmade", use, taken, push, partners: push === meant ? later.filter(belongs) : [] };
  }

  private async ofOlderEntry(use: Use): Promise<Fault | undefined> {
    return this.popped(use) ?? this.shifted(use) ?? (await this.foreign(use));
  }

  private popped(use: Use): Fault | undefined {
    const pop = this.removals.at(-1);
    if (use.stash.kind !== "drop" || pop?.stash.kind !== "pop" || pop.position !== use.position) return undefined;
    const between = this.context.analysis.invocations.slice(pop.call.index + 1, use.call.index);
    const mayResolveConflict = between.some((call) => call.program === "git" && !onlyLooks(call, this.context));
    const dependsOnSteps = mayResolveConflict || needsSuccessOf(pop.call, use.call);
    const next = this.itemAt(use.position);
    const isLastRemoval = this.removals.length === 1;
    const taken = next ?? (isLastRemoval && !dependsOnSteps ? this.before[pop.position] : undefined);
    return taken && { kind: "popped", use, taken, pop, isOnlyEntry: !next, dependsOnSteps };
  }

  /** Whoever gives one number twice knows that the numbers shift. */
  private shifted(use: Use): Fault | undefined {
    if (!this.removals.some(({ position }) => position < use.position)) return undefined;
    const series = [...this.removals, ...this.usesFrom(use)];
    const named = series.filter(removes).map(({ position }) => position);
    if (new Set(named).size < named.length) return undefined;
    const [taken, meant] = [this.itemAt(use.position), this.before[use.position]];
    if (!taken || !meant || series.some(({ position }) => this.before[position] === taken)) return undefined;
    return { kind: "shifted", use, taken, meant, series };
  }

  private async foreign(use: Use): Promise<Fault | undefined> {
    const [taken] = this.items;
    if (use.stash.entry || !removes(use) || !taken || "outcome" in taken || !taken.branch) return undefined;
    const worktrees = await worktreesOf(use.site.top, this.context);
    const worktree = worktrees.get(taken.branch);
    if (worktree === undefined) return undefined;
    const { exists, realPath } = await this.context.ports.locatePath(worktree);
    if (!exists || realPath === use.site.top) return undefined;
    const own = this.items.findIndex((item) => "branch" in item && worktrees.get(item.branch ?? "") === use.site.top);
    return { kind: "foreign", use, taken, worktree, own: own < 0 ? undefined : own };
  }
}

export function firstFault(
  steps: readonly Step[],
  entries: readonly Entry[],
  context: Context<unknown>,
): Promise<Fault | undefined> {
  return new Walk(steps, entries, context).firstFault();
}
