// Programs that read the files they are given, and print some or all of their lines.
import { computed, splits, textOf } from "../../values/value.js";
import { read, readsOperands, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { HEAD, SHUF, TAC, TAIL } from "../porting/text.js";

/** `tail +3` and `pr +2` say where to start. */
const STARTING_POINT = /^\+\d/;

/** A program whose operands are files that it reads, with long options in the manner of GNU. */
export function filter(program: Program): Program {
  return { abbreviations: true, does: readsOperands, ...program };
}

/** With this option it also reads files whose names it finds in a file. */
export function readsListed(option: string): (line: CommandLine) => Action[] {
  return (line) => [...readsOperands(line), ...(line.options.has(option) ? [read(computed(line.program))] : [])];
}

/** `uniq INPUT OUTPUT`. A word that splits may be both, and may push the next into second place or out of it. */
export function readsThenWrites({ operands }: Pick<CommandLine, "operands">): Action[] {
  return operands.flatMap((path, at) => {
    if (splits(path)) return [read(path), write(path)];
    if (at === 0) return [read(path)];
    const mayBeFirst = operands.slice(0, at).every(splits);
    return [...(mayBeFirst ? [read(path)] : []), ...(textOf(path) === "-" ? [] : [write(path)])];
  });
}

function readsFromStartingPoint({ operands }: CommandLine): Action[] {
  return readsOperands({ operands: operands.filter((word) => !STARTING_POINT.test(textOf(word) ?? "")) });
}

function follows({ options }: CommandLine): boolean {
  return options.has("-f", "-F", "--follow") && !options.has("--pid");
}

const SORT_FLAGS = `-b --ignore-leading-blanks, -d --dictionary-order, -f --ignore-case, -g --general-numeric-sort,
  -i --ignore-nonprinting, -M --month-sort, -h --human-numeric-sort, -n --numeric-sort, -R --random-sort, -r --reverse,
  -V --version-sort, -c, -C, --debug, -m --merge, -s --stable, -u --unique, -z --zero-terminated`;

export const FILTERS: Catalogue = {
  head: () =>
    filter({
      flags: "-q --silent --quiet, -v --verbose, -z --zero-terminated",
      values: "-c --bytes, -n --lines",
      numbers: true,
      bsd: { flags: "" },
      porting: HEAD,
    }),
  tail: () =>
    filter({
      flags: "-f, -F, -q --silent --quiet, --retry, -v --verbose, -z --zero-terminated, --debug",
      values: "-c --bytes, -n --lines, --max-unchanged-stats, --pid, -s --sleep-interval",
      optionalValues: "--follow",
      numbers: true,
      bsd: {
        flags: "-f, -F, -r, -q --silent --quiet, -v --verbose",
        values: "-b --blocks, -c --bytes, -n --lines",
        optionalValues: "",
      },
      does: readsFromStartingPoint,
      porting: TAIL,
      // It does not follow a pipe.
      step: (line) => (follows(line) && line.operands.length > 0 ? "server" : undefined),
    }),
  wc: () =>
    filter({
      flags: "-c --bytes, -m --chars, -l --lines, -L --max-line-length, -w --words, --debug",
      values: "--total",
      reads: "--files0-from",
      bsd: { flags: "-c, -l, -L, -m, -w", values: "--libxo", reads: "" },
      does: readsListed("--files0-from"),
      printsValue: ({ operands, call }) => operands.length > 0 || call.stdin !== undefined,
    }),
  cut: () =>
    filter({
      flags: "-n --no-partial, --complement, -s --only-delimited, -z --zero-terminated, -w",
      values: "-b --bytes, -c --characters, -d --delimiter, -f --fields, -F, -O --output-delimiter",
      optionalValues: "--whitespace-delimited",
      bsd: { flags: "-n, -s, -w", values: "-b, -c, -d, -f", optionalValues: "" },
    }),
  tr: () => ({
    flags: "-c -C --complement, -d --delete, -s --squeeze-repeats, -t --truncate-set1",
    stopAtOperand: true,
    abbreviations: true,
    bsd: { flags: "-c, -C, -d, -s, -u" },
  }),
  tac: () => filter({ flags: "-b --before, -r --regex", porting: TAC, values: "-s --separator" }),
  rev: () => filter({ flags: "-0 --zero" }),
  paste: () => filter({ flags: "-s --serial, -z --zero-terminated", values: "-d --delimiters" }),
  join: () =>
    filter({
      flags: "-i --ignore-case, --check-order, --nocheck-order, --header, -z --zero-terminated",
      values: "-a, -e, -j, -o, -t, -v, -1, -2",
    }),
  comm: () =>
    filter({
      flags: "-1, -2, -3, --check-order, --nocheck-order, --total, -z --zero-terminated",
      values: "--output-delimiter",
      bsd: { flags: "-1, -2, -3, -i", values: "" },
    }),
  sort: () =>
    filter({
      flags: SORT_FLAGS,
      values: `--sort, --batch-size, --compress-program, -k --key, -S --buffer-size, -t --field-separator,
        -T --temporary-directory, --parallel`,
      optionalValues: "--check",
      reads: "--random-source, --files0-from",
      writes: "-o --output",
      unknownWith: "--compress-program",
      does: readsListed("--files0-from"),
      bsd: { flags: `${SORT_FLAGS}, --radixsort, --mergesort, --qsort, --heapsort, --mmap` },
      manner: ({ options }) => ({ asks: options.has("-c", "-C", "--check") }),
    }),
  uniq: () =>
    filter({
      flags: "-c --count, -d --repeated, -D, -i --ignore-case, -u --unique, -z --zero-terminated",
      values: "-f --skip-fields, -s --skip-chars, -w --check-chars",
      optionalValues: "--all-repeated, --group",
      numbers: true,
      bsd: {
        flags: "-c --count, -d --repeated, -i --ignore-case, -u --unique",
        values: "-f --skip-fields, -s --skip-chars",
        optionalValues: "-D --all-repeated",
      },
      does: readsThenWrites,
    }),
  shuf: () =>
    filter({
      flags: "-e --echo, -r --repeat, -z --zero-terminated",
      values: "-i --input-range, -n --head-count",
      porting: SHUF,
      reads: "--random-source",
      writes: "-o --output",
      does: (line) => (line.options.has("-e") ? [] : readsOperands(line)),
    }),
  tsort: () => filter({ flags: "-w", bsd: { flags: "-d, -l, -q" } }),
  nl: () =>
    filter({
      flags: "-p --no-renumber",
      values: `-b --body-numbering, -d --section-delimiter, -f --footer-numbering, -h --header-numbering,
        -i --line-increment, -l --join-blank-lines, -n --number-format, -s --number-separator,
        -v --starting-line-number, -w --number-width`,
    }),
  column: () =>
    filter({
      flags: `-t --table, -d --table-noheadings, -e --table-header-repeat, -L --keep-empty-lines, -J --json,
        -x --fillrows, -m --table-maxout`,
      values: `-n --table-name, -O --table-order, -N --table-columns, -l --table-columns-limit, -E --table-noextreme,
        -H --table-hide, -R --table-right, -T --table-truncate, -W --table-wrap, -r --tree, -i --tree-id,
        -p --tree-parent, -c --output-width, -o --output-separator, -s --separator, -C --table-column, -S --use-spaces`,
      bsd: { flags: "-t, -x", values: "-c, -s" },
    }),
  fold: () => filter({ flags: "-b --bytes, -c --characters, -s --spaces", values: "-w --width", numbers: true }),
  fmt: () =>
    filter({
      flags: "-c --crown-margin, -s --split-only, -t --tagged-paragraph, -u --uniform-spacing",
      values: "-p --prefix, -w --width, -g --goal",
      numbers: true,
      bsd: { flags: "-c, -m, -n, -p, -s", values: "-d, -l, -t, -w" },
    }),
  pr: () =>
    filter({
      flags: `-a --across, -c --show-control-chars, -d --double-space, -F -f --form-feed, -J --join-lines, -m --merge,
        -r --no-file-warnings, -t --omit-header, -T --omit-pagination, -v --show-nonprinting`,
      values: `--pages, --columns, -D --date-format, -h --header, -l --length, -N --first-line-number, -o --indent,
        -w --width, -W --page-width`,
      optionalValues: "-e --expand-tabs, -i --output-tabs, -n --number-lines, -s --separator, -S --sep-string",
      numbers: true,
      does: readsFromStartingPoint,
    }),
  expand: () => filter({ flags: "-i --initial", values: "-t --tabs", numbers: true }),
  unexpand: () => filter({ flags: "-a --all, --first-only", values: "-t --tabs", numbers: true }),
};
