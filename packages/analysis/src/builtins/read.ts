import { BYTES } from "../budget/costs.js";
import { assignArray, assignNamed, assignText } from "../execution/assignment.js";
import { acted, asked, type Call, type Outcome } from "../execution/frame.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { Expander } from "../expansion/words.js";
import { parseOptions, type OptionSpec, type ParsedOptions } from "../options.js";
import { descriptorAt, tableOf, type Descriptor } from "../state/descriptors.js";
import { CALLERS_INPUT, consume, unread } from "../state/streams.js";
import type { Value } from "../types.js";
import { computed, known, knownPrefix, lengthOf, marksOf, splitting, textOf, withMarks } from "../values/value.js";

const READ: OptionSpec = {
  flags: ["-r", "-s", "-e"],
  values: ["-a", "-d", "-i", "-n", "-N", "-p", "-t", "-u"],
  stopAtOperand: true,
};
const MAPFILE: OptionSpec = { flags: ["-t"], values: ["-d", "-n", "-O", "-s", "-u", "-C", "-c"], stopAtOperand: true };

/** While a line is split, a character that a backslash protects has this in front of it. */
const PROTECTED = "\0";

interface Input {
  readonly descriptor: Descriptor;
  readonly text: Value;
  readonly delimiter: string | undefined;
}

function readOptions(call: Call, spec: OptionSpec): ParsedOptions {
  const parsed = parseOptions(call.words, spec);
  for (const { name, recognized } of parsed.options) if (!recognized) unmodelledOption(name, call);
  return parsed;
}

export function inputOf(options: ParsedOptions, { shell }: Call): Input {
  const number = options.has("-u") ? Number(textOf(options.last("-u"))) : 0;
  const descriptor: Descriptor = Number.isInteger(number)
    ? descriptorAt(shell.descriptors, number)
    : { kind: "unsure", options: [...tableOf(shell.descriptors).values()] };
  const written = options.has("-d") ? textOf(options.last("-d")) : "\n";
  return {
    descriptor,
    text: unread(shell, descriptor) ?? computed(CALLERS_INPUT),
    delimiter: written === "" ? "\0" : written?.[0],
  };
}

/** The next line, and how much input it takes. Undefined when a hole comes before its end. */
export function nextLine({ text, delimiter }: Input, raw: boolean): { line: string; length: number } | undefined {
  const source = knownPrefix(text);
  let line = "";
  for (let at = 0; at < source.length; at++) {
    const character = source[at];
    if (character === delimiter) return { line, length: at + 1 };
    if (character === "\\" && !raw) line += source[++at] === "\n" || at === source.length ? "" : PROTECTED + source[at];
    else if (character !== "\0") line += character;
  }
  return text.known ? { line, length: source.length } : undefined;
}

/** Splits into `most` fields at most. The last takes the rest of the line, separators and all. */
export function splitLine(line: string, separators: string, most: number): string[] {
  const isSeparator = (at: number): boolean =>
    at < line.length && line[at - 1] !== PROTECTED && separators.includes(line[at] as string);
  const isBlank = (at: number): boolean => isSeparator(at) && /[ \t\n]/.test(line[at] as string);
  const fields: string[] = [];
  let at = 0;
  while (isBlank(at)) at++;
  while (at < line.length) {
    const start = at;
    while (at < line.length && !isSeparator(at)) at++;
    let end = at;
    while (isBlank(at)) at++;
    if (isSeparator(at)) at++;
    while (isBlank(at)) at++;
    if (fields.length === most - 1 && at < line.length) {
      for (end = at = line.length; isBlank(end - 1);) end--;
    }
    fields.push(line.slice(start, end).replaceAll(PROTECTED, ""));
  }
  return fields;
}

export function read(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  const options = readOptions(call, READ);
  const expander = new Expander(shell, frame);
  const input = inputOf(options, call);
  const array = options.last("-a");
  const whole = !array && options.operands.length === 0;
  const names = whole ? [known("REPLY")] : options.operands;
  const separators = whole ? "" : textOf(expander.separators);
  const readsOneLine = !options.has("-n", "-N", "-t") && options.options.every(({ recognized }) => recognized);
  const plain = separators !== undefined && input.delimiter !== undefined && readsOneLine;
  const found = plain && !frame.run.budget.outOfBytes ? nextLine(input, options.has("-r")) : undefined;
  frame.run.budget.spend(BYTES.scannedCharacter * (found?.length ?? knownPrefix(input.text).length));
  consume(shell, input.descriptor, found && known(knownPrefix(input.text).slice(0, found.length)));

  const fields = found && splitLine(found.line, separators ?? "", array ? Infinity : names.length);
  const field = (index: number): Value =>
    withMarks(fields ? known(fields[index] ?? "") : computed("read", input.text), marksOf(input.text));
  if (array?.known) {
    const values = fields ? fields.map((_, index) => field(index)) : [splitting(field(0))];
    assignArray(
      array.text,
      values.map((value) => ({ value })),
      false,
      expander,
      invocation.span,
    );
  } else (array ? [array] : names).forEach((name, index) => assignNamed(name, field(index), expander, invocation.span));
  const complete = found && knownPrefix(input.text)[found.length - 1] === input.delimiter && options.has("-r");
  return complete ? acted(shell, frame) : asked(shell);
}

export function mapfile(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  const options = readOptions(call, MAPFILE);
  const { descriptor, text, delimiter } = inputOf(options, call);
  const name = options.operands[0] ?? known("MAPFILE");
  const expander = new Expander(shell, frame);
  if (options.has("-C")) frame.run.gap("unknown-code", `${call.name} runs a callback`, invocation.span);
  const plain =
    text.known &&
    delimiter !== undefined &&
    !options.has("-n", "-O", "-s") &&
    frame.run.budget.spend(BYTES.scannedCharacter * lengthOf(text));
  let values = [splitting(computed(call.name, text))];
  if (plain) {
    const lines = text.text.split(delimiter);
    const kept = options.has("-t") ? "" : delimiter;
    values = lines.flatMap((line, index) => {
      const last = index === lines.length - 1;
      return last && line === "" ? [] : known((last ? line : line + kept).split("\0", 1)[0] ?? "");
    });
  }
  consume(shell, descriptor, plain ? text : undefined);
  if (name.known)
    assignArray(
      name.text,
      values.map((value) => ({ value })),
      false,
      expander,
      invocation.span,
    );
  else assignNamed(name, name, expander, invocation.span);
  return acted(shell, frame);
}

export function getopts({ words, invocation, shell, frame }: Call): Outcome {
  const expander = new Expander(shell, frame);
  for (const name of ["OPTARG", "OPTIND"]) assignText(name, computed("getopts"), expander, invocation.span);
  if (words[1]) assignNamed(words[1], computed("getopts"), expander, invocation.span);
  return asked(shell);
}
