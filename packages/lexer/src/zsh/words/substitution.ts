// What is bracketed in a word: commands, arithmetic and `${…}`.

import { Char } from "../../characters.js";
import { failExpecting } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Statement, Substitution, WordPart } from "../../tree.js";
import { parseList } from "../commands/lists.js";
import { readBracedParameter } from "./braced-parameter.js";
import { addRaw } from "./cursor.js";
import { textWord } from "./parameter.js";
import { ARITHMETIC, readRawQuoted } from "./quoted.js";

/** Adds the `${…}`, `$(…)`, `$((…))` or `$[…]` that the scanner is on. Any other dollar sign is text for now. */
export function readBracketed(scanner: Scanner, quoted: boolean, parts: WordPart[]): void {
  const start = scanner.position;
  const open = scanner.after(start);
  const code = scanner.at(open);
  if (code !== Char.OpenBrace && code !== Char.OpenParenthesis && code !== Char.OpenBracket) {
    // The second dollar sign of `"$$(a)"` opens nothing.
    scanner.position += quoted && scanner.at(start + 1) === Char.Dollar ? 2 : 1;
    return addRaw(scanner, parts, start, scanner.position);
  }
  // A `${…}` reads differently between double quotes, so that reading has a key of its own.
  const key = quoted && code === Char.OpenBrace ? -start - 1 : start;
  parts.push(scanner.recall(key) ?? scanner.remember(readExpansion(scanner, start, open, quoted), key));
}

function readExpansion(scanner: Scanner, start: number, open: number, quoted: boolean): WordPart {
  if (scanner.at(open) === Char.OpenBrace) return readBracedParameter(scanner, start, quoted);
  const isBracket = scanner.at(open) === Char.OpenBracket;
  const raw = isBracket ? readInBrackets(scanner, start, open) : readDoubleParentheses(scanner, open);
  if (raw === null) return readSubstitution(scanner, start, "$(");
  const expression = textWord(scanner, raw.parts, raw.start, raw.end);
  return { kind: "arithmetic", start, end: scanner.position, expression };
}

interface RawArithmetic {
  readonly parts: WordPart[];
  readonly start: number;
  readonly end: number;
}

function readArithmetic(scanner: Scanner, start: number): RawArithmetic {
  scanner.enter(start - 1);
  scanner.position = start;
  const parts = readRawQuoted(scanner, ARITHMETIC);
  scanner.leave();
  return { parts, start, end: scanner.position };
}

function readInBrackets(scanner: Scanner, start: number, open: number): RawArithmetic {
  const raw = readArithmetic(scanner, open + 1);
  if (scanner.peek() !== Char.CloseBracket) scanner.failUnclosed("$[", start);
  scanner.position++;
  return raw;
}

/** Consumes `(( … ))`. For any other parenthesis, as that of `((a); b)`, the result is null and the scanner is on it. */
export function readDoubleParentheses(scanner: Scanner, open: number): RawArithmetic | null {
  const second = scanner.after(open);
  if (scanner.at(second) !== Char.OpenParenthesis) return null;
  scanner.startRemembering();
  const raw = readArithmetic(scanner, second + 1);
  if (scanner.peek() === Char.End) scanner.failUnclosed("((", open);
  const last = scanner.after(raw.end);
  const isClosed = scanner.peek() === Char.CloseParenthesis && scanner.at(last) === Char.CloseParenthesis;
  if (!isClosed) scanner.reread(raw.end - raw.start);
  scanner.position = isClosed ? last + 1 : open;
  return isClosed ? raw : null;
}

export function readSubstitution(scanner: Scanner, start: number, opener: Substitution["opener"]): WordPart {
  const body = readCommands(scanner, start, opener);
  return { kind: "substitution", start, end: scanner.position, opener, body, broken: false };
}

export function readFileSubstitution(scanner: Scanner, start: number): WordPart {
  const body = readCommands(scanner, start, "=(");
  return { kind: "file-substitution", start, end: scanner.position, body };
}

function readCommands(scanner: Scanner, start: number, opener: string): Statement[] {
  // No heredoc crosses the parentheses, in either direction.
  const { tokens, pendingHeredocs } = scanner;
  scanner.tokens = scanner.pendingHeredocs = null;
  scanner.enter(start);
  scanner.position = scanner.after(start) + 1;
  const body = parseList(scanner);
  if (scanner.peek() !== Char.CloseParenthesis) failExpecting(scanner, ")", opener, start);
  scanner.position++;
  scanner.leave();
  scanner.tokens = tokens;
  scanner.pendingHeredocs = pendingHeredocs;
  return body;
}
