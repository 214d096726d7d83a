// The commands that make patches and archives, or apply them.
import { known, textOf } from "../../values/value.js";
import { read, readsOperands, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { combines } from "./branching.js";
import { byVerb, command, SIGN } from "./command.js";
import { reaches } from "./exchange.js";
import { HERE, records, touchesPaths } from "./places.js";
import { withRevisions } from "./revisions.js";

const PATCHING = "--exclude, --include, -p, -C, --whitespace, --directory";

/** It leaves out the files of a patch that lie outside the directory. */
function applies(line: CommandLine): Action[] {
  const { options } = line;
  const patches = readsOperands(line);
  if (options.has("--check", "--stat", "--numstat", "--summary") && !options.has("--apply")) return patches;
  const index = options.has("--cached", "--index", "--3way", "--intent-to-add") ? records(line) : [];
  return [...patches, ...index, ...(options.has("--cached") ? [] : touchesPaths(line, [HERE]))];
}

function writesPatches({ options }: CommandLine): Action[] {
  if (options.has("--stdout", "--output")) return [];
  const folder = options.last("--output-directory");
  return [folder ? write(folder, { recursive: true }) : write(HERE, { inside: true })];
}

function bundleIn({ operands: [, file = known("-")] }: CommandLine, touch: typeof read): Action[] {
  return textOf(file) === "-" ? [] : [touch(file)];
}

export const PATCHES: Catalogue = {
  apply: () =>
    command({
      flags: `--add, --stat, --binary, --numstat, --summary, --check, --index, -N --intent-to-add, --cached
        --unsafe-paths, --apply, -3 --3way, --ours, --theirs, --union, -z, --ignore-space-change, --ignore-whitespace
        -R --reverse, --unidiff-zero, --reject, --allow-overlap, -v --verbose, -q --quiet, --inaccurate-eof, --recount
        --allow-empty`,
      values: PATCHING,
      writes: "--build-fake-ancestor",
      unknownWith: "--unsafe-paths",
      does: applies,
    }),
  am: () =>
    command({
      flags: `-i --interactive, -n --no-verify, --verify, -3 --3way, -q --quiet, -s --signoff, -u --utf8, -k --keep
        --keep-non-patch, -m --message-id, --keep-cr, -c --scissors, --ignore-space-change, --ignore-whitespace
        --reject, --continue, -r --resolved, --skip, --abort, --quit, --retry, --allow-empty
        --committer-date-is-author-date, --ignore-date, --rerere-autoupdate`,
      values: `${PATCHING}, --quoted-cr, --patch-format, --resolvemsg, --empty`,
      optionalValues: `--show-current-patch, ${SIGN}`,
      does: (line) => [...line.operands.map((mailbox) => read(mailbox, { recursive: true })), ...combines(line)],
    }),
  "format-patch": () =>
    withRevisions({
      flags: `-n --numbered, -N --no-numbered, -s --signoff, --stdout, --cover-letter, --numbered-files
        -k --keep-subject, --zero-commit, --ignore-if-in-upstream, -p --no-stat, -q --quiet, --progress
        --force-in-body-from`,
      values: `-o --output-directory, --commit-list-format, --suffix, --start-number, -v --reroll-count, --to, --cc
        --filename-max-length, --cover-from-description, --subject-prefix, --add-header, --in-reply-to, --signature
        --base, --interdiff, --range-diff, --creation-factor`,
      optionalValues: "--rfc, --from, --attach, --inline, --thread",
      reads: "--description-file, --signature-file",
      does: writesPatches,
    }),
  archive: () =>
    command({
      flags: "--worktree-attributes, -v --verbose, -l --list",
      values: "--format, --prefix, --add-virtual-file, --mtime, --remote, --exec",
      reads: "--add-file",
      writes: "-o --output",
      unknownWith: "--exec",
      numbers: true,
      does: ({ options }) => options.all("--remote").map((remote) => reaches(remote)),
    }),
  bundle: () =>
    withRevisions({
      flags: "-q --quiet, --progress",
      does: byVerb({
        create: (line) => bundleIn(line, write),
        "verify list-heads": (line) => bundleIn(line, read),
        unbundle: (line) => [...bundleIn(line, read), ...records(line)],
      }),
    }),
  "merge-file": () =>
    command({
      flags: "-p --stdout, --diff3, --zdiff3, --ours, --theirs, --union, -q --quiet",
      values: "--diff-algorithm, --marker-size, -L",
      does(line) {
        const merged = line.options.has("--stdout") ? [] : line.operands.slice(0, 1);
        return [...readsOperands(line), ...merged.map((path) => write(path))];
      },
    }),
};
