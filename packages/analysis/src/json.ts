// An analysis shares its parts, and JSON has to repeat them: each `x=$(a "$x" "$x")` doubles the text. So a part that
// others refer to is written in full only while it is small. Nothing is measured until `JSON.stringify` is called.
import { DEEPEST_SHARED_JSON, LARGEST_SHARED_JSON, MOST_SHARED_ARGUMENTS } from "./limits.js";
import type { Hole, Invocation, Value, Via } from "./types.js";
import { onlyHole } from "./values/parts.js";

/** About the characters that a key and its punctuation take. */
const FIELD_SIZE = 10;

/** The fields of holes, steps, writes and effects that refer to an invocation. */
const REFERENCES: readonly string[] = ["invocation", "writer", "by"];

/** A text counts only from its second time on, so that one long heredoc does not make a part large. */
function isTooLarge(part: unknown): boolean {
  const texts = new Set<string>();
  let size = 0;
  const overflows = (next: unknown, depth: number): boolean => {
    if (typeof next === "string") {
      if (texts.has(next)) size += next.length;
      else texts.add(next);
    }
    if (typeof next !== "object" || next === null) return size > LARGEST_SHARED_JSON;
    const fields: readonly unknown[] = Array.isArray(next) ? next : Object.values(next);
    size += FIELD_SIZE * fields.length;
    if (size > LARGEST_SHARED_JSON || depth > DEEPEST_SHARED_JSON) return true;
    return fields.some((field) => overflows(field, depth + 1));
  };
  return overflows(part, 0);
}

/** `rm` has an effect for each operand, and each effect would repeat them all. */
export function isTooLargeToRepeat(call: Invocation): boolean {
  return call.argv.length > MOST_SHARED_ARGUMENTS || isTooLarge(call);
}

export function isReference(key: string | undefined): boolean {
  return key !== undefined && REFERENCES.includes(key);
}

function withoutManyItems(step: Via): Via {
  if (step.kind !== "loop" || !isTooLarge(step.loop.items)) return step;
  return { ...step, loop: { ...step.loop, items: undefined } };
}

/** The fields of an invocation. Every invocation in a loop would repeat all of the loop's items. */
export function invocationJson(call: Invocation): object {
  return { ...call, via: call.via.map(withoutManyItems) };
}

function holeJson(this: Hole): Hole {
  return isTooLarge(this) ? { kind: "limit", id: this.id, trimmed: this.trimmed } : this;
}

/** Whether a value has a hole that refers to other values or to an invocation. */
function leadsFurther(value: Value): boolean {
  if (value.known) return false;
  return value.pieces.some((piece) => typeof piece !== "string" && piece.kind !== "variable" && piece.kind !== "glob");
}

/** What one invocation prints, and nothing else. The invocation has a bound of its own. */
function isOneOutput(inputs: readonly Value[]): boolean {
  return inputs.length === 1 && onlyHole(inputs[0])?.kind === "output";
}

function canMultiply(hole: Hole): boolean {
  switch (hole.kind) {
    case "file":
    case "changed":
      return leadsFurther(hole.path);
    case "branches":
      return hole.options.some(leadsFurther);
    case "loop":
    case "computed":
      return !isOneOutput(hole.inputs) && hole.inputs.some(leadsFurther);
    default:
      return false;
  }
}

/** Takes a new hole. Only the few that can multiply get a `toJSON`, since defining a property is slow. */
export function withBoundedJson(hole: Hole): Hole {
  return canMultiply(hole) ? Object.defineProperty(hole, "toJSON", { value: holeJson }) : hole;
}
