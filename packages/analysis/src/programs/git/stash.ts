// `git stash`: a list of set-aside changes, which all the worktrees of a repository share.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import type { Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { byVerb, HUNKS, nothing } from "./command.js";
import { changesCheckout, records, touchesPaths } from "./places.js";
import { withRevisions } from "./revisions.js";

/** `push`, `save`, or no verb. It makes no entry if it finds nothing to save. */
export interface StashPush {
  readonly kind: "push";
  /** None stands for the whole checkout. */
  readonly pathspecs: readonly Value[];
  /** Besides changes to tracked files, it saves untracked files (`-u`), or those and ignored ones (`-a`). */
  readonly untracked: boolean;
  readonly ignored: boolean;
  /** It saves only what is staged. */
  readonly onlyStaged: boolean;
  /** What is staged is saved, and also stays. */
  readonly keepsIndex: boolean;
  /** What it saves is chosen at a prompt, by a file of pathspecs, or by pathspecs with rules of their own. */
  readonly isChosenElsewhere: boolean;
}

/** `pop` and `branch` remove the entry only if it applies without a conflict. */
export interface StashUse {
  readonly kind: "pop" | "apply" | "drop" | "branch";
  /** The word that names the entry, if there is one. */
  readonly entry: Value | undefined;
  /** Its place in the list, where 0 is the newest. Undefined if the word is not known, or names it in another way. */
  readonly position: number | undefined;
}

/** "look" leaves the list as it is. "other" may add to it, or empty it. */
export type Stash = StashPush | StashUse | { readonly kind: "look" | "other" };

/** `2`, `stash@{2}`, `refs/stash@{2}`. */
const POSITION = /^(?:(\d+)|(?:refs\/)?stash@\{(\d+)\})$/;
const PATHSPEC_MODES = ["--literal-pathspecs", "--glob-pathspecs", "--noglob-pathspecs", "--icase-pathspecs"];
const EXTENTS = ["--include-untracked", "--all", "--no-include-untracked", "--no-all"];

function pushOf({ options, parent }: CommandLine, pathspecs: readonly Value[]): StashPush {
  // `-u` and `-a` set one switch, so the last of them counts.
  const extent = options.options.findLast(({ name }) => EXTENTS.includes(name))?.name;
  const readsPathsOtherwise = pathspecs.length > 0 && parent?.options.has(...PATHSPEC_MODES) === true;
  return {
    kind: "push",
    pathspecs,
    untracked: extent === "--include-untracked" || extent === "--all",
    ignored: extent === "--all",
    onlyStaged: options.has("--staged"),
    keepsIndex: options.has("--keep-index"),
    isChosenElsewhere: options.has("--patch", "--pathspec-from-file") || readsPathsOtherwise,
  };
}

function useOf(kind: StashUse["kind"], entry: Value | undefined): StashUse {
  if (!entry) return { kind, entry, position: 0 };
  const match = POSITION.exec(textOf(entry) ?? "");
  return { kind, entry, position: match ? Number(match[1] ?? match[2]) : undefined };
}

/** What a command line of git does with the stash. Undefined for any other subcommand. */
export function stashOf(line: CommandLine): Stash | undefined {
  if (line.program !== "git" || line.command !== "stash") return undefined;
  if (line.options.has("--help") || line.parent?.options.has("--help")) return { kind: "look" };
  const [first, ...rest] = line.operands;
  if (!first || line.options.separator === 0) return pushOf(line, line.operands);
  const verb = textOf(first);
  switch (verb) {
    case "push":
      return pushOf(line, rest);
    // Its operands are the message.
    case "save":
      return pushOf(line, []);
    case "pop":
    case "apply":
    case "drop":
      return useOf(verb, rest[0]);
    case "branch":
      return useOf(verb, rest[1]);
    case "list":
    case "show":
    case "create":
      return { kind: "look" };
    default:
      return { kind: "other" };
  }
}

function stashes(line: CommandLine, pathspecs: readonly Value[]): Action[] {
  return pathspecs.length > 0 ? [...records(line), ...touchesPaths(line, pathspecs)] : changesCheckout(line);
}

export const STASH: Catalogue = {
  // `list` and `show` take the options of `git log`.
  stash: () =>
    withRevisions({
      flags: `-k --keep-index, -S --staged, -p --patch, --auto-advance, -q --quiet, -u --include-untracked, -a --all
        --pathspec-file-nul, --index, --only-untracked, --print`,
      values: `-m --message, ${HUNKS}, --label-ours, --label-theirs, --label-base, --to-ref`,
      reads: "--pathspec-from-file",
      abbreviations: true,
      does: byVerb({
        "": (line) => stashes(line, line.operands),
        push: (line) => stashes(line, line.operands.slice(1)),
        "save pop apply branch": changesCheckout,
        "drop clear create store export import": records,
        "list show": nothing,
      }),
      step: ({ operands }) => (["pop", "apply"].includes(textOf(operands[0]) ?? "") ? "restoration" : undefined),
    }),
};
