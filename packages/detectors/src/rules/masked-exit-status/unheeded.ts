// A status that no pipe hides, and that is lost all the same.
import type { Invocation, SeenStatus } from "@foreshell/analysis";
import { after, firstChange, isInTrap, onlyLooks, putsBack, startsAnother } from "../../shared/changes.js";
import type { Edit } from "../../shared/correction.js";
import { insertion, outlineOf, parametersIn } from "../../shared/outline.js";
import { isVerifier, mutationOf } from "../../shared/steps.js";
import { failOnHttpErrors, mustStayPlain, stopBefore } from "../../shared/stopping.js";
import { mention } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import type { Cure, Fault } from "./fault.js";
import { curePipe } from "./pipe-cures.js";

const OWN_PROCESS = ["subshell", "substitution", "backticks", "background"];
/** They end with a status that the command chose. */
const DECIDING = ["exit", "return", "test", "[", "false", "wait"];

function cureErrexit(step: Invocation, change: Invocation, context: Context<unknown>): Cure {
  const { status } = step;
  const advice = "Stop at the failure yourself, with `&&` or `|| exit`";
  if (status.kind !== "hidden")
    return { advice, edits: stopBefore(change, step, status.pipefail?.span ?? step.span, context) };
  const pipe = curePipe(step, status, false, context);
  const stop = stopBefore(change, step, status.span, context);
  return { advice: `${pipe.advice}. ${advice}`, edits: stop && pipe.edits?.concat(stop) };
}

/** `set -e; npm test; git push`, on a host that runs the command where `set -e` does nothing. */
export function ignoredErrexitFault(step: Invocation, context: Context<unknown>): Fault | undefined {
  if (!isVerifier(step)) return undefined;
  const change = firstChange(after(step, context), context);
  // `set -e` would have ended only the subshell.
  const sharesProcess = step.via.every((via) => !OWN_PROCESS.includes(via.kind) || change?.via.includes(via));
  if (!change || !sharesProcess) return undefined;
  return {
    step,
    refuses: true,
    message: `\`set -e\` does nothing in a Claude Code call, so ${mention(change.argv)} runs even if ${mention(step.argv)} fails.`,
    cure: () => cureErrexit(step, change, context),
  };
}

function keepStatus(step: Invocation, context: Context<unknown>): Edit[] | undefined {
  const outline = outlineOf(context);
  const places = outline.placesOf(step.span);
  const [place] = places;
  const statement = place?.list[place.at];
  const final = outline.statements.at(-1);
  if (!place || !final || places.length > 1 || statement?.end !== step.span.end) return undefined;
  const curl = failOnHttpErrors(step, context);
  if (mustStayPlain(context)) return outline.joined(step.span, final)?.concat(curl);
  const name = outline.statements.some((each) => parametersIn(each, "rc").length > 0) ? "step_rc" : "rc";
  const reads = parametersIn(place.list[place.at + 1], "?").slice(0, 1);
  return [
    ...curl,
    insertion(statement.end, `; ${name}=$?`),
    ...reads.map(({ start, end }) => ({ start, end, text: `\${${name}}` })),
    insertion(final.end, `; exit $${name}`),
  ];
}

/** `make >log; echo "rc=$?"` in a background call, which is reported by its own status alone. */
export function lastEchoFault(context: Context<unknown>): Fault | undefined {
  const calls = context.analysis.invocations.filter((call) => !isInTrap(call));
  const at = calls.findLastIndex((call) => !onlyLooks(call, context) && !putsBack(call, context));
  const [step, final] = [calls[at], calls.at(-1)];
  if (!step || !final || step === final || step.status.kind === "hidden" || startsAnother(step, context))
    return undefined;
  const { kind, gates }: SeenStatus = step.status;
  const isLost = kind === "read" || (kind === "nobody" && (isVerifier(step) || mutationOf(step, context.config)));
  const isDetached = step.via.some((via) => via.kind === "background" || via.kind === "loop");
  if (!isLost || gates.decisive || isDetached) return undefined;
  if (calls.slice(at + 1).some(({ program = "" }) => DECIDING.includes(program))) return undefined;
  return {
    step,
    refuses: false,
    message: `A background call is reported by its exit status. That will be the status of ${mention(final.argv)}, so a failure of ${mention(step.argv)} is reported as success.`,
    cure: () => ({ advice: "End the call with the status of that step", edits: keepStatus(step, context) }),
  };
}
