// The flags of `${(@s:,:)a}`. Any character may delimit an argument, a quote too, so they are read from the source.

import type { ParameterFlag } from "../tree.js";
import type { Cursor } from "./cursor.js";
import { type Draft, withParameters } from "./parameter.js";

const PLAIN_FLAG = /[#%@AabcCDefFikLnoOPqQtuUvVwWXz0p~mSBEMNR*+-]/;
const MOST_ARGUMENTS: Readonly<Record<string, number>> = { j: 1, s: 1, g: 1, I: 1, Z: 1, _: 1, l: 3, r: 3 };
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export function closerOf(opener: string): string {
  return CLOSERS[opener] ?? opener;
}

/** Adds the flags, if any come before `end`. Returns false, with nothing consumed, if zsh would reject them. */
export function readFlags(cursor: Cursor, draft: Draft, end: number): boolean {
  if (cursor.peek() !== "(") return true;
  const open = cursor.mark();
  const text = cursor.scanner.source.slice(open.position, end);
  const flags: ParameterFlag[] = [];
  let at = 1;
  while (text[at] !== ")") {
    const letter = text[at++] ?? "";
    const most = MOST_ARGUMENTS[letter] ?? 0;
    const opener = text[at] ?? "";
    const given: string[] = [];
    while (given.length < most && text[at] === opener) {
      const close = text.indexOf(closerOf(opener), at + 1);
      if (close < 0) return false;
      given.push(text.slice(at + 1, close));
      at = close + 1;
    }
    if (given.length === 0 && !PLAIN_FLAG.test(letter)) return false;
    cursor.scanner.grow(1);
    flags.push({ letter, arguments: given });
  }
  while (!cursor.isDone && cursor.position <= open.position + at) cursor.advance();
  draft.flags = flags;
  draft.flagExpansions = withParameters(cursor.scanner, cursor.since(open)).filter((part) => !("text" in part));
  return true;
}
