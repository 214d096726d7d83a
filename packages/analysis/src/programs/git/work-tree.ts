// The commands that replace or remove files of the work tree, and so can lose what is not committed.
import type { Value } from "../../types.js";
import { known, knownPrefix, splits, textOf } from "../../values/value.js";
import { write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Step } from "../description.js";
import { byVerb, command, HUNKS, nothing } from "./command.js";
import { changesCheckout, from, HERE, pathsAmong, records, startOfPathspecs, touchesPaths } from "./places.js";

/** No branch has such a name: `.`, `./a`, `src/`, `*.ts`. */
const NO_BRANCH = /^[./]|\/\.|\/$|[*?[]/;
const SWITCHING = "--guess, -q --quiet, --progress, -m --merge, -d --detach, -f --force, --overwrite-ignore";
const PICKING = "-2 --ours, -3 --theirs, -p --patch, --overlay, --ignore-skip-worktree-bits, --pathspec-file-nul";

/** Moving or removing a submodule changes its entry. */
function submoduleList(): Action {
  return write(known(".gitmodules"), { fromCheckout: true, internal: true });
}

/** A new branch at the current commit leaves the files as they are, unless it is forced. */
function switches(line: CommandLine): readonly Action[] {
  const stays = line.operands.length === 0 && !line.options.has("--force", "--discard-changes");
  return stays ? records(line) : changesCheckout(line);
}

/** One operand may be a branch or a path. Of several, only the first may be a revision. */
function checksOutPaths({ options, operands }: CommandLine): boolean {
  if (options.has("--ours", "--theirs", "--patch", "--pathspec-from-file")) return true;
  if (options.separator !== undefined) return operands.length > options.separator;
  return operands.filter((word) => !splits(word)).length > 1 || operands.some((word) => isNoBranch(word));
}

export function isNoBranch(word: Value): boolean {
  return word.known && NO_BRANCH.test(word.text) && !word.text.includes("...");
}

function checksOut(line: CommandLine): readonly Action[] {
  if (!checksOutPaths(line)) return switches(line);
  const paths = pathsAmong(line);
  // `git checkout -p main` may name a revision and no path.
  const mayLackPaths = line.options.separator === undefined && line.operands.length < 2 && !paths.some(isNoBranch);
  if (line.options.has("--patch") && (paths.length === 0 || mayLackPaths)) return changesCheckout(line);
  const removes = line.options.has("--no-overlay", "--patch");
  return [...records(line), ...touchesPaths(line, paths, removes ? undefined : ["write"])];
}

/** A file that the source lacks is removed. The index, which is the usual source, lacks none that git knows. */
function restores(line: CommandLine): readonly Action[] {
  const { options, operands } = line;
  if (options.has("--staged") && !options.has("--worktree")) return records(line);
  if (operands.length === 0 && options.has("--patch")) return changesCheckout(line);
  const removes = options.has("--source", "--staged", "--ours", "--theirs") && !options.has("--overlay");
  return [...records(line), ...touchesPaths(line, operands, removes ? undefined : ["write"])];
}

function resets(line: CommandLine): readonly Action[] {
  const { options, operands } = line;
  const mayBeMode = (word: Value): boolean => splits(word) && knownPrefix(word) === "";
  const mayHideMode = !options.has("--soft", "--mixed") && operands.slice(0, options.separator).some(mayBeMode);
  return options.has("--hard", "--merge", "--keep") || mayHideMode ? changesCheckout(line) : records(line);
}

function removes(line: CommandLine): readonly Action[] {
  if (line.options.has("--dry-run")) return [];
  if (line.options.has("--cached")) return records(line);
  return [...records(line), submoduleList(), ...touchesPaths(line, line.operands, ["remove"])];
}

function moves(line: CommandLine): Action[] {
  if (line.options.has("--dry-run")) return [];
  const start = startOfPathspecs(line);
  const sources = line.operands.map((path) => from(start ?? HERE, path));
  const destination = sources.pop();
  if (!start || !destination || sources.length === 0) return changesCheckout(line);
  const inexact = line.options.has("-k");
  return [
    ...records(line),
    submoduleList(),
    { do: "copy", sources, destination, moves: true, recursive: true, inexact },
  ];
}

/** Without `-f` it removes files only if the config allows that, which it may. */
function cleans(line: CommandLine): Action[] {
  if (line.options.has("--dry-run")) return [];
  return touchesPaths(line, line.operands.length > 0 ? line.operands : [HERE], ["remove"]);
}

/** `git switch -` goes back to the branch before. */
function goesBack({ operands }: CommandLine): Step | undefined {
  return operands.length === 1 && textOf(operands[0]) === "-" ? "restoration" : undefined;
}

/** `git checkout -- a` undoes the edits to a file. */
function stepOfCheckout(line: CommandLine): Step | undefined {
  const { options, operands } = line;
  const namesNoRevision = options.separator === 0 || (operands.length > 0 && operands.every(isNoBranch));
  return namesNoRevision && !options.has("--ours", "--theirs") ? "restoration" : goesBack(line);
}

export const WORK_TREE: Catalogue = {
  checkout: () =>
    command({
      flags: `${SWITCHING}, ${PICKING}, -l, --auto-advance, --ignore-other-worktrees`,
      values: `-b, -B, --orphan, --conflict, ${HUNKS}`,
      optionalValues: "-t --track, --recurse-submodules",
      reads: "--pathspec-from-file",
      does: checksOut,
      step: stepOfCheckout,
    }),
  switch: () =>
    command({
      flags: `${SWITCHING}, --discard-changes, --ignore-other-worktrees`,
      values: "-c --create, -C --force-create, --orphan, --conflict",
      optionalValues: "-t --track, --recurse-submodules",
      does: (line) => (line.options.has("--orphan") ? changesCheckout(line) : switches(line)),
      step: goesBack,
    }),
  restore: () =>
    command({
      flags: `-S --staged, -W --worktree, --ignore-unmerged, -q --quiet, --progress, -m --merge, ${PICKING}`,
      values: `-s --source, --conflict, ${HUNKS}`,
      optionalValues: "--recurse-submodules",
      reads: "--pathspec-from-file",
      does: restores,
      step: ({ options }) => (options.has("--source", "--ours", "--theirs") ? undefined : "restoration"),
    }),
  reset: () =>
    command({
      flags: `-q --quiet, --refresh, --mixed, --soft, --hard, --merge, --keep, -p --patch, --auto-advance
        -N --intent-to-add, --pathspec-file-nul`,
      values: HUNKS,
      optionalValues: "--recurse-submodules",
      reads: "--pathspec-from-file",
      does: resets,
      step: ({ options }) => (options.has("--hard") ? "removal" : undefined),
    }),
  rm: () =>
    command({
      flags: "-n --dry-run, -q --quiet, --cached, -f --force, -r, --ignore-unmatch, --sparse, --pathspec-file-nul",
      reads: "--pathspec-from-file",
      does: removes,
    }),
  mv: () => command({ flags: "-v --verbose, -n --dry-run, -f --force, -k, --sparse", does: moves }),
  clean: () =>
    command({
      flags: "-q --quiet, -n --dry-run, -f --force, -i --interactive, -d, -x, -X",
      values: "-e --exclude",
      does: cleans,
    }),
  "read-tree": () =>
    command({
      flags: "--empty, -v --verbose, -m, --trivial, --aggressive, --reset, -u, -i, -n --dry-run, --sparse-checkout, -q",
      values: "--prefix, --exclude-per-directory",
      optionalValues: "--recurse-submodules",
      does: (line) => (line.options.has("-u") ? changesCheckout(line) : records(line)),
    }),
  "checkout-index": () =>
    command({
      flags: "-a --all, --ignore-skip-worktree-bits, -f --force, -q --quiet, -n --no-create, -u --index, -z, --stdin",
      does: changesCheckout,
    }),
  "sparse-checkout": () =>
    command({
      flags: "--cone, --sparse-index, --skip-checks, --stdin, -n --dry-run, -f --force, -v --verbose",
      does: byVerb({ list: nothing, "init set add reapply disable clean": changesCheckout }),
    }),
};
