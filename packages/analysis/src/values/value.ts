import type { Span, WordPart } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge, current } from "../current.js";
import { withBoundedJson } from "../json.js";
import { LONGEST_TEXT } from "../limits.js";
import type {
  Hole,
  HoleCause,
  Invocation,
  InvocationRange,
  KnownValue,
  Origin,
  UnknownValue,
  Value,
} from "../types.js";

type Piece = string | Hole;

/** Syntax that may have been meant as text: backticks, or a `$1` where there are no arguments. */
export interface Insertion {
  readonly kind: "insertion";
  readonly span: Span;
  /** The word, quoted text or heredoc that it stands in, and its place there. */
  readonly parts: readonly WordPart[];
  readonly index: number;
  /** Undefined for a parameter. */
  readonly backticks: Extract<Origin, { kind: "backticks" }> | undefined;
  readonly runs: InvocationRange;
}

export type Mark =
  | Extract<Origin, { kind: "heredoc" }>
  | Insertion
  /** The value holds only if an earlier command succeeds. */
  | { readonly kind: "assumed" }
  /** It holds the output of a substitution that prints nothing if its `cd` fails: `$(cd "$d" && pwd)`. */
  | { readonly kind: "after-cd"; readonly cd: Invocation; readonly span: Span; readonly output: Value };

// Marks ride on a property that is not enumerable, so that a known value stays `{ known, text }` to the eye.
const MARKS = Symbol.for("foreshell.marks");
type Marked = Value & { readonly [MARKS]?: readonly Mark[] };
const MOST_MARKS = 32;
const MOST_PIECES = 128;
/** The pieces at the start that a value with too many keeps. */
const PIECES_KEPT = 16;
/** The values that `forEachHole` looks into. */
const MOST_VISITED = 16;
const NEWLINE = 10;
const NO_MARKS: readonly Mark[] = [];

function overflow(): Hole {
  current().overflowed = true;
  return newHole({ kind: "limit" });
}

export function known(text: string): KnownValue {
  return { known: true, text };
}

export const EMPTY = known("");

/** Takes over `cause`, since copying objects of so many shapes is slow. */
export function newHole(cause: HoleCause): Hole {
  charge(STEPS.hole);
  const hole = cause as HoleCause & { id: number; trimmed: boolean };
  hole.id = ++current().holes;
  hole.trimmed = false;
  return withBoundedJson(hole);
}

export function unknown(cause: HoleCause): UnknownValue {
  return { known: false, pieces: [newHole(cause)] };
}

export function computed(operation: string, ...inputs: Value[]): UnknownValue {
  return unknown({ kind: "computed", operation, inputs });
}

export function piecesOf(value: Value): readonly Piece[] {
  return value.known ? (value.text === "" ? [] : [value.text]) : value.pieces;
}

export function fromPieces(pieces: readonly Piece[]): Value {
  charge(STEPS.piece * pieces.length);
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined[joined.length - 1];
    if (typeof piece === "string" && typeof last === "string") joined[joined.length - 1] = last + piece;
    else if (piece !== "") joined.push(piece);
  }
  if (joined.length > MOST_PIECES) joined.splice(PIECES_KEPT, Infinity, overflow());
  // The copy drops the spare room, which every append to a file would keep.
  const first = joined[0] ?? "";
  return joined.length <= 1 && typeof first === "string" ? known(first) : { known: false, pieces: joined.slice() };
}

export function marksOf(value: Value): readonly Mark[] {
  return (value as Marked)[MARKS] ?? NO_MARKS;
}

/** The heredocs and backticks that a value's text came through, followed across variables, pipes and files. */
export function originsOf(value: Value): Origin[] {
  if (marksOf(value).length === 0) return [];
  return syntaxMarksOf(value).flatMap<Origin>((mark) => (mark.kind === "heredoc" ? mark : (mark.backticks ?? [])));
}

/** The marks that say how its text was written. */
export function syntaxMarksOf(value: Value): Extract<Mark, { kind: "heredoc" | "insertion" }>[] {
  return marksOf(value).filter((mark) => mark.kind === "heredoc" || mark.kind === "insertion");
}

export function withMarks(value: Value, added: readonly Mark[]): Value {
  if (added.length === 0) return value;
  charge(STEPS.markedValue + STEPS.mark * added.length);
  const marks = [...marksOf(value)];
  for (const mark of added) if (marks.length < MOST_MARKS && !marks.includes(mark)) marks.push(mark);
  return Object.defineProperty(value.known ? known(value.text) : { ...value }, MARKS, { value: marks });
}

const ASSUMED: Mark = { kind: "assumed" };

export function assumed(value: Value): Value {
  return withMarks(value, [ASSUMED]);
}

export function isAssumed(value: Value): boolean {
  return marksOf(value).includes(ASSUMED);
}

export function lengthOf(value: Value): number {
  if (value.known) return value.text.length;
  let length = 0;
  for (const piece of value.pieces) length += typeof piece === "string" ? piece.length : 1;
  return length;
}

/** One of them has a hole. Each is tidy in itself, so only text that meets text needs more than a copy. */
function joinPieces(left: readonly Piece[], right: readonly Piece[]): Value {
  const pieces = left.concat(right);
  const textsMeet = typeof left.at(-1) === "string" && typeof right[0] === "string";
  if (textsMeet || pieces.length > MOST_PIECES) return fromPieces(pieces);
  charge(STEPS.piece * pieces.length);
  return { known: false, pieces };
}

