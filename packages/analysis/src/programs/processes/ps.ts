// ps has options with a dash and letters without one, and the same letter means different things in the two styles.
// The letters are respelt as the value of one option, `--letters`. A letter that takes a value also becomes the dashed
// option of the same meaning: `ps axo pid` is read as `ps --letters axo -o pid`.
import { NUMBER } from "../../options.js";
import type { Value } from "../../types.js";
import { known, knownPrefix, textOf } from "../../values/value.js";
import { optionIn } from "../described.js";
import type { CommandLine, OptionList, Program } from "../description.js";
import type { Reading } from "../reading.js";
import { PS } from "../porting/processes.js";
import { isOwnAccount, isServiceAccount } from "./accounts.js";
import { REPORTS } from "./manners.js";
import { exactly, type Targets } from "./targets.js";

interface Style {
  readonly values: OptionList;
  /** A word with a dash that is read as letters all the same. */
  readonly meansLetters: RegExp;
}

const PROCPS: Style = {
  values: `-o --format, -O, -p --pid, -q --quick-pid, -C, -s --sid, -t --tty, -u --user, -U --User, -g --group
    -G --Group, -D --date-format, --ppid, --sort, --cols --columns --width, --rows --lines, --delimiter, --letters`,
  // `-aux`, `-ax`: procps has no -x.
  meansLetters: /^-[aefjluw]*x/,
};
const BSD: Style = {
  values: "-o, -O, -p, -t, -U, -u, -g, -G, --letters",
  // `-aux`: no user is called x.
  meansLetters: /^-[aefjlw]*uw*x/,
};

/** Plain letters, then perhaps one that takes a value, and that value: `aux`, `axo`, `opid`. */
const LETTERS = /^([acefghjlmnrsuvwxACEHLMSTVXZ]*)(?:([koOpqtU])(.*))?$/s;
const DASHED_FOR_LETTER: Readonly<Record<string, string>> = { k: "--sort", U: "-u" };
const PROCESS_NUMBER = /^\d/;

/** Whether the word after this dashed one is its value: `-eo`, `--sort`. */
function awaitsValue(word: Value, { values }: Style): boolean {
  if (!word.known) return false;
  if (word.text.startsWith("--")) return optionIn(values, word.text) !== undefined;
  const letters = [...word.text.slice(1)];
  return letters.findIndex((letter) => optionIn(values, `-${letter}`)) === letters.length - 1;
}

function respell(words: readonly Value[], style: Style): Value[] {
  const respelt: Value[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Value;
    const start = knownPrefix(word);
    const hasDash = start.startsWith("-");
    if (hasDash && !style.meansLetters.test(start)) {
      respelt.push(word);
      if (awaitsValue(word, style)) respelt.push(...words.slice(++at, at + 1));
      continue;
    }
    // `ps 123` is `ps p 123`.
    const text = PROCESS_NUMBER.test(start) ? `p${start}` : start.slice(hasDash ? 1 : 0);
    const match = word.known ? LETTERS.exec(text) : null;
    if (!match) {
      respelt.push(word);
      continue;
    }
    const [, plain = "", last = "", attached] = match;
    respelt.push(known("--letters"), known(plain + last));
    if (last === "") continue;
    const value = attached ? [known(attached)] : words.slice(++at, at + 1);
    respelt.push(known(DASHED_FOR_LETTER[last] ?? `-${last}`), ...value);
  }
  return respelt;
}

export function ps(): Program {
  return {
    flags: `-A, -e, -a, -c, -d, -f, -F, -H, -j, -l, -L, -m, -M, -N --deselect, -P, -T, -w, -x, -y, -Z, -V --version
      --context, --cumulative, --forest, --info, --signames, --header --heading --headings --headers
      --no-header --no-heading --no-headings --noheader --noheading --noheadings --noheaders --no-headers`,
    values: PROCPS.values,
    numbers: true,
    respell: (words) => respell(words, PROCPS),
    manner: REPORTS,
    porting: PS,
    bsd: {
      flags: "-A, -a, -C, -c, -d, -E, -e, -f, -h, -j, -L, -l, -M, -m, -r, -S, -T, -v, -w, -X, -x",
      values: BSD.values,
      numbers: false,
      respell: (words) => respell(words, BSD),
    },
  };
}

/** How ps shows the command line of a process. */
export interface Listing {
  /** Other columns stand before the command line. */
  readonly indented: boolean;
  /** How much of the command line is shown: a column that is not the last is cut short. */
  readonly width: number;
}

