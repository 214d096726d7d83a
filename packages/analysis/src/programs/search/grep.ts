// Programs that search the text of files. Their status says whether something matched.
import type { Value } from "../../types.js";
import { known, splits, textOf } from "../../values/value.js";
import { read, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { GREP } from "../porting/text.js";

const GREP_FLAGS = `-E --extended-regexp, -F --fixed-strings, -G --basic-regexp, -i -y --ignore-case, -w --word-regexp,
  -x --line-regexp, -s --no-messages, -v --invert-match, -V, -b --byte-offset, -n --line-number, --line-buffered,
  -H --with-filename, -h --no-filename, -o --only-matching, -q --silent --quiet, -a --text, -I, -r --recursive,
  -L --files-without-match, -l --files-with-matches, -c --count, -U --binary, -z --null-data`;

/** The first operand is the pattern, unless an option gave one. If that word splits, it may name files too. */
export function searchedPaths({ operands }: CommandLine, hasPattern: boolean): readonly Value[] {
  const [first] = operands;
  const mayNameFiles = first !== undefined && !first.known && splits(first) && first.pieces.length === 1;
  return hasPattern || mayNameFiles ? operands : operands.slice(1);
}

/** Without a path it searches the directory. */
export function readsTrees(paths: readonly Value[]): Action[] {
  if (paths.length === 0) return [read(known("."), { inside: true })];
  return paths.map((path) => read(path, textOf(path) === "-" ? undefined : { recursive: true }));
}

function greps(line: CommandLine): Action[] {
  const { options } = line;
  const paths = searchedPaths(line, options.has("-e", "-f"));
  const mayRecurse = options.all("-d").some((action) => textOf(action) !== "read" && textOf(action) !== "skip");
  return options.has("-r", "-R") || mayRecurse ? readsTrees(paths) : paths.map((path) => read(path));
}

export function grep(): Program {
  return {
    flags: `${GREP_FLAGS}, -P --perl-regexp, --no-ignore-case, -R --dereference-recursive, -T --initial-tab, -Z --null,
      --no-group-separator, --fixed-regexp`,
    values: `-e --regexp, -m --max-count, --label, --binary-files, -d --directories, -D --devices, --include, --exclude,
      --exclude-dir, -B --before-context, -A --after-context, -C --context, --group-separator`,
    optionalValues: "--colour --color",
    reads: "-f --file, --exclude-from",
    listsAllOptions: true,
    numbers: true,
    abbreviations: true,
    bsd: {
      flags: `${GREP_FLAGS}, -R, -O, -p, -S, -u --unix-byte-offsets, -J --bz2decompress, -M --lzma, -X --xz, -Z --decompress, --null,
        --mmap`,
      values: `-e --regexp, -m --max-count, --label, --binary-files, -d --directories, -D --devices, --include,
        --exclude, --exclude-dir, --include-dir, -B --before-context, -A --after-context, -C`,
      optionalValues: "--colour --color, --context",
      reads: "-f --file",
    },
    manner: { asks: true },
    porting: GREP,
    does: greps,
  };
}
