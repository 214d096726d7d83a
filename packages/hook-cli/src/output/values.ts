// How `explain` shows a value, and says why a part of it is unknown.
import { describeHole, showValue, type Hole, type Value } from "@foreshell/analysis";
import type { Paint } from "./style.js";
import { visible } from "./visible.js";

const LONGEST_WORD = 200;
const DEEPEST_CAUSE = 8;
/** A plain word such as `src/a.ts`, or a bracket or operator of a test: `[[`, `))`, `!=`. */
const NEEDS_NO_QUOTES = /^(?:[\w@%+=:,./-]+|\[\[?|\]\]?|\(\(|\)\)|!=?)$/;

export function showWord(value: Value): string {
  const whole = showValue(value);
  const text = visible(whole.length > LONGEST_WORD ? `${whole.slice(0, LONGEST_WORD)}…` : whole);
  if (!value.known) return `‹${text}›`;
  return NEEDS_NO_QUOTES.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The reason, with the options of a branch or the holes that a result is worked out from. */
function reasonFor(hole: Hole): string {
  if (hole.kind === "branches") return `${describeHole(hole)}: ${hole.options.map(showWord).join(" or ")}`;
  let source: Hole = hole;
  for (let depth = 0; depth < DEEPEST_CAUSE && "inputs" in source; depth++) {
    const pieces: readonly (string | Hole)[] = source.inputs.find((input) => !input.known)?.pieces ?? [];
    source = pieces.find((piece) => typeof piece !== "string") ?? source;
  }
  return source === hole ? describeHole(hole) : `${describeHole(hole)}, from ${describeHole(source)}`;
}

export function unknowns(values: readonly Value[], paint: Paint): string[] {
  const holes = values.flatMap((value) =>
    value.known ? [] : value.pieces.filter((piece) => typeof piece !== "string"),
  );
  return [...new Set(holes.map(reasonFor))].map((reason) => paint("yellow", `unknown: ${visible(reason)}`));
}
