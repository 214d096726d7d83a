import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { defineDetector } from "../../engine/define.js";
import { landingCheckOf, mergeOf, numberOf, PLACEHOLDER, type LandingCheck, type Merge } from "./commands.js";
import { liveStateOf } from "./live-state.js";
import { outcomesOf } from "./outcome.js";
import { remoteBranchIn, saidOf } from "./output.js";
import type { ContextPorts, TurnCall, TurnContext } from "../../types.js";
import { switchesBranch } from "../../shared/branch-switch.js";
import { assignmentsOf, lookupEnvironment } from "../../shared/gh-lookup.js";
import { mention, remedy } from "../../shared/wording.js";

const REF_PREFIX = /^refs\/(?:heads|remotes)\//;
const BY_GIT = remedy(
  "Or with git, given its merge commit and the trunk:",
  "git fetch origin && git merge-base --is-ancestor COMMIT origin/TRUNK",
);
const MOST_REPORTED = 10;

interface Options {
  readonly trunks: readonly string[];
  /** A team's own landing checks. The fix offers the first. */
  readonly checks: readonly string[];
}

interface Unchecked extends Merge {
  readonly call: Invocation;
  readonly record: TurnCall;
}

function mayHaveMerged(call: Invocation, merge: Merge, record: TurnCall, succeeded: boolean | undefined): boolean {
  const said = saidOf(numberOf(merge.pull), record.output ?? "");
  if (said.merged) return true;
  if (succeeded !== undefined) return succeeded && !said.leftAsItIs;
  if (record.status === undefined || said.notMerged) return false;
  if (record.status === 0) return true;
  // The call failed, and gh did not complain. So a later command failed, unless an earlier one kept gh from running.
  const guarded = record.analysis.invocations.some(({ program, status }) => {
    const { gates } = status.kind === "hidden" ? status.pipeline : status;
    return program !== "cd" && gates.from <= call.index && call.index < gates.to;
  });
  return !guarded && call.stderr.kind !== "discarded";
}

/** "main" for "origin/main". */
function withoutRemote(branch: string): string {
  return branch.slice(branch.indexOf("/") + 1);
}

async function defaultBranch(call: Invocation, ports: ContextPorts): Promise<string | undefined> {
  const argv = ["git", "symbolic-ref", "--short", "refs/remotes/origin/HEAD"];
  const answer = await ports.query({ argv, cwd: textOf(call.cwd) }).catch(() => undefined);
  return answer?.status === 0 ? withoutRemote(answer.stdout.trim()) : undefined;
}

async function showsLanding(
  check: LandingCheck,
  { output }: TurnCall,
  succeeded: boolean | undefined,
  isTrunk: (branch: string) => Promise<boolean>,
): Promise<boolean> {
  // The transcript can lag behind the hook.
  if (output === undefined) return true;
  if (check.kind === "configured") return succeeded === true;
  if (check.kind === "verify-merge") {
    const landed = output.split("\n").filter((line) => line.startsWith("Landed: "));
    const number = numberOf(check.pull);
    return succeeded === true || landed.some((line) => number === undefined || line.includes(`/pull/${number} `));
  }
  if (check.kind === "ancestor") {
    const target = check.target?.replace(REF_PREFIX, "");
    if (succeeded !== true) return false;
    if (target === undefined || target.endsWith("HEAD")) return true;
    return (await isTrunk(target)) || isTrunk(withoutRemote(target));
  }
  for (const line of output.split("\n")) {
    const branch = remoteBranchIn(line);
    if (!branch) continue;
    if (branch.isPointer ? branch.name === "HEAD" : await isTrunk(branch.name)) return true;
  }
  return false;
}

