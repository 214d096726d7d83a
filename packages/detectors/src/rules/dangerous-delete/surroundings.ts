// What the disk and the earlier steps of a command say about the path of a delete.
import { showValue, type Effect, type Invocation, type Value } from "@foreshell/analysis";
import { keyOf, readingOf, STAND_IN, textOf } from "@foreshell/analysis/internal";
import { MissingPort } from "../../engine/ports.js";
import { perCheck } from "../../engine/state.js";
import { isWithin } from "../../shared/checkouts/paths.js";
import type { Context, PathLocation } from "../../types.js";

interface Step {
  readonly by: Invocation;
  readonly path: Value;
}

/** Undefined if the path is not known, or the caller lets nothing be looked up. The text alone then has to do. */
export async function locate(path: string, { ports }: Context<unknown>): Promise<PathLocation | undefined> {
  if (path.includes(STAND_IN) || path.includes("*")) return undefined;
  try {
    return await ports.locatePath(path);
  } catch (error) {
    if (error instanceof MissingPort) return undefined;
    throw error;
  }
}

function linksMadeBy(by: Invocation): (Step & { readonly target: Value })[] {
  const options = by.program === "ln" ? readingOf(by)?.line.options : undefined;
  const [target, name, ...more] = options?.has("-s") ? options.operands : [];
  if (!target?.known || !name || more.length > 0) return [];
  const path = by.resolve(name);
  if (!path.known) return [];
  return [{ by, path, target: by.resolve(target.text.startsWith("/") ? target : `${path.text}/../${target.text}`) }];
}

const stepsOf = perCheck(({ analysis }) => {
  const calls = analysis.invocations.filter(({ remote }) => !remote);
  const stepsWith = (test: (effect: Effect) => boolean): Step[] =>
    analysis.effects.filter(test).flatMap(({ by, path }) => (by && path ? { by, path } : []));
  const fillsFolder = ({ op, recursive, inside, by }: Effect): boolean =>
    op === "write" && (recursive ?? inside ?? false) && by?.program !== "git";
  return {
    links: calls.flatMap(linksMadeBy),
    checkouts: calls.flatMap((by) => {
      const made = readingOf(by)?.checkoutMade;
      return made ? { by, path: by.resolve(made) } : [];
    }),
    copies: stepsWith(fillsFolder),
    folders: stepsWith(({ op, by }) => op === "write" && by?.program === "mkdir"),
    removals: stepsWith(({ op, inside }) => op === "remove" && !inside),
  };
});

/** Where a link that the command has made leads. */
export function linkedTo(path: string, before: Invocation, context: Context<unknown>): string | undefined {
  const link = stepsOf(context).links.findLast((step) => step.by.index < before.index && textOf(step.path) === path);
  return textOf(link?.target);
}

/** Whether an earlier step may have made this `.git`, by cloning, copying, unpacking or `mkdir`. */
export function mayBeFresh(repository: string, before: Invocation, context: Context<unknown>): boolean {
  const { checkouts, copies, folders } = stepsOf(context);
  const isVague = repository.includes(STAND_IN) || repository.includes("*");
  const makesIt = ({ by, path }: Step): boolean =>
    by.index < before.index && (isVague || !path.known || isWithin(repository, path.text));
  const bare = folders.filter(({ path }) => showValue(path).endsWith("/.git"));
  return [...checkouts, ...copies, ...bare].some(makesIt);
}

/** Whether an earlier step clones or starts a repository in this very folder. */
export function isMadeHere(folder: string, before: Invocation, context: Context<unknown>): boolean {
  return stepsOf(context).checkouts.some(({ by, path }) => by.index < before.index && textOf(path) === folder);
}

/** Whether the command has made the folder, or has removed it, when it comes to this invocation. */
export function fateOf(folder: Value, before: Invocation, context: Context<unknown>): "made" | "removed" | undefined {
  const { folders, removals } = stepsOf(context);
  const key = keyOf(folder);
  const last = (steps: readonly Step[], test: (path: string) => boolean): number =>
    steps.findLast(({ by, path }) => by.index < before.index && test(keyOf(path)))?.by.index ?? -1;
  const made = last(folders, (path) => isWithin(path, key));
  const removed = last(removals, (path) => isWithin(key, path));
  if (made === removed) return undefined;
  return made > removed ? "made" : "removed";
}
