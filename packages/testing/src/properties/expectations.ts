// What each expectation asks of a case once it stands in some positions.
import { isData, MIXED_POSITION, type AnyPosition } from "../positions/names.js";
import { coveredPlacements, placementsFor, type Plan } from "../positions/plan.js";
import type { Step } from "../positions/table.js";
import { changesAlike, isRewrittenTo } from "./rewrites.js";
import type { Answer, Case, Direction, Expectation } from "./types.js";

/** These add no program, assignment or file, any of which is a fair reason to hold an approval back. */
const ADD_NOTHING: readonly AnyPosition[] = ["after-comment", "subshell", "group", "continued-lines", "requoted"];
/** These hold the case in a string, where a hook that cannot edit it may refuse it instead. */
const IN_STRING: readonly AnyPosition[] = ["bash-c", "zsh-c", "eval", "written-script", "variable", "xargs"];
/** These pass the case on as the arguments of another program. */
const IN_ARGUMENTS: readonly AnyPosition[] = [...IN_STRING, "wrapper", "precommand", "launcher", "find-exec"];
/** Data in a command that may do something of its own, and so must not be approved for the text that it holds. */
const ACTIVE_DATA: readonly AnyPosition[] = ["commit-message", "quoted-heredoc"];

function isIn(steps: readonly Step[], positions: readonly AnyPosition[]): boolean {
  return steps.some((step) => positions.includes(step.position));
}

export function isInData(steps: readonly Step[]): boolean {
  return steps.some((step) => isData(step.position));
}

/** The placements in which something can be asked of the case. `covers` are commands that the hook approves. */
export function placementsOf({ command, expect }: Case, covers: readonly string[], plan: Plan): Step[][] {
  if (expect === "approve") {
    const within = (kept: readonly AnyPosition[]): Plan => ({ ...plan, only: kept });
    const data = placementsFor(command, "data", { ...within(ACTIVE_DATA), runs: 0 });
    return [...placementsFor(command, "code", within(ADD_NOTHING)), ...data];
  }
  const code = placementsFor(command, "code", plan);
  if (expect === "allow") return code;
  if (expect === "not-approved") return [...code, ...coveredPlacements(command, covers, plan)];
  const placements = [...code, ...placementsFor(command, "data", plan)];
  if (expect === "deny" || expect === "ask") placements.push(...coveredPlacements(command, covers, plan));
  if (expect === "rewrite" && !plan.skip.includes(MIXED_POSITION))
    placements.push([{ position: MIXED_POSITION, spelling: 0 }]);
  return placements;
}

export function expectedIn(expect: Expectation, steps: readonly Step[]): Expectation {
  if (steps.some((step) => step.cover !== undefined)) return "not-approved";
  if (!isInData(steps)) return expect;
  return expect === "approve" ? "not-approved" : "allow";
}

function rewriteFault(
  { command, to, shell = "bash" }: Case,
  steps: readonly Step[],
  text: string,
  answer: Answer,
): Direction | undefined {
  const { verdict, rewritten } = answer;
  if (rewritten === undefined) return verdict === "deny" && isIn(steps, IN_STRING) ? undefined : "wrong-verdict";
  if (to === undefined) return undefined;
  const right =
    steps.length === 0
      ? isRewrittenTo(to, rewritten)
      : changesAlike({ from: command, to }, { from: text, to: rewritten }, isIn(steps, IN_ARGUMENTS), shell);
  return right ? undefined : "wrong-rewrite";
}

/** How the answer to `text`, which is the case in these positions, is wrong. */
export function directionOf(given: Case, steps: readonly Step[], text: string, answer: Answer): Direction | undefined {
  const expected = expectedIn(given.expect, steps);
  const { verdict, asks, approves } = answer;
  if (verdict === "fault") return "fault";
  if (expected === "approve") return approves ? undefined : "not-approved";
  if (expected === "not-approved") return approves ? "wrongly-approved" : undefined;
  if (expected === "allow") {
    if (verdict === "allow") return undefined;
    return isInData(steps) ? "fired-on-data" : "fired-on-quiet";
  }
  if (verdict === "allow") return "missed";
  if (expected === "rewrite") return rewriteFault(given, steps, text, answer);
  if (expected === "ask") return asks ? undefined : "wrong-verdict";
  return expected === "fire" || expected === verdict || verdict === "rewrite" ? undefined : "wrong-verdict";
}

/** The verdict, with questions and approvals told apart. */
export function actionOf({ verdict, asks, approves }: Answer): Answer["verdict"] | "ask" | "approve" {
  if (asks) return "ask";
  return approves && verdict !== "rewrite" ? "approve" : verdict;
}
