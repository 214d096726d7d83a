// A loop's body is `do … done`, `{ … }`, or one chain. That of `foreach` may also run up to an `end`.

import { Char } from "../../characters.js";
import { failExpecting, failUnexpected } from "../../commands/keywords.js";
import { skipNewlines } from "../../commands/lists.js";
import type { Scanner } from "../../scanner.js";
import type { CompoundCommand, Statement, While, Word } from "../../tree.js";
import { plainText } from "../../words/literals.js";
import { Cursor } from "../words/cursor.js";
import { takeWord, textWord } from "../words/parameter.js";
import { readDoubleParentheses } from "../words/substitution.js";
import { readWord } from "../words/word.js";
import { parseBraces } from "./command.js";
import { parseList, parseShortBody } from "./lists.js";
import { atOperator, atSeparator, atText, atWord, eatKeyword, eatOperator, expectKeyword } from "./tokens.js";
import { expectWord, peekKeyword, readArguments, skipSeparators, takeKeyword } from "./tokens.js";

/** `a`, `é` or `1`. */
const VARIABLE_NAME = /^(?:\d+|[\p{L}_][\p{L}\p{Nd}_]*)$/u;

interface Body {
  readonly end: number;
  readonly body: Statement[];
  readonly redirects: [];
}

export function parseWhile(scanner: Scanner, kind: While["kind"]): While {
  const start = scanner.position;
  takeKeyword(scanner);
  const keywordEnd = scanner.position;
  const condition = parseList(scanner);
  return { kind, start, condition, ...parseBody(scanner, kind, start, condition.at(-1)?.end ?? keywordEnd) };
}

export function parseRepeat(scanner: Scanner): CompoundCommand {
  const start = scanner.position;
  takeKeyword(scanner);
  expectWord(scanner, "a count");
  const count = readWord(scanner);
  return { kind: "repeat", start, count, ...parseBody(scanner, "repeat", start, count.end) };
}

export function parseFor(scanner: Scanner, keyword: "for" | "foreach" | "select"): CompoundCommand {
  const start = scanner.position;
  takeKeyword(scanner);
  if (keyword === "for" && atOperator(scanner, "((")) return parseArithmeticFor(scanner, start);
  const name = readName(scanner);
  const names = [name];
  let end = scanner.position;
  for (; keyword !== "select" && atAnotherName(scanner); end = scanner.position) names.push(readName(scanner));
  const words = readList(scanner, keyword, start);
  const rest = parseBody(scanner, keyword, start, words === null ? end : scanner.position);
  if (names.length > 1) return { kind: "tuple-for", start, names, words, ...rest };
  return { kind: keyword === "select" ? keyword : "for", start, name, words, ...rest };
}

function readName(scanner: Scanner): string {
  expectWord(scanner, "a name");
  const word = readWord(scanner);
  const name = plainText(word) ?? "";
  if (!VARIABLE_NAME.test(name)) scanner.fail("unexpected-token", "a loop needs a name here", word.start, word.end);
  return name;
}

function atAnotherName(scanner: Scanner): boolean {
  if (!atWord(scanner) || scanner.peek() === Char.OpenParenthesis) return false;
  return peekKeyword(scanner) === null && !atText(scanner, "in");
}

/** `in a b;` or `(a b)`. On a later line, a parenthesis starts the body. */
function readList(scanner: Scanner, opener: string, start: number): Word[] | null {
  const isParenthesized = atOperator(scanner, "(") && !atOperator(scanner, "()") && !atOperator(scanner, "((");
  if (isParenthesized) {
    eatOperator(scanner, "(");
    const words: Word[] = [];
    for (skipSeparators(scanner); atWord(scanner); skipSeparators(scanner)) {
      for (const word of readArguments(scanner)) words.push(word);
    }
    if (!eatOperator(scanner, ")")) failExpecting(scanner, ")", opener, start);
    return words;
  }
  skipNewlines(scanner);
  if (!eatKeyword(scanner, "in")) return null;
  const words = readArguments(scanner);
  if (!atSeparator(scanner)) failExpecting(scanner, "; or a newline", opener, start);
  return words;
}

function parseArithmeticFor(scanner: Scanner, start: number): CompoundCommand {
  const open = scanner.position;
  const header = readDoubleParentheses(scanner, open) ?? failUnexpected(scanner, "(( … ))");
  scanner.note("arithmetic", open);
  const cursor = new Cursor(scanner, header.parts, header.end);
  const takeExpression = (): Word => {
    const word = takeWord(cursor, ";");
    if (cursor.eat(";")) return word;
    return scanner.fail("bad-arithmetic-for", "this needs three expressions, separated by ;", open, scanner.position);
  };
  const initial = takeExpression();
  const condition = takeExpression();
  const stepStart = cursor.position;
  const step = textWord(scanner, cursor.takeRest(), stepStart, header.end);
  const rest = parseBody(scanner, "for", start, scanner.position);
  return { kind: "arithmetic-for", start, initial, condition, step, ...rest };
}

/** A loop without a body ends at `headEnd`. */
function parseBody(scanner: Scanner, opener: string, start: number, headEnd: number): Body {
  skipSeparators(scanner);
  const hasDo = eatKeyword(scanner, "do");
  let body = hasDo ? null : parseBraces(scanner);
  if (body === null && !hasDo && opener !== "foreach") {
    body = parseShortBody(scanner);
    return { end: body.at(-1)?.end ?? headEnd, body, redirects: [] };
  }
  if (body === null) {
    body = parseList(scanner);
    expectKeyword(scanner, hasDo ? "done" : "end", opener, start);
  }
  return { end: scanner.position, body, redirects: [] };
}
