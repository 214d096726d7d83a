import type { Value } from "../../types.js";
import { join, known, knownPrefix, textOf } from "../../values/value.js";
import { read, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { actionsOfAwkProgram } from "./awk-program.js";

/** An operand such as `n=1` sets a variable. */
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** The variables of gawk's `inplace` library that give a backup's suffix. */
const BACKUP_SUFFIX = /^(inplace::suffix|INPLACE_SUFFIX)=/;

function isInPlace(library: Value): boolean {
  return textOf(library) === "inplace" || textOf(library) === "inplace.awk";
}

function runs({ options, operands, words, call }: CommandLine): Action[] {
  const fromFiles = options.all("-f").map((file) => call.readFile(textOf(file) === "-" ? "/dev/stdin" : file));
  const given = [...options.all("-e"), ...fromFiles];
  const sources = given.length > 0 ? given : operands.slice(0, 1);
  const rest = given.length > 0 ? operands : operands.slice(1);
  const files = rest.filter((word) => !ASSIGNMENT.test(knownPrefix(word)) && textOf(word) !== "");
  const actions = [...files.map((file) => read(file)), ...actionsOfAwkProgram(join(sources, known("\n")))];
  const libraries = options.all("-i");
  if (libraries.some(isInPlace)) actions.push(...files.map((file) => write(file)));
  const keepsBackup = libraries.length > 0 && words.some((word) => BACKUP_SUFFIX.test(knownPrefix(word)));
  if (keepsBackup || !libraries.every(isInPlace)) actions.push(UNKNOWN);
  return actions;
}

/** The options are gawk's, which take in those of the other awks. */
export function awk(): Program {
  return {
    flags: `-b --characters-as-bytes, -c --traditional, -C --copyright, -g --gen-pot, -h, -I --trace, -k --csv,
      -M --bignum, -N --use-lc-numeric, -n --non-decimal-data, -O --optimize, -P --posix, -r --re-interval,
      -s --no-optimize, -S --sandbox, -t --lint-old, -V`,
    values: "-F --field-separator, -v --assign, -e --source, -i --include, -l --load, -E --exec, -W",
    optionalValues: "-L --lint, -d --dump-variables, -D --debug, -o --pretty-print, -p --profile",
    reads: "-f --file",
    unknownWith: "-l, -E, -W, -d, -D, -o, -p",
    stopAtOperand: true,
    abbreviations: true,
    does: runs,
  };
}
