// zsh keeps a NUL in a value, and a program's argument or variable ends there.
import type { Hole, Value } from "../types.js";
import { computed, forEachHole, marksOf, piecesOf, splits, splitting, withMarks } from "../values/value.js";

const PRINTERS = ["echo", "print", "printf"];
/** `\0`, or `\x` without digits. */
const NUMERIC_ESCAPE = /\\[0xuU]/;
const WITH_NUL = "output with a NUL";

/** A NUL in the text, or an escape that may print one in output that was not worked out. */
function mayPrintNul(piece: string | Hole): boolean {
  if (typeof piece === "string") return piece.includes("\0");
  if (piece.kind !== "output" || !PRINTERS.includes(piece.invocation.program ?? "")) return false;
  return piece.invocation.argv.flatMap(piecesOf).some((text) => typeof text === "string" && NUMERIC_ESCAPE.test(text));
}

/** The hole that stands for the output of a `$(…)`, if that may hold a NUL. */
export function outputWithNul(text: Value): Value | undefined {
  return piecesOf(text).some(mayPrintNul) ? computed(WITH_NUL, text) : undefined;
}

function mayHoldNul(value: Value): boolean {
  let found = false;
  forEachHole(value, (hole) => (found ||= hole.kind === "computed" && hole.operation === WITH_NUL));
  return found;
}

/** The `b` of `"$(echo 'a\0')"b` does not reach a program, so nothing is known of such a word. */
export function mayEndAtNul(value: Value): Value {
  if (value.known || value.pieces.length === 1 || !mayHoldNul(value)) return value;
  const hole = withMarks(computed(WITH_NUL, value), marksOf(value));
  return splits(value) ? splitting(hole) : hole;
}
