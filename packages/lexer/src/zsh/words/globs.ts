// Groups, numeric ranges and qualifiers, found in a finished word's unquoted text. `*`, `?` and `[…]` stay text.

import type { Scanner } from "../../scanner.js";
import type { Word, WordPart } from "../../tree.js";
import { addPart, addParts, hasLiteral, isolate, literalText, makeWord } from "../../words/literals.js";

/** The inside of `<1-10>`. */
const BOUNDS = /^(\d*)-(\d*)$/;
/** `e:code:` or `+name`, but not the sign in `m+3`. */
const RUNS_CODE = /e|\+(?!\d)|(?<![A-Za-z])\+/;
/** Qualifiers whose argument may stand between colons. After any others a colon starts the modifiers. */
const TAKES_ARGUMENT = /[ugPf]/;

interface OpenGroup {
  readonly opener: WordPart;
  readonly outer: WordPart[];
}

/** `endsFileName` says that the word's end is that of a pattern for files, and so may hold qualifiers. */
export function withGlobs(scanner: Scanner, word: Word, endsFileName: boolean): Word {
  if (!hasLiteral(word.parts, "(") && !hasLiteral(word.parts, "<")) return word;
  const pieces = isolate(scanner, word.parts, "()<>");
  const opened: OpenGroup[] = [];
  let parts: WordPart[] = [];
  scanner.grow(pieces.length);
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!;
    const text = literalText(piece);
    const range = text === "<" ? rangeAt(pieces, index) : null;
    if (range !== null) {
      parts.push(range);
      index += 2;
    } else if (text === "(") {
      scanner.enter(piece.start);
      opened.push({ opener: piece, outer: parts });
      parts = [];
    } else if (text === ")" && opened.length > 0) {
      const { opener, outer } = opened.pop()!;
      scanner.leave();
      const isLast = endsFileName && index + 1 === pieces.length && opened.length === 0;
      outer.push(makeGroup(opener.start, piece.end, parts, isLast));
      parts = outer;
    } else addPart(parts, piece);
  }
  // A parenthesis that is never closed is a "bad pattern" when it runs.
  for (const { opener, outer } of opened.reverse()) {
    scanner.leave();
    addParts(outer, [opener, ...parts]);
    parts = outer;
  }
  return makeWord(word.start, word.end, parts);
}

function rangeAt(pieces: readonly WordPart[], open: number): WordPart | null {
  const bounds = BOUNDS.exec(literalText(pieces[open + 1]) ?? "");
  const close = pieces[open + 2];
  if (bounds === null || close === undefined || literalText(close) !== ">") return null;
  const [, from, to] = bounds;
  return { kind: "numeric-range", start: pieces[open]!.start, end: close.end, from: from || null, to: to || null };
}

function makeGroup(start: number, end: number, parts: WordPart[], isLast: boolean): WordPart {
  const isBare = isLast && !hasLiteral(parts, "|") && !parts.some((part) => part.kind === "glob-group");
  // With `EXTENDED_GLOB`, `(#q…)` holds qualifiers wherever it stands.
  if (!isBare && !literalText(parts[0])?.startsWith("#q")) return { kind: "glob-group", start, end, parts };
  return { kind: "glob-qualifiers", start, end, parts, runsCode: runsCode(parts) };
}

function runsCode(parts: readonly WordPart[]): boolean {
  let text = "";
  for (const part of parts) {
    if (!("text" in part)) return true;
    text += part.text;
  }
  const beforeColon = text.split(":", 1)[0]!;
  return RUNS_CODE.test(TAKES_ARGUMENT.test(beforeColon) ? text : beforeColon);
}
