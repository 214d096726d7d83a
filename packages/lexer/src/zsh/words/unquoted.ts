// The first step for text outside quotes: where does it end?

import { Char, Class, findClass, isIn } from "../../characters.js";
import type { Scanner } from "../../scanner.js";
import type { WordPart } from "../../tree.js";
import { readAnsiC } from "../../words/ansi-c.js";
import { readEscape } from "../../words/parts.js";
import { readBackticks } from "../../words/substitution.js";
import { addRaw } from "./cursor.js";
import { readDoubleQuoted } from "./quoted.js";
import { readBracketed, readFileSubstitution, readSubstitution } from "./substitution.js";

const IN_BRACES = Class.Quoting | Class.BraceOrTilde | Class.CloseBrace;
const IN_WORD = IN_BRACES | Class.Break | Class.Bracket | Class.Equals;
/** `<1-10>`, `<->` */
const NUMERIC_RANGE = /<\d*-\d*>/y;
/** What may stand before the `=` or the subscript of an assignment: `a`, `é`, `1`. */
const ASSIGNED_NAME = /^(?:\d+|[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)/;

export interface RawWord {
  readonly parts: WordPart[];
  /** Where the `=` stands if this is an assignment, or else -1. The word stops before the `(` of an array. */
  readonly equals: number;
}

/** Whether the `<` or `>` at this offset belongs to a word: `<(a)`, `>(a)`, `<1-5>`. */
export function isAngleInWord(scanner: Scanner, at: number): boolean {
  return scanner.at(scanner.after(at)) === Char.OpenParenthesis || rangeEnd(scanner, at) >= 0;
}

function rangeEnd({ source }: Scanner, at: number): number {
  if (source[at] !== "<" || source[at + 1] === "<") return -1;
  NUMERIC_RANGE.lastIndex = at;
  return NUMERIC_RANGE.test(source) ? NUMERIC_RANGE.lastIndex : -1;
}

/** Whether no word goes on, or starts, at this offset. A `(` belongs to a word, unless it is that of `()`. */
export function breaksAt(scanner: Scanner, at: number): boolean {
  const code = scanner.at(at);
  if (code === Char.Less || code === Char.Greater) return !isAngleInWord(scanner, at);
  if (code === Char.OpenParenthesis) return scanner.at(scanner.after(at)) === Char.CloseParenthesis;
  return code === Char.End || isIn(code, Class.Break);
}

// Blanks and bars are text between parentheses, but the other operators are not: `(a b|c)`, `(a;`.
function continuesGroup(code: number): boolean {
  return code === Char.Space || code === Char.Tab || code === Char.Newline || code === Char.Bar;
}

export function readRawWord(scanner: Scanner, mayAssign: boolean): RawWord {
  const { source, position: start } = scanner;
  const parts: WordPart[] = [];
  let parentheses = 0;
  let braces = 0;
  let brackets = 0;
  let equals = -1;
  let subscriptEnd = -1;
  let strayBrace = -1;
  let textStart = start;
  let at = start;
  while ((at = findClass(source, at, IN_WORD)) < source.length) {
    const code = source.charCodeAt(at);
    const startsValue = at === start || (equals >= 0 && at === equals + 1);
    if (isIn(code, Class.Quoting) || opensCommands(scanner, at, startsValue)) {
      addRaw(scanner, parts, textStart, at);
      at = textStart = readNested(scanner, at, parts);
      continue;
    }
    if (code === Char.CloseParenthesis && parentheses > 0) parentheses--;
    else if (breaksAt(scanner, at) && !(parentheses > 0 && continuesGroup(code))) break;
    else if (code === Char.Less) at = rangeEnd(scanner, at) - 1;
    else if (code === Char.OpenParenthesis) parentheses++;
    else if (code === Char.OpenBrace) braces++;
    else if (code === Char.CloseBrace && braces > 0) braces--;
    else if (code === Char.CloseBrace) strayBrace = at;
    else if (code === Char.OpenBracket) brackets++;
    else if (code === Char.CloseBracket && brackets > 0) {
      if (--brackets === 0 && subscriptEnd < 0) subscriptEnd = at + 1;
    } else if (code === Char.Equals && mayAssign && brackets === 0) {
      mayAssign = false;
      if (isAssigned(scanner, start, at, subscriptEnd)) equals = at;
      if (equals >= 0 && scanner.at(scanner.after(at)) === Char.OpenParenthesis) {
        at++;
        break;
      }
    }
    at++;
  }
  // A last `}` without a partner is a word of its own, so that `{echo a}` is a group.
  if (strayBrace === at - 1 && strayBrace > start && equals < 0) at--;
  addRaw(scanner, parts, textStart, at);
  // A line continuation at the end is no part of the word.
  scanner.position = parts.at(-1)?.end ?? at;
  return { parts, equals };
}

function isAssigned(scanner: Scanner, start: number, equals: number, subscriptEnd: number): boolean {
  const target = scanner.joined(start, equals);
  const name = ASSIGNED_NAME.exec(target)?.[0];
  if (name === undefined) return false;
  const rest = target[name.length] === "[" ? scanner.joined(subscriptEnd, equals) : target.slice(name.length);
  return rest === "" || rest === "+";
}

function opensCommands(scanner: Scanner, at: number, startsValue: boolean): boolean {
  const code = scanner.at(at);
  const isOpener = code === Char.Less || code === Char.Greater || (code === Char.Equals && startsValue);
  return isOpener && scanner.at(scanner.after(at)) === Char.OpenParenthesis;
}

/** The inside of a `${…}`, where all braces nest. The scanner is left on the `}`, or at the end of the text. */
export function readRawInBraces(scanner: Scanner): WordPart[] {
  const { source } = scanner;
  const parts: WordPart[] = [];
  let textStart = scanner.position;
  let at = textStart;
  let braces = 0;
  while ((at = findClass(source, at, IN_BRACES)) < source.length) {
    const code = source.charCodeAt(at);
    if (isIn(code, Class.Quoting)) {
      addRaw(scanner, parts, textStart, at);
      at = textStart = readNested(scanner, at, parts);
      continue;
    }
    if (code === Char.OpenBrace) braces++;
    else if (code === Char.CloseBrace && braces-- === 0) break;
    at++;
  }
  addRaw(scanner, parts, textStart, at);
  scanner.position = at;
  return parts;
}

/** Adds the quotes or the bracketed expansion at `start`, and returns its end. */
function readNested(scanner: Scanner, start: number, parts: WordPart[]): number {
  const code = scanner.at(start);
  scanner.position = start;
  scanner.grow(1);
  if (code === Char.Backslash) {
    // A backslash at the very end is text.
    if (start + 1 === scanner.source.length) addRaw(scanner, parts, start, ++scanner.position);
    else readEscape(scanner, parts);
  } else if (code === Char.SingleQuote) parts.push(readSingleQuoted(scanner, start));
  else if (code === Char.DoubleQuote) parts.push(readDoubleQuoted(scanner));
  else if (code === Char.Backtick) parts.push(readBackticks(scanner, false));
  else if (code === Char.Equals) parts.push(readFileSubstitution(scanner, start));
  else if (code !== Char.Dollar) parts.push(readSubstitution(scanner, start, code === Char.Less ? "<(" : ">("));
  else if (scanner.at(scanner.after(start)) !== Char.SingleQuote) readBracketed(scanner, false, parts);
  else parts.push(readAnsiC(scanner, start, scanner.after(start)));
  return scanner.position;
}

function readSingleQuoted(scanner: Scanner, start: number): WordPart {
  const close = scanner.source.indexOf("'", start + 1);
  if (close < 0) scanner.failUnclosed("'", start);
  scanner.position = close + 1;
  return { kind: "single-quoted", start, end: close + 1, text: scanner.source.slice(start + 1, close) };
}