export function concat(left: Value, right: Value): Value {
  if (left === EMPTY && !splits(right)) return right;
  if (right === EMPTY && !splits(left)) return left;
  let joined: Value;
  if (lengthOf(left) + lengthOf(right) > LONGEST_TEXT) joined = fromPieces([overflow()]);
  else if (left.known && right.known) joined = known(left.text + right.text);
  else joined = joinPieces(piecesOf(left), piecesOf(right));
  const leftMarks = marksOf(left);
  const rightMarks = marksOf(right);
  if (leftMarks.length === 0) return withMarks(joined, rightMarks);
  // A text that grows keeps its list of marks, which is then shared.
  if (rightMarks.length === 0 || leftMarks.length === MOST_MARKS)
    return Object.defineProperty(joined, MARKS, { value: leftMarks });
  return withMarks(joined, [...leftMarks, ...rightMarks]);
}

export function join(values: readonly Value[], separator: Value): Value {
  let joined: Value = EMPTY;
  values.forEach((value, index) => (joined = concat(index === 0 ? joined : concat(joined, separator), value)));
  return joined;
}

export function splits(value: Value): boolean {
  return !value.known && value.splits === true;
}

/** The value as an argument that may turn out to be any number of words. */
export function splitting(value: Value): Value {
  return value.known ? value : withMarks({ known: false, pieces: value.pieces, splits: true }, marksOf(value));
}

/** The text, if all of it is known. */
export function textOf(value: Value | undefined): string | undefined {
  return value?.known ? value.text : undefined;
}

/** The text before its first hole; all of it, if it is known. */
export function knownPrefix(value: Value): string {
  if (value.known) return value.text;
  return typeof value.pieces[0] === "string" ? value.pieces[0] : "";
}

/** Without the first `count` characters, which must be known. */
export function dropPrefix(value: Value, count: number): Value {
  if (count === 0) return value;
  if (value.known) return withMarks(known(value.text.slice(count)), marksOf(value));
  const rest = fromPieces([knownPrefix(value).slice(count), ...value.pieces.slice(1)]);
  return withMarks(value.splits ? splitting(rest) : rest, marksOf(value));
}

function trimText(text: string): string {
  let end = text.length;
  while (text.charCodeAt(end - 1) === NEWLINE) end--;
  return text.slice(0, end);
}

/** As `$(…)` gives it: without trailing newlines. */
export function trimNewlines(value: Value): Value {
  const pieces = [...piecesOf(value)];
  for (let index = pieces.length - 1; index >= 0; index--) {
    const piece = pieces[index] as Piece;
    if (typeof piece !== "string") {
      // A negative id keeps the trimmed text apart from the whole text.
      if (piece.kind !== "temporary")
        pieces[index] = withBoundedJson({ ...piece, id: -Math.abs(piece.id), trimmed: true });
      break;
    }
    pieces[index] = trimText(piece);
    if (pieces[index] !== "") break;
  }
  return withMarks(fromPieces(pieces), marksOf(value));
}

function samePiece(left: Piece | undefined, right: Piece | undefined): boolean {
  return typeof left === "object" && typeof right === "object" ? left.id === right.id : left === right;
}

export function sameValue(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (left.known || right.known) return left.known && right.known && left.text === right.text;
  return (
    left.pieces.length === right.pieces.length && left.pieces.every((piece, at) => samePiece(piece, right.pieces[at]))
  );
}

/** A string that is equal for two values exactly when they are surely the same text. */
export function keyOf(value: Value): string {
  if (value.known) return value.text;
  let key = "";
  for (const piece of value.pieces) key += typeof piece === "string" ? piece : `\0${piece.id}\0`;
  return key;
}

/** The value where two paths meet. */
export function either(left: Value, right: Value): Value {
  if (sameValue(left, right)) return marksOf(left) === marksOf(right) ? left : withMarks(left, marksOf(right));
  const joined = withMarks(unknown({ kind: "branches", options: [left, right] }), [
    ...marksOf(left),
    ...marksOf(right),
  ]);
  return splits(left) || splits(right) ? splitting(joined) : joined;
}

/** Visits the holes of a value and, up to a bound, those of the values that they were made from. */
export function forEachHole(value: Value, visit: (hole: Hole) => void): void {
  const pending = [value];
  for (let next = 0; next < pending.length && next < MOST_VISITED; next++) {
    for (const piece of piecesOf(pending[next] as Value)) {
      if (typeof piece === "string") continue;
      visit(piece);
      if (piece.kind === "branches") pending.push(...piece.options);
      else if (piece.kind === "computed" || piece.kind === "loop") pending.push(...piece.inputs.slice(0, MOST_VISITED));
    }
  }
}

function showHole(hole: Hole): string {
  switch (hole.kind) {
    case "variable":
      return `\${${hole.name}}`;
    case "output":
      return `$(${hole.invocation.program ?? "…"} …)`;
    case "file":
      return `$(cat ${hole.path.known ? hole.path.text : "…"})`;
    case "temporary":
      return "$(mktemp)";
    case "glob":
      return hole.pattern;
    case "status":
      return "$?";
    default:
      return "…";
  }
}

/** The value for a person to read, with a short stand-in for each hole: `${HOME}/$(date …).log`. */
export function showValue(value: Value): string {
  return value.known
    ? value.text
    : value.pieces.map((piece) => (typeof piece === "string" ? piece : showHole(piece))).join("");
}
