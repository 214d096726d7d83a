// Counts and statuses that do not mean what they seem to, and fields that gh lacks.
import type { Invocation } from "@foreshell/analysis";
import { readingOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../../engine/state.js";
import { correction } from "../../../shared/correction.js";
import type { Context } from "../../../types.js";
import type { Fault } from "./fault.js";
import { httpError } from "./http-error.js";
import { wrongField } from "./json-field.js";
import { PRINTING_ZERO, secondZero } from "./second-zero.js";
import { shortList } from "./short-list.js";

export function mayMiscount({ program = "", status }: Invocation): boolean {
  return program === "gh" || program === "curl" || (status.kind === "test" && PRINTING_ZERO.includes(program));
}

function faultsOf(call: Invocation, context: Context<unknown>): (Fault | undefined)[] {
  const { program } = call;
  const reading = mayMiscount(call) ? readingOf(call) : undefined;
  if (!reading || reading.onlyExplains) return [];
  const { line } = reading;
  if (program === "gh") return [wrongField(call, line, context), shortList(call, line, context)];
  return [program === "curl" ? httpError(call, line, context) : secondZero(call, line, context)];
}

const reportedKinds = perCheck(() => new Set<string>());

/** Each kind is reported once, and its fix corrects the whole command. */
export function checkCounts(call: Invocation, context: Context<unknown>): void {
  for (const fault of faultsOf(call, context)) {
    if (!fault || reportedKinds(context).has(fault.kind)) continue;
    const { kind, message, advice } = fault;
    reportedKinds(context).add(kind);
    const faults = context.analysis.invocations.flatMap((each) => faultsOf(each, context));
    const edits = faults.flatMap((each) => each?.edits ?? []);
    const fix = fault.edits ? correction(`${advice}:`, context.source, edits) : `${advice}.`;
    context.report({ kind, message, fix, severity: "warn" });
  }
}
