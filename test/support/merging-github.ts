import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Enough of GitHub, on a unix socket, for gh to merge acme/widgets#12, which is the pull request of `topic`. */
export async function mergingGitHub(socket: string, { mergeStateStatus = "CLEAN", queue = false, base = "main" } = {}) {
  const github = { state: "OPEN", close: () => void server.close() };
  const pull = () => ({
    id: "PR_12",
    number: 12,
    title: "Topic",
    url: "https://github.com/acme/widgets/pull/12",
    state: github.state,
    mergeStateStatus,
    isMergeQueueEnabled: queue,
    isInMergeQueue: false,
    headRefName: "topic",
    baseRefName: base,
    headRepositoryOwner: { login: "acme" },
    mergeCommit: github.state === "MERGED" ? { oid: "abc123" } : null,
    commits: { nodes: [] },
  });

  function graphql({ query, variables = {} }) {
    if (/\bmergePullRequest\(/.test(query)) github.state = "MERGED";
    if (query.startsWith("mutation")) return {};
    // gh asks which fields the server has, and rejects an answer about a type that it did not name.
    const types = [...query.matchAll(/(\w+): ?__type/g)].map(([, name]) => name);
    const fields = [{ name: "isInMergeQueue" }];
    if (types.length > 0) return Object.fromEntries(types.map((name) => [name, { fields }]));
    if (/pullRequests\(/.test(query)) {
      const nodes = variables.headRefName === "topic" ? [pull()] : [];
      return { repository: { pullRequests: { nodes }, defaultBranchRef: { name: "main" } } };
    }
    return { repository: { pullRequest: pull() } };
  }

  function rest(url: string) {
    if (url.includes("/compare/")) return { status: base === "main" ? "behind" : "diverged" };
    return url.includes("/pulls?") ? [] : { default_branch: "main" };
  }

  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const answer = request.url === "/graphql" ? { data: graphql(JSON.parse(sent)) } : rest(request.url);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  await new Promise((resolve) => server.listen(socket, resolve));
  return github;
}
