// The ways in which a command shows that it reckons with both platforms.
import type { Invocation, InvocationRange } from "@foreshell/analysis";
import { misfitOf, readingOf, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../../engine/state.js";
import { nodesOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";

/** After `||` these report a failure or pass it over. They are no second try. */
const GIVES_UP = ["echo", "printf", "true", "false", ":", "exit", "return", "break", "continue"];
const NAMES_PLATFORM = ["uname", "sw_vers"];
const LOOKS_FOR_PROGRAM = ["command", "which", "type", "hash", "whence"];

const readsOsType = perCheck((context) =>
  nodesOf(context).some((node) => node.kind === "parameter" && node.name === "OSTYPE"),
);

function covers({ from, to }: InvocationRange, { index }: Invocation): boolean {
  return from <= index && index < to;
}

function hasFallback({ status }: Invocation, all: readonly Invocation[]): boolean {
  const range = status.kind === "hidden" ? undefined : status.gates.onFailure[0];
  const next = range && all[range.from];
  return next !== undefined && !GIVES_UP.includes(next.program ?? "");
}

/** Whether `earlier` finds out if `call` will work, or is the first try that `call` stands in for. */
function prepares(earlier: Invocation, call: Invocation): boolean {
  const program = earlier.program ?? "";
  const { gates } = earlier.status.kind === "hidden" ? earlier.status.pipeline : earlier.status;
  const decides = covers(gates, call) || earlier.outputTested;
  if (NAMES_PLATFORM.includes(program))
    return decides || earlier.readers().length > 0 || earlier.stdout.kind === "captured";
  const names = [call.program, `g${call.program}`];
  if (LOOKS_FOR_PROGRAM.includes(program))
    return decides && earlier.argv.some((word) => names.includes(textOf(word) ?? ""));
  const reading = decides && names.includes(program) ? readingOf(earlier) : undefined;
  if (!reading) return false;
  const isTrial = earlier.stdout.kind === "discarded" && misfitOf(reading) !== undefined;
  return reading.onlyExplains || isTrial || gates.onFailure.some((range) => covers(range, call));
}

export function takesPrecautions(call: Invocation, context: Context<unknown>): boolean {
  const { invocations } = context.analysis;
  if (hasFallback(call, invocations) || readsOsType(context)) return true;
  return invocations.slice(0, call.index).some((earlier) => prepares(earlier, call));
}
