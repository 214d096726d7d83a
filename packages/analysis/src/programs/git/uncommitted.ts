// What git's subcommands do with content that is not committed: which of it they replace, remove, move or keep.
// An effect says what may happen to a path. This says what does happen, once the state of the checkout is known.
import type { Value } from "../../types.js";
import { known, splits, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { readsRevisions } from "./history.js";
import { HERE, pathsAmong } from "./places.js";
import { isNoBranch } from "./work-tree.js";

interface OnPaths {
  /** With none, it is on the whole checkout. */
  readonly pathspecs: readonly Value[];
}

export interface Sides {
  readonly workTree?: boolean;
  readonly index?: boolean;
}

/** Puts another text in the place of a file's. An untracked file is overwritten if the source has one of its name. */
export interface Replacement extends OnPaths, Sides {
  readonly does: "replace";
  /** A revision, or the index if there is none. */
  readonly source?: Value;
  /** A file that the source lacks stays as it is. */
  readonly overlay?: boolean;
  /** It does nothing at all if a pathspec matches no file that git knows. */
  readonly needsMatches?: boolean;
  /** What it does on meeting a conflict, if it does not replace that file too. */
  readonly onConflict?: "fails" | "skips";
  readonly submodules?: boolean;
  /** It goes onto the branch that the source names, and so fails if another worktree is on that branch. */
  readonly takesBranch?: boolean;
  /** It fails in the middle of a merge, a cherry-pick or a revert. */
  readonly failsInMerge?: boolean;
  /** It fails if an untracked file is in the way. */
  readonly sparesUntracked?: boolean;
}

export interface Cleaning extends OnPaths {
  readonly does: "clean";
  /** Without `-f`, the config decides whether it does anything. */
  readonly forced: boolean;
  /** It goes into folders that hold no tracked file, and into repositories of their own. */
  readonly folders: boolean;
  readonly repositories: boolean;
  /** What it does with files that are ignored, or that `excludes` match. */
  readonly ignored: "spared" | "too" | "only";
  readonly excludes: readonly Value[];
}

/** Puts content into a commit or the stash, or prints it as a patch. */
export interface Keeping extends OnPaths, Sides {
  readonly does: "commit" | "stash" | "print";
  readonly untracked?: boolean;
  /** It leaves out a file that is as the index has it. */
  readonly onlyUnstaged?: boolean;
}

export type Handling =
  | Replacement
  | Cleaning
  /** Removes tracked files from the index, and perhaps from the work tree, where a submodule goes with all it holds. */
  | ({ readonly does: "untrack"; readonly workTree: boolean; readonly recursive: boolean } & OnPaths)
  /** Resets the submodules at these paths, or empties their folders. */
  | ({ readonly does: "reset-submodules"; readonly empties: boolean } & OnPaths)
  | { readonly does: "remove-worktree"; readonly name: Value }
  | ({ readonly does: "stage"; readonly untracked: boolean } & OnPaths)
  | Keeping
  | { readonly does: "unstash" }
  /** `git checkout main`: only the repository can tell whether the word is a revision. */
  | { readonly does: "either"; readonly word: Value; readonly asRevision: Handling[]; readonly asPath: Handling[] };

const HEAD = known("HEAD");
const BOTH: Sides = { workTree: true, index: true };
/** With these, a diff does not hold the text that changed. */
const SUMMARIES = ["--stat", "--numstat", "--shortstat", "--name-only", "--name-status", "--quiet", "--no-patch"];
/** With these, a switch to a branch goes ahead although another worktree is on it. */
const LEAVING_THE_BRANCH_ALONE = [
  ...["-b", "-B", "--create", "--force-create", "--orphan", "--detach", "--track"],
  "--ignore-other-worktrees",
];

function resetsTo(source: Value | undefined, { options }: CommandLine): Replacement[] {
  const revision = textOf(source) === "-" ? known("@{-1}") : (source ?? HEAD);
  const submodules = options.has("--recurse-submodules");
  return [{ does: "replace", pathspecs: [], source: revision, ...BOTH, submodules }];
}

/** Unless it is forced, git refuses a switch that would lose anything. */
function switchesTo(revision: Value | undefined, line: CommandLine): Handling[] {
  const { options, command } = line;
  if (!options.has("--force", "--discard-changes")) return [];
  const takesBranch = revision !== undefined && !options.has(...LEAVING_THE_BRANCH_ALONE);
  const limits = { takesBranch, failsInMerge: command === "switch", sparesUntracked: !options.has("--force") };
  return resetsTo(revision, line).map((reset) => ({ ...reset, ...limits }));
}

function onConflict({ options }: CommandLine): Replacement["onConflict"] {
  if (options.has("--ours", "--theirs", "--merge")) return undefined;
  return options.has("--force", "--ignore-unmerged") ? "skips" : "fails";
}

function checksOutPaths(source: Value | undefined, pathspecs: readonly Value[], line: CommandLine): Handling[] {
  if (pathspecs.length === 0) return switchesTo(source, line);
  const overlay = !line.options.has("--no-overlay");
  const submodules = line.options.has("--recurse-submodules");
  const from = source ? { source, index: true } : { onConflict: onConflict(line) };
  return [{ does: "replace", pathspecs, workTree: true, overlay, needsMatches: true, submodules, ...from }];
}

function checkout(line: CommandLine): Handling[] {
  const { options, operands } = line;
  const [first, ...rest] = operands;
  if (options.separator === 0) return checksOutPaths(undefined, operands, line);
  if (!first || options.has("-b", "-B", "--orphan", "--detach", "--track")) return switchesTo(first, line);
  if (options.separator !== undefined) return checksOutPaths(first, rest, line);
  const asPath = checksOutPaths(undefined, operands, line);
  if (isNoBranch(first) || splits(first)) return asPath;
  return [{ does: "either", word: first, asRevision: checksOutPaths(first, rest, line), asPath }];
}

function restore(line: CommandLine): Handling[] {
  const { options, operands: pathspecs } = line;
  if (pathspecs.length === 0) return [];
  const index = options.has("--staged");
  const source = options.last("--source") ?? (index ? HEAD : undefined);
  return [
    {
      does: "replace",
      pathspecs,
      source,
      index,
      workTree: options.has("--worktree") || !index,
      overlay: options.has("--overlay"),
      needsMatches: true,
      onConflict: source ? undefined : onConflict(line),
      submodules: options.has("--recurse-submodules"),
    },
  ];
}

function reset(line: CommandLine): Handling[] {
  const { options, operands } = line;
  const [first, ...rest] = operands;
  const hasPaths = operands.length > (options.separator ?? 1);
  if (options.has("--hard")) return hasPaths ? [] : resetsTo(first, line);
  if (options.has("--soft", "--merge", "--keep")) return [];
  const unstages = (pathspecs: readonly Value[]): Handling[] => [
    { does: "replace", pathspecs, source: HEAD, index: true },
  ];
  if (!first || options.separator !== undefined) return unstages(pathsAmong(line));
  return [{ does: "either", word: first, asRevision: unstages(rest), asPath: unstages(operands) }];
}

function clean({ options, operands }: CommandLine): Handling[] {
  if (options.has("--interactive")) return [];
  const forces = options.options.filter(({ name }) => name === "--force").length;
  const folders = options.has("-d") || operands.length > 0;
  const usual = options.has("-x") ? "too" : "spared";
  return [
    {
      does: "clean",
      pathspecs: operands.length > 0 ? operands : [HERE],
      forced: options.has("--force"),
      folders,
      repositories: folders && forces > 1,
      ignored: options.has("-X") ? "only" : usual,
      excludes: options.all("--exclude"),
    },
  ];
}

/** Without `-f` it refuses a file that has changes. */
function rm({ options, operands: pathspecs }: CommandLine): Handling[] {
  if (pathspecs.length === 0 || !options.has("--force", "--cached")) return [];
  return [{ does: "untrack", pathspecs, workTree: !options.has("--cached"), recursive: options.has("-r") }];
}

function add({ options, operands: pathspecs }: CommandLine): Handling[] {
  const namesNothing = pathspecs.length === 0 && !options.has("--all", "--update");
  if (namesNothing || options.has("--intent-to-add")) return [];
  return [{ does: "stage", pathspecs, untracked: !options.has("--update") }];
}

function commit({ options, operands: pathspecs }: CommandLine): Handling[] {
  const staged: Handling = { does: "commit", pathspecs: [], index: true };
  if (pathspecs.length === 0 && !options.has("--all")) return [staged];
  const stages: Handling = { does: "stage", pathspecs, untracked: false };
  return [stages, options.has("--include") ? staged : { does: "commit", pathspecs, index: true }];
}

function stash({ options, operands }: CommandLine): Handling[] {
  const verb = operands.length === 0 || options.separator === 0 ? "" : textOf(operands[0]);
  if (verb === "pop") return operands.length === 1 ? [{ does: "unstash" }] : [];
  if (verb === "create") return [{ does: "commit", pathspecs: [], ...BOTH }];
  if (verb !== "" && verb !== "push" && verb !== "save") return [];
  const pathspecs = verb === "save" ? [] : operands.slice(verb === "push" ? 1 : 0);
  const untracked = options.has("--include-untracked", "--all");
  return [{ does: "stash", pathspecs, index: true, workTree: !options.has("--staged"), untracked }];
}

/** `git diff` alone shows what is not staged. */
function diff(line: CommandLine): Handling[] {
  const { options, operands } = line;
  if (options.has("--no-index") || (options.has(...SUMMARIES) && !options.has("--patch"))) return [];
  const sides: Sides = options.has("--cached") ? { index: true } : { workTree: true };
  const prints = (pathspecs: readonly Value[]): Handling[] => [
    { does: "print", pathspecs, ...sides, onlyUnstaged: pathspecs.length === operands.length },
  ];
  const [first, ...rest] = operands;
  if (!first || options.separator !== undefined) return prints(pathsAmong(line));
  return [{ does: "either", word: first, asRevision: prints(rest), asPath: prints(operands) }];
}

/** These print a list of object ids unless they are asked for the patch. */
function plumbingDiff(line: CommandLine): Handling[] {
  return line.options.has("--patch", "--binary") ? diff(line) : [];
}

function worktree({ options, operands: [verb, name] }: CommandLine): Handling[] {
  return textOf(verb) === "remove" && name && options.has("--force") ? [{ does: "remove-worktree", name }] : [];
}

function submodule({ options, operands: [verb, ...pathspecs] }: CommandLine): Handling[] {
  const empties = textOf(verb) === "deinit";
  const resets = textOf(verb) === "update" && !options.has("--merge", "--rebase");
  return options.has("--force") && (empties || resets) ? [{ does: "reset-submodules", pathspecs, empties }] : [];
}

function checkoutIndex({ options, operands }: CommandLine): Handling[] {
  const pathspecs = options.has("--all") ? [HERE] : operands;
  if (!options.has("--force") || pathspecs.length === 0) return [];
  return [{ does: "replace", pathspecs, workTree: true, onConflict: "skips" }];
}

function readTree(line: CommandLine): Handling[] {
  return line.options.has("--reset") && line.options.has("-u") ? resetsTo(line.operands.at(-1), line) : [];
}

const HANDLERS: Readonly<Record<string, (line: CommandLine) => Handling[]>> = {
  add,
  checkout,
  "checkout-index": checkoutIndex,
  clean,
  commit,
  diff,
  "diff-files": plumbingDiff,
  "diff-index": plumbingDiff,
  "read-tree": readTree,
  reset,
  restore,
  rm,
  stage: add,
  stash,
  submodule,
  switch: (line) => switchesTo(line.operands[0], line),
  worktree,
};

/** Paths that come from a file, and hunks that someone picks, are not known. What keeps them may keep any. */
function withUnknownPaths(line: CommandLine): Handling[] {
  const keeps = ["add", "stage", "commit", "stash"].includes(line.command);
  return keeps ? [{ does: "commit", pathspecs: [], untracked: true, ...BOTH }] : [];
}

/** What a line of git does with uncommitted content, in order. */
export function handlingOf(line: CommandLine): Handling[] {
  const { options, command, program } = line;
  if (program !== "git" || options.has("--dry-run", "--help")) return [];
  const picksHunks = options.has("--patch") && !command.startsWith("diff");
  if (picksHunks || options.has("--pathspec-from-file")) return withUnknownPaths(line);
  return HANDLERS[command]?.(line) ?? [];
}

/** It prints a file as git has it: `git show HEAD:a`. */
export function printsStoredFile(line: CommandLine): boolean {
  return line.program === "git" && ["show", "cat-file"].includes(line.command) && readsRevisions(line).length > 0;
}
