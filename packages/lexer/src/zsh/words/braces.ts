// Braces pair up plainly, and zsh expands them after parameters, so `{1..$n}` is a sequence.

import type { Scanner } from "../../scanner.js";
import type { Word, WordPart } from "../../tree.js";
import { addPart, addParts, hasLiteral, isolate, literalText, makeWord, plainText } from "../../words/literals.js";

const INTEGER = /^-?\d+$/;
const ONE_CHARACTER = /^.$/su;
/** `{1..3..}`: no sequence, and yet zsh drops the braces. */
const NEARLY_NUMERIC = /^-?\d*$/;

export function withBraces(scanner: Scanner, word: Word): Word {
  const { parts } = word;
  if (!hasLiteral(parts, "{") || !(hasLiteral(parts, ",") || hasLiteral(parts, ".."))) return word;
  const pieces = isolate(scanner, parts, "{,}");
  scanner.grow(pieces.length);
  return makeWord(word.start, word.end, build(scanner, pieces, partnersOf(pieces), 0, pieces.length));
}

/** For each `{` that is closed, where its commas and its `}` are. */
type Partners = ReadonlyMap<number, readonly number[]>;

function partnersOf(pieces: readonly WordPart[]): Partners {
  const partners = new Map<number, number[]>();
  const opened: { open: number; ends: number[] }[] = [];
  pieces.forEach((piece, index) => {
    const text = literalText(piece);
    if (text === "{") opened.push({ open: index, ends: [] });
    else if (text === "," || text === "}") opened.at(-1)?.ends.push(index);
    const closed = text === "}" ? opened.pop() : undefined;
    if (closed !== undefined) partners.set(closed.open, closed.ends);
  });
  return partners;
}

function build(scanner: Scanner, pieces: WordPart[], partners: Partners, from: number, to: number): WordPart[] {
  const parts: WordPart[] = [];
  for (let index = from; index < to; index++) {
    const piece = pieces[index]!;
    const ends = partners.get(index);
    if (ends === undefined) {
      addPart(parts, piece);
      continue;
    }
    scanner.enter(piece.start);
    const alternatives = ends.map((end) => {
      const word = makeWord(pieces[index]!.end, pieces[end]!.start, build(scanner, pieces, partners, index + 1, end));
      index = end;
      return word;
    });
    scanner.leave();
    const close = pieces[index]!;
    const [only] = alternatives as [Word];
    if (alternatives.length > 1) parts.push({ kind: "brace-list", start: piece.start, end: close.end, alternatives });
    else addParts(parts, sequenceOf(scanner, only, piece.start, close.end) ?? [piece, ...only.parts, close]);
  }
  return parts;
}

function sequenceOf(scanner: Scanner, inside: Word, start: number, end: number): WordPart[] | null {
  if (!hasLiteral(inside.parts, "..")) return null;
  scanner.reread(end - start);
  const [first, last, step = null, extra] = splitAtDots(scanner, inside);
  if (first === undefined || last === undefined || extra !== undefined) return null;
  const range: WordPart = { kind: "brace-range", start, end, first, last, step };
  if (plainText(inside) === null) return [range];
  const [from = "", to = "", by = null] = [first, last, step].map((word) => word && (plainText(word) ?? ""));
  const bounds = by === null ? [from!, to!] : [from!, to!, by];
  const isNumeric = bounds.every((text) => INTEGER.test(text)) && Number(by ?? 1) !== 0;
  if (isNumeric || (by === null && bounds.every((text) => ONE_CHARACTER.test(text)))) {
    return [{ kind: "brace-sequence", start, end, first: from!, last: to!, step: by }];
  }
  return bounds.every((text) => NEARLY_NUMERIC.test(text)) && bounds.join("") !== "" ? [range] : null;
}

function splitAtDots(scanner: Scanner, { start, end, parts: all }: Word): Word[] {
  const pieces = isolate(scanner, all, ".");
  const words: Word[] = [];
  let parts: WordPart[] = [];
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!;
    if (literalText(piece) !== "." || literalText(pieces[index + 1]) !== ".") addPart(parts, piece);
    else {
      words.push(makeWord(start, piece.start, parts));
      start = pieces[++index]!.end;
      parts = [];
    }
  }
  return [...words, makeWord(start, end, parts)];
}
