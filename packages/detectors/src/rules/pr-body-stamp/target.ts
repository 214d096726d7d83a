// Which pull request an invocation of gh means, and the query that reads it.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, known, onlyHole, showValue, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { readGh, type GhCommand } from "../../shared/gh.js";
import { configFolderOf, lookupEnvironment } from "../../shared/gh-lookup.js";
import { switchesBranch } from "../../shared/branch-switch.js";
import type { Context, Query } from "../../types.js";
import { mention } from "../../shared/wording.js";
import { numberIn, readPullRequestUrl, readRepository } from "../../shared/github.js";
import { mayBeEndpoint, readEndpoint } from "./endpoint.js";
import { whyUnknown } from "./wording.js";

export type Target = {
  /** Equal for two targets that are surely one pull request, known or not. */
  readonly key: string;
  /** It was named as `issues/N`, which may be a plain issue. */
  readonly mayBeIssue?: boolean;
} & ({ readonly query: Query; readonly name: string } | { readonly query?: undefined; readonly unknown: string });

/** Without `repo` gh goes by the directory, and without `selector` by the branch. */
interface Reference {
  /** The query, which is put only if all that it depends on is known. */
  readonly argv: readonly string[];
  readonly host: Value | undefined;
  readonly repo: Value | undefined;
  readonly selector: Value | undefined;
  readonly dependsOn: readonly (Value | undefined)[];
}

const BODY_AS_JSON = ["--json", "body"];

const branchSwitches = perCheck(({ analysis }) => analysis.invocations.filter(switchesBranch));

function lastSwitch(call: Invocation, context: Context<unknown>): Invocation | undefined {
  return branchSwitches(context).findLast(({ index, remote }) => index < call.index && remote === call.remote);
}

function nameOf({ repo, selector }: Reference): string {
  const number = numberIn(selector);
  if (number !== undefined) return `${textOf(repo) ?? "pull request "}#${number}`;
  return `the pull request of ${textOf(selector) ?? "this branch"}`;
}

function locate(reference: Reference, call: Invocation, context: Context<unknown>): Target {
  const { argv, host = known("github.com"), repo, selector } = reference;
  const byBranch = selector === undefined;
  const byDirectory = repo === undefined || byBranch;
  const switched = byBranch ? lastSwitch(call, context) : undefined;
  const config = configFolderOf(call);
  const key = JSON.stringify({
    config: config && keyOf(config),
    host: keyOf(host).toLowerCase(),
    repo: repo && keyOf(repo).toLowerCase(),
    selector: selector && keyOf(selector),
    checkout: byDirectory && { cwd: keyOf(call.cwd), remote: call.remote, switchedBy: switched?.index },
  });

  const start = onlyHole(call.cwd);
  const inherited = start?.kind === "variable" && start.name === "PWD";
  const needed = [...reference.dependsOn, config, byDirectory && !inherited ? call.cwd : undefined];
  if (call.remote && byDirectory) return { key, unknown: "a checkout on another machine" };
  if (switched) return { key, unknown: `the branch that ${mention(switched.argv)} leaves checked out` };
  const unknown = needed.find((value) => value && !value.known);
  if (unknown) return { key, unknown: whyUnknown(unknown) };

  const env = lookupEnvironment(call);
  return { key, name: nameOf(reference), query: { argv, cwd: byDirectory ? textOf(call.cwd) : undefined, env } };
}

interface View {
  readonly call: Invocation;
  readonly gh: GhCommand;
}

/** `$(gh pr view --json number --jq .number)` names the pull request that was viewed. */
function viewedBy(selector: Value | undefined, gh: GhCommand, call: Invocation): View | undefined {
  const hole = onlyHole(selector);
  if (hole?.kind !== "output" || !hole.trimmed || hole.invocation.program !== "gh") return undefined;
  const view = readGh(hole.invocation);
  if (view.command !== "pr view" || view.options.operands.some((operand) => !operand.known)) return undefined;
  const place = ({ repo }: GhCommand, { cwd }: Invocation): string => keyOf(repo ?? cwd);
  const field = textOf(view.options.last("--jq"));
  const same = field === ".url" || (field === ".number" && place(view, hole.invocation) === place(gh, call));
  return same ? { call: hole.invocation, gh: view } : undefined;
}

/** The `gh pr view` that finds the same pull request. */
function viewing(selector: Value | undefined, { repo, options }: GhCommand): string[] {
  // gh rejects --repo without a selector, but not GH_REPO.
  const flag = repo && (selector || options.has("--repo")) ? ["--repo", showValue(repo)] : [];
  const operand = selector ? [showValue(selector)] : [];
  const looksLikeOption = operand[0]?.startsWith("-");
  const words = looksLikeOption ? [...flag, ...BODY_AS_JSON, "--", ...operand] : [...operand, ...flag, ...BODY_AS_JSON];
  return ["gh", "pr", "view", ...words];
}

/** For `gh pr view` and `gh pr edit`. */
export function selectedTarget(
  call: Invocation,
  gh: GhCommand,
  operand: Value | undefined,
  context: Context<unknown>,
): Target {
  const viewed = viewedBy(operand, gh, call);
  if (viewed) return selectedTarget(viewed.call, viewed.gh, viewed.gh.options.operands[0], context);
  const url = operand && readPullRequestUrl(operand);
  if (url) {
    const argv = ["gh", "pr", "view", showValue(url.address), ...BODY_AS_JSON];
    return locate({ argv, host: url.host, repo: url.repo, selector: url.number, dependsOn: [operand] }, call, context);
  }
  const number = numberIn(operand);
  const given = textOf(operand) === "" ? undefined : operand;
  const selector = number === undefined ? given : known(number);
  const repository = gh.repo && readRepository(gh.repo);
  const host = repository?.host ?? gh.host;
  const dependsOn = [operand, gh.repo, host];
  return locate({ argv: viewing(selector, gh), host, repo: repository?.repo, selector, dependsOn }, call, context);
}

/** For `gh api`; undefined unless the endpoint is, or may be, that of one pull request. */
export function requestedTarget(call: Invocation, gh: GhCommand, context: Context<unknown>): Target | undefined {
  if (!gh.request) return undefined;
  const { path, method } = gh.request;
  const endpoint = readEndpoint(path);
  if (!endpoint) {
    const mayEdit = textOf(method) === "PATCH" && mayBeEndpoint(path);
    return mayEdit ? { key: keyOf(path), unknown: whyUnknown(path) } : undefined;
  }
  const { host } = gh;
  const { base, number, isIssue } = endpoint;
  // gh fills in `{owner}` and `{repo}`.
  const hasPlaceholder = keyOf(endpoint.repo).includes("{");
  const repo = hasPlaceholder ? gh.repo : endpoint.repo;
  const hostname = host && textOf(host) !== "" ? ["--hostname", showValue(host)] : [];
  const argv = ["gh", "api", `${showValue(base)}/pulls/${showValue(number)}`, ...hostname];
  const target = locate({ argv, host, repo, selector: number, dependsOn: [path, host, repo] }, call, context);
  return { ...target, mayBeIssue: isIssue };
}
