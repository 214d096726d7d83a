// A colon and one of these letters is a modifier, whatever comes after it: `$b:refs` is `${b:r}efs`.

import type { Word } from "../../tree.js";
import type { Modifier } from "../tree.js";
import type { Cursor } from "./cursor.js";
import { closerOf } from "./flags.js";
import { type Draft, takeWord } from "./parameter.js";

const LETTER = /[aAcehlPqQrstu&]/;
/** Everywhere, repeatedly, and on each word. */
const PLAIN_PREFIX = /[gfw]/;
/** `F:2:` repeats twice, and `W:,:` works on each word between commas. */
const DELIMITED_PREFIX = /[FW]/;
const DELIMITER = /[ -~]/;
const DIGIT = /\d/;

/** Adds the modifiers that come next. Returns false after an `:s` without a second delimiter, as in `$b:src/a.c`. */
export function readModifiers(cursor: Cursor, draft: Draft): boolean {
  const modifiers: Modifier[] = [];
  draft.modifiers = modifiers;
  for (let modifier = readModifier(cursor, draft); modifier !== null; modifier = readModifier(cursor, draft)) {
    cursor.scanner.grow(1);
    modifiers.push(modifier);
    if (modifier.letter === "s" && modifier.operands.length < 2) return false;
  }
  return true;
}

function readModifier(cursor: Cursor, { braced }: Draft): Modifier | null {
  const colon = cursor.mark();
  if (!cursor.eat(":")) return null;
  const prefixStart = cursor.position;
  skipPrefix(cursor);
  const prefix = cursor.scanner.joined(prefixStart, cursor.position);
  const letter = cursor.peek();
  if (!LETTER.test(letter)) {
    cursor.reset(colon);
    return null;
  }
  cursor.advance();
  const digits = braced && (letter === "h" || letter === "t") ? cursor.takeWhile(DIGIT) : "";
  const count = digits === "" ? null : Math.min(Number(digits), Number.MAX_SAFE_INTEGER);
  const operands = letter === "s" ? readReplacement(cursor) : [];
  return { kind: "modifier", start: colon.position, end: cursor.position, letter, prefix, count, operands };
}

function skipPrefix(cursor: Cursor): void {
  for (cursor.takeWhile(PLAIN_PREFIX); DELIMITED_PREFIX.test(cursor.peek()); cursor.takeWhile(PLAIN_PREFIX)) {
    const needsArgument = cursor.peek() === "W";
    cursor.advance();
    const argument = cursor.mark();
    const opener = cursor.peek();
    if (!DELIMITER.test(opener)) return;
    cursor.advance();
    cursor.takeUntil(closerOf(opener));
    if (cursor.eat(closerOf(opener))) continue;
    if (!needsArgument) cursor.reset(argument);
    return;
  }
}

// Any character delimits, and the last one may be left out: `$b:server` replaces `rv` with `r`.
function readReplacement(cursor: Cursor): Word[] {
  const delimiter = cursor.peek();
  if (delimiter === "") return [];
  cursor.advance();
  const operands = [takeWord(cursor, delimiter)];
  if (!cursor.eat(delimiter)) return operands;
  operands.push(takeWord(cursor, delimiter));
  cursor.eat(delimiter);
  return operands;
}
