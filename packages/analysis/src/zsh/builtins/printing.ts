import { decoded, formatted, joinWords } from "../../builtins/printing.js";
import { outputOf, print } from "../../effects/opaque.js";
import { assignNamed } from "../../execution/assignment.js";
import { acted, type Call, type Outcome } from "../../execution/frame.js";
import { unmodelledOption } from "../../execution/unmodelled.js";
import { Expander } from "../../expansion/words.js";
import { parseOptions, type OptionSpec } from "../../options.js";
import { descriptorAt } from "../../state/descriptors.js";
import { send } from "../../state/streams.js";
import { has, isArray } from "../../state/variables.js";
import type { Hole, Value } from "../../types.js";
import {
  computed,
  concat,
  forEachHole,
  join,
  known,
  knownPrefix,
  marksOf,
  piecesOf,
  splits,
  splitting,
  textOf,
  withMarks,
} from "../../values/value.js";
import { spliceArray } from "../assignment.js";
import { readVariable } from "../variables.js";

const START_OF_OPTION = /^-[neE]*$/;
const ECHO_OPTIONS = /^-[neE]+$/;
/** The escapes that each builtin decodes otherwise than bash's `echo -e` and `printf` do. */
const ODD_IN_ECHO = /\\([EuU]|x(?![\da-fA-F]{2})|0[x\s+-])/;
const ODD_IN_PRINT = /\\[^abefnrtv]/;
const ODD_IN_FORMAT = /\\([EuUc"'?]|x(?![\da-fA-F]{2}))|%[^a-zA-Z%]*[cq]/;
/** A directive that takes a number, and the numbers that need no arithmetic. */
const NUMERIC_DIRECTIVE = /%[^a-zA-Z%]*[diuoxX]/;
const NEEDS_ARITHMETIC = /^[-+]?0\w/;
const PRINT: OptionSpec = {
  flags: ["-r", "-n", "-l", "-N"],
  values: ["-u", "-v", "-f", "-C", "-x", "-X"],
  stopAtOperand: true,
};
/** These only change what is printed. */
const FORMATTING_OPTIONS = ["-P", "-R", "-e", "-o", "-O", "-i", "-c", "-a", "-m", "-D", "-b", "-C", "-x", "-X"];

function hasText(value: Value, pattern: RegExp): boolean {
  return piecesOf(value).some((piece) => typeof piece === "string" && pattern.test(piece.replaceAll("\\\\", "\\n")));
}

/** A hole is taken to hold no backslash, unless it was made from text that has one or that has been lost. */
function mayHoldBackslash(hole: Hole): boolean {
  if (hole.kind === "branches") return hole.options.some((option) => hasText(option, /\\/));
  if (hole.kind === "computed" || hole.kind === "loop") return hole.inputs.some((input) => hasText(input, /\\/));
  return hole.kind === "changed";
}

function withEscapes(value: Value, odd: RegExp): { value: Value; stopped: boolean } | undefined {
  let hasBackslash = hasText(value, /\\/);
  forEachHole(value, (hole) => (hasBackslash ||= mayHoldBackslash(hole)));
  if (!hasBackslash) return { value, stopped: false };
  const mayStopAfterHole = !value.known && hasText(value, /\\c/);
  return hasText(value, odd) || mayStopAfterHole ? undefined : decoded(value, "echo");
}

/** With `(N)`, a pattern that has no match takes its plain text away with it. */
function joinPrinted(words: readonly Value[]): Value {
  const isPattern = (word: Value): boolean =>
    piecesOf(word).some((piece) => typeof piece !== "string" && piece.kind === "glob");
  return joinWords(words.map((word) => (isPattern(word) ? splitting(computed("word splitting", word)) : word)));
}

function unknownOutput(call: Call): Value {
  return withMarks(outputOf(call), call.words.flatMap(marksOf));
}

/** A hole is taken to be no option, unless it was made from text that starts with a dash: `a=-$b; echo $a[1]`. */
function mayBeEchoOption(word: Value, place: number): boolean {
  if (word.known) return place > 0 && START_OF_OPTION.test(word.text);
  if (knownPrefix(word) !== "") return START_OF_OPTION.test(knownPrefix(word));
  // The holes may be empty: `echo "$a-$b"`.
  if (START_OF_OPTION.test(word.pieces.filter((piece) => typeof piece === "string").join(""))) return true;
  let found = false;
  forEachHole(word, (hole) => {
    if (hole.kind === "branches") found ||= hole.options.some((option) => START_OF_OPTION.test(knownPrefix(option)));
    else if (hole.kind === "computed") found ||= hole.inputs.some((input) => knownPrefix(input).startsWith("-"));
  });
  return found;
}

export function echo(call: Call): Outcome {
  const { words } = call;
  let flags = "";
  let index = 0;
  for (let text; (text = textOf(words[index])) !== undefined && ECHO_OPTIONS.test(text); index++) flags += text;
  const first = words[index];
  // A word that may be no word leaves its place to the next.
  const rest = words.slice(index);
  const surelyThere = rest.findIndex((word) => !splits(word));
  const mayBeOption = rest.slice(0, surelyThere < 0 ? rest.length : surelyThere + 1).some(mayBeEchoOption);
  if (textOf(first) === "-") index++;
  const value = joinPrinted(words.slice(index));
  const result =
    flags.includes("E") && !flags.includes("e") ? { value, stopped: false } : withEscapes(value, ODD_IN_ECHO);
  const ending = result?.stopped || flags.includes("n") ? "" : "\n";
  print(call, result && !mayBeOption ? concat(result.value, known(ending)) : unknownOutput(call));
  return acted(call.shell, call.frame);
}

function withFormat(format: Value, words: readonly Value[], call: Call): Value | undefined {
  if (!format.known || hasText(format, ODD_IN_FORMAT)) return undefined;
  const isOdd = (word: Value): boolean =>
    (format.text.includes("b") && (hasText(word, ODD_IN_ECHO) || hasText(word, /\\[1-7]/))) ||
    (NUMERIC_DIRECTIVE.test(format.text) && hasText(word, NEEDS_ARITHMETIC));
  return words.some(isOdd) ? undefined : formatted(format, words, call);
}

/** An array takes an element for each use of the format: `l=(); printf -v l %s. a b`. */
function mayFillArray(name: string, words: readonly Value[], { shell }: Call): boolean {
  if (words.length < 2 && !words.some(splits)) return false;
  const variable = readVariable(name, shell);
  return isArray(variable) || has(variable, "unknown");
}

function fillArray(name: string, { shell, frame, invocation }: Call): Outcome {
  spliceArray(name, new Expander(shell, frame), invocation.span);
  return acted(shell, frame);
}

function deliver(text: Value, name: Value | undefined, number: number, call: Call): Outcome {
  const { shell, frame, invocation } = call;
  if (name) assignNamed(name, text, new Expander(shell, frame), invocation.span);
  else if (Number.isInteger(number)) send(shell, descriptorAt(shell.descriptors, number), text, { writer: invocation });
  else unmodelledOption("-u", call);
  return acted(shell, frame);
}

export function printf(call: Call): Outcome {
  const toVariable = textOf(call.words[0]) === "-v";
  const words = call.words.slice(toVariable ? 2 : 0);
  const [format, ...rest] = textOf(words[0]) === "--" ? words.slice(1) : words;
  if (!format) return { ok: undefined, fail: call.shell };
  const name = toVariable ? call.words[1] : undefined;
  if (name?.known && mayFillArray(name.text, rest, call)) return fillArray(name.text, call);
  return deliver(withFormat(format, rest, call) ?? unknownOutput(call), name, 1, call);
}

export function printWords(call: Call): Outcome {
  const options = parseOptions(call.words, PRINT);
  const others = options.options.filter(({ name, recognized }) => !recognized || FORMATTING_OPTIONS.includes(name));
  for (const { name } of others) if (!FORMATTING_OPTIONS.includes(name)) unmodelledOption(name, call);
  const afterDash = textOf(options.operands[0]) === "-" && !call.words.some((word) => textOf(word) === "--");
  const words = options.operands.slice(afterDash ? 1 : 0);
  const name = options.last("-v");
  const format = options.last("-f");
  if (format && name?.known && mayFillArray(name.text, words, call)) return fillArray(name.text, call);
  let text: Value | undefined;
  if (others.length > 0 || options.has("-N") || textOf(words[0]) === "-") text = undefined;
  else if (format) text = withFormat(format, words, call);
  else {
    const lines = words.some(splits)
      ? computed("a list of unknown length", joinPrinted(words))
      : join(words, known("\n"));
    const value = options.has("-l") ? lines : joinPrinted(words);
    text = options.has("-r") ? value : withEscapes(value, ODD_IN_PRINT)?.value;
    const endsLine = !options.has("-n") && (!name || options.has("-l"));
    if (text && endsLine) text = concat(text, known("\n"));
  }
  return deliver(text ?? unknownOutput(call), name, options.has("-u") ? Number(textOf(options.last("-u"))) : 1, call);
}
