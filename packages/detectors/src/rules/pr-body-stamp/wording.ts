import { describeHole, type Hole, type Value } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";

const MOST_HOLES = 64;

/** Names the program at the root of it where there is one, since "the result of ${x%…}" tells nobody what to change. */
export function whyUnknown(value: Value): string {
  const holesOf = (part: Value): Hole[] => piecesOf(part).filter((piece) => typeof piece !== "string");
  const holes = holesOf(value);
  for (let at = 0; at < holes.length && at < MOST_HOLES; at++) {
    const hole = holes[at] as Hole;
    if (hole.kind === "output" || hole.kind === "changed") return describeHole(hole);
    const parts = hole.kind === "branches" ? hole.options : "inputs" in hole ? hole.inputs : [];
    for (const part of parts.slice(0, MOST_HOLES)) holes.push(...holesOf(part));
  }
  return holes[0] ? describeHole(holes[0]) : "an unknown value";
}
