import type { Invocation } from "@foreshell/analysis";
import { defineDetector } from "../../engine/define.js";
import { isFirst, onlyFor } from "../../engine/filter.js";
import { onlyLooks } from "../../shared/changes.js";
import { correction } from "../../shared/correction.js";
import { remedy } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { brokenPipeFault } from "./broken-pipe.js";
import type { Cure, Fault } from "./fault.js";
import { pipedFault } from "./piped.js";
import { ignoredErrexitFault, lastEchoFault } from "./unheeded.js";

interface Options {
  /** Refuse every mutation that is piped. */
  readonly strict: boolean;
}

/** A command with more is not corrected as a whole. */
const MOST_CURES = 24;
const LONGEST_FIRST_CALL = 600;
const TWO_CALLS = "Make two calls, and run the rest only if the output of the first shows success";

function faultOf(call: Invocation, context: Context<Options>): Fault | undefined {
  const { status } = call;
  const seen = status.kind === "hidden" ? status.pipeline : status;
  const ignored = seen.errexitIgnored && seen.kind === "nobody" ? ignoredErrexitFault(call, context) : undefined;
  if (ignored) return ignored;
  if (status.kind !== "hidden") return status.pipefail && brokenPipeFault(call, status, context);
  const isUsed = seen.kind !== "nobody" && seen.kind !== "caller";
  const mayMatter = isUsed || status.wrongArray || context.background || context.options.strict;
  return mayMatter ? pipedFault(call, status, context) : undefined;
}

/** One for each pipeline, however many of its stages are hidden and however often a loop runs it. */
function faultsOf(context: Context<Options>): Fault[] {
  const faults = new Map<number, Fault>();
  for (const call of context.analysis.invocations) {
    const fault = faultOf(call, context);
    if (!fault) continue;
    const { start } = call.status.kind === "hidden" ? call.status.span : call.span;
    const earlier = faults.get(start);
    // In `echo a | tool | head` it is the tool whose status is wanted.
    const saysMore =
      earlier && !earlier.refuses && (fault.refuses || (onlyLooks(earlier.step, context) && !onlyLooks(call, context)));
    if (!earlier || saysMore) faults.set(start, fault);
  }
  const last = context.background && faults.size === 0 ? lastEchoFault(context) : undefined;
  return last ? [last] : [...faults.values()];
}

/** The fix cures every fault, so that the corrected command passes. */
function fixFor(faults: readonly Fault[], { source }: Context<Options>): string {
  const cures: Cure[] = faults.slice(0, MOST_CURES).map((fault) => fault.cure());
  const advice = [...new Set(cures.map((cure) => cure.advice))].join(". ");
  if (faults.length > MOST_CURES || cures.some(({ edits }) => !edits)) return `${advice}.`;
  const edits = cures.flatMap((cure) => cure.edits ?? []);
  const limited = cures.find((cure) => cure.needsApproval);
  if (!limited) return correction(`${advice}:`, source, edits);
  const { firstCall } = limited;
  const showsFirstCall = firstCall !== undefined && cures.length === 1 && firstCall.length <= LONGEST_FIRST_CALL;
  return [
    showsFirstCall && firstCall !== source.trimEnd() ? remedy(`${TWO_CALLS}:`, firstCall) : `${TWO_CALLS}.`,
    correction(`Or in one call, which narrow allow rules do not cover. ${advice}:`, source, edits),
  ].join("\n");
}

export const maskedExitStatus = defineDetector<Options>({
  id: "masked-exit-status",
  summary: "An exit status that is lost, although a change or a verdict depends on it",
  severity: "deny",
  // The step may be any program.
  programs: ["*"],
  defaults: { strict: false },
  examples: {
    bad: [
      "git push 2>&1 | tail -2 && gh pr create --fill",
      "npm test 2>&1 | tail -5 && git commit -am 'Fix the parser'",
    ],
    good: ["git push 2>&1 | tail -5", "cargo test 2>&1 | tail -30"],
  },
  check: onlyFor<Options>(isFirst, (_call, context) => {
    const faults = faultsOf(context);
    const worst = faults.find(({ refuses }) => refuses) ?? faults[0];
    if (!worst) return;
    const others = faults.length > 1 ? ` The command loses a status in ${faults.length} places.` : "";
    context.report({
      message: worst.message + others,
      fix: fixFor(faults, context),
      severity: worst.refuses ? undefined : "warn",
      span: worst.step.span,
    });
  }),
});
