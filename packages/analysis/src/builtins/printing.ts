import { BYTES } from "../budget/costs.js";
import { assignNamed } from "../execution/assignment.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { parseInteger } from "../expansion/integers.js";
import { isAscii } from "../expansion/pattern.js";
import { Expander } from "../expansion/words.js";
import { outputOf, print } from "../effects/opaque.js";
import { SHORT_TEXT } from "../limits.js";
import { OPTIONS } from "../state/shell.js";
import type { Value } from "../types.js";
import {
  computed,
  concat,
  EMPTY,
  fromPieces,
  known,
  knownPrefix,
  marksOf,
  piecesOf,
  splits,
  textOf,
  withMarks,
} from "../values/value.js";
import { decodeEscapes } from "./escapes.js";

/** The start of an escape at the end of the text: `\x4`. */
const UNFINISHED_ESCAPE = /\\+(?!c)\w{0,8}$/;
const ECHO_OPTIONS = /^-[neE]+$/;

interface Printed {
  readonly value: Value;
  readonly stopped: boolean;
}

/** From the first hole on nothing is known: it may hold `\c`, or end in a backslash that takes what follows. */
export function decoded(value: Value, style: "echo" | "argument"): Printed | undefined {
  const start = knownPrefix(value);
  const result = decodeEscapes(value.known ? start : start.replace(UNFINISHED_ESCAPE, ""), style);
  if (!result) return undefined;
  const text = withMarks(known(result.text), marksOf(value));
  return {
    ...result,
    value: value.known || result.stopped ? text : concat(text, computed("decoding backslashes", value)),
  };
}

/** What an unquoted `$LIST` prints differs from the list: its blanks are squeezed. */
function spread(word: Value): Value {
  if (!splits(word)) return word;
  const pieces = piecesOf(word).flatMap((piece) =>
    typeof piece === "string" ? piece : computed("word splitting", fromPieces([piece])).pieces,
  );
  return withMarks(fromPieces(pieces), marksOf(word));
}

/** A word that may be no word takes its space with it: `echo $EMPTY a` prints "a". */
export function joinWords(words: readonly Value[]): Value {
  let text: Value = EMPTY;
  let started = false;
  for (const word of words) {
    const vanishes = splits(word) && piecesOf(word).every((piece) => typeof piece !== "string");
    text = concat(started && !vanishes ? concat(text, known(" ")) : text, spread(word));
    started ||= !vanishes;
  }
  return text;
}

function echoed({ words, invocation, shell, frame }: Call): Value | undefined {
  const builtin = frame.via.at(-1)?.kind !== "wrapper" && textOf(invocation.argv[0]) === "echo";
  const isBashEcho = builtin && frame.process.dialect.hasPlainEcho;
  let flags = "";
  let index = 0;
  for (let text; (text = textOf(words[index])) !== undefined && ECHO_OPTIONS.test(text); index++) flags += text;
  const value = joinWords(words.slice(index));
  const hasBackslash = piecesOf(value).some((piece) => typeof piece === "string" && piece.includes("\\"));
  // Each sh has an echo of its own; they agree only on plain words.
  if ((!isBashEcho || shell.possibleOptions & OPTIONS.xpg_echo) && (hasBackslash || flags !== "")) return undefined;
  const escapes = flags.lastIndexOf("e") > flags.lastIndexOf("E");
  const result = escapes ? decoded(value, "echo") : { value, stopped: false };
  return result && (result.stopped || flags.includes("n") ? result.value : concat(result.value, known("\n")));
}

export function echo(call: Call): Outcome {
  print(call, echoed(call) ?? outputOf(call));
  return acted(call.shell, call.frame);
}

