// Each edit is predicted, and then run by real bash and gh against a stand-in GitHub.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { builtinDetectors, check } from "@foreshell/detectors";
import { systemPorts } from "@foreshell/hook-cli";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readEdit } from "../packages/detectors/src/rules/pr-body-stamp/edit.js";
import { predictBody } from "../packages/detectors/src/rules/pr-body-stamp/new-body.js";
import { standInGitHub } from "./support/github.js";
import { needs } from "./support/programs.js";

const STAMP = "Evidence-Source: run 81";
const LIVE = `Café.\r\n\r\n${STAMP}`;
const home = mkdtempSync(join(tmpdir(), "foreshell-"));
let github;

beforeAll(async () => {
  const socket = join(home, "github.sock");
  github = await standInGitHub(socket);
  github.bodies = { 1: LIVE, 2: "Another.\n", 5: STAMP };
  writeFileSync(join(home, "config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  for (const name of Object.keys(process.env)) if (/^(GH|GITHUB|GIT|XDG)_/.test(name)) vi.stubEnv(name, undefined);
  const env = { HOME: home, GH_CONFIG_DIR: home, GH_TOKEN: "none", GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "false" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});
afterAll(() => {
  github.close();
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function checkout() {
  const cwd = mkdtempSync(join(home, "project-"));
  execFileSync("git", ["init", "-q", "-b", "topic"], { cwd });
  execFileSync("git", ["remote", "add", "origin", "https://github.com/acme/widgets.git"], { cwd });
  mkdirSync(join(cwd, "sub"));
  writeFileSync(join(cwd, "sub/kept.md"), `On disk.\n${STAMP}\n\n`);
  writeFileSync(join(cwd, "marked.md"), `\ufeff${STAMP}\n`);
  writeFileSync(join(cwd, "marked-later.md"), `\ufeffTitle\r\n${STAMP}\r\n`);
  writeFileSync(join(cwd, "wide.md"), `\ufeffTitle\n${STAMP}\n`, "utf16le");
  return cwd;
}

test.for([
  ["deny", "gh pr edit 1 -b 'STAMP' -b=last"],
  ["allow", "gh -R acme/widgets pr edit -bfirst '#1' --body='STAMP'"],
  ["deny", "gh pr --body early edit topic"],
  ["deny", "gh pr edit --title -b -b ''"],
  ["allow", "cd sub && gh pr edit https://github.com/acme/widgets/pull/1/files -F kept.md"],
  ["allow", 'gh pr edit 1 -b "$(< sub/kept.md)"'],
  ["allow", "gh pr edit 1 -F <(echo top; cat sub/kept.md)"],
  ["deny", "{ echo '```'; cat sub/kept.md; } | gh pr edit 1 -F -"],
  ["deny", "gh pr edit 1 -F marked.md"],
  ["allow", "gh pr edit 1 -F marked-later.md"],
  ["deny", "gh pr edit 1 -F wide.md"],
  ["allow", "gh pr view --json body -q .body > f 2>&1; echo more >> f; gh pr edit 1 -F f"],
  ["deny", "gh pr view 1 --json body --template '{{.body}}' > f; echo glued >> f; gh pr edit 1 -F f"],
  ["allow", "gh pr view 1 --json title,body | jq -r .body > f; echo more >> f; gh pr edit topic -F f"],
  ["deny", 'b=$(gh api repos/acme/widgets/pulls/1 --jq .body); gh pr edit 1 -b "$b glued"'],
  ["deny", "gh api repos/acme/widgets/pulls/2 | jq -j .body | gh pr edit 1 -F -"],
  ["deny", "gh api -X PATCH repos/acme/widgets/pulls/1 -f body=why?"],
  ["allow", "gh api -XPATCH 'repos/{owner}/{repo}/pulls/1' -F body=@sub/kept.md"],
  ["deny", "cd /; GH_REPO=acme/widgets gh api --method=PATCH /repos/:owner/:repo/issues/1 -f body=@x"],
  ["allow", "gh api -X PATCH https://api.github.com/repos/acme/widgets/pulls/1?a=b -F body=@- <<< 'STAMP'"],
  ["deny", `echo '{"body":"a\\nb"}' | gh api repos/acme/widgets/pulls/1 -X PATCH --input - -f body='STAMP'`],
  ["allow", "gh api -X PATCH repos/acme/widgets/issues/5 -f body=issue"],
])("%s: %s", async ([verdict, written], context) => {
  needs(context, "bash", "git", "gh", "jq");
  const command = written.replaceAll("STAMP", STAMP);
  const cwd = checkout();
  const predicted = [];
  const predict = async (call, given) => {
    const edit = readEdit(call, given);
    if (edit) predicted.push(...(await predictBody(call, edit, LIVE, given)).texts);
  };
  const detectors = [...builtinDetectors, { id: "predict", severity: "warn", programs: ["gh"], check: predict }];
  github.received = [];
  const result = await check(command, { cwd, detectors, ports: systemPorts });
  expect(result).toMatchObject({ verdict, crashes: [] });
  for (const { message } of result.findings) expect(message).toContain(`the live one has:\n${STAMP}`);
  expect(github.received).toEqual([]);

  await promisify(execFile)("bash", ["-ec", command], { cwd });
  expect(github.received).toHaveLength(1);
  expect(github.received).toEqual(predicted);
});

test.for([
  ["mkfifo f", "not a regular file"],
  ["ln -s /dev/zero f", "not a regular file"],
  ["mkdir f", "not a regular file"],
  ["head -c 5000000 /dev/zero > f", "4 MiB"],
])("a body file made by %s is not read", async ([setup, cause], context) => {
  needs(context, "git", "gh");
  const cwd = checkout();
  execFileSync("sh", ["-c", setup], { cwd });
  const { findings } = await check("gh pr edit 1 -F f", { cwd, ports: systemPorts });
  expect(findings).toMatchObject([{ severity: "deny", message: expect.stringContaining(cause) }]);
});

test("a gh that hangs is ended, and the hook refuses", async () => {
  const cwd = mkdtempSync(join(home, "bin-"));
  writeFileSync(join(cwd, "gh"), `#!/bin/sh\necho $$ > ${cwd}/pid\nexec sleep 60\n`, { mode: 0o755 });
  const binary = new URL("../dist/foreshell.cjs", import.meta.url);
  const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}` };
  const hook = promisify(execFile)(process.execPath, [decodeURIComponent(binary.pathname), "hook"], { env });
  hook.child.stdin.end(JSON.stringify({ tool_name: "Bash", cwd, tool_input: { command: "gh pr edit 1 -b x" } }));
  await expect(hook).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining("timed out") });
  const pid = Number(readFileSync(join(cwd, "pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});

// Newer versions of gh reject a repeated field, and older ones let -F win over -f in either order.
test.for([
  ["allow", "gh pr edit 1 -b x -F marked.md", []],
  ["allow", "gh api -X PATCH repos/acme/widgets/pulls/1 -F body='STAMP' -f body=x", [STAMP]],
  ["deny", "gh api -X PATCH repos/acme/widgets/pulls/1 -F body=x -f body='STAMP'", ["x"]],
])("%s, with two bodies: %s", async ([verdict, written, possible], context) => {
  needs(context, "bash", "git", "gh");
  const command = written.replace("STAMP", STAMP);
  const cwd = checkout();
  expect((await check(command, { cwd, ports: systemPorts })).verdict).toBe(verdict);
  github.received = [];
  const { stderr } = await promisify(execFile)("bash", ["-c", command], { cwd }).catch((error) => error);
  expect(github.received).toEqual(/only one of|unexpected override/.test(stderr) ? [] : possible);
});
