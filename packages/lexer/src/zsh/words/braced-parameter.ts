// `${(flags)prefixes name [subscripts] operator operands}`, or with modifiers at the end.

import { Char } from "../../characters.js";
import { readRegion } from "../../regions.js";
import type { Scanner } from "../../scanner.js";
import type { Word, WordPart } from "../../tree.js";
import { hasLiteral } from "../../words/literals.js";
import { Cursor } from "./cursor.js";
import { readFlags } from "./flags.js";
import { withGlobs } from "./globs.js";
import { readModifiers } from "./modifiers.js";
import { type Draft, finishParameter, makeDraft, NAME_CHARACTER, readName } from "./parameter.js";
import { readPrefixes, readSubscript, takeWord, textWord } from "./parameter.js";
import { IN_QUOTED_BRACES, readRawQuoted } from "./quoted.js";
import { readRawInBraces } from "./unquoted.js";
import { asDefault, withTilde } from "./word.js";

// In each list an operator comes before any that it starts with.
const DEFAULTS = ["::=", ":-", ":=", ":?", ":+", "-", "=", "?", "+"] as const;
const REMOVALS = [":#", "##", "#", "%%", "%"] as const;
const REPLACEMENTS = [":/", "//", "/#", "/%", "/"] as const;
const ARRAY_OPERATORS = [":|", ":*", ":^^", ":^"] as const;
/** After a colon, a letter starts a modifier and never an offset: `${a:n}` is an error. */
const STARTS_MODIFIER = /[A-Za-z&]/;
const MEASURABLE_SPECIAL = /[@*?$-]/;
const NESTABLE: readonly WordPart["kind"][] = ["parameter", "zsh-parameter", "substitution", "arithmetic"];

export function readBracedParameter(scanner: Scanner, start: number, quoted: boolean): WordPart {
  scanner.enter(start);
  scanner.position = scanner.after(start) + 1;
  // A pattern in double quotes may be read twice.
  if (quoted) scanner.startRemembering();
  const raw = quoted ? readRawQuoted(scanner, IN_QUOTED_BRACES) : readRawInBraces(scanner);
  if (scanner.peek() !== Char.CloseBrace) scanner.failUnclosed("${", start);
  const close = scanner.position++;
  scanner.leave();

  const cursor = new Cursor(scanner, raw, close);
  const draft = makeDraft(start, true);
  draft.end = close + 1;
  const isSound = readFlags(cursor, draft, close) && readSubject(cursor, draft) && readOperation(cursor, draft, quoted);
  if (!isSound) draft.operator = "invalid";
  if (!isSound && draft.operand === null && draft.modifiers.length === 0) draft.operand = takeRest(cursor);
  return finishParameter(scanner, draft);
}

function takeRest(cursor: Cursor): Word {
  const start = cursor.position;
  const raw = cursor.takeRest();
  return textWord(cursor.scanner, raw, start, cursor.position);
}

function readSubject(cursor: Cursor, draft: Draft): boolean {
  draft.prefixes = readPrefixes(cursor, () => isMeasurable(cursor));
  if (isNested(cursor.part)) {
    draft.inner = cursor.part!;
    cursor.advance();
  } else draft.name = readName(cursor);
  while (cursor.peek() === "[") if (!readSubscript(cursor, draft)) return false;
  return true;
}

// `${##}` is the length of `$#`, but `${##a}` is `$#` without a leading `a`.
function isMeasurable(cursor: Cursor): boolean {
  const next = cursor.peek();
  if (NAME_CHARACTER.test(next) || MEASURABLE_SPECIAL.test(next) || isNested(cursor.part)) return true;
  const before = cursor.mark();
  const isSubject = cursor.eat(":-") || (cursor.eat("#") && cursor.isDone);
  cursor.reset(before);
  return isSubject;
}

function isNested(part: WordPart | undefined): boolean {
  const first = part?.kind === "double-quoted" ? part.parts[0] : part;
  return first !== undefined && NESTABLE.includes(first.kind);
}

/** Returns whether the rest of the braces has a meaning. */
function readOperation(cursor: Cursor, draft: Draft, quoted: boolean): boolean {
  const eatOperator = (operators: readonly NonNullable<Draft["operator"]>[]): boolean => {
    draft.operator = operators.find((operator) => cursor.eat(operator)) ?? null;
    return draft.operator !== null;
  };
  const { scanner } = cursor;
  if (cursor.isDone) return true;
  if (eatOperator(DEFAULTS)) draft.operand = quoted ? takeRest(cursor) : asDefault(scanner, takeRest(cursor));
  else if (eatOperator(ARRAY_OPERATORS)) draft.operand = takeRest(cursor);
  else if (eatOperator(REMOVALS)) draft.operand = takePattern(cursor, quoted, false);
  else if (eatOperator(REPLACEMENTS)) {
    draft.operand = takePattern(cursor, quoted, true);
    if (cursor.eat("/")) draft.second = quoted ? takeRest(cursor) : withTilde(scanner, takeRest(cursor));
  } else return readSliceAndModifiers(cursor, draft);
  return true;
}

function takePattern(cursor: Cursor, quoted: boolean, endsAtSlash: boolean): Word {
  const { scanner, position: start } = cursor;
  let raw = endsAtSlash ? cursor.takeUntil("/") : cursor.takeRest();
  const end = cursor.position;
  // Quotes and backslashes work in a pattern even between double quotes: `"${a#'*'}"`.
  if (quoted && (hasLiteral(raw, "'") || hasLiteral(raw, "\\"))) {
    readRegion(scanner, start, end, () => (raw = readRawInBraces(scanner)));
  }
  return withGlobs(scanner, withTilde(scanner, textWord(scanner, raw, start, end)), false);
}

function readSliceAndModifiers(cursor: Cursor, draft: Draft): boolean {
  const before = cursor.mark();
  draft.operand = takeBound(cursor);
  if (draft.operand !== null) {
    draft.operator = ":";
    draft.second = takeBound(cursor);
  }
  if (!readModifiers(cursor, draft)) return false;
  if (cursor.isDone) return true;
  cursor.reset(before);
  draft.operand = draft.second = null;
  draft.modifiers = [];
  return false;
}

/** An offset or a length, after its colon. */
function takeBound(cursor: Cursor): Word | null {
  const colon = cursor.mark();
  if (cursor.eat(":") && !cursor.isDone && !STARTS_MODIFIER.test(cursor.peek())) return takeWord(cursor, ":", "?");
  cursor.reset(colon);
  return null;
}
