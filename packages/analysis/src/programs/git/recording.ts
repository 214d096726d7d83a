// The commands that add to git's own records, and leave the work tree alone.
import { textOf } from "../../values/value.js";
import { readsOperands, UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program, Prose } from "../description.js";
import { byVerb, command, HUNKS, nothing, SIGN } from "./command.js";
import { editsCommit, editsTag } from "./editing.js";
import { records, touchesPaths, touchesTree } from "./places.js";
import { REF_FILTERS } from "./queries.js";
import { withRevisions } from "./revisions.js";

export function message(name: string): Prose[] {
  return [{ name, option: "--message", fileOption: "--file" }];
}

function adds(line: CommandLine): Action[] {
  const { options, operands } = line;
  if (options.has("--dry-run")) return [];
  const reads = operands.length > 0 ? touchesPaths(line, operands, ["read"]) : touchesTree(line, ["read"]);
  return [...reads, ...records(line)];
}

function add(): Program {
  return command({
    flags: `-n --dry-run, -v --verbose, -i --interactive, -p --patch, --auto-advance, -e --edit, -f --force, -u --update
      --renormalize, --resolved, -N --intent-to-add, -A --all, --ignore-removal, --refresh, --ignore-errors
      --ignore-missing, --sparse, --warn-embedded-repo, --pathspec-file-nul`,
    values: `${HUNKS}, --chmod`,
    reads: "--pathspec-from-file",
    does: adds,
  });
}

/** `git branch` and `git tag` only list, unless they are given a name or an option that changes something. */
function unlessListing(line: CommandLine, changing: readonly string[]): readonly Action[] {
  const { options, operands } = line;
  const filters = options.has("--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at");
  return options.has(...changing) || (operands.length > 0 && !filters) ? records(line) : [];
}

function hashes(line: CommandLine): Action[] {
  if (line.options.has("--stdin-paths")) return [UNKNOWN];
  return [...readsOperands(line), ...(line.options.has("-w") ? records(line) : [])];
}

const REFLOG_CHANGES = ["expire", "delete", "drop", "write"];

export const RECORDING: Catalogue = {
  add,
  stage: add,
  commit: () =>
    command({
      flags: `-q --quiet, -v --verbose, --reset-author, -s --signoff, -e --edit, --status, -a --all, -i --include
        --interactive, -p --patch, -o --only, -n --no-verify, --verify, --dry-run, --short, --branch, --ahead-behind
        --porcelain, --long, -z --null, --amend, --post-rewrite, --pathspec-file-nul, --allow-empty
        --allow-empty-message`,
      values: `-m --message, --author, --date, -c --reedit-message, -C --reuse-message, --fixup, --squash, --trailer
        --cleanup, ${HUNKS}`,
      optionalValues: `${SIGN}, -u --untracked-files`,
      reads: "-F --file, -t --template, --pathspec-from-file",
      publishes: message("commit message"),
      edits: editsCommit,
      does: (line) => [...touchesPaths(line, line.operands, ["read"]), ...records(line)],
      // Each of the three formats implies --dry-run.
      step: ({ options }) => (options.has("--dry-run", "--short", "--porcelain", "--long") ? undefined : "mutation"),
    }),
  branch: () =>
    command({
      printsValue: ({ options }) => options.has("--show-current"),
      flags: `-v --verbose, -q --quiet, --unset-upstream, -r --remotes, -a --all, -d --delete, -D, -m --move, -M
        --omit-empty, -c --copy, -C, -l --list, --show-current, --create-reflog, --edit-description, --dry-run
        -f --force, -i --ignore-case, --recurse-submodules`,
      values: `-u --set-upstream-to, --delete-merged, --forked, ${REF_FILTERS}`,
      optionalValues: "-t --track, --color, --abbrev, --column",
      does: (line) => unlessListing(line, ["-u", "--unset-upstream", "--edit-description", "--delete-merged"]),
      step: ({ options }) =>
        options.has("-d", "-D", "--delete-merged") && !options.has("--dry-run") ? "removal" : undefined,
    }),
  tag: () =>
    command({
      flags: `-l --list, -d --delete, -v --verify, -a --annotate, -e --edit, -s --sign, -f --force, --create-reflog
        --omit-empty, -i --ignore-case`,
      values: `-m --message, --trailer, --cleanup, -u --local-user, ${REF_FILTERS}`,
      optionalValues: "-n, --column, --color",
      reads: "-F --file",
      publishes: message("tag message"),
      edits: editsTag,
      does: (line) => unlessListing(line, ["-d"]),
      step: ({ options }) => (options.has("-d") ? "removal" : undefined),
    }),
  notes: () =>
    command({
      flags: `-e --edit, --allow-empty, -f --force, --stripspace, --stdin, -v --verbose, -q --quiet, --commit, --abort
        --ignore-missing, -n --dry-run`,
      values: "-m --message, -c --reedit-message, -C --reuse-message, --ref, -s --strategy, --for-rewrite",
      optionalValues: "--separator",
      reads: "-F --file",
      publishes: message("note"),
      does: byVerb({ "": nothing, "list show get-ref": nothing, "add append copy edit merge remove prune": records }),
    }),
  reflog: () =>
    withRevisions({
      flags: "--dry-run, --rewrite, --updateref, --verbose, --stale-fix",
      values: "--expire, --expire-unreachable",
      does(line) {
        const [verb] = line.operands;
        return verb && (!verb.known || REFLOG_CHANGES.includes(textOf(verb) ?? "")) ? records(line) : [];
      },
    }),
  "symbolic-ref": () =>
    command({
      flags: "-q --quiet, -d --delete, --short, --recurse",
      values: "-m",
      does: (line) => (line.options.has("-d") || line.operands.length > 1 ? records(line) : []),
    }),
  "update-ref": () =>
    command({ flags: "-d, --deref, -z, --stdin, --create-reflog, -0 --batch-updates", values: "-m", does: records }),
  "update-index": () =>
    command({
      flags: `-q, --ignore-submodules, --add, --replace, --remove, --unmerged, --refresh, --really-refresh
        --assume-unchanged, --skip-worktree, --ignore-skip-worktree-entries, --info-only, --force-remove, -z
        --index-info, --unresolve, -g --again, --ignore-missing, --verbose, --show-index-version, --split-index
        --untracked-cache, --force-write-index, --fsmonitor, --fsmonitor-valid`,
      values: "--cacheinfo, --chmod, --index-version",
      does: (line) => [...touchesPaths(line, line.operands, ["read"]), ...records(line)],
    }),
  "hash-object": () =>
    command({ flags: "-w, --stdin, --stdin-paths, --filters, --literally", values: "-t, --path", does: hashes }),
  "write-tree": () => command({ flags: "--missing-ok", values: "--prefix", does: records }),
  "commit-tree": () => command({ values: "-p, -m", optionalValues: SIGN, reads: "-F", does: records }),
  mktree: () => command({ flags: "-z, --missing, --batch", does: records }),
  "merge-tree": () =>
    command({
      flags: `--write-tree, --trivial-merge, --messages, --quiet, -z, --name-only, --allow-unrelated-histories, --stdin`,
      values: "--merge-base, -X --strategy-option",
      does: records,
    }),
};
