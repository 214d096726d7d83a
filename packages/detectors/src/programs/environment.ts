import type { Invocation, Value } from "@foreshell/analysis";
import { onlyHole } from "@foreshell/analysis/internal";

/** A variable as the command sets it; undefined if it comes from outside. A sourced file is taken to leave it alone. */
export function variableSet(call: Pick<Invocation, "env">, name: string): Value | undefined {
  const value = call.env(name);
  const hole = onlyHole(value);
  if (hole?.kind === "variable" && hole.name === name) return undefined;
  return hole?.kind === "computed" && hole.inputs.length === 0 ? undefined : value;
}
