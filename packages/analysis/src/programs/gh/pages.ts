// The lists that gh gives only the start of, unless it is asked for more.
import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { piecesOf, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { isOn } from "./command.js";
import { readRequest } from "./request.js";

export interface Paging {
  /** How many items it fetches, or fetches at a time. */
  readonly size: number;
  /** The option that gets the rest. */
  readonly option: "--limit" | "--paginate";
  /** `gh api --paginate` fetches every page, and runs `--jq` on each apart. */
  readonly everyPage: boolean;
  /** The member of the answer that holds the items. Undefined when the answer is an array. */
  readonly member: string | undefined;
}

/** What `--limit` is unless given. */
const LIMITS: Readonly<Record<string, number>> = {
  "cache list": 30,
  "discussion list": 30,
  "gist list": 10,
  "issue list": 30,
  "label list": 30,
  "pr list": 30,
  "project item-list": 30,
  "release list": 30,
  "repo list": 30,
  "run list": 20,
  "search code": 30,
  "search commits": 30,
  "search issues": 30,
  "search prs": 30,
  "search repos": 30,
  "workflow list": 50,
};
const USUAL_PAGE = 30;
const LARGEST_PAGE = 100;

/** A search for one branch or one commit: `head:topic`, `3f2a9c1`. */
const NARROW_SEARCH = /(?:^|\s)(?:head:\S|(?=[a-f]*\d)[\da-f]{7,40}(?:\s|$))/;
const NARROW_PARAMETERS = ["head", "head_sha", "check_name", "page"];

const HOLE = "…";
/** Lists that grow with a repository or an account. `*` is one name. */
const LONG_LISTS = `issues, pulls, commits, branches, tags, releases, labels, milestones, forks, stargazers, contributors,
  collaborators, deployments, issues/comments, pulls/comments, dependabot/alerts, code-scanning/alerts,
  secret-scanning/alerts, actions/runs, actions/workflows, actions/workflows/*/runs, actions/artifacts, actions/caches,
  orgs/*/repos, orgs/*/members, orgs/*/teams, users/*/repos, users/*/followers, users/*/starred, user/repos,
  user/starred, search/*`;
/** Lists that belong to one issue, pull request, commit or run, and seldom fill the largest page. */
const SHORT_LISTS = `issues/*/comments, issues/*/events, issues/*/timeline, pulls/*/comments, pulls/*/reviews,
  pulls/*/commits, pulls/*/files, commits/*/check-runs, commits/*/statuses, actions/runs/*/jobs`;
/** By the last name of the path. */
const MEMBERS: Readonly<Record<string, string>> = {
  "check-runs": "check_runs",
  runs: "workflow_runs",
  workflows: "workflows",
  jobs: "jobs",
  artifacts: "artifacts",
  caches: "actions_caches",
};

function outline(word: Value | undefined): string {
  const pieces = word ? piecesOf(unglobbed(word)) : [];
  return pieces.map((piece) => (typeof piece === "string" ? piece : HOLE)).join("");
}

/** `repos/$REPO/pulls` has one name where `repos/acme/demo/pulls` has two. */
function isAmong(lists: string, path: string): boolean {
  const inRepository = path.startsWith("repos/");
  const names = path.split("/");
  const ownerIsKnown = !names[1]?.includes(HOLE);
  const starts = inRepository ? (ownerIsKnown ? [3] : [2, 3]) : [0];
  return lists.split(/,\s*/).some((list) => {
    const wanted = list.split("/");
    const fits = (start: number): boolean =>
      names.length - start === wanted.length && wanted.every((name, at) => name === "*" || name === names[start + at]);
    return starts.some(fits);
  });
}

function pagingOfApi({ options, operands }: CommandLine): Paging | undefined {
  const { request } = readRequest(options, undefined);
  if (textOf(request.method) !== "GET" || isOn(options, "--slurp", "--include")) return undefined;
  const path = outline(request.path);
  const isLong = isAmong(LONG_LISTS, path);
  if (!isLong && !isAmong(SHORT_LISTS, path)) return undefined;

  const [, query = ""] = outline(operands[0]).split("?");
  const fields = request.fields.map(({ name, value }) => `${name}=${outline(value)}`);
  const parameters = new Map([...query.split("&"), ...fields].map((pair) => pair.split("=", 2) as [string, string]));
  if (NARROW_PARAMETERS.some((name) => parameters.has(name))) return undefined;

  const member = path.startsWith("search/") ? "items" : MEMBERS[path.slice(path.lastIndexOf("/") + 1)];
  const everyPage = isOn(options, "--paginate");
  const asked = parameters.get("per_page");
  if (asked === undefined)
    return { size: everyPage ? LARGEST_PAGE : USUAL_PAGE, option: "--paginate", everyPage, member };
  // A small page is asked for on purpose, and the largest in the hope that it holds everything.
  const hopesForAll = isLong && Number(asked) >= LARGEST_PAGE;
  if (!everyPage && !hopesForAll) return undefined;
  return { size: Math.min(Number(asked) || LARGEST_PAGE, LARGEST_PAGE), option: "--paginate", everyPage, member };
}

/** Undefined unless it lists things, may fill a page, and has no limit of the caller's choosing. */
export function pagingOf(line: CommandLine): Paging | undefined {
  const { command, options, operands } = line;
  if (command === "api") return pagingOfApi(line);
  const size = LIMITS[command];
  if (size === undefined || options.has("--limit", "--head", "--commit", "--web")) return undefined;
  const mayHoldLimit = operands.some((word) => !word.known && word.splits);
  const isNarrow = [...options.all("--search"), ...operands].some((word) => NARROW_SEARCH.test(outline(word)));
  if (mayHoldLimit || isNarrow) return undefined;
  return { size, option: "--limit", everyPage: false, member: command === "project item-list" ? "items" : undefined };
}
