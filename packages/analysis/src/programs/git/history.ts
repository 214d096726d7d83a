// The commands that show commits, differences and the text of files.
import { dropPrefix, knownPrefix } from "../../values/value.js";
import { read, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { command } from "./command.js";
import { HERE, pathsAmong, records, touchesPaths } from "./places.js";
import { withRevisions } from "./revisions.js";

/** The revision in `HEAD:.env` and `:0:.env`. `:/text` searches the messages. */
const BEFORE_PATH = /^(?::\d:|[^:]*:(?!\/))/;

/** An earlier text of a file is that file's, to whoever guards it. */
export function readsRevisions({ operands, options }: CommandLine): Action[] {
  return operands.slice(0, options.separator).flatMap((word) => {
    const revision = BEFORE_PATH.exec(knownPrefix(word))?.[0];
    if (revision === undefined) return [];
    const path = dropPrefix(word, revision.length);
    return read(path, { fromCheckout: !/^\.\.?\//.test(knownPrefix(path)) });
  });
}

function log(): Program {
  const does = (line: CommandLine): Action[] => {
    const { operands, options, command } = line;
    const showsText = command === "show" || options.has("--patch");
    const paths = showsText && options.separator !== undefined ? operands.slice(options.separator) : [];
    return [...readsRevisions(line), ...(paths.length > 0 ? touchesPaths(line, paths, ["read"]) : [])];
  };
  return withRevisions({ flags: "-m, --cc, -q, --i-still-use-this", values: "-L", does });
}

/** Comparing with the work tree refreshes the index. */
function compares(line: CommandLine): Action[] {
  if (line.options.has("--no-index")) return line.operands.map((path) => read(path, { recursive: true }));
  if (line.options.has("--cached")) return [];
  return [...records(line), ...touchesPaths(line, pathsAmong(line), ["read"])];
}

function diff(): Program {
  const flags = "--staged --cached, --no-index, --merge-base, --base, --ours, --theirs, -m, --cc, -q";
  return withRevisions({ flags, does: compares });
}

function blame(): Program {
  return command({
    flags: `--incremental, -b, --root, --show-stats, --progress, --score-debug, -f --show-name, -n --show-number
      -p --porcelain, --line-porcelain, -c, -t, -l, -s, -e --show-email, -w, --color-lines, --color-by-age, --minimal
      --reverse, --first-parent, --follow`,
    values: "--diff-algorithm, --ignore-rev, -L, --date, --since, --encoding",
    optionalValues: "-C, -M, --abbrev",
    reads: "--ignore-revs-file, -S, --contents",
    does: (line) => pathsAmong(line).map((path) => read(path)),
  });
}

function searches(line: CommandLine): Action[] {
  const { options, operands } = line;
  if (options.has("--cached")) return [];
  const patterns = options.has("-e", "-f") ? 0 : 1;
  const paths = operands.slice(Math.max(patterns, options.separator ?? 0));
  // A word before any `--` may be a revision, but then nothing is read from the work tree.
  return touchesPaths(line, paths.length > 0 ? paths : [HERE], ["read"]);
}

export const HISTORY: Catalogue = {
  log,
  show: log,
  whatchanged: log,
  diff,
  "diff-files": diff,
  "diff-index": diff,
  "diff-tree": () => withRevisions({ flags: "-m, --cc, -v, --merge-base" }),
  "range-diff": () => withRevisions({ flags: "--dual-color", values: "--creation-factor, --max-memory" }),
  "rev-list": () =>
    withRevisions({
      flags: `--header, --timestamp, --commit-header, --object-names, --use-bitmap-index, --bisect-vars, --bisect-all
        --in-commit-order, --objects-edge-aggressive, --no-filter, --filter-print-omitted, --filter-provided-objects
        --exclude-promisor-objects`,
      optionalValues: "--disk-usage, --filter, --missing, --progress",
    }),
  shortlog: () => withRevisions({ flags: "-c, -n --numbered, -s --summary, -e --email", values: "--group" }),
  blame,
  annotate: blame,
  grep: () =>
    command({
      flags: `--cached, --no-index, --index, --untracked, --exclude-standard, --recurse-submodules, -v --invert-match
        -i --ignore-case, -w --word-regexp, -a --text, -I, --textconv, -r --recursive, -E --extended-regexp
        -G --basic-regexp, -F --fixed-strings, -P --perl-regexp, -n --line-number, --column, -h, -H, --full-name
        -l --files-with-matches, --name-only, -L --files-without-match, -z --null, -o --only-matching, -c --count
        --break, --heading, -p --show-function, -W --function-context, --and, --or, --not, -q --quiet, --all-match`,
      values: "--max-depth, -C --context, -B --before-context, -A --after-context, --threads, -e, -m --max-count",
      optionalValues: "--color, -O --open-files-in-pager",
      reads: "-f",
      unknownWith: "-O",
      numbers: true,
      does: searches,
    }),
};
