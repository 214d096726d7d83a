// Keywords and separators. A keyword counts only where a command may start, but for `}`, which closes a group
// wherever it stands as a word: `{ echo a }`.

import { Char, Class, isIn } from "../../characters.js";
import { readHeredocs } from "../../commands/heredoc.js";
import { failExpecting, failUnexpected } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Word } from "../../tree.js";
import { breaksAt } from "../words/unquoted.js";
import { readArgument } from "../words/word.js";
import { atRedirect } from "./redirect.js";

// prettier-ignore
const KEYWORDS = [
  "if", "then", "elif", "else", "fi", "for", "foreach", "end", "select", "while", "until", "repeat", "do", "done",
  "case", "esac", "function", "coproc", "time", "nocorrect", "{", "}", "[[", "!",
] as const;

export type Keyword = (typeof KEYWORDS)[number];

export function isKeyword(text: string): text is Keyword {
  return (KEYWORDS as readonly string[]).includes(text);
}

// A last `}` is no part of a word: `{ if a; then b; fi}`.
function endsWord(scanner: Scanner, end: number): boolean {
  const next = scanner.skipContinuations(end);
  return breaksAt(scanner, scanner.at(next) === Char.CloseBrace ? scanner.after(next) : next);
}

/** Whether the next word is exactly this text, unquoted. `takeKeyword` then consumes it. */
export function atText(scanner: Scanner, text: string): boolean {
  let end = scanner.position;
  for (let index = 0; index < text.length; index++) {
    end = scanner.skipContinuations(end);
    if (scanner.at(end++) !== text.charCodeAt(index)) return false;
  }
  scanner.keywordEnd = end;
  return endsWord(scanner, end);
}

/** The keyword that the scanner is on, where a command may start. */
export function peekKeyword(scanner: Scanner): Keyword | null {
  const start = scanner.position;
  const code = scanner.at(start);
  if (code === Char.OpenBrace) {
    // It needs no blank after it: `{echo a}`.
    scanner.keywordEnd = start + 1;
    return "{";
  }
  if (!isIn(code, Class.Keyword)) return null;
  const word = isIn(code, Class.Letter) ? scanner.joined(start, scanner.runEnd(start, Class.Name)) : null;
  const text = word ?? (code === Char.OpenBracket ? "[[" : scanner.source.charAt(start));
  return isKeyword(text) && atText(scanner, text) ? text : null;
}

export function takeKeyword(scanner: Scanner): void {
  scanner.take("keyword", scanner.keywordEnd);
}

/** Consumes a keyword, or a word that is one only in this place: `in`, `always`, `]]`. */
export function eatKeyword(scanner: Scanner, text: Keyword | "in" | "always" | "]]"): boolean {
  if (scanner.skipBlanks() !== text.charCodeAt(0)) return false;
  const isNext = text === "{" ? peekKeyword(scanner) === "{" : atText(scanner, text);
  if (isNext) takeKeyword(scanner);
  return isNext;
}

export function expectKeyword(scanner: Scanner, text: Keyword | "]]", opener: string, start: number): void {
  if (!eatKeyword(scanner, text)) failExpecting(scanner, text, opener, start);
}

/** Consumes an operator, which line continuations may split. */
export function eatOperator(scanner: Scanner, text: string): boolean {
  if (scanner.skipBlanks() !== text.charCodeAt(0)) return false;
  const end = operatorEnd(scanner, scanner.position, text);
  if (end >= 0) scanner.take("operator", end);
  return end >= 0;
}

/** Where the operator ends if it stands at `start`, or -1. */
export function operatorEnd(scanner: Scanner, start: number, text: string): number {
  let end = start;
  for (let index = 0; index < text.length; index++) {
    end = scanner.skipContinuations(end);
    if (scanner.at(end++) !== text.charCodeAt(index)) return -1;
  }
  return end;
}

export function atOperator(scanner: Scanner, text: string): boolean {
  scanner.skipBlanks();
  return operatorEnd(scanner, scanner.position, text) >= 0;
}

/** Whether a newline comes next, or a `;` that is no part of `;;`, `;&` or `;|`. */
export function atSeparator(scanner: Scanner): boolean {
  const code = scanner.skipBlanks();
  if (code !== Char.Semicolon) return code === Char.Newline;
  const next = scanner.at(scanner.after(scanner.position));
  return next !== Char.Semicolon && next !== Char.Ampersand && next !== Char.Bar;
}

/** Skips blanks, comments, newlines and semicolons, and returns the character after them. */
export function skipSeparators(scanner: Scanner): number {
  while (atSeparator(scanner)) {
    const isNewline = scanner.peek() === Char.Newline;
    scanner.take(isNewline ? "newline" : "operator", scanner.position + 1);
    if (isNewline) readHeredocs(scanner);
  }
  return scanner.peek();
}

/** Whether a word comes next, in a place where no command starts. */
export function atWord(scanner: Scanner): boolean {
  scanner.skipBlanks();
  return !breaksAt(scanner, scanner.position) && !atText(scanner, "}") && !atRedirect(scanner);
}

export function readArguments(scanner: Scanner): Word[] {
  const words: Word[] = [];
  while (atWord(scanner)) words.push(readArgument(scanner));
  return words;
}

export function expectWord(scanner: Scanner, expected: string): void {
  if (!atWord(scanner)) failUnexpected(scanner, expected);
}
