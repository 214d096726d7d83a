// Thompson's construction. Each expression is built in front of what follows it, so no step needs patching later.
import type { CharacterTest } from "./characters.js";
import type { Assertion, Expression } from "./syntax.js";

/** Units of work, each about the cost of scanning one character. Whatever would overdraw it gives no answer. */
export interface Budget {
  left: number;
}

export type Step = { readonly id: number } & (
  | { readonly kind: "match" }
  | { readonly kind: "read"; readonly test: CharacterTest; readonly next: Step }
  | { readonly kind: "assert"; readonly assertion: Assertion; readonly next: Step }
  | { readonly kind: "fork"; readonly targets: Step[] }
);

export const STEP_COST = 8;
const MOST_STEPS = 200_000;

/** The first step of the automaton, unless it is too large, as that of `(a{999}){999}` is. */
export function buildAutomaton(expression: Expression, budget: Budget): Step | undefined {
  const most = Math.min(MOST_STEPS, budget.left / STEP_COST);
  let count = 0;

  function build(part: Expression, next: Step): Step {
    const id = ++count;
    if (id > most) return next;
    switch (part.kind) {
      case "character":
        return { id, kind: "read", test: (character) => character === part.character, next };
      case "set":
        return { id, kind: "read", test: part.test, next };
      case "assertion":
        return { id, kind: "assert", assertion: part.assertion, next };
      case "sequence":
        return part.items.reduceRight((rest, item) => build(item, rest), next);
      case "choice":
        return { id, kind: "fork", targets: part.items.map((item) => build(item, next)) };
      case "repeat": {
        let rest = next;
        if (part.most === Infinity) {
          const targets = [next];
          rest = { id, kind: "fork", targets };
          targets.push(build(part.item, rest));
        } else {
          for (let round = part.least; round < part.most && count <= most; round++) {
            rest = { id: ++count, kind: "fork", targets: [build(part.item, rest), next] };
          }
        }
        for (let round = 0; round < part.least && count <= most; round++) rest = build(part.item, rest);
        return rest;
      }
    }
  }

  const first = build(expression, { id: 0, kind: "match" });
  budget.left -= count * STEP_COST;
  return count > most ? undefined : first;
}
