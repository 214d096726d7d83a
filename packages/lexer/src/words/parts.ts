// The one loop that reads text with quotes and expansions in it.

import { Char, Class, findClass, isIn } from "../characters.js";
import { readRegion } from "../regions.js";
import type { Scanner } from "../scanner.js";
import type { WordPart } from "../tree.js";
import { readAnsiC } from "./ansi-c.js";
import { readBracketArithmetic } from "./arithmetic.js";
import { readExtendedGlob } from "./extended-glob.js";
import { addLiteral, addSource } from "./literals.js";
import { ARITHMETIC, DOUBLE_QUOTED, INNER_DOUBLE_QUOTED, type Mode, PAIRED_QUOTES, QUOTED_OPERAND } from "./modes.js";
import { readBracedParameter, readParameter } from "./parameter.js";
import { readBackticks, readSubstitution } from "./substitution.js";

/**
 * Adds parts until the mode's text ends, and leaves the scanner on the character that ended it.
 * Returns whether it passed over an expansion that the mode postpones.
 */
export function readParts(scanner: Scanner, mode: Mode, parts: WordPart[]): boolean {
  const { source } = scanner;
  let textStart = scanner.position;
  let at = textStart;
  let opened: number[] | null = null;
  let postponed = false;
  while ((at = findClass(source, at, mode.active)) < source.length) {
    const code = source.charCodeAt(at);
    const opener = groupOpener(scanner, mode, code, at, textStart);
    if (opener >= 0) {
      addSource(scanner, parts, textStart, opener);
      scanner.grow(1);
      readGroup(scanner, mode, opener, parts);
      at = textStart = scanner.position;
    } else if (isIn(code, mode.ends)) {
      break;
    } else if (code === mode.open) {
      // Postponed text is read again at each level, so its levels count.
      if (mode.postponed !== "") scanner.enter(at);
      (opened ??= []).push(at++);
    } else if (code === mode.close) {
      const partner = opened?.pop();
      if (partner === undefined) break;
      if (mode.postponed !== "") scanner.leave();
      if (mode === ARITHMETIC) noteSubshells(scanner, partner, at);
      at++;
    } else if (code === Char.Dollar && isPostponed(scanner, mode, at)) {
      postponed = true;
      at++;
    } else if (code === Char.Backslash && !isEscape(scanner, mode, at)) {
      at = Math.min(at + 2, source.length);
    } else if (isIn(code, Class.Quoting)) {
      addSource(scanner, parts, textStart, at);
      scanner.position = at;
      scanner.grow(1);
      readQuoting(scanner, mode, code, parts);
      at = textStart = scanner.position;
    } else {
      at++;
    }
  }
  addSource(scanner, parts, textStart, at);
  scanner.position = at;
  return postponed;
}

/** Reads text that bash expands only when it runs. After a fault, the parts before it are kept. */
export function readPartsInRegion(scanner: Scanner, mode: Mode, start: number, end: number, parts: WordPart[]): void {
  if (readRegion(scanner, start, end, () => readParts(scanner, mode, parts))) return;
  const failed = scanner.skipContinuations(Math.max(start, parts.at(-1)?.end ?? start));
  if (!scanner.source.startsWith("$(", failed)) return;
  parts.push({ kind: "substitution", start: failed, end, opener: "$(", body: [], broken: true });
}

/** Where the `<(`, `>(` or `@(` starts that the character at `at` belongs to, or -1. */
function groupOpener(scanner: Scanner, mode: Mode, code: number, at: number, textStart: number): number {
  if (code === Char.Less || code === Char.Greater) return scanner.breaksAt(at) ? -1 : at;
  if (code === Char.OpenParenthesis) {
    return at > textStart && opensGroup(mode, scanner.at(at - 1)) && !isEscaped(scanner, at - 1, textStart)
      ? at - 1
      : -1;
  }
  if (code !== Char.Backslash || at === textStart || !opensGroup(mode, scanner.at(at - 1))) return -1;
  return scanner.at(scanner.skipContinuations(at)) === Char.OpenParenthesis ? at - 1 : -1;
}

function opensGroup(mode: Mode, code: number): boolean {
  if (code === Char.Less || code === Char.Greater) return mode.processSubstitutions;
  return mode.extendedGlobs && isIn(code, Class.GlobOperator);
}

function isEscaped(scanner: Scanner, at: number, textStart: number): boolean {
  return at > textStart && scanner.at(at - 1) === Char.Backslash;
}

