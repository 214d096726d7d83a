import type { Invocation, Value } from "../types.js";
import { noteOf } from "../values/notes.js";
import { onlyHole } from "../values/parts.js";
import { textOf } from "../values/value.js";

interface Environment extends Pick<Invocation, "env"> {
  /** A quick way to rule a variable out. Every invocation is asked about a dozen that it hardly ever has. */
  mayHaveSet?(name: string): boolean;
}

function isOwn(value: Value, name: string): boolean {
  const hole = onlyHole(value);
  if (hole?.kind === "variable") return hole.name !== name;
  return hole?.kind !== "computed" || hole.inputs.length > 0;
}

/** How many earlier values are looked at. A long script has hundreds. */
const MOST_EARLIER = 100;

function wasOwn(forgotten: Value, name: string): boolean {
  const pending = new Set([forgotten]);
  for (const value of pending) {
    if (textOf(value) !== "" && isOwn(value, name)) return true;
    const hole = onlyHole(value);
    const note = hole && noteOf(hole);
    if (note?.kind === "earlier" && pending.size < MOST_EARLIER) for (const held of note.values()) pending.add(held);
  }
  return false;
}

/**
 * A variable as the command sets it; undefined if it comes from outside. A sourced file is taken not to set it, but
 * one that the command had set before is unknown afterwards.
 */
export function variableSet(call: Environment, name: string): Value | undefined {
  if (call.mayHaveSet?.(name) === false) return undefined;
  const value = call.env(name);
  return isOwn(value, name) || wasOwn(value, name) ? value : undefined;
}
