// A built-in detector for every program may have a filter. The engine makes no context for an invocation that fails it.
import type { Analysis, Invocation } from "@foreshell/analysis";
import type { Detector } from "../types.js";

export type Filter = (call: Invocation, analysis: Analysis) => boolean;

type Check<Options extends object> = Detector<Options>["check"] & { readonly filter?: Filter };

/** The filter goes with the function, so a copy of the detector that has another `check` is asked about everything. */
export function onlyFor<Options extends object>(filter: Filter, check: Detector<Options>["check"]): Check<Options> {
  const filtered: Detector<Options>["check"] = (call, context) =>
    filter(call, context.analysis) ? check(call, context) : undefined;
  return Object.assign(filtered, { filter });
}

export function filterOf({ check }: { readonly check?: Check<object> }): Filter | undefined {
  return check?.filter;
}

/** For a detector that judges the command as a whole, since it corrects it as a whole. */
export function isFirst({ index }: Invocation): boolean {
  return index === 0;
}