function readGroup(scanner: Scanner, mode: Mode, start: number, parts: WordPart[]): void {
  if (isIn(scanner.at(start), Class.GlobOperator)) {
    parts.push(readExtendedGlob(scanner, start));
    return;
  }
  if (!mode.quoted) {
    parts.push(readSubstitution(scanner, start));
    return;
  }
  // Bash parses the `<(b)` of `"${a:-<(b)}"`, and then expands it as quoted text.
  scanner.startRemembering();
  readPartsInRegion(scanner, PAIRED_QUOTES, start, readSubstitution(scanner, start).end, parts);
}

// One pass over `((((a) ) ) )` settles every `((` in it.
function noteSubshells(scanner: Scanner, open: number, close: number): void {
  if (scanner.at(open - 1) !== Char.OpenParenthesis || scanner.at(close + 1) === Char.CloseParenthesis) return;
  (scanner.notArithmetic ??= new Set()).add(open - 1);
}

function isPostponed(scanner: Scanner, mode: Mode, dollar: number): boolean {
  return mode.postponed !== "" && mode.postponed.includes(scanner.source[scanner.after(dollar)] ?? " ");
}

function isEscape(scanner: Scanner, mode: Mode, backslash: number): boolean {
  const next = scanner.source.charAt(backslash + 1);
  return next !== "" && (next === "\n" || mode.escapable === null || mode.escapable.includes(next));
}

function readQuoting(scanner: Scanner, mode: Mode, code: number, parts: WordPart[]): void {
  const start = scanner.position;
  if (code === Char.Dollar) readDollar(scanner, mode, parts);
  else if (code === Char.SingleQuote) readSingleQuoted(scanner, mode, parts);
  else if (code === Char.Backslash) readEscape(scanner, parts);
  else if (code === Char.Backtick) parts.push(readBackticks(scanner, mode === DOUBLE_QUOTED));
  else if (mode.doubleQuotes === "drop") scanner.position++;
  else parts.push(readDoubleQuoted(scanner, mode, start, start));
}

export function readEscape(scanner: Scanner, parts: WordPart[]): void {
  const start = scanner.position;
  const code = scanner.source.codePointAt(start + 1)!;
  const end = (scanner.position = start + (code > 0xffff ? 3 : 2));
  if (code !== Char.Newline) parts.push({ kind: "escaped", start, end, text: scanner.source.slice(start + 1, end) });
}

function readSingleQuoted(scanner: Scanner, mode: Mode, parts: WordPart[]): void {
  const start = scanner.position;
  const close = scanner.source.indexOf("'", start + 1);
  if (close < 0) scanner.failUnclosed("'", start);
  const end = (scanner.position = close + 1);
  if (mode.singleQuotes === "paired") readPartsInRegion(scanner, PAIRED_QUOTES, start, end, parts);
  else parts.push({ kind: "single-quoted", start, end, text: scanner.source.slice(start + 1, close) });
}

function readDoubleQuoted(scanner: Scanner, outer: Mode, start: number, quote: number): WordPart {
  const { source } = scanner;
  const from = quote + 1;
  const end = findClass(source, from, DOUBLE_QUOTED.active);
  // Most quotes hold plain text, and a list that is made whole has no spare room.
  const parts: WordPart[] = end > from ? [{ kind: "literal", start: from, end, text: source.slice(from, end) }] : [];
  scanner.position = end;
  if (scanner.peek() !== Char.DoubleQuote)
    readParts(scanner, outer === QUOTED_OPERAND ? INNER_DOUBLE_QUOTED : DOUBLE_QUOTED, parts);
  if (scanner.peek() === Char.End) scanner.failUnclosed('"', quote);
  return { kind: "double-quoted", start, end: ++scanner.position, translated: quote > start, parts };
}

function readDollar(scanner: Scanner, mode: Mode, parts: WordPart[]): void {
  const start = scanner.position;
  const part = readExpansion(scanner, mode, start);
  if (part !== null) parts.push(part);
  else addLiteral(parts, start, ++scanner.position, "$");
}

function readExpansion(scanner: Scanner, mode: Mode, start: number): WordPart | null {
  const next = scanner.after(start);
  const code = scanner.at(next);
  if (code === Char.OpenParenthesis) return readSubstitution(scanner, start);
  if (code === Char.OpenBrace) return readBracedParameter(scanner, start, mode.quoted);
  if (code === Char.OpenBracket) return readBracketArithmetic(scanner, start);
  if ((mode.active & Class.SingleQuote) !== 0) {
    if (code === Char.SingleQuote) return readAnsiC(scanner, start, next);
    if (code === Char.DoubleQuote) return readDoubleQuoted(scanner, mode, start, next);
  }
  // The parser takes `$?(a)` for a dollar sign and an extended glob.
  const startsGlob = mode.extendedGlobs && isIn(code, Class.GlobOperator);
  if (startsGlob && scanner.at(scanner.after(next)) === Char.OpenParenthesis) return null;
  return readParameter(scanner, start, next);
}
