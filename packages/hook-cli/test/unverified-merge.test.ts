import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, appendFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { checkTurn } from "@foreshell/detectors";
import { afterAll, expect, test, vi } from "vitest";
import { run } from "../src/cli/commands/verify-merge.js";
import { judgeTurn } from "../src/hook/turn.js";
import { needs } from "../../../test/support/programs.js";

vi.mock("../src/system/io.js");
const home = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(home, { recursive: true }));
const MERGE = "gh pr merge 12 -s";
const CHECK = "git merge-base --is-ancestor abc origin/main";

test.for([
  [1, "gh api -X PUT repos/a/b/pulls/12/merge", 0, ""],
  [0, MERGE, 1, "boom"],
  [0, MERGE, undefined, ""],
  [0, `${MERGE} --auto`, 0, ""],
  [0, `${MERGE} | tail -1`, 0, "X Pull request a/b#12 is not mergeable"],
  [1, `${MERGE} && make`, 2, "make: failed"],
  [0, `make && ${MERGE} && git pull`, 2, "make: failed"],
  [1, `${CHECK} && ${MERGE}`, 0, ""],
  [0, `${MERGE} && ${CHECK}`, 0, ""],
  [1, `${MERGE} && ${CHECK}`, 1, ""],
  [0, `${MERGE}; (git fetch && ${CHECK} && echo landed)`, 0, "landed"],
  [0, `${MERGE}; { ${CHECK}; } && echo landed; echo end`, 0, "landed\nend"],
  [1, `${MERGE}; { ${CHECK}; } && echo landed; echo end`, 0, "end"],
  [0, `${MERGE}; for try in 1 2; do ${CHECK} && echo landed; done`, 0, "landed\nlanded"],
  [0, `${MERGE}; for c in $(cat commits); do ${CHECK} || exit 1; done; git status`, 0, ""],
  [1, `${MERGE}; (${CHECK} || exit 1); git status`, 0, ""],
  [0, `${MERGE}; ${CHECK} && git pull || echo missing`, 0, ""],
  [1, `${MERGE}; ${CHECK} && git pull || echo missing`, 0, "missing"],
  [1, `${MERGE}; ${CHECK}; echo done`, 0, "done"],
  [0, `${MERGE}; ${CHECK}; echo rc=$?`, 0, "rc=0"],
  [1, `${MERGE}; ${CHECK}; echo rc=$?`, 0, "rc=1"],
  [0, `${MERGE}; ${CHECK} && echo yes || echo no`, 0, "yes"],
  [1, `${MERGE}; ${CHECK} && echo yes || echo no`, 0, "no"],
  [0, `${MERGE}; git branch -r --contains abc`, 0, "  origin/main"],
  [1, `${MERGE}; git branch -r --contains abc`, 0, "  origin/topic/main"],
  [1, `${MERGE}; gh pr merge 13 -s; npx foreshell verify-merge 13`, 0, ""],
])("%i findings after %s (%s, %s)", async ([count, command, status, output]) => {
  const { findings, crashes } = await checkTurn([{ command, status, output }]);
  expect([findings.length, crashes]).toEqual([count, []]);
});

test.for(["claude", "codex", "gemini", "copilot"])("reads the last turn of a huge %s transcript", async (host) => {
  const sample = readFileSync(new URL(`fixtures/transcripts/${host}.jsonl`, import.meta.url), "utf8");
  const turn = sample.slice(0, sample.indexOf("One more turn"));
  const path = join(home, host);
  writeFileSync(path, "");
  truncateSync(path, 500 << 20);
  for (const [command, count] of [
    ["echo hello", 1],
    ["echo oops >&2; exit 3", 0],
    ["pgrep -f zzz_unique_token; echo rc=$?", 0],
  ]) {
    appendFileSync(path, `\n${turn.replaceAll(command, MERGE)}`);
    expect((await judgeTurn(path, { host })).findings).toHaveLength(count);
  }
  expect((await judgeTurn(join(home, "missing"), { host })).findings).toEqual([]);
});

test("verify-merge follows a real history through real gh", { timeout: 60_000 }, async (context) => {
  needs(context, "git", "gh");
  for (const name of Object.keys(process.env)) if (/^(GH|GITHUB|GIT|XDG)_/.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({
    HOME: home,
    GH_CONFIG_DIR: home,
    GH_TOKEN: "none",
    GH_TELEMETRY: "false",
  }))
    vi.stubEnv(name, value);
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...words], { cwd: home, input: "" })
      .toString()
      .trim();
  git("init", "-q");
  const commit = (name, ...parent) => git("commit-tree", git("mktree"), "-m", name, ...parent);
  const root = commit("root");
  const [direct, stacked, stranded] = ["direct", "stacked", "stranded"].map((name) => commit(name, "-p", root));
  const squash = commit("squash", "-p", direct);
  git("branch", "trunk", squash);
  const pulls = { 1: ["trunk", direct], 2: ["base", stacked], 3: ["base", stranded], 4: ["trunk"] };
  const answer = (url, sent) => {
    if (url === "/graphql") {
      const number = JSON.parse(sent).variables.pr_number;
      const [baseRefName, oid] = pulls[number] ?? [];
      const pullRequest = {
        number,
        url: `https://github.com/a/b/pull/${number}`,
        state: oid ? "MERGED" : "OPEN",
        baseRefName,
        mergeCommit: oid && { oid },
      };
      return baseRefName ? { data: { repository: { pullRequest } } } : { errors: [{ message: "Not found" }] };
    }
    const [, base, head] = /compare\/(\w+)\.\.\.(\w+)/.exec(url) ?? [];
    if (base) return { status: git("rev-list", `${base}..${head}`) ? "diverged" : "behind" };
    const carrier = { merged_at: "then", head: { sha: stacked }, base: { ref: "trunk" }, merge_commit_sha: squash };
    return url.includes("/pulls?") ? [carrier] : { default_branch: "trunk" };
  };
  const server = createServer(async (request, response) =>
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify(answer(request.url, await text(request)))),
  );
  await new Promise((resolve) => server.listen(join(home, "socket"), resolve));
  context.onTestFinished(() => void server.close());
  writeFileSync(join(home, "config.yml"), `version: "1"\nhttp_unix_socket: ${join(home, "socket")}\n`);
  expect(await Promise.all(["1", "2", "3", "4", "5"].map((pull) => run([pull, "-R", "a/b"])))).toEqual([0, 0, 1, 1, 3]);
  await expect(run([])).rejects.toThrow("one pull request");
});
