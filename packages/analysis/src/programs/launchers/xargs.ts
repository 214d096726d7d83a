import { MOST_UNROLLED_ROUNDS } from "../../limits.js";
import type { ParsedOptions } from "../../options.js";
import type { Value } from "../../types.js";
import { computed, EMPTY, known, splitting, textOf } from "../../values/value.js";
import { start, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { substitute } from "../search/substitute.js";
import { XARGS } from "../porting/processes.js";

/** With any other option, which items go together is not worked out. */
const OPTIONS_OF_EXACT_RUNS = ["--null", "--no-run-if-empty", "--arg-file", "-I", "-J", "--replace", "--max-args"];
const LONGEST_EXACT_INPUT = 4096;
/** Quotes, escapes and rare blanks, which xargs reads by rules of its own. */
const NEEDS_QUOTING_RULES = /["'\\\0\r\f\v]/;
const BLANKS = /[ \t\n]+/;
const LEADING_BLANKS = /^[ \t]+/;

function itemsOf(text: string, options: ParsedOptions, byLine: boolean): string[] | undefined {
  if (options.has("-0")) return text === "" ? [] : text.replace(/\0$/, "").split("\0");
  if (NEEDS_QUOTING_RULES.test(text)) return undefined;
  const items = text.split(byLine ? "\n" : BLANKS).map((item) => item.replace(LEADING_BLANKS, ""));
  return items.filter((item) => item !== "");
}

/** The items of each run, when the input is short and plain enough to tell. */
function batchesOf(input: Value, options: ParsedOptions): string[][] | undefined {
  const byLine = options.has("-I", "-i");
  const exact = options.options.every(({ name }) => OPTIONS_OF_EXACT_RUNS.includes(name));
  if (!exact || !input.known || input.text.length > LONGEST_EXACT_INPUT) return undefined;
  if (byLine && options.has("-n")) return undefined;
  const items = itemsOf(input.text, options, byLine);
  // With no input, GNU xargs runs the command once and BSD xargs does not.
  if (!items?.length) return undefined;
  const most = options.has("-n") ? Number(textOf(options.last("-n"))) : items.length;
  const size = byLine ? 1 : most;
  if (!Number.isInteger(size) || size < 1 || items.length / size > MOST_UNROLLED_ROUNDS) return undefined;
  const batches: string[][] = [];
  for (let at = 0; at < items.length; at += size) batches.push(items.slice(at, at + size));
  return batches;
}

function commandWith(items: readonly Value[], { options, operands }: CommandLine): Value[] {
  const [program = known("echo"), ...words] = operands;
  if (options.has("-I", "-i")) {
    const marker = textOf(options.last("-I") ?? options.last("-i") ?? known("{}"));
    const fill = (word: Value): Value =>
      marker ? substitute(word, marker, items[0] ?? EMPTY) : computed("xargs", word);
    return [program, ...words.map(fill)];
  }
  // `-J %` puts all the items in place of the first word that is `%`.
  const marker = options.last("-J");
  if (marker && !marker.known) return [program, splitting(computed("xargs", ...words, ...items))];
  const at = marker ? words.findIndex((word) => textOf(word) === textOf(marker)) : -1;
  return at < 0 ? [program, ...words, ...items] : [program, ...words.toSpliced(at, 1, ...items)];
}

function runs(line: CommandLine): Action[] {
  const { options, call } = line;
  const file = options.last("-a");
  const input = call.readFile(file ?? known("/dev/stdin"));
  const noInput = !file;
  const drain: Action[] = file ? [] : [{ do: "drain" }];
  const batches = batchesOf(input, options);
  if (batches)
    return [...drain, ...batches.flatMap((items) => start({ command: commandWith(items.map(known), line), noInput }))];
  const item = computed("xargs", input);
  const command = commandWith([options.has("-I", "-i") ? item : splitting(item)], line);
  return [...drain, ...start({ command, noInput, repeats: true, prints: options.has("-t") })];
}

export function xargs(): Program {
  const flags = "-0 --null, -p --interactive, -r --no-run-if-empty, -t --verbose, -x --exit";
  const values = "-E, -I, -L, -n --max-args, -P --max-procs, -s --max-chars";
  return {
    flags: `${flags}, -o --open-tty, --show-limits`,
    values: `${values}, -d --delimiter, --process-slot-var`,
    optionalValues: "-i --replace, -e --eof, -l --max-lines",
    reads: "-a --arg-file",
    bsd: { flags: `${flags}, -o`, values: `${values}, -J, -R, -S`, optionalValues: undefined, reads: undefined },
    stopAtOperand: true,
    abbreviations: true,
    does: runs,
    porting: XARGS,
  };
}
