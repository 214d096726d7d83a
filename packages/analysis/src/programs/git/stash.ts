// `git stash`: a list of set-aside changes, which all the worktrees of a repository share.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import type { Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { byVerb, HUNKS, nothing } from "./command.js";
import { changesCheckout, records, touchesPaths } from "./places.js";
import { withRevisions } from "./revisions.js";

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
