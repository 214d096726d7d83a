// Parameters without braces, which take more of the text after them than in bash: `$#a`, `$10`, `$a[1]`, `$a:t`.

import type { Mutable, Scanner } from "../../scanner.js";
import type { Parameter, ParameterOperator, Word, WordPart } from "../../tree.js";
import { addParts, hasLiteral, makeWord } from "../../words/literals.js";
import type { ZshParameter } from "../tree.js";
import { Cursor } from "./cursor.js";
import { readModifiers } from "./modifiers.js";

export type Draft = Mutable<ZshParameter>;

const DIGIT = /\d/;
const ASCII_NAME_CHARACTER = /\w/;
const LETTER_OR_DIGIT = /[\p{L}\p{Nd}]/u;
/** Zsh takes the letters of any script for a name. That pattern is slow to compile, so ASCII does without it. */
export const NAME_CHARACTER: Pick<RegExp, "test"> = {
  test: (character) => (character < "\x80" ? ASCII_NAME_CHARACTER : LETTER_OR_DIGIT).test(character),
};
const SPECIAL_NAME = /[@*#?$!-]/;
/** After `$#`, what makes it a length. */
const MEASURABLE = /[\p{L}\p{Nd}_@*?$-]/u;
const SWITCHES = ["==", "=", "~~", "~", "^^", "^"] as const;
const ONLY_IN_ZSH: readonly ZshParameter["operator"][] = ["::=", ":#", ":/", ":|", ":*", ":^", ":^^"];
/** The `#` of `${a//#b}` or the `%` of `${a/#%b}`, which ties the pattern to an end, and is text in bash. */
const ANCHOR = /^[#%]/;

/** Turns raw parts into finished ones. */
export function withParameters(scanner: Scanner, raw: readonly WordPart[]): WordPart[] {
  const parts: WordPart[] = [];
  if (!hasLiteral(raw, "$")) {
    addParts(parts, raw);
    return parts;
  }
  const cursor = new Cursor(scanner, raw);
  let text = cursor.mark();
  while (cursor.find("$")) {
    addParts(parts, cursor.since(text));
    text = cursor.mark();
    const parameter = readParameter(cursor);
    if (parameter === null) continue;
    parts.push(parameter);
    text = cursor.mark();
  }
  addParts(parts, cursor.since(text));
  return parts;
}

/** A word in which only parameters have a meaning. */
export function textWord(scanner: Scanner, raw: readonly WordPart[], start: number, end: number): Word {
  scanner.enter(start);
  const parts = withParameters(scanner, raw);
  scanner.leave();
  return makeWord(start, end, parts);
}

/** The text up to the next `closer`, or all that is left. */
export function takeWord(cursor: Cursor, closer: string, opener?: string): Word {
  const start = cursor.position;
  const raw = cursor.takeUntil(closer, opener);
  return textWord(cursor.scanner, raw, start, cursor.position);
}

export function makeDraft(start: number, braced: boolean): Draft {
  return {
    kind: "zsh-parameter",
    start,
    end: start,
    braced,
    flags: [],
    flagExpansions: [],
    prefixes: [],
    name: "",
    inner: null,
    subscripts: [],
    operator: null,
    operand: null,
    second: null,
    modifiers: [],
  };
}

/** Null, with only the dollar sign consumed, when that is text. */
function readParameter(cursor: Cursor): WordPart | null {
  const draft = makeDraft(cursor.position, false);
  cursor.advance();
  draft.prefixes = readPrefixes(cursor, () => MEASURABLE.test(cursor.peek()));
  draft.name = readName(cursor);
  if (draft.name === "" && draft.prefixes.length === 0) return null;
  // A positional parameter takes a subscript only inside braces.
  const isPositional = DIGIT.test(draft.name.charAt(0)) && draft.name !== "0";
  const isSound = draft.name === "" || ((isPositional || readSubscript(cursor, draft)) && readModifiers(cursor, draft));
  if (!isSound) draft.operator = "invalid";
  draft.end = cursor.position;
  cursor.scanner.grow(1);
  return finishParameter(cursor.scanner, draft);
}

/** `isMeasurable` is asked after a `#`, which is otherwise the name. */
export function readPrefixes(cursor: Cursor, isMeasurable: () => boolean): Draft["prefixes"] {
  const prefixes: Draft["prefixes"][number][] = [];
  for (;;) {
    const before = cursor.mark();
    const prefix = SWITCHES.find((text) => cursor.eat(text));
    if (prefix !== undefined) prefixes.push(prefix);
    else if (!prefixes.includes("#") && cursor.eat("#") && isMeasurable()) prefixes.push("#");
    else {
      cursor.reset(before);
      const isTest = cursor.eat("+") && (NAME_CHARACTER.test(cursor.peek()) || cursor.peek() === "");
      if (isTest && !cursor.isDone) return [...prefixes, "+"];
      cursor.reset(before);
      return prefixes;
    }
  }
}

export function readName(cursor: Cursor): string {
  const first = cursor.peek();
  if (!SPECIAL_NAME.test(first)) return cursor.takeWhile(DIGIT.test(first) ? DIGIT : NAME_CHARACTER);
  cursor.advance();
  return first;
}

/** Adds a subscript if one comes next. Returns false if it is empty or never closed. */
export function readSubscript(cursor: Cursor, draft: Draft): boolean {
  if (!cursor.eat("[")) return true;
  const subscript = takeWord(cursor, "]", "[");
  cursor.scanner.grow(1);
  (draft.subscripts as Word[]).push(subscript);
  return cursor.eat("]") && subscript.parts.length > 0;
}

/** Gives bash's node where that can hold it. */
export function finishParameter(scanner: Scanner, draft: Draft): Parameter | ZshParameter {
  const { start, end, name, braced, prefixes, subscripts, operand, second } = draft;
  if (draft.operator === "invalid") scanner.warn("bad-substitution", "zsh has no such expansion", start, end);
  if (!fitsBash(draft)) return draft;
  const operator = draft.operator as ParameterOperator | null;
  const prefix = prefixes.length > 0 ? "#" : null;
  const subscript = subscripts[0] ?? null;
  return { kind: "parameter", start, end, name, braced, prefix, subscript, operator, operand, second };
}

function fitsBash({ flags, prefixes, name, subscripts, operator, operand, modifiers }: Draft): boolean {
  if (name === "" || flags.length > 0 || subscripts.length > 1 || modifiers.length > 0) return false;
  if (prefixes.length > 0) return prefixes.join("") === "#" && operator === null;
  const first = operand?.parts[0];
  const isAnchored = (operator === "//" || operator === "/#") && first?.kind === "literal" && ANCHOR.test(first.text);
  return !isAnchored && !ONLY_IN_ZSH.includes(operator);
}
