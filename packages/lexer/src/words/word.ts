import { Char, Class, findClass } from "../characters.js";
import type { Scanner } from "../scanner.js";
import type { Word, WordPart } from "../tree.js";
import { withBraces } from "./braces.js";
import { LeanWord } from "./lean-word.js";
import { makeWord } from "./literals.js";
import { WORD } from "./modes.js";
import { readParts } from "./parts.js";
import { withArgumentTildes } from "./tilde.js";

/** Reads to the end of a word that began at `start` with these parts. Braces and tildes stay text. */
export function readRestOfWord(scanner: Scanner, start: number, parts: WordPart[]): Word {
  readParts(scanner, WORD, parts);
  // A line continuation at the end is no part of the word: `a\⏎ b`.
  if (parts.length > 0) scanner.position = parts[parts.length - 1]!.end;
  return makeWord(start, scanner.position, scanner.fitted(parts));
}

/** A word as a token. Braces and tildes stay text. */
export function readWord(scanner: Scanner): Word {
  const start = scanner.position;
  const word = readRestOfWord(scanner, start, []);
  scanner.note("word", start);
  return word;
}

/** A word as a token, in a place where bash expands braces and tildes. */
export function readArgument(scanner: Scanner): Word {
  return readPlainWord(scanner, Class.None) ?? asArgument(scanner, readWord(scanner));
}

/**
 * Most words are bare text up to a blank or the end of the command. For any other, or one with a character in the
 * `excluded` classes, the result is null and nothing is consumed.
 */
export function readPlainWord(scanner: Scanner, excluded: number): Word | null {
  const { source, position: start } = scanner;
  const end = findClass(source, start, Class.Quoting | Class.Break | Class.BraceOrTilde | excluded);
  if (end === start) return null;
  const next = scanner.at(end);
  const isEnded = next === Char.Space || next === Char.End || next === Char.Newline || next === Char.Semicolon;
  // Not at an `&`, since in zsh the 2 of `2&>f` is no word.
  if (!isEnded && next !== Char.Bar && next !== Char.CloseParenthesis) return null;
  scanner.take("word", end);
  const text = source.slice(start, end);
  return scanner.lean ? new LeanWord(start, end, text) : makeWord(start, end, [{ kind: "literal", start, end, text }]);
}

export function asArgument(scanner: Scanner, word: Word): Word {
  return withArgumentTildes(scanner, withBraces(scanner, word));
}
