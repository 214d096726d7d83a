// Taking apart values that are known only in part.
import type { Hole, Value } from "../types.js";
import { fromPieces, piecesOf } from "./value.js";

/** A pattern shows a hole inside it as `${NAME}`, `$(…)` or `…`. */
const SHOWN_HOLE = /[$…]/;

/** The hole, when it is all there is of the value. */
export function onlyHole(value: Value | undefined): Hole | undefined {
  const piece = value && !value.known && value.pieces.length === 1 ? value.pieces[0] : undefined;
  return typeof piece === "object" ? piece : undefined;
}

/** An unquoted `pulls/1?a=b` or `python.*train` is a glob that matches no file, which bash passes on as it is. */
export function unglobbed(word: Value): Value {
  const last = word.known ? undefined : word.pieces.at(-1);
  if (typeof last !== "object" || last.kind !== "glob") return word;
  // From the first hole on, the word stays unknown.
  const end = last.pattern.search(SHOWN_HOLE);
  return fromPieces([
    ...piecesOf(word).slice(0, -1),
    ...(end < 0 ? [last.pattern] : [last.pattern.slice(0, end), last]),
  ]);
}
