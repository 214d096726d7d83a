// Text that is known only in part, in a form that a scanner can walk: one character stands for each hole.
import type { Hole, Value } from "../../types.js";
import { fromPieces, known, piecesOf } from "../../values/value.js";

/** No argument can hold this character. */
export const HOLE = "\0";

export class Marked {
  readonly text: string;
  private holes: Map<number, Hole> | undefined;

  constructor(value: Value) {
    let text = "";
    for (const piece of piecesOf(value)) {
      if (typeof piece !== "string") (this.holes ??= new Map()).set(text.length, piece);
      text += typeof piece === "string" ? piece : HOLE;
    }
    this.text = text;
  }

  /** Another text, with these holes put back in their order. */
  rewritten(text: string): Value {
    const holes = [...(this.holes?.values() ?? [])];
    return fromPieces(text.split(HOLE).flatMap((piece, at) => [piece, ...holes.slice(at, at + 1)]));
  }

  /** A stretch of the text, with its holes put back. */
  slice(from: number, to = this.text.length): Value {
    const text = this.text.slice(from, to);
    if (!text.includes(HOLE)) return known(text);
    return fromPieces(text.split("").map((character, at) => this.holes?.get(from + at) ?? character));
  }
}