/** The merges that may have happened, and that no successful landing check follows. */
async function uncheckedIn(calls: readonly TurnCall[], { options, ports }: TurnContext<Options>): Promise<Unchecked[]> {
  let unchecked: Unchecked[] = [];
  for (const record of calls) {
    const outcomeOf = outcomesOf(record);
    for (const call of record.analysis.invocations) {
      const merge = mergeOf(call);
      if (merge && unchecked.length < MOST_REPORTED && mayHaveMerged(call, merge, record, outcomeOf(call)))
        unchecked.push({ ...merge, call, record });
      const check = unchecked.length > 0 ? landingCheckOf(call, options.checks) : undefined;
      const isTrunk = async (branch: string): Promise<boolean> =>
        options.trunks.includes(branch) || branch === (await defaultBranch(call, ports));
      if (!check || !(await showsLanding(check, record, outcomeOf(call), isTrunk))) continue;
      // A check by git names a commit, which may be that of any merge before it.
      const checked = "pull" in check ? numberOf(check.pull) : undefined;
      unchecked = unchecked.filter(({ pull }) => checked !== undefined && (numberOf(pull) ?? checked) !== checked);
    }
  }
  return unchecked;
}

function branchChangesAfter({ call, record }: Unchecked, calls: readonly TurnCall[]): boolean {
  const laterCalls = calls.slice(calls.indexOf(record) + 1);
  const later = record.analysis.invocations.slice(call.index + 1);
  return later.some(switchesBranch) || laterCalls.some(({ analysis }) => analysis.invocations.some(switchesBranch));
}

/** The merge, with its URL if that was looked up; undefined if the pull request is not merged after all. */
async function confirmed(
  merge: Unchecked,
  calls: readonly TurnCall[],
  ports: ContextPorts,
): Promise<(Unchecked & { readonly url?: string }) | undefined> {
  if (merge.way === "api") return merge;
  const live = await liveStateOf(merge.call, branchChangesAfter(merge, calls), ports);
  if (live) return live.merged ? { ...merge, url: live.url } : undefined;
  const announced = saidOf(numberOf(merge.pull), merge.record.output ?? "").merged;
  return merge.way === "command" || announced ? merge : undefined;
}

/** The arguments that name the pull request to `verify-merge`, wherever the agent now is. */
function selectorOf({ call, record, pull, repo }: Unchecked, url: string | undefined): string[] {
  const ranElsewhere = repo === undefined && textOf(call.cwd) !== textOf(record.analysis.invocations[0]?.cwd);
  if (url !== undefined && (numberOf(pull) === undefined || ranElsewhere)) return [url];
  return [pull ?? "PR", ...(repo === undefined ? [] : ["-R", repo])];
}

function fixFor(merge: Unchecked, url: string | undefined, context: TurnContext<Options>): string {
  const { options, ownCommand = ["foreshell"] } = context;
  const pull = numberOf(merge.pull) ?? numberOf(url) ?? merge.pull;
  const prose = `Check that it landed${pull === undefined ? " (PR is its number)" : ""}, and tell the user if it did not:`;
  const [configured] = options.checks;
  if (configured !== undefined)
    return remedy(
      prose,
      configured.replaceAll(PLACEHOLDER, () => quote(pull ?? "PR")),
    );
  const words = [...ownCommand, "verify-merge", ...selectorOf(merge, url)].map(quote);
  const command = [...assignmentsOf(lookupEnvironment(merge.call)), ...words].join(" ");
  return `${remedy(prose, command)}\n${BY_GIT}`;
}

export const unverifiedMerge = defineDetector<Options>({
  id: "unverified-merge",
  summary: "A turn that merges a pull request and ends without checking that it reached the trunk",
  severity: "deny",
  programs: [],
  defaults: { trunks: ["main", "master"], checks: [] },
  examples: { bad: ["gh pr merge 12 --squash"], good: ["gh pr merge 12 --squash && foreshell verify-merge 12"] },
  check() {},
  async checkTurn(calls, context) {
    const unchecked = await uncheckedIn(calls, context);
    for (const merge of await Promise.all(unchecked.map((each) => confirmed(each, calls, context.ports)))) {
      if (!merge) continue;
      context.report({
        message: `${mention(merge.call.argv)} ran, and no successful landing check followed. "MERGED" only means that a pull request closed against its own base, which may not be the trunk.`,
        fix: fixFor(merge, merge.url, context),
      });
    }
  },
});
