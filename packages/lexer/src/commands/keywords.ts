// A keyword is a whole unquoted word in a place where the grammar asks for one, so the parser asks only there.

import { Char, Class, findClass, isIn } from "../characters.js";
import type { Scanner } from "../scanner.js";

// prettier-ignore
const KEYWORDS = [
  "if", "then", "elif", "else", "fi", "for", "select", "in", "while", "until", "do", "done", "case", "esac",
  "function", "coproc", "time", "{", "}", "[[", "]]", "!",
] as const;
const KEYWORD_BY_TEXT = /* @__PURE__ */ new Map<string, Keyword>(KEYWORDS.map((keyword) => [keyword, keyword]));
const SECOND_LETTERS = /* @__PURE__ */ new Int32Array(/* @__PURE__ */ secondLetters());

export type Keyword = (typeof KEYWORDS)[number];

export function isKeyword(text: string): boolean {
  return KEYWORD_BY_TEXT.has(text);
}

export function peekKeyword(scanner: Scanner): Keyword | null {
  const start = scanner.position;
  if (!mayStartKeyword(scanner.at(start), scanner.at(start + 1))) return null;
  const end = scanner.runEnd(start, Class.Keyword);
  const next = scanner.skipContinuations(end);
  if (!scanner.breaksAt(next)) return null;
  // With extglob on, `!(a)` is a pattern.
  if (scanner.at(next) === Char.OpenParenthesis && scanner.at(start) === Char.Bang) return null;
  scanner.keywordEnd = end;
  return KEYWORD_BY_TEXT.get(scanner.joined(start, end)) ?? null;
}

// Two characters rule out most command names.
function mayStartKeyword(first: number, second: number): boolean {
  if (!isIn(first, Class.Keyword)) return false;
  return (
    !isIn(second, Class.Letter) ||
    (isIn(first, Class.Letter) && (SECOND_LETTERS[first & 31]! & (1 << (second & 31))) !== 0)
  );
}

function secondLetters(): number[] {
  "use precomputed";
  const table = new Int32Array(32);
  for (const keyword of KEYWORDS) table[keyword.charCodeAt(0) & 31]! |= 1 << (keyword.charCodeAt(1) & 31);
  return [...table];
}

/** Consumes the keyword that `peekKeyword` has just found. */
export function takeKeyword(scanner: Scanner): void {
  scanner.take("keyword", scanner.keywordEnd);
}

export function eatKeyword(scanner: Scanner, keyword: Keyword): boolean {
  if (peekKeyword(scanner) !== keyword) return false;
  takeKeyword(scanner);
  return true;
}

/** Consumes a keyword that the construct opened at `start` needs next. */
export function expectKeyword(scanner: Scanner, keyword: Keyword, opener: string, start: number): void {
  if (!eatKeyword(scanner, keyword)) failExpecting(scanner, keyword, opener, start);
}

/** At the end of the text the cause is the opener; before it, the token that stands in the way. */
export function failExpecting(scanner: Scanner, expected: string, opener: string, start: number): never {
  if (scanner.peek() !== Char.End) failUnexpected(scanner, expected);
  const message = `this ${opener} is never closed: expected ${expected}`;
  return scanner.fail("unclosed-construct", message, start, start + opener.length);
}

export function failUnexpected(scanner: Scanner, expected?: string): never {
  const { source, position } = scanner;
  const hint = expected === undefined ? "" : `: expected ${expected}`;
  const code = scanner.peek();
  if (code === Char.End) {
    const end = source.trimEnd().length;
    scanner.fail("unexpected-end", `the text ends too soon${hint}`, Math.max(end - 1, 0), end);
  }
  const ahead = source.slice(position, position + 40);
  const operator = /^(?:;;&|;;|;&|&&|\|\||\|&|<<<|<<|>>|[^])/.exec(ahead)![0];
  const text = isIn(code, Class.Break) ? operator : ahead.slice(0, findClass(ahead, 0, Class.Break));
  const shown = code === Char.Newline ? "end of line" : text;
  return scanner.fail("unexpected-token", `unexpected ${shown}${hint}`, position, position + text.length);
}