const INNER_COLUMN_WIDTH = 27;
const COLUMN_DIVIDER = /[\s,]+/;
/** `args`, `cmd=`, `command:80`, `%a` */
const COMMAND_COLUMN = /^(?:args|cmd|command|%a)(?:$|[:=])/;
const STATED_WIDTH = /:(\d+)/;

function listingOfFormats(formats: readonly Value[]): Listing | undefined {
  const columns = formats.flatMap((format) => (textOf(format) ?? "?").split(COLUMN_DIVIDER).filter(Boolean));
  const at = columns.findLastIndex((column) => COMMAND_COLUMN.test(column));
  const column = columns[at];
  if (column === undefined) return undefined;
  const isLast = at === columns.length - 1;
  const width = isLast ? Infinity : Number(STATED_WIDTH.exec(column)?.[1] ?? INNER_COLUMN_WIDTH);
  return { indented: at > 0, width };
}

/** Whether it selects the processes of an agent's command, which sleep and have no terminal. */
function selectsAgent({ options, bsd }: CommandLine, letters: string): boolean {
  const onlyRunning = !bsd && letters.includes("r");
  if (onlyRunning || options.has("--deselect", "--quick-pid")) return false;
  if (options.has("-e", "-A", "-d", "-x") || letters.includes("x") || letters.includes("A")) return true;
  const users = [...options.all("-u"), ...options.all("-U")];
  if (users.length > 0) return users.some((user) => !user.known || !user.text.split(",").every(isServiceAccount));
  // With no selection at all, procps lists the processes on its own terminal, or like itself on none.
  return !bsd && letters === "" && !options.has("-a", "-p", "-C", "-s", "-t", "-g", "-G", "--ppid", NUMBER);
}

/**
 * How it shows the processes that an agent's own command starts. Undefined when it leaves them or their arguments out:
 * `ps -p 1`, `ps -e`, `ps ax -o comm`.
 */
export function listingOf(reading: Reading | undefined): Listing | undefined {
  if (reading?.line.program !== "ps" || !reading.understood || reading.foreign) return undefined;
  const { line } = reading;
  const { options, operands, bsd } = line;
  const letters = options.all("--letters").map(textOf).join("");
  const hasLetter = (letter: string): boolean => letters.includes(letter) || (bsd && options.has(`-${letter}`));
  const onlyExplains = options.has("--help", "--version", "--info") || hasLetter("L") || hasLetter("V");
  const onlyNames = hasLetter("c");
  if (onlyExplains || onlyNames || operands.length > 0 || !selectsAgent(line, letters)) return undefined;

  const formats = options.all("-o");
  if (formats.length > 0) return listingOfFormats(formats);
  const showsArguments = bsd || letters !== "" || options.has("-f", "-F", "-O", "-x");
  return showsArguments ? { indented: true, width: Infinity } : undefined;
}

/** `comm`, `ucomm=`, `comm:20` */
const NAME_COLUMN = /\b(?:u?comm|ucmd)\b/;

function shownBy(reading: Reading, letters: string): Targets["action"] {
  const { options, bsd } = reading.line;
  const formats = options.all("-o");
  if (letters.includes("c") || (bsd && options.has("-c"))) return "names";
  if (formats.length === 0) return bsd || letters !== "" || options.has("-f", "-F", "-O") ? "lines" : "names";
  if (listingOfFormats(formats)) return "lines";
  return formats.some((format) => NAME_COLUMN.test(textOf(format) ?? "")) ? "names" : "pids";
}

/** As `targetsOf`, for a ps that lists all the processes of `user`, or those of a name: `ps aux`, `ps -C node`. */
export function psTargetsOf(reading: Reading | undefined, user: Value): Targets | undefined {
  if (reading?.line.program !== "ps" || !reading.understood || reading.foreign) return undefined;
  const { options, operands, bsd } = reading.line;
  const letters = options.all("--letters").map(textOf).join("");
  const onlyRunning = !bsd && letters.includes("r");
  if (onlyRunning || operands.length > 0 || options.has("--deselect", "--quick-pid")) return undefined;

  const action = shownBy(reading, letters);
  const users = [...options.all("-u"), ...options.all("-U")];
  const listsOwn = users.some((account) => isOwnAccount(account, user));
  const listsAll = options.has("-e", "-A", "-x") || letters.includes("x");
  if (listsOwn || (listsAll && users.length === 0)) return { patterns: undefined, by: "name", action };
  const names = options.all("-C").flatMap((list) => textOf(list)?.split(COLUMN_DIVIDER) ?? []);
  return { patterns: names.map((name) => exactly(name)), by: "name", action };
}