/** `%%`, a directive with its flags, width, precision and conversion (`%-8.3s`), or plain text. */
const FORMAT_PIECE = /%%|%([-+ #0']*)(\d*)(?:\.(\d*))?([^]?)|[^%]+/g;
/** `-12` or `0x1f`, short enough to fit 64 bits. */
const SIGNED_NUMBER = /^([-+]?)(\d\w{0,15})?$/;
/** The flags that add a sign, a prefix or separators to a number. */
const DECORATING_FLAG = /[+ #']/;
/** Text that `%q` leaves as it is. */
const NEEDS_NO_QUOTES = /^[\w./:=+@%-]+$/;
const WIDEST_FIELD = 4096;
const TEXT_CONVERSIONS = ["s", "b", "c", "q"];
const INTEGER_CONVERSIONS: Readonly<Record<string, { readonly base: number; readonly signed: boolean }>> = {
  d: { base: 10, signed: true },
  i: { base: 10, signed: true },
  u: { base: 10, signed: false },
  o: { base: 8, signed: false },
  x: { base: 16, signed: false },
  X: { base: 16, signed: false },
};

function formatInteger(text: string, flags: string, width: number, conversion: string): string | undefined {
  const form = INTEGER_CONVERSIONS[conversion];
  const [, sign, digits = ""] = SIGNED_NUMBER.exec(text) ?? [];
  const size = text === "" ? 0n : parseInteger(digits);
  const negative = sign === "-" && size !== 0n;
  if (!form || size === undefined || (negative && !form.signed) || DECORATING_FLAG.test(flags)) return undefined;
  const written = size.toString(form.base);
  const padded =
    flags.includes("0") && !flags.includes("-") ? written.padStart(negative ? width - 1 : width, "0") : written;
  return (negative ? "-" : "") + (conversion === "X" ? padded.toUpperCase() : padded);
}

function convert(directive: RegExpMatchArray, argument: Value): Printed | undefined {
  const [, flags = "", digits, precision, conversion = ""] = directive;
  const width = Number(digits);
  const source = conversion === "b" ? decoded(argument, "argument") : { value: argument, stopped: false };
  const isString = conversion === "s" || conversion === "b";
  if (!source || (isString && !digits && precision === undefined)) return source;
  if (!source.value.known) return { ...source, value: computed("printf", argument) };
  let text: string | undefined = source.value.text;
  // Widths count bytes.
  if (!isAscii(text) || width > WIDEST_FIELD) return undefined;
  if (isString) text = text.slice(0, precision === undefined ? Infinity : Number(precision));
  else if (conversion === "c") text = text[0] ?? "\0";
  else if (precision !== undefined) return undefined;
  else if (conversion === "q") text = NEEDS_NO_QUOTES.test(text) ? text : undefined;
  else text = formatInteger(text, flags, width, conversion);
  if (text === undefined) return undefined;
  return { ...source, value: known(flags.includes("-") ? text.padEnd(width) : text.padStart(width)) };
}

/** The format is used again until the arguments run out. */
export function formatted(format: Value, words: readonly Value[], call: Call): Value | undefined {
  if (!format.known || words.some(splits)) return undefined;
  let output: Value = withMarks(known(""), marksOf(format));
  let next = 0;
  do {
    if (!call.frame.run.budget.spend(BYTES.scannedCharacter * format.text.length) && format.text.length > SHORT_TEXT)
      return undefined;
    for (const match of format.text.matchAll(FORMAT_PIECE)) {
      const directive = match[0] !== "%%" && match[0].startsWith("%");
      if (directive) {
        const conversion = match[4] ?? "";
        if (!TEXT_CONVERSIONS.includes(conversion) && !INTEGER_CONVERSIONS[conversion]) return undefined;
        const piece = convert(match, words[next++] ?? EMPTY);
        if (!piece) return undefined;
        output = concat(output, piece.value);
        if (piece.stopped) return output;
      } else {
        const plain = match[0] === "%%" ? "%" : decodeEscapes(match[0], "format")?.text;
        if (plain === undefined) return undefined;
        output = concat(output, known(plain));
      }
    }
  } while (next > 0 && next < words.length);
  return output;
}

export function printf(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  let { words } = call;
  const option = textOf(words[0]);
  const name = option === "-v" ? words[1] : option?.startsWith("-v") ? known(option.slice(2)) : undefined;
  if (name) words = words.slice(option === "-v" ? 2 : 1);
  const ended = textOf(words[0]) === "--";
  const [format, ...rest] = ended ? words.slice(1) : words;
  // A format that looks like an option is refused: `printf '- item\n'`.
  if (!format || (!ended && /^-./s.test(textOf(format) ?? ""))) return { ok: undefined, fail: shell };
  const text = formatted(format, rest, call) ?? withMarks(outputOf(call), call.words.flatMap(marksOf));
  if (!name) print(call, text);
  else
    assignNamed(
      name,
      text.known ? withMarks(known(text.text.split("\0", 1)[0] ?? ""), marksOf(text)) : text,
      new Expander(shell, frame),
      invocation.span,
    );
  return acted(shell, frame);
}
