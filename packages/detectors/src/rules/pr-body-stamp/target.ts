// Which pull request an invocation of gh means, and the query that reads it.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, onlyHole, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { variableSet } from "../../programs/environment.js";
import { readGh, type GhCommand } from "../../programs/gh.js";
import { readGit } from "../../programs/git.js";
import type { Context, Query } from "../../types.js";
import { mention } from "../../shared/wording.js";
import { whyUnknown } from "./wording.js";

export type Target = {
  /** Equal for two targets that are surely one pull request, known or not. */
  readonly key: string;
  /** It was named as `issues/N`, which may be a plain issue. */
  readonly mayBeIssue?: boolean;
} & ({ readonly query: Query; readonly name: string } | { readonly query?: undefined; readonly unknown: string });

/** The parts are outlines. Without `repo` gh goes by the directory, and without `selector` by the branch. */
interface Reference {
  readonly argv: readonly string[];
  readonly host: string | undefined;
  readonly repo: string | undefined;
  readonly selector: string | undefined;
  readonly dependsOn: readonly (Value | undefined)[];
}

const FORWARDED = ["GH_REPO", "GH_HOST", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

function switchesBranch(call: Invocation): boolean {
  if (call.program === "gh") return readGh(call).command === "pr checkout";
  if (call.program !== "git") return false;
  const { command, options } = readGit(call);
  return (
    command === "switch" ||
    (command === "checkout" && options.separator === undefined && textOf(options.operands[0]) !== ".")
  );
}

const branchSwitches = perCheck(({ analysis }) => analysis.invocations.filter(switchesBranch));

function lastSwitch(call: Invocation, context: Context<unknown>): Invocation | undefined {
  return branchSwitches(context).findLast(({ index, remote }) => index < call.index && remote === call.remote);
}

function locate(reference: Reference, call: Invocation, context: Context<unknown>): Target {
  const { argv, repo, selector } = reference;
  const host = reference.host?.toLowerCase() ?? "github.com";
  const byBranch = selector === undefined;
  const byDirectory = repo === undefined || byBranch;
  const switched = byBranch ? lastSwitch(call, context) : undefined;
  const place = byDirectory && [keyOf(call.cwd), call.remote, switched?.index];
  const key = JSON.stringify([host, repo?.toLowerCase(), selector, place]);

  const start = onlyHole(call.cwd);
  const inherited = start?.kind === "variable" && start.name === "PWD";
  const needed = [...reference.dependsOn, byDirectory && !inherited ? call.cwd : undefined];
  if (call.remote && byDirectory) return { key, unknown: "a checkout on another machine" };
  if (switched) return { key, unknown: `the branch that ${mention(switched.argv)} leaves checked out` };
  const unknown = needed.find((value) => value && !value.known);
  if (unknown) return { key, unknown: whyUnknown(unknown) };

  const env: Record<string, string> = {};
  for (const name of call.remote ? ["GH_REPO", "GH_HOST"] : FORWARDED) {
    const text = textOf(variableSet(call, name));
    if (text !== undefined) env[name] = text;
  }
  const number = /^\d+$/.test(selector ?? "");
  const name = number ? `${repo ?? "pull request "}#${selector}` : `the pull request of ${selector ?? "this branch"}`;
  return { key, name, query: { argv, cwd: byDirectory ? textOf(call.cwd) : undefined, env } };
}

/** `$(gh pr view --json number --jq .number)` names the pull request that was viewed. */
function viewedBy(selector: Value | undefined, gh: GhCommand, call: Invocation): [Invocation, GhCommand] | undefined {
  const hole = onlyHole(selector);
  if (hole?.kind !== "output" || !hole.trimmed || hole.invocation.program !== "gh") return undefined;
  const view = readGh(hole.invocation);
  if (view.command !== "pr view" || view.options.operands.some((operand) => !operand.known)) return undefined;
  const place = ({ repo }: GhCommand, { cwd }: Invocation): string => keyOf(repo ?? cwd);
  const field = textOf(view.options.last("--jq"));
  const same = field === ".url" || (field === ".number" && place(view, hole.invocation) === place(gh, call));
  return same ? [hole.invocation, view] : undefined;
}

/** For `gh pr view` and `gh pr edit`. */
export function selectedTarget(
  call: Invocation,
  gh: GhCommand,
  operand: Value | undefined,
  context: Context<unknown>,
): Target {
  const viewed = viewedBy(operand, gh, call);
  if (viewed) return selectedTarget(viewed[0], viewed[1], viewed[1].options.operands[0], context);
  const given = (operand && keyOf(operand)) || undefined;
  const view = (...words: string[]): string[] => ["gh", "pr", "view", ...words];
  const json = ["--json", "body"];
  const url = /^https?:\/\/([^/]+)\/([^/]+\/[^/]+)\/pull\/([^/?#]+)/.exec(given ?? "");
  if (url) {
    const [address, host, repo, selector] = url;
    return locate({ argv: view(address, ...json), host, repo, selector, dependsOn: [operand] }, call, context);
  }
  const selector = given?.replace(/^#(?=\d+$)/, "");
  const written = gh.repo && keyOf(gh.repo);
  const parts = written?.replace(/^https?:\/\//, "").split("/");
  // gh rejects --repo without a selector, but not GH_REPO.
  const flag = written !== undefined && (selector !== undefined || gh.options.has("--repo")) ? ["--repo", written] : [];
  const argv = selector?.startsWith("-")
    ? view(...flag, ...json, "--", selector)
    : view(...(selector === undefined ? [] : [selector]), ...flag, ...json);
  const ownHost = parts?.length === 3 ? parts[0] : undefined;
  const host = ownHost ?? (gh.host && keyOf(gh.host));
  const dependsOn = [operand, gh.repo, ownHost === undefined ? gh.host : undefined];
  return locate({ argv, host, repo: parts?.slice(-2).join("/"), selector, dependsOn }, call, context);
}

/** For `gh api`; undefined unless the endpoint is, or may be, that of one pull request. */
export function requestedTarget(call: Invocation, gh: GhCommand, context: Context<unknown>): Target | undefined {
  if (!gh.request) return undefined;
  const { path, method } = gh.request;
  const parts = keyOf(path).replace(/\/$/, "").split("/");
  const [kind = "", selector = ""] = parts.slice(-2);
  const base = parts.slice(0, -2);
  const rooted = (parts[0] === "repos" && base.length === 3) || (parts[0] === "repositories" && base.length === 2);
  // A hole may stand for several parts of the path: `repos/$REPO/pulls/7`, "$URL".
  const fits = rooted || (base.length <= 3 && base.join().includes("\0"));
  if (!fits || (kind !== "pulls" && kind !== "issues") || !/^(?:\d+|\0-?\d+\0)$/.test(selector)) {
    const openEnded = /^\0-?\d+\0$/.test(parts.at(-1) ?? "") && parts.length <= 4;
    const elsewhere = parts.slice(0, -1).some((part, at) => (at === 0 ? part !== "repos" : part === "comments"));
    const named = parts.length === 4 && parts.slice(1, 3).join().includes("\0") && !kind.includes("\0");
    if (!openEnded || elsewhere || named || textOf(method) !== "PATCH") return undefined;
    return { key: keyOf(path), unknown: whyUnknown(path) };
  }
  const host = gh.host && keyOf(gh.host);
  const written = base.slice(parts[0] === "repos" ? 1 : 0).join("/");
  const filled = !written.includes("{");
  const repo = filled ? written : gh.repo && keyOf(gh.repo);
  const argv = ["gh", "api", `${base.join("/")}/pulls/${selector}`, ...(host ? ["--hostname", host] : [])];
  const dependsOn = [path, gh.host, filled ? undefined : gh.repo];
  return { ...locate({ argv, host, repo, selector, dependsOn }, call, context), mayBeIssue: kind === "issues" };
}
