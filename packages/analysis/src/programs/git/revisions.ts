// The options that git's commands share for choosing commits and for showing differences.
import type { Program } from "../description.js";
import { command } from "./command.js";

const DIFF_FLAGS = `-p --patch, -s --no-patch, -u, -W --function-context, --raw, --patch-with-raw, --patch-with-stat
  --numstat, --shortstat, --cumulative, --check, --summary, --name-only, --name-status, --compact-summary, --binary
  --full-index, -z, --no-prefix, --default-prefix, -D --irreversible-delete, --find-copies-harder, --no-renames
  --rename-empty, --follow, --minimal, -w --ignore-all-space, -b --ignore-space-change, --ignore-space-at-eol
  --ignore-cr-at-eol, --ignore-blank-lines, --indent-heuristic, --patience, --histogram, -a --text, -R, --exit-code
  --quiet, --ext-diff, --textconv, --ita-invisible-in-index, --ita-visible-in-index, --pickaxe-all, --pickaxe-regex`;
const DIFF_VALUES = `--stat-width, --stat-name-width, --stat-graph-width, --stat-count, --ws-error-highlight
  --src-prefix, --dst-prefix, --line-prefix, --inter-hunk-context, --output-indicator-new, --output-indicator-old
  --output-indicator-context, -l, -I --ignore-matching-lines, --diff-algorithm, --anchored, --word-diff-regex
  --color-moved-ws, -S, -G, --rotate-to, --skip-to, --find-object, --diff-filter, --max-depth`;
const DIFF_OPTIONAL_VALUES = `-U --unified, -X --dirstat, --dirstat-by-file, --stat, --color, --abbrev
  -B --break-rewrites, -M --find-renames, -C --find-copies, --word-diff, --color-words, --color-moved, --relative
  --ignore-submodules, --submodule`;

const WALK_FLAGS = `--all, --all-match, --invert-grep, -i --regexp-ignore-case, --basic-regexp, -E --extended-regexp
  -F --fixed-strings, -P --perl-regexp, --remove-empty, --merges, --no-min-parents, --no-max-parents, --first-parent
  --exclude-first-parent-only, --maximal-only, --not, --reflog, --alternate-refs, --single-worktree, --ignore-missing
  --bisect, --stdin, --cherry-mark, --cherry-pick, --left-only, --right-only, --cherry, -g --walk-reflogs, --merge
  --boundary, --simplify-by-decoration, --show-pulls, --full-history, --dense, --sparse, --simplify-merges
  --date-order, --author-date-order, --topo-order, --reverse, --do-walk, --oneline, --abbrev-commit, --relative-date
  --show-signature, --standard-notes, --show-notes-by-default, --parents, --children, --left-right, --graph, --count
  -c, --dd, --remerge-diff, --no-diff-merges, --combined-all-paths, -r, -t, --root, --always, --full-diff
  --log-size, --no-commit-id, --objects, --objects-edge, --indexed-objects, --unpacked, --source, --mailmap
  --use-mailmap, --clear-decorations`;
const WALK_VALUES = `-n --max-count, --max-count-oldest, --skip, --after --since, --since-as-filter, --before --until
  --max-age, --min-age, --author, --committer, --grep, --grep-reflog, --glob, --exclude, --exclude-hidden, --encoding
  --date, --diff-merges, --decorate-refs, --decorate-refs-exclude`;
const WALK_OPTIONAL_VALUES = `--pretty, --format, --min-parents, --max-parents, --branches, --tags, --remotes
  --ancestry-path, --no-walk, --expand-tabs, --notes, --show-notes, --show-linear-break, --graph-lane-limit, --decorate`;

/** A command that takes them. Of its own options, a flag hides a shared one with the same spelling. */
export function withRevisions(own: Program): Program {
  return command({
    abbreviations: false,
    numbers: true,
    ...own,
    flags: `${own.flags ?? ""}, ${DIFF_FLAGS}, ${WALK_FLAGS}`,
    values: `${own.values ?? ""}, ${DIFF_VALUES}, ${WALK_VALUES}`,
    optionalValues: `${own.optionalValues ?? ""}, ${DIFF_OPTIONAL_VALUES}, ${WALK_OPTIONAL_VALUES}`,
    reads: `${own.reads ?? ""}, -O`,
    writes: "--output",
  });
}
