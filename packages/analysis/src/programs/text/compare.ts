// Programs that compare files. Their status says whether the files differ.
import { textOf } from "../../values/value.js";
import { read, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { filter } from "./filters.js";

/** Of a folder, diff reads the files directly in it, even without `-r`. */
function compares({ operands, options }: CommandLine): Action[] {
  const paths = [...operands, ...options.all("--from-file"), ...options.all("--to-file")];
  return paths.map((path) => read(path, textOf(path) === "-" ? undefined : { recursive: true }));
}

export const COMPARERS: Catalogue = {
  diff: () =>
    filter({
      flags: `--normal, -q --brief, -s --report-identical-files, -c, -u, -e --ed, -f --forward-ed, -n --rcs,
        -y --side-by-side, --left-column, --suppress-common-lines, -p --show-c-function, -t --expand-tabs,
        -T --initial-tab, --suppress-blank-empty, -l --paginate, -r --recursive, --no-dereference, -N --new-file,
        -P --unidirectional-new-file, --ignore-file-name-case, --no-ignore-file-name-case, -i --ignore-case,
        -E --ignore-tab-expansion, -Z --ignore-trailing-space, -b --ignore-space-change, -w --ignore-all-space,
        -B --ignore-blank-lines, -a --text, --strip-trailing-cr, -d --minimal, -H --speed-large-files, --binary`,
      values: `-C, -U, -W --width, -F --show-function-line, -L --label, --tabsize, -x --exclude, -S --starting-file,
        --from-file, --to-file, -I --ignore-matching-lines, -D --ifdef, --line-format, --old-line-format,
        --new-line-format, --unchanged-line-format, --old-group-format, --new-group-format, --changed-group-format,
        --unchanged-group-format, --horizon-lines, --palette`,
      optionalValues: "--context, --unified, --color",
      reads: "-X --exclude-from",
      numbers: true,
      bsd: {
        flags: `--normal, -q --brief, -s --report-identical-files, -c, -u, -e --ed, -f --forward-ed, -n --rcs,
          -y --side-by-side, --suppress-common-lines, -p --show-c-function, -t --expand-tabs, -T --initial-tab,
          -l --paginate, -r --recursive, --no-dereference, -N --new-file, -P --unidirectional-new-file,
          --ignore-file-name-case, --no-ignore-file-name-case, -i --ignore-case, -b --ignore-space-change,
          -w --ignore-all-space, -B --ignore-blank-lines, -a --text, --strip-trailing-cr, -d --minimal,
          -H --speed-large-files`,
        values: `-A --algorithm, -C, -U, -W --width, -F --show-function-line, -L --label, --tabsize, -x --exclude,
          -S --starting-file, -I --ignore-matching-lines, -D --ifdef, --changed-group-format`,
      },
      manner: { asks: true },
      does: compares,
    }),
  cmp: () =>
    filter({
      flags: "-b --print-bytes, -l --verbose, -s --silent --quiet",
      values: "-i --ignore-initial, -n --bytes",
      bsd: { flags: "-b --print-bytes, -l --verbose, -s --silent --quiet, -h, -x, -z" },
      manner: { asks: true },
      // Further operands are numbers of bytes to skip.
      does: ({ operands }) => operands.filter((word, at) => at < 2 || !word.known).map((path) => read(path)),
    }),
  diff3: () =>
    filter({
      flags: `-A --show-all, -e --ed, -E --show-overlap, -3 --easy-only, -x --overlap-only, -X, -i, -m --merge,
        -a --text, --strip-trailing-cr, -T --initial-tab`,
      values: "--diff-program, -L --label",
      unknownWith: "--diff-program",
      manner: { asks: true },
    }),
};
