// Which edits can be applied together. A plugin's edits are not type-checked, so nothing is taken on trust.
import type { Edit } from "../types.js";

function liesWithin(edit: unknown, length: number): edit is Edit {
  if (typeof edit !== "object" || edit === null) return false;
  const { start, end, text } = edit as Edit;
  if (typeof text !== "string" || !Number.isInteger(start) || !Number.isInteger(end)) return false;
  return start >= 0 && start <= end && end <= length;
}

/** In source order. Insertions at one place keep their order, and come before a replacement that starts there. */
function inSourceOrder(edits: readonly Edit[]): Edit[] {
  return [...edits].sort((left, right) => left.start - right.start || left.end - right.end);
}

/** `edits` are in source order. */
function anyOverlap(edits: readonly Edit[]): boolean {
  return edits.some((edit, index) => edit.start < (edits[index - 1]?.end ?? 0));
}

export function keyOf({ start, end, text }: Edit): string {
  return JSON.stringify([start, end, text]);
}

/** The edits of one finding, each once and in source order; undefined if there are none, or they cannot be applied. */
export function usableEdits(given: unknown, source: string): Edit[] | undefined {
  if (!Array.isArray(given) || given.length === 0) return undefined;
  const distinct = new Map<string, Edit>();
  for (const edit of given) {
    if (!liesWithin(edit, source.length)) return undefined;
    distinct.set(keyOf(edit), { start: edit.start, end: edit.end, text: edit.text });
  }
  const edits = inSourceOrder([...distinct.values()]);
  return anyOverlap(edits) ? undefined : edits;
}
