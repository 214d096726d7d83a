// What a hole is likely to stand for. The analysis promises nothing on the strength of a note; a detector may use one to
// tell a likely mistake. Notes ride on a property that is not enumerable.
import type { Hole, UnknownValue, Value } from "../types.js";

/** A delete takes all that its path stands for, or all but what some test spares. */
export type Extent = "all" | "most";

export type Note =
  /** The paths that a search finds for sure. There are none if it picks files by more than their names. */
  | { readonly kind: "found"; readonly paths: readonly Value[]; readonly extent: Extent | undefined }
  /** What a variable held before code that was not analysed. `setsVariables` if that is what such code is for. */
  | { readonly kind: "earlier"; readonly values: () => readonly Value[]; readonly setsVariables: boolean };

const NOTE = Symbol.for("foreshell.note");

/** Takes a value that is one new hole. */
export function withNote(value: Value, note: Note): Value {
  Object.defineProperty((value as UnknownValue).pieces[0], NOTE, { value: note });
  return value;
}

export function noteOf(hole: Hole): Note | undefined {
  return (hole as Hole & { readonly [NOTE]?: Note })[NOTE];
}
