import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { defineDetector } from "../../engine/define.js";
import { landingCheckOf, mergeOf, numberOf, type LandingCheck, type Merge } from "./commands.js";
import { outcomesOf } from "./outcome.js";
import type { ContextPorts, TurnCall } from "../../types.js";
import { mention, remedy } from "../../shared/wording.js";

/** gh announces a merge only to a terminal. It deletes the branch after merging, and fails if it cannot. */
const MERGED =
  /(?:Merged|and merged) pull request|"merged": ?true|failed to delete (?:local|remote) branch|is already (?:used by worktree|checked out) at/;
const NOT_MERGED =
  /is not mergeable|^GraphQL: |\bHTTP [45]\d\d\b|no (?:open )?pull requests? found|^unknown (?:shorthand )?flag|required when not running interactively|gh auth login|error connecting to|gh: (?:command )?not found|command not found: gh|is still a draft|can't be merged|was already merged|to the merge queue|will be automatically merged/m;
const BY_GIT = remedy(
  "Or with git, given its merge commit and the trunk:",
  "git fetch origin && git merge-base --is-ancestor COMMIT origin/TRUNK",
);
const MOST_REPORTED = 10;

interface Unchecked extends Merge {
  readonly call: Invocation;
}

function didMerge(call: Invocation, merge: Merge, record: TurnCall, succeeded: boolean | undefined): boolean {
  const number = numberOf(merge.pull);
  const isOurs = (line: string): boolean => {
    const named = /request [\w./-]{0,200}#(\d+)/.exec(line)?.[1];
    return number === undefined || named === undefined || named === number;
  };
  const said = (record.output ?? "").split("\n").filter(isOurs).join("\n");
  if (MERGED.test(said)) return true;
  if (succeeded !== undefined) return succeeded && !/was already merged|to the merge queue/.test(said);
  if (record.status === undefined || NOT_MERGED.test(said)) return false;
  if (record.status === 0) return true;
  // The call failed, and gh did not complain. So a later command failed, unless an earlier one kept gh from running.
  const guarded = record.analysis.invocations.some(({ program, status }) => {
    const { gates } = status.kind === "hidden" ? status.pipeline : status;
    return program !== "cd" && gates.from <= call.index && call.index < gates.to;
  });
  return !guarded && call.stderr.kind !== "discarded";
}

async function defaultBranch(call: Invocation, ports: ContextPorts): Promise<string | undefined> {
  const argv = ["git", "symbolic-ref", "--short", "refs/remotes/origin/HEAD"];
  const answer = await ports.query({ argv, cwd: textOf(call.cwd) }).catch(() => undefined);
  return answer?.status === 0 ? answer.stdout.trim().replace(/^origin\//, "") : undefined;
}

async function showsLanding(
  check: LandingCheck,
  { output }: TurnCall,
  succeeded: boolean | undefined,
  isTrunk: (branch: string) => Promise<boolean>,
): Promise<boolean> {
  // The transcript can lag behind the hook.
  if (output === undefined) return true;
  if (check.kind === "verify-merge") {
    const landed = output.split("\n").filter((line) => line.startsWith("Landed: "));
    const number = numberOf(check.pull);
    return succeeded === true || landed.some((line) => number === undefined || line.includes(`/pull/${number} `));
  }
  if (check.kind === "ancestor") {
    const target = check.target?.replace(/^refs\/(?:heads|remotes)\//, "");
    if (succeeded !== true) return false;
    return (
      target === undefined ||
      target.endsWith("HEAD") ||
      (await isTrunk(target)) ||
      isTrunk(target.replace(/^[^/]+\//, ""))
    );
  }
  for (const line of output.split("\n")) {
    const [, branch, pointer] = /^(?:remotes\/)?[\w.-]+\/(\S+)( -> \S+)?$/.exec(line.trim()) ?? [];
    if (branch !== undefined && (pointer ? branch === "HEAD" : await isTrunk(branch))) return true;
  }
  return false;
}

export const unverifiedMerge = defineDetector({
  id: "unverified-merge",
  summary: "A turn that merges a pull request and ends without checking that it reached the trunk",
  severity: "deny",
  programs: [],
  defaults: { trunks: ["main", "master"] },
  examples: { bad: ["gh pr merge 12 --squash"], good: ["gh pr merge 12 --squash && foreshell verify-merge 12"] },
  check() {},
  async checkTurn(calls, { options, ports, report }) {
    let unchecked: Unchecked[] = [];
    for (const record of calls) {
      const outcomeOf = outcomesOf(record);
      for (const call of record.analysis.invocations) {
        const merge = mergeOf(call);
        if (merge && unchecked.length < MOST_REPORTED && didMerge(call, merge, record, outcomeOf(call)))
          unchecked.push({ ...merge, call });
        const check = unchecked.length > 0 ? landingCheckOf(call) : undefined;
        const isTrunk = async (branch: string): Promise<boolean> =>
          options.trunks.includes(branch) || branch === (await defaultBranch(call, ports));
        if (!check || !(await showsLanding(check, record, outcomeOf(call), isTrunk))) continue;
        // A check by git names a commit, which may be that of any merge before it.
        const checked = check.kind === "verify-merge" ? numberOf(check.pull) : undefined;
        unchecked = unchecked.filter(({ pull }) => checked !== undefined && (numberOf(pull) ?? checked) !== checked);
      }
    }
    for (const { call, pull, repo } of unchecked)
      report({
        message: `${mention(call.argv)} ran, and no successful landing check followed. "MERGED" only means that a pull request closed against its own base, which may not be the trunk.`,
        fix: `${remedy(
          `Check that it landed${pull === undefined ? " (PR is its number)" : ""}, and tell the user if it did not:`,
          `foreshell verify-merge ${quote(pull ?? "PR")}${repo === undefined ? "" : ` -R ${quote(repo)}`}`,
        )}\n${BY_GIT}`,
      });
  },
});
