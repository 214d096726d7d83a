// Away from a terminal, `gh pr merge` prints nothing and succeeds whether it has merged a pull request, put it in a
// merge queue or left it to merge later. Only GitHub can say which.
import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { configFolderOf, lookupEnvironment } from "../../shared/gh-lookup.js";
import { readGh } from "../../shared/gh.js";
import type { ContextPorts, Query } from "../../types.js";

export interface LiveState {
  readonly merged: boolean;
  readonly url?: string;
}

const BRANCH_HAS_NONE = /no pull requests found for branch/;

/** Undefined unless it is sure to find the same pull request. */
function viewing(call: Invocation, branchChanged: boolean): Query | undefined {
  const { options, repo, host } = readGh(call);
  const [operand] = options.operands;
  const byDirectory = !repo || !operand;
  if ((!operand && branchChanged) || (byDirectory && call.remote)) return undefined;
  const needed = [operand, repo, host, configFolderOf(call), byDirectory ? call.cwd : undefined];
  if (needed.some((value) => value && !value.known)) return undefined;
  const where = options.has("--repo") ? ["--repo", textOf(repo) ?? ""] : [];
  const selector = operand?.known ? ["--", operand.text] : [];
  const argv = ["gh", "pr", "view", ...where, "--json", "state,url", ...selector];
  return { argv, cwd: byDirectory ? textOf(call.cwd) : undefined, env: lookupEnvironment(call) };
}

function readState(json: string): LiveState | undefined {
  try {
    const { state, url } = JSON.parse(json) as Record<string, unknown>;
    if (typeof state !== "string") return undefined;
    return { merged: state === "MERGED", url: typeof url === "string" ? url : undefined };
  } catch {
    return undefined;
  }
}

/** What became of the pull request of a `gh pr merge`; undefined if that cannot be found out. */
export async function liveStateOf(
  call: Invocation,
  branchChanged: boolean,
  ports: ContextPorts,
): Promise<LiveState | undefined> {
  const query = viewing(call, branchChanged);
  const answer = query && (await ports.query(query).catch(() => undefined));
  if (!answer) return undefined;
  if (answer.status === 0) return readState(answer.stdout);
  // With `--delete-branch`, gh leaves the branch once it has merged it, and only then.
  const { options } = readGh(call);
  const leavesBranch = options.has("--delete-branch") && options.operands.length === 0;
  return leavesBranch && BRANCH_HAS_NONE.test(answer.stderr) ? { merged: true } : undefined;
}
