// Real gh, curl and grep, before and after the fix. gh and curl reach only a stand-in, on a unix socket.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { needs, needsOnPath } from "../../../../test/support/programs.js";
import { corrected, SHELLS } from "./harness.js";

const ISSUES = Array.from({ length: 130 }, (_, at) => ({ number: at + 1, title: `issue-${at + 1}`, state: "OPEN" }));
let home: string;

function graphql({ query, variables }) {
  if (query.includes("pullRequest(")) return { pullRequest: { number: 1, mergedAt: "2024-01-02T03:04:05Z" } };
  const from = Number(variables.endCursor ?? 0);
  const to = from + variables.limit;
  const pageInfo = { hasNextPage: to < ISSUES.length, endCursor: String(to) };
  return { hasIssuesEnabled: true, issues: { totalCount: ISSUES.length, nodes: ISSUES.slice(from, to), pageInfo } };
}

const server = createServer(async (request, response) => {
  const url = new URL(request.url, "https://api.github.com");
  const answer = (status, json, headers = {}) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  if (url.pathname === "/graphql")
    return answer(200, { data: { repository: graphql(JSON.parse(await text(request))) } });
  if (url.pathname !== "/repos/o/r/issues") return answer(404, { message: "Not Found" });
  const size = Number(url.searchParams.get("per_page") ?? 30);
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(page + 1));
  const headers = page * size < ISSUES.length ? { link: `<${url}>; rel="next"` } : {};
  answer(200, ISSUES.slice((page - 1) * size, page * size), headers);
});

beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), "foreshell-counts-"));
  const socket = join(home, "socket");
  writeFileSync(join(home, "config.yml"), `http_unix_socket: ${socket}\n`);
  writeFileSync(join(home, ".curlrc"), `unix-socket = "${socket}"\n`);
  writeFileSync(join(home, "log"), "ok\nok\n");
  await new Promise<void>((resolve) => server.listen(socket, resolve));
});

afterAll(() => {
  server.close();
  rmSync(home, { recursive: true });
});

function outputOf(shell: string, command: string) {
  const gh = { GH_CONFIG_DIR: home, GH_TOKEN: "none", GH_REPO: "o/r", GH_NO_UPDATE_NOTIFIER: "1", DO_NOT_TRACK: "1" };
  const env = { PATH: process.env.PATH, HOME: home, ...gh };
  return new Promise((resolve) => {
    execFile(shell, ["-c", command], { cwd: home, env }, (_, stdout) => resolve(stdout.trim())).stdin.end();
  });
}

/** A command, what it prints, and what it prints once corrected. */
const CASES = [
  ["gh issue list --json number --jq length", "30", "130"],
  ["gh issue list | wc -l", "30", "130"],
  ["gh issue list | grep -w issue-77 >/dev/null && echo found || echo missing", "missing", "found"],
  ["gh api repos/o/r/issues --jq length", "30", "130"],
  ["gh api repos/o/r/issues | jq length", "30", "130"],
  [`gh api repos/o/r/issues | jq 'any(.number == 77)'`, "false", "true"],
  ["gh api repos/o/r/issues --jq '.[].title' | grep -c issue", "30", "130"],
  ['n=$(gh api --paginate repos/o/r/issues --jq length); echo "$n"', "100\n30", "130"],
  ["gh pr view 1 --json merged", "", '{"mergedAt":"2024-01-02T03:04:05Z"}'],
  ['n=$(grep -c FAIL log || echo 0); echo "$n"', "0\n0", "0"],
  ['n=$(grep -c ok log || echo 0); echo "$n"', "2", "2"],
  ['n=$(grep -c ok absent || echo 0); echo "$n"', "0", "0"],
  ["curl -so page http://localhost/absent && echo saved || echo failed", "saved", "failed"],
  ["curl -so page http://localhost/repos/o/r/issues && jq length page", "30", "30"],
];

describe.for(SHELLS)("in %s", (shell) => {
  test.for(CASES)("%s", { timeout: 30_000 }, async ([command, before, after], context) => {
    needs(context, shell, "gh", "jq");
    needsOnPath(context, "curl");
    const fixed = await corrected("wrong-usage", command, { shell });
    expect(await outputOf(shell, command)).toBe(before);
    expect(await outputOf(shell, fixed), fixed).toBe(after);
  });
});
