import { visible } from "../../output/visible.js";
import { runQuery } from "../../ports/query.js";
import { causeOf, UsageError } from "../../system/errors.js";
import { print, printError } from "../../system/io.js";
import { isObject, parseObject, type JsonObject } from "../../system/json.js";
import { readArguments } from "../arguments.js";

export const help = `Usage: foreshell verify-merge PR [-R REPO] [--trunk BRANCH]

Checks that a pull request has reached the trunk. "MERGED" only means that it closed against its own base.
PR is a number, a URL or a branch. It asks GitHub through gh, so it needs no checkout and no fetch.

Options:
  -R, --repo REPO   [HOST/]OWNER/NAME; by default the repository of this directory
  --trunk BRANCH    By default the repository's default branch

Exit status: 0 on the trunk, 1 merged elsewhere or not merged, 2 on misuse, 3 could not check.
`;

const SECONDS_PER_REQUEST = 30;
const LONGEST_STACK = 20;

async function gh(...words: string[]): Promise<string> {
  const { status, stdout, stderr } = await runQuery(
    { argv: ["gh", ...words] },
    AbortSignal.timeout(SECONDS_PER_REQUEST * 1000),
  );
  if (status !== 0) throw new Error(stderr.trim() || `gh exited with status ${status}`);
  return stdout;
}

function field(object: unknown, name: string): string {
  const value = isObject(object) ? object[name] : undefined;
  if (typeof value !== "string" || value === "") throw new Error(`GitHub's answer has no ${name}`);
  return value;
}

/** Makes REST requests about the repository that the pull request's URL names. */
function repositoryOf(pull: JsonObject): (path: string) => Promise<unknown> {
  const { host, pathname } = new URL(field(pull, "url"));
  const repository = pathname.split("/").slice(1, 3).join("/");
  return async (path) => JSON.parse(await gh("api", "--hostname", host, `repos/${repository}${path}`)) as unknown;
}

/** A squash or a rebase of the base leaves the commit behind, so the pull requests that carried it on are followed. */
async function reaches(
  get: (path: string) => Promise<unknown>,
  owner: string,
  trunk: string,
  commit: string,
  base: string,
): Promise<boolean> {
  const holds = async (reference: string, ancestor: string): Promise<boolean> => {
    const name = reference.split("/").map(encodeURIComponent).join("/");
    return ["behind", "identical"].includes(field(await get(`/compare/${name}...${ancestor}?per_page=1`), "status"));
  };
  for (let depth = 0; depth < LONGEST_STACK; depth++) {
    if (await holds(trunk, commit)) return true;
    if (base === trunk) return false;
    const closed = await get(`/pulls?state=closed&per_page=100&head=${encodeURIComponent(`${owner}:${base}`)}`);
    let carrier: JsonObject | undefined;
    for (const pull of Array.isArray(closed) ? closed.filter(isObject).reverse() : [])
      if (!carrier && pull.merged_at && (await holds(field(pull.head, "sha"), commit))) carrier = pull;
    if (!carrier) return false;
    commit = field(carrier, "merge_commit_sha");
    base = field(carrier.base, "ref");
  }
  throw new Error(`it went through more than ${LONGEST_STACK} pull requests`);
}

async function verify(
  selector: string,
  repo: string | undefined,
  givenTrunk: string | undefined,
): Promise<[landed: boolean, account: string]> {
  const where = repo === undefined ? [] : [`--repo=${repo}`];
  const pull = parseObject(
    await gh("pr", "view", ...where, "--json", "url,state,baseRefName,mergeCommit", "--", selector),
  );
  const [url, state, base] = [field(pull, "url"), field(pull, "state"), field(pull, "baseRefName")];
  if (state !== "MERGED") return [false, `Not landed: ${url} is ${state.toLowerCase()}, and not merged.`];
  const get = repositoryOf(pull);
  const trunk = givenTrunk ?? field(await get(""), "default_branch");
  const commit = field(pull.mergeCommit, "oid");
  const landed = await reaches(get, new URL(url).pathname.split("/")[1] ?? "", trunk, commit, base);
  const merged = `${url} was merged into ${base} as ${commit.slice(0, 12)}`;
  return [landed, landed ? `Landed: ${merged}, and is on ${trunk}.` : `Not landed: ${merged}, but is not on ${trunk}.`];
}

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { values: ["-R --repo", "--trunk"] });
  const [selector] = given.operands;
  if (!selector || given.operands.length > 1) throw new UsageError("name one pull request");
  for (const option of ["--repo", "--trunk"])
    if (given.value(option) === "") throw new UsageError(`${option} needs a value`);
  try {
    const [landed, account] = await verify(selector, given.value("--repo"), given.value("--trunk"));
    print(`${visible(account)}\n`);
    return landed ? 0 : 1;
  } catch (error) {
    printError(`Could not check the merge: ${visible(causeOf(error))}\n`);
    return 3;
  }
}
