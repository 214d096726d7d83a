// Puts a command to the detectors and to a hook's own `decide`. That runs as one more detector, and so shares their
// analysis, their lookups and their limits on time.
import { check, type CheckOptions, type CheckResult, type Context, type Finding } from "@foreshell/detectors";
import { guarded } from "../plugins/guard.js";
import { causeOf } from "../system/errors.js";
import { isObject } from "../system/json.js";
import type { Decision, ServeOptions } from "./options.js";

export interface Decider {
  /** It stands where a detector's id does, in messages and in the ledger. */
  readonly name: string;
  readonly decide: NonNullable<ServeOptions["decide"]>;
  readonly hostCanAsk: boolean;
}

export interface Judgement {
  /** A decision to refuse or to warn is among its findings. */
  readonly result: CheckResult;
  readonly decision?: Decision | undefined;
}

const NO_REASON = "The hook gave no reason.";
const CANNOT_ASK = "This needs the user's consent, and a hook cannot ask for it here. Ask the user to run the command.";

/** The file with its folder, since many are called `hook.mjs`. */
export function nameOfHook(script: string | undefined): string {
  return script?.split("/").slice(-2).join("/") || "decide";
}

/** A hook in JavaScript is not type-checked. What holds a command back counts even without a reason. */
function decisionIn(answer: unknown): Decision | undefined {
  if (answer === undefined || answer === null) return undefined;
  if (!isObject(answer)) throw new Error("`decide` returned neither a decision nor undefined");
  const { action, edits } = answer;
  const reason = typeof answer.reason === "string" && answer.reason.trim() !== "" ? answer.reason : undefined;
  switch (action) {
    case "deny":
    case "ask":
      return { action, reason: reason ?? NO_REASON };
    case "warn":
    case "approve":
      if (reason === undefined) throw new Error(`\`decide\` returned "${action}" without a reason`);
      return { action, reason };
    case "rewrite":
      // They are looked at when they are applied.
      return { action, edits: edits as [], reason: reason ?? NO_REASON };
    default:
      throw new Error(`\`decide\` returned the action "${String(action)}", not deny, warn, ask, approve or rewrite`);
  }
}

export function findingOf({ name }: Decider, severity: Finding["severity"], message: string, source: string): Finding {
  return { detector: name, severity, message, fix: "", start: 0, end: source.length };
}

/** These do not go through `report`, so no comment in the command can waive them. */
export function withFindings(result: CheckResult, ...added: Finding[]): CheckResult {
  const findings = [...result.findings, ...added];
  return { ...result, findings, verdict: findings.some(({ severity }) => severity === "deny") ? "deny" : "warn" };
}

export function withCrash(result: CheckResult, { name }: Decider, message: string): CheckResult {
  return { ...result, crashes: [...result.crashes, { detector: name, message }] };
}

function judgementOf(source: string, result: CheckResult, given: Decision | undefined, decider: Decider): Judgement {
  if (given?.action === "deny" || given?.action === "warn")
    return { result: withFindings(result, findingOf(decider, given.action, given.reason, source)), decision: given };
  if (given?.action === "ask" && !decider.hostCanAsk) {
    const finding = { ...findingOf(decider, "deny", given.reason, source), fix: CANNOT_ASK };
    return { result: withFindings(result, finding), decision: { action: "deny", reason: given.reason } };
  }
  // What was not analysed, or not checked, may be what would have been refused.
  const isIncomplete = result.gaps.length > 0 || result.crashes.length > 0;
  return given?.action === "approve" && isIncomplete ? { result } : { result, decision: given };
}

export async function judge(source: string, options: CheckOptions, decider: Decider): Promise<Judgement> {
  let answer: unknown;
  const checkCommand = ({ analysis, host, ports }: Context<object>): void | Promise<void> => {
    const { cwd, projectRoot } = options;
    if (projectRoot === undefined) throw new Error("the project's folder is unknown");
    answer = decider.decide({ source, analysis, cwd, projectRoot, host, ports });
    // `check` waits for a promise, and has no use for its value.
    return answer as void | Promise<void>;
  };
  const asDetector = guarded({
    id: decider.name,
    summary: "",
    severity: "deny",
    programs: [],
    examples: { bad: [], good: [] },
    check: () => undefined,
    checkCommand,
  });
  const result = await check(source, { ...options, detectors: [...(options.detectors ?? []), asDetector] });
  if (result.crashes.some(({ detector }) => detector === decider.name)) return { result };
  try {
    return judgementOf(source, result, decisionIn(await answer), decider);
  } catch (error) {
    return { result: withCrash(result, decider, causeOf(error)) };
  }
}
