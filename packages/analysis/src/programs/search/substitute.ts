import type { Value } from "../../types.js";
import { concat, EMPTY, fromPieces, join, known, piecesOf } from "../../values/value.js";

/** The word with each `marker` replaced, as `xargs -I` and `find -exec` do. */
export function substitute(word: Value, marker: string, item: Value): Value {
  if (!piecesOf(word).some((piece) => typeof piece === "string" && piece.includes(marker))) return word;
  return piecesOf(word)
    .map((piece) => (typeof piece === "string" ? join(piece.split(marker).map(known), item) : fromPieces([piece])))
    .reduce(concat, EMPTY);
}
