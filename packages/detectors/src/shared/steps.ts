// What kind of step an invocation is. Its program's description says so, and the config can add mutations.
import type { Invocation } from "@foreshell/analysis";
import { readingOf, stepOfScript, type Step } from "@foreshell/analysis/internal";
import type { Config } from "../types.js";
import { isConfiguredMutation } from "./configured-mutations.js";

export interface FoundMutation {
  /** It takes something away or stops it. */
  readonly removes: boolean;
}

/** `./run-tests.sh`, and the `lint` of `pdm run lint`. */
function isProjectScript({ program, via }: Invocation): boolean {
  if (program?.endsWith(".sh")) return true;
  const last = via.at(-1);
  const actions = last?.kind === "wrapper" ? readingOf(last.invocation)?.actions : undefined;
  return actions?.some((action) => action.do === "start" && action.ofProject) ?? false;
}

export function stepOf(call: Invocation): Step | undefined {
  const reading = readingOf(call);
  if (reading) return reading.step;
  return isProjectScript(call) ? stepOfScript(call.argv) : undefined;
}

/** It tests, builds or lints, so its exit status is its verdict. */
export function isVerifier(call: Invocation): boolean {
  return stepOf(call) === "check";
}

export function mutationOf(call: Invocation, { mutations }: Config): FoundMutation | undefined {
  const step = readingOf(call)?.step;
  if (step === "mutation" || step === "removal") return { removes: step === "removal" };
  return mutations?.length && isConfiguredMutation(call, mutations) ? { removes: false } : undefined;
}
