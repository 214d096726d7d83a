import type { Pattern } from "@foreshell/analysis/internal";
import { parsePattern, type Expression } from "./syntax.js";

/** The offsets of the letters to bracket: one on each way through the expression that has no bracket yet. */
function lettersOf(expression: Expression): number[] {
  if (expression.kind === "choice") return expression.items.flatMap(lettersOf);
  if (expression.kind === "repeat") return expression.least > 0 ? lettersOf(expression.item) : [];
  if (expression.kind !== "sequence") return [];
  const { items } = expression;
  // The bracket has to part two characters: `[a]` alone still matches its own text.
  const parts = (at: number): boolean => items[at + 1]?.kind === "character" || items[at - 1]?.kind === "character";
  if (items.some((item, at) => item.kind === "set" && item.bracketed && parts(at))) return [];
  for (const [at, item] of items.entries()) {
    if (item.kind !== "character" || item.offset === undefined) continue;
    if (/^[a-z0-9\u0080-\uffff]$/i.test(item.character) && parts(at)) return [item.offset];
  }
  return items.map(lettersOf).find((offsets) => offsets.length > 0) ?? [];
}

/** The same pattern, spelt so that it may no longer match its own text: `vite|webpack` as `[v]ite|[w]ebpack`. */
export function bracket(pattern: Pattern): string {
  const expression = parsePattern(pattern);
  let written = "";
  let from = 0;
  for (const offset of expression ? lettersOf(expression) : []) {
    written += `${pattern.text.slice(from, offset)}[${pattern.text.charAt(offset)}]`;
    from = offset + 1;
  }
  return written + pattern.text.slice(from);
}
