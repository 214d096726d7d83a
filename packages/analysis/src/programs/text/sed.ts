import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { computed, concat, join, known, showValue, textOf } from "../../values/value.js";
import { read, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Emptying, Program } from "../description.js";
import { substitute } from "../search/substitute.js";
import { SED } from "../porting/text.js";
import { actionsOfSedScript, editsWithoutPrinting } from "./sed-script.js";

interface Edit {
  readonly script: Value;
  readonly files: readonly Value[];
  readonly suffix: Value | undefined;
}

function isScript(word: Value | undefined): word is Value {
  return word !== undefined && !actionsOfSedScript(word).includes(UNKNOWN);
}

/** The scripts of `-e` and `-f`, in their order. */
function givenScripts({ options, call }: CommandLine): Value[] {
  const scripts: Value[] = [];
  for (const { name, value } of options.options) {
    if (!value) continue;
    if (name === "--file" || name === "-f") scripts.push(call.readFile(textOf(value) === "-" ? "/dev/stdin" : value));
    if (name === "--expression" || name === "-e") scripts.push(unglobbed(value));
  }
  return scripts;
}

/** `-i` written for the other platform is read as it was meant, since either sed may be the one on PATH. */
function editOf(line: CommandLine): Edit {
  const { options, operands, bsd } = line;
  const suffix = options.last("-i");
  const given = givenScripts(line);
  if (given.length > 0) {
    const files = operands.filter((file) => textOf(file) !== "");
    return { script: join(given, known("\n")), files, suffix };
  }
  const [first = known(""), ...rest] = operands;
  const meantForBsd = !bsd && options.has("-i") && textOf(first) === "" && rest.length > 1 && isScript(rest[0]);
  if (meantForBsd) return { script: rest[0] as Value, files: rest.slice(1), suffix };
  const meantForGnu = bsd && textOf(suffix) !== "" && isScript(suffix) && (rest.length === 0 || !isScript(first));
  if (meantForGnu) return { script: suffix, files: operands, suffix: undefined };
  return { script: unglobbed(first), files: rest, suffix };
}

/** GNU sed puts the file's name in place of each `*` of the suffix: `-i'old/*'`. */
function backupOf(file: Value, suffix: Value, bsd: boolean): Value {
  if (bsd || !showValue(suffix).includes("*")) return concat(file, suffix);
  const isBareName = file.known && !file.text.includes("/");
  return isBareName ? substitute(suffix, "*", file) : computed("sed's backup name", file, suffix);
}

function edits(line: CommandLine): Action[] {
  const { script, files, suffix } = editOf(line);
  const actions = [...files.map((file) => read(file)), ...actionsOfSedScript(script)];
  if (!line.options.has("-i")) return actions;
  for (const file of files) {
    actions.push(write(file));
    if (suffix && textOf(suffix) !== "") actions.push(write(backupOf(file, suffix, line.bsd)));
  }
  return actions;
}

function emptying(line: CommandLine): Emptying | undefined {
  const quiet = line.options.options.find(({ name }) => name === "--quiet" || name === "-n");
  const word = quiet && line.words[quiet.index];
  if (!word?.known || !line.options.has("-i")) return undefined;
  const { script, files } = editOf(line);
  if (files.length === 0 || !editsWithoutPrinting(script)) return undefined;
  const standsAlone = word.text === "-n" || word.text.startsWith("--");
  return { files, word, corrected: standsAlone ? "" : word.text.replace("n", "") };
}

export function sed(): Program {
  return {
    flags: `-n --silent --quiet, --debug, --follow-symlinks, --posix, -E -r --regexp-extended, -s --separate, --sandbox,
      -u --unbuffered, -z --zero-terminated --null-data, -b --binary`,
    values: "-e --expression, -l --line-length",
    optionalValues: "-i --in-place",
    reads: "-f --file",
    abbreviations: true,
    bsd: {
      flags: "-a, -E -r, -H, -l, -n, -u",
      values: "-e, -I -i",
      optionalValues: "",
      reads: "-f",
      abbreviations: false,
    },
    manner: (line) => {
      const { files } = editOf(line);
      const namesInput = [...files, ...line.options.all("-f")].some((file) => textOf(file) === "-");
      return { silent: line.options.has("-i"), ignoresInput: files.length > 0 && !namesInput };
    },
    does: edits,
    empties: emptying,
    porting: SED,
  };
}
