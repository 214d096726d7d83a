import type { Invocation, Value } from "../types.js";

interface Environment extends Pick<Invocation, "env"> {
  /** A quick way to rule a variable out. Every invocation is asked about a dozen that it hardly ever has. */
  mayHaveSet?(name: string): boolean;
}

/** A variable as the command sets it; undefined if it comes from outside. A sourced file is taken to leave it alone. */
export function variableSet(call: Environment, name: string): Value | undefined {
  if (call.mayHaveSet?.(name) === false) return undefined;
  const value = call.env(name);
  const hole = !value.known && value.pieces.length === 1 ? value.pieces[0] : undefined;
  if (typeof hole !== "object") return value;
  const fromOutside = hole.kind === "variable" && hole.name === name;
  const forgotten = hole.kind === "computed" && hole.inputs.length === 0;
  return fromOutside || forgotten ? undefined : value;
}
