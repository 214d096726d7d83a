// The git commands that change a checkout under the others who work in it.
import type { ParsedOptions, Value } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import type { GitCommand } from "../../shared/git.js";
import { causeOfUnknown } from "../../shared/checkouts/paths.js";

export interface Disturbance {
  /** Follows the command in a sentence. */
  readonly effect: string;
  /** What it depends on, if the command may be harmless. */
  readonly unknown?: string;
  /** A way to do it that leaves the others alone. */
  readonly instead?: string;
}

type Rule = (options: ParsedOptions) => Disturbance | undefined;

function lastOf(options: ParsedOptions, ...names: string[]): string | undefined {
  return options.options.findLast(({ name }) => names.includes(name))?.name;
}

/** Not `.`, `..`, a pattern, or pathspec magic such as `:/` and `:!x`, all of which take in other people's files. */
function isNamed(pathspec: string): boolean {
  const path = pathspec.replace(/^:(?:\/(?![!^])|\((?:top|literal)\))/, "");
  const last = path.split("/").findLast((name) => name !== "" && name !== ".");
  return last !== undefined && last !== ".." && !/^:|[*?]/.test(path);
}

/** The paths after `--`, for a checkout of paths. */
export function restoredPaths({ operands, separator }: ParsedOptions): readonly Value[] {
  return separator === undefined ? [] : operands.slice(separator);
}

export const OVERWRITES: Disturbance = {
  effect: "switches the branch or overwrites uncommitted work",
  instead: "To restore only your own files, name each of them after `--`.",
};

const RULES: Readonly<Record<string, Rule>> = {
  reset: () => ({ effect: "moves HEAD or discards staged and uncommitted work" }),
  switch: () => ({ effect: "changes the branch and the files" }),
  rebase: (options) =>
    options.has("--show-current-patch") ? undefined : { effect: "rewrites the branch and the files" },
  clean: (options) =>
    lastOf(options, "--dry-run", "--no-dry-run") === "--dry-run" ? undefined : { effect: "deletes untracked files" },
  merge: (options) =>
    lastOf(options, "--ff", "--no-ff", "--ff-only") === "--ff-only"
      ? undefined
      : { effect: "can leave or undo a half-finished merge", instead: "To only catch up, merge with `--ff-only`." },
  stash({ operands: [action], separator }) {
    const effect = "changes uncommitted work or the stash";
    if (action === undefined || separator === 0) return { effect };
    if (!action.known) return { effect, unknown: causeOfUnknown(action) };
    return ["list", "show", "create"].includes(action.text) ? undefined : { effect };
  },
  checkout(options) {
    const paths = restoredPaths(options);
    if (paths.length === 0 || paths.some((path) => path.known && !isNamed(path.text))) return OVERWRITES;
    const unknown = paths.find((path) => textOf(path) === undefined);
    return unknown && { ...OVERWRITES, unknown: causeOfUnknown(unknown) };
  },
};

export function disturbanceOf({ command, options }: GitCommand): Disturbance | undefined {
  if (command === undefined)
    return { effect: "changes the branch or the files", unknown: "its subcommand, which is not known" };
  return Object.hasOwn(RULES, command) && !options.has("--help") ? RULES[command]?.(options) : undefined;
}
