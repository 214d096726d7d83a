// A value in the JSON of `explain`: a string, or null with its pieces in a field beside it.
import type { Hole, Value } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";

export function textJson(value: Value): string | null {
  return value.known ? value.text : null;
}

/** The values that a hole is made from are left out: they share parts, so written in full they can grow exponentially. */
function causeJson(hole: Hole): object | undefined {
  switch (hole.kind) {
    case "variable":
      return { name: hole.name };
    case "glob":
      return { pattern: hole.pattern, dotFiles: hole.dotFiles };
    case "output":
      return { invocation: hole.invocation.index, stream: hole.stream };
    case "file":
    case "changed":
      return { path: textJson(hole.path) };
    case "computed":
      return { operation: hole.operation };
    case "temporary":
    case "branches":
    case "loop":
    case "status":
    case "limit":
      return undefined;
  }
}

export function piecesJson(value: Value): (string | object)[] {
  return piecesOf(value).map((piece) =>
    typeof piece === "string" ? piece : { kind: piece.kind, id: piece.id, ...causeJson(piece) },
  );
}

/** The field `name`, and for an unknown value also `namePieces`. */
export function valueFields(name: string, value: Value): object {
  return value.known ? { [name]: value.text } : { [name]: null, [`${name}Pieces`]: piecesJson(value) };
}
