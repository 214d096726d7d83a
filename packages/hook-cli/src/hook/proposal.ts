// The command to run in place of the agent's: first with the detectors' repairs, then with the rewrite of `decide`.
// Each new command is judged afresh.
import type { CheckOptions, CheckResult } from "@foreshell/detectors";
import { applyEdits, LAST_START_MILLISECONDS, repair, skippedIn, usableEdits } from "@foreshell/detectors/internal";
import type { Repair } from "@foreshell/detectors/internal";
import { REWRITE } from "../output/repairs.js";
import { findingOf, judge, withCrash, withFindings, type Decider, type Judgement } from "./decide.js";
import type { Decision } from "./options.js";

export interface Proposal {
  /** What is said of the agent's command, if no other runs in its place. */
  readonly result: CheckResult;
  readonly repaired?: Repair | undefined;
  /** The agent has to send the new command itself: the user is to be asked about it, or it was not judged in time. */
  readonly onlyOffered?: boolean;
}

/** All that stays the same from one command to the next. */
interface Round {
  readonly options: CheckOptions;
  readonly decider: Decider;
  readonly started: number;
}

function isLate({ started }: Round): boolean {
  return Date.now() - started > LAST_START_MILLISECONDS;
}

/** `base` is the command that the edits refer to. One that `decide` wants changed never runs as it is. */
async function withRewrite(
  proposal: Proposal,
  base: Repair,
  { edits: given, reason }: Extract<Decision, { action: "rewrite" }>,
  round: Round,
): Promise<Proposal> {
  const { options, decider } = round;
  const source = base.command;
  if (Array.isArray(given) && given.length === 0) return proposal;
  const finding = { ...findingOf(decider, "deny", reason, source), kind: REWRITE };
  const result = withFindings(proposal.result, finding);
  const failed = (message: string): Proposal => ({ result: withCrash(result, decider, message) });

  const edits = usableEdits(given, source);
  if (!edits) return failed("the edits of its rewrite are malformed, overlap or lie outside the command");
  const command = applyEdits(source, edits);
  if (command === source) return proposal;
  const cures = [...base.cures, { finding, edits, source }];
  if (isLate(round)) return { result, repaired: { ...base, command, cures }, onlyOffered: true };

  // A second rewrite is not applied: one that adds a prefix would never end.
  const again = await judge(command, options, decider);
  if (skippedIn(again.result) > skippedIn(base.result)) return failed("its rewrite cannot be analysed");
  const refusals = again.result.findings.filter(({ severity }) => severity === "deny");
  if (refusals.length > 0) return { result: withFindings(result, ...refusals) };
  const onlyOffered = proposal.onlyOffered || again.decision?.action === "ask";
  return { result, repaired: { command, cures, result: again.result }, onlyOffered };
}

async function withDecision(
  source: string,
  first: Judgement,
  repaired: Repair | undefined,
  round: Round,
): Promise<Proposal> {
  const { result } = first;
  if (!repaired) {
    if (first.decision?.action !== "rewrite" || result.verdict === "deny") return { result };
    return withRewrite({ result }, { command: source, cures: [], result }, first.decision, round);
  }
  if (isLate(round)) return unrepaired(source, first, round);
  const again = await judge(repaired.command, round.options, round.decider);
  const base = { ...repaired, result: again.result };
  const onlyOffered = [first, again].some(({ decision }) => decision?.action === "ask");
  const proposal = { result, repaired: base, onlyOffered };
  if (again.result.verdict === "deny") return result.verdict === "deny" ? proposal : unrepaired(source, first, round);
  if (again.decision?.action === "rewrite") return withRewrite(proposal, base, again.decision, round);
  // Where the host does not take the repair, a command that was only warned of would run without its rewrite.
  return first.decision?.action === "rewrite" && result.verdict !== "deny"
    ? unrepaired(source, first, round)
    : proposal;
}

function unrepaired(source: string, first: Judgement, round: Round): Promise<Proposal> {
  return withDecision(source, first, undefined, round);
}

/** `first` is the judgement of `source`, which began at the time `started`. */
export async function propose(
  source: string,
  first: Judgement,
  options: CheckOptions,
  decider: Decider | undefined,
  started: number,
): Promise<Proposal> {
  const { result, decision } = first;
  if (decision?.action === "deny") return { result };
  const hasEdits = result.findings.some(({ edits }) => edits);
  // A failure here must not undo a refusal.
  const repaired = hasEdits ? await repair(source, result, options, started).catch(() => undefined) : undefined;
  return decider ? withDecision(source, first, repaired, { options, decider, started }) : { result, repaired };
}
