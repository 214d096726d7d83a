// What ps prints of the processes that an agent's own command starts, which have no terminal.
import { parseOptions, type Invocation, type OptionSpec, type Value } from "@foreshell/analysis";
import { known } from "@foreshell/analysis/internal";
import { isServiceAccount } from "./accounts.js";

export interface Listing {
  /** Other columns stand before the command line. */
  readonly indented: boolean;
  /** How much of the command line is shown: a column that is not the last is cut short. */
  readonly width: number;
}

const LONG_VALUES = ["--sort", "--cols", "--columns", "--width", "--rows", "--lines", "--ppid"];
const DASHED: OptionSpec = {
  values: [
    ...["-o --format", "-O", "-p --pid", "-q --quick-pid", "-C", "-s --sid", "-t --tty", "-u --user", "-U --User"],
    ...["-g --group", "-G --Group", ...LONG_VALUES],
  ],
};
/** Letters without a dash, as in `ps aux`. The options of macOS mean the same with one. */
const LETTERS: OptionSpec = { values: ["-o", "-O", "-p", "-q", "-t", "-U", "-k"] };
const BSD: OptionSpec = { values: ["-o", "-O", "-p", "-t", "-U", "-u", "-g", "-G"] };
const INNER_COLUMN_WIDTH = 27;

interface Arguments {
  readonly dashed: Value[];
  readonly letters: Value[];
}

/** Parts the two styles of option, each with its values. */
function sortArguments(words: readonly Value[], bsd: boolean): Arguments | undefined {
  const sorted: Arguments = { dashed: [], letters: [] };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Value;
    if (!word.known) return undefined;
    // No user is called x, so `ps -aux` is read as `ps aux`; procps has no -x at all. `ps 123` is `ps p 123`.
    const meansLetters = bsd ? /^-[aefjlw]*uw*x/ : /^-[aefjluw]*x/;
    const dashed = word.text.startsWith("-") && !meansLetters.test(word.text);
    const option = dashed ? word : known(`-${word.text.replace(/^-/, "").replace(/^\d/, "p$&")}`);
    const list = dashed ? sorted.dashed : sorted.letters;
    const next = words[at + 1] ?? known("");
    const parsed = parseOptions([option, next], dashed ? (bsd ? BSD : DASHED) : LETTERS);
    list.push(option);
    if (parsed.options.some(({ index, value }) => index === 0 && value === next)) list.push(words[++at] ?? next);
  }
  return sorted;
}

function readFormat(formats: readonly Value[]): Listing | undefined {
  const columns = formats.flatMap((format) => (format.known ? format.text.split(/[\s,]+/).filter(Boolean) : ["?"]));
  const at = columns.findLastIndex((column) => /^(?:args|cmd|command|%a)(?:$|[:=])/.test(column));
  if (at < 0) return undefined;
  const stated = /:(\d+)/.exec(columns[at] as string)?.[1];
  return { indented: at > 0, width: at === columns.length - 1 ? Infinity : Number(stated ?? INNER_COLUMN_WIDTH) };
}

/** Undefined when it leaves out this command's processes or their arguments: `ps -p 1`, `ps -e`, `ps ax -o comm`. */
export function readPs(call: Invocation, bsd: boolean): Listing | undefined {
  const sorted = sortArguments(call.argv.slice(1), bsd);
  if (!sorted) return undefined;
  const dashed = parseOptions(sorted.dashed, bsd ? BSD : DASHED);
  const letters = parseOptions(sorted.letters, LETTERS);
  if (dashed.has("-N", "--deselect", "-q", "-V", "--version", "--help")) return undefined;
  if (letters.has("-c", "-q", "-L", "-V") || (bsd ? dashed.has("-c", "-L") : letters.has("-r"))) return undefined;

  const users = [...dashed.all("-u"), ...dashed.all("-U"), ...letters.all("-U")];
  const ownUser = users.some((user) => !user.known || !user.text.split(",").every(isServiceAccount));
  const everyone = dashed.has("-e", "-A", "-d", "-x") || letters.has("-x", "-A");
  // With no selection at all, procps lists the processes on its own terminal, or like itself on none.
  const narrowed = users.length > 0 || dashed.has("-a", "-p", "-C", "-s", "-t", "-g", "-G", "--ppid");
  if (!everyone && !ownUser && (bsd || narrowed || sorted.letters.length > 0)) return undefined;

  const formats = [...dashed.all("-o"), ...letters.all("-o")];
  if (formats.length > 0) return readFormat(formats);
  const showsArguments = bsd || sorted.letters.length > 0 || dashed.has("-f", "-F", "-O", "-x");
  return showsArguments ? { indented: true, width: Infinity } : undefined;
}
