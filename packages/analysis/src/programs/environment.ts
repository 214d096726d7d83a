import type { Invocation, Value } from "../types.js";

/** A variable as the command sets it; undefined if it comes from outside. A sourced file is taken to leave it alone. */
export function variableSet(call: Pick<Invocation, "env">, name: string): Value | undefined {
  const value = call.env(name);
  const hole = !value.known && value.pieces.length === 1 ? value.pieces[0] : undefined;
  if (typeof hole !== "object") return value;
  const fromOutside = hole.kind === "variable" && hole.name === name;
  const forgotten = hole.kind === "computed" && hole.inputs.length === 0;
  return fromOutside || forgotten ? undefined : value;
}
