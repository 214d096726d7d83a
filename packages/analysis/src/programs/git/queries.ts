// The commands that answer a question about the repository.
import { readsOperands } from "../actions.js";
import type { Catalogue } from "../description.js";
import { readsRevisions } from "./history.js";
import { command } from "./command.js";
import { records } from "./places.js";

export const REF_FILTERS = "--contains, --no-contains, --merged, --no-merged, --points-at, --sort, --format";

export const QUERIES: Catalogue = {
  status: () =>
    command({
      flags: "-v --verbose, -s --short, -b --branch, --show-stash, --ahead-behind, --long, -z --null, --renames",
      optionalValues: "--porcelain, -u --untracked-files, --ignored, --ignore-submodules, --column, -M --find-renames",
      // It refreshes the index.
      does: (line) => (line.parent?.options.has("--no-optional-locks") ? [] : records(line)),
    }),
  describe: () =>
    command({
      printsValue: true,
      flags: "--contains, --debug, --all, --tags, --long, --first-parent, --exact-match, --always",
      values: "--candidates, --match, --exclude",
      optionalValues: "--abbrev, --dirty, --broken",
      does: (line) => (line.options.has("--dirty", "--broken") ? records(line) : []),
    }),
  "rev-parse": () =>
    command({
      printsValue: ({ words }) => words.length > 0,
      flags: `--verify, -q --quiet, --sq, --sq-quote, --not, --symbolic, --symbolic-full-name, --all, --revs-only
        --no-revs, --flags, --parseopt, --keep-dashdash, --stop-at-non-option, --stuck-long, --local-env-vars, --git-dir
        --git-common-dir, --absolute-git-dir, --show-toplevel, --show-superproject-working-tree, --shared-index-path
        --show-cdup, --show-prefix, --show-ref-format, --is-inside-git-dir, --is-inside-work-tree, --is-bare-repository
        --is-shallow-repository`,
      values: "--default, --prefix, --git-path, --resolve-git-dir",
      optionalValues: `--short, --abbrev-ref, --branches, --tags, --remotes, --glob, --exclude, --exclude-hidden
        --disambiguate, --path-format, --show-object-format, --output-object-format, --since, --after, --until, --before`,
      abbreviations: false,
    }),
  "merge-base": () =>
    command({
      printsValue: ({ words }) => words.length > 0,
      flags: "-a --all, --octopus, --independent, --is-ancestor, --fork-point",
    }),
  "ls-files": () =>
    command({
      flags: `-z, -t, -v, -f, -c --cached, -d --deleted, -m --modified, -o --others, -i --ignored, -s --stage
        -k --killed, --directory, --eol, --empty-directory, -u --unmerged, --resolve-undo, --exclude-standard
        --full-name, --recurse-submodules, --error-unmatch, --debug, --deduplicate, --sparse`,
      values: "-x --exclude, --exclude-per-directory, --with-tree, --format",
      optionalValues: "--abbrev",
      reads: "-X --exclude-from",
    }),
  "ls-tree": () =>
    command({
      flags: "-d, -r, -t, -z, -l --long, --name-only, --name-status, --object-only, --full-name, --full-tree",
      values: "--format",
      optionalValues: "--abbrev",
    }),
  "cat-file": () =>
    command({
      flags: `-e, -p, -t, -s, --allow-unknown-type, --use-mailmap, --mailmap, -z, -Z, --batch-all-objects, --buffer
        --follow-symlinks, --unordered, --textconv, --filters`,
      values: "--path, --filter",
      optionalValues: "--batch, --batch-check, --batch-command",
      does: readsRevisions,
    }),
  "for-each-ref": () =>
    command({
      flags: "-s --shell, -p --perl, --python, --tcl, --omit-empty, --ignore-case, --stdin, --include-root-refs",
      values: `--count, --start-after, --exclude, ${REF_FILTERS}`,
      optionalValues: "--color",
    }),
  "show-ref": () =>
    command({
      flags: "--tags, --branches, --heads, --exists, --verify, -h --head, -d --dereference, -q --quiet",
      optionalValues: "-s --hash, --abbrev, --exclude-existing",
    }),
  "show-branch": () =>
    command({
      flags: `-a --all, -r --remotes, --list, --name, --current, --sha1-name, --merge-base, --independent, --topo-order
        --topics, --sparse, --date-order`,
      optionalValues: "--color, --more, -g --reflog",
    }),
  "name-rev": () =>
    command({
      flags: "--name-only, --tags, --all, --stdin, --annotate-stdin, --undefined, --always, --peel-tag",
      values: "--refs, --exclude",
    }),
  cherry: () => command({ flags: "-v --verbose", optionalValues: "--abbrev" }),
  "check-ignore": () => command({ flags: "-q --quiet, -v --verbose, --stdin, -z, -n --non-matching, --index" }),
  "check-attr": () => command({ flags: "-a --all, --cached, --stdin, -z", values: "--source" }),
  "check-ref-format": () => command({ flags: "--normalize, --allow-onelevel, --refspec-pattern, --branch" }),
  "count-objects": () => command({ flags: "-v --verbose, -H --human-readable" }),
  "patch-id": () => command({ flags: "--stable, --unstable, --verbatim" }),
  stripspace: () => command({ flags: "-s --strip-comments, -c --comment-lines" }),
  "verify-commit": () => command({ flags: "-v --verbose, --raw" }),
  "verify-tag": () => command({ flags: "-v --verbose, --raw", values: "--format" }),
  "verify-pack": () =>
    command({ flags: "-v --verbose, -s --stat-only", values: "--object-format", does: readsOperands }),
  var: () => command({ flags: "-l" }),
  version: () => command({ flags: "--build-options" }),
  help: () =>
    command({
      flags: `-a --all, --external-commands, --aliases, -m --man, -i --info, -v --verbose, -g --guides, -c --config
        --user-interfaces, --developer-interfaces`,
    }),
};
