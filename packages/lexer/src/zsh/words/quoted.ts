// The first step for text that is read as between double quotes. Single quotes are ordinary characters in all of it.

import { Char, Class, findClass } from "../../characters.js";
import { readRegion } from "../../regions.js";
import { Fault, NESTING_LIMIT, type Scanner } from "../../scanner.js";
import type { WordPart } from "../../tree.js";
import { addParts } from "../../words/literals.js";
import { readEscape } from "../../words/parts.js";
import { readBackticks } from "../../words/substitution.js";
import { addRaw } from "./cursor.js";
import { makeDraft, withParameters } from "./parameter.js";
import { readBracketed } from "./substitution.js";

interface QuotedMode {
  /** The classes of characters that need a look. */
  readonly active: number;
  /** What a backslash can quote. */
  readonly escapable: string;
}

const DOUBLE_QUOTED: QuotedMode = { active: Class.Expansion | Class.DoubleQuote, escapable: '$`\\"' };
const HEREDOC: QuotedMode = { active: Class.Expansion, escapable: "$`\\" };
/** `"${here}"`, where a bare `{` does not nest. */
export const IN_QUOTED_BRACES: QuotedMode = {
  active: Class.Expansion | Class.DoubleQuote | Class.CloseBrace,
  escapable: '$`\\"}',
};
/** `$((here))` and `$[here]`, which end at the first `)` or `]` without a partner. Double quotes count for nothing. */
export const ARITHMETIC: QuotedMode = {
  active: Class.Expansion | Class.DoubleQuote | Class.Parenthesis | Class.Bracket,
  escapable: "$`\\)",
};

/** Adds raw parts, and leaves the scanner on the character that ends them. */
export function readRawQuoted(scanner: Scanner, mode: QuotedMode, parts: WordPart[] = []): WordPart[] {
  const { source } = scanner;
  let parentheses = 0;
  let brackets = 0;
  let textStart = scanner.position;
  let at = textStart;
  while ((at = findClass(source, at, mode.active)) < source.length) {
    const code = source.charCodeAt(at);
    if (code === Char.CloseBrace || (code === Char.DoubleQuote && mode === DOUBLE_QUOTED)) break;
    if (code === Char.CloseParenthesis && parentheses-- === 0) break;
    if (code === Char.CloseBracket && brackets-- === 0) break;
    if (code === Char.OpenParenthesis && ++parentheses > NESTING_LIMIT) scanner.failTooDeep(at);
    if (code === Char.OpenBracket) brackets++;
    if (!startsNested(scanner, mode, at)) {
      at++;
      continue;
    }
    addRaw(scanner, parts, textStart, at);
    scanner.position = at;
    scanner.grow(1);
    if (code === Char.Backslash) readEscape(scanner, parts);
    else if (code === Char.Dollar) readBracketed(scanner, true, parts);
    else if (code === Char.Backtick) parts.push(readBackticks(scanner, mode === DOUBLE_QUOTED));
    else if (mode === ARITHMETIC) scanner.position++;
    else parts.push(readDoubleQuoted(scanner));
    at = textStart = scanner.position;
  }
  addRaw(scanner, parts, textStart, at);
  scanner.position = at;
  return parts;
}

function startsNested(scanner: Scanner, mode: QuotedMode, at: number): boolean {
  const code = scanner.at(at);
  if (code !== Char.Backslash) return code === Char.Dollar || code === Char.Backtick || code === Char.DoubleQuote;
  const next = scanner.source[at + 1];
  return next !== undefined && (next === "\n" || mode.escapable.includes(next));
}

export function readDoubleQuoted(scanner: Scanner): WordPart {
  const start = scanner.position++;
  const raw = readRawQuoted(scanner, DOUBLE_QUOTED);
  if (scanner.peek() === Char.End) scanner.failUnclosed('"', start);
  const parts = withParameters(scanner, raw);
  return { kind: "double-quoted", start, end: ++scanner.position, translated: false, parts };
}

export function readHeredocBody(scanner: Scanner, start: number, end: number, parts: WordPart[]): void {
  const raw: WordPart[] = [];
  const isSound = readRegion(scanner, start, end, () => readRawQuoted(scanner, HEREDOC, raw));
  addParts(parts, withParameters(scanner, raw));
  if (isSound) return;
  // Zsh parses the body with the command, so a fault in it is a syntax error. An unclosed `${` fails only when it runs.
  const fault = scanner.warnings.at(-1)!;
  const isUnclosedBrace = fault.code === "unclosed-construct" && scanner.source.startsWith("${", fault.start);
  if (!isUnclosedBrace) throw new Fault(scanner.warnings.pop()!);
  parts.push({ ...makeDraft(raw.at(-1)?.end ?? start, true), end, operator: "invalid" });
}
