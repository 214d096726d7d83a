import { Char } from "../../characters.js";
import { failExpecting } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { ArrayLiteral, Assignment, KeyedElement, Word, WordPart } from "../../tree.js";
import { atWord, skipSeparators } from "../commands/tokens.js";
import { Cursor } from "./cursor.js";
import { takeWord, textWord } from "./parameter.js";
import { readRawWord } from "./unquoted.js";
import { asArgument, asValue, finishWord } from "./word.js";

const IN_NAME = /[^[+=]/;

/** An assignment as a token, or an argument if that is what it turns out to be. */
export function readAssignment(scanner: Scanner): Assignment | Word {
  const start = scanner.position;
  const { parts, equals } = readRawWord(scanner, true);
  if (equals < 0) return asArgument(scanner, finishWord(scanner, start, parts));
  const cursor = new Cursor(scanner, parts);
  const name = cursor.takeWhile(IN_NAME);
  const subscript = cursor.eat("[") ? takeWord(cursor, "]", "[") : null;
  cursor.eat("]");
  const append = cursor.eat("+");
  cursor.eat("=");
  const open = scanner.skipContinuations(scanner.position);
  const isArray = cursor.isDone && scanner.at(open) === Char.OpenParenthesis;
  const value = isArray ? readArray(scanner, open) : takeValue(cursor);
  scanner.note("word", start);
  return { kind: "assignment", start, end: value.end, name, subscript, append, value };
}

function takeValue(cursor: Cursor): Word {
  const { scanner, position: start } = cursor;
  const raw = cursor.takeRest();
  return asValue(scanner, textWord(scanner, raw, start, cursor.position));
}

function readArray(scanner: Scanner, start: number): ArrayLiteral {
  const { tokens } = scanner;
  const elements: (Word | KeyedElement)[] = [];
  scanner.tokens = null;
  scanner.position = start + 1;
  while (skipSeparators(scanner) !== Char.CloseParenthesis) {
    if (!atWord(scanner)) failExpecting(scanner, ")", "(", start);
    const from = scanner.position;
    const { parts } = readRawWord(scanner, false);
    const word = keyedElementOf(scanner, parts) ?? asArgument(scanner, finishWord(scanner, from, parts));
    elements.push(word);
  }
  scanner.tokens = tokens;
  return { kind: "array", start, end: ++scanner.position, elements };
}

function keyedElementOf(scanner: Scanner, raw: readonly WordPart[]): KeyedElement | null {
  const cursor = new Cursor(scanner, raw);
  const start = cursor.position;
  if (!cursor.eat("[")) return null;
  const subscript = takeWord(cursor, "]", "[");
  const append = cursor.eat("]+=");
  if (!append && !cursor.eat("]=")) return null;
  scanner.grow(1);
  const value = takeValue(cursor);
  return { kind: "keyed-element", start, end: value.end, subscript, append, value };
}
