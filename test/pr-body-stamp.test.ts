// Each edit is predicted, and then run by real bash and gh against a stand-in GitHub.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { builtinDetectors, check } from "@foreshell/detectors";
import { systemPorts } from "@foreshell/hook-cli";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readEdit } from "../packages/detectors/src/rules/pr-body-stamp/edit.js";
import { predictBody } from "../packages/detectors/src/rules/pr-body-stamp/new-body.js";
import { commandsIn } from "../packages/detectors/src/shared/wording.js";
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

test("a gh that hangs is ended, and a fail-closed hook refuses", async () => {
  const cwd = mkdtempSync(join(home, "bin-"));
  writeFileSync(join(cwd, "gh"), `#!/bin/sh\necho $$ > ${cwd}/pid\nexec sleep 60\n`, { mode: 0o755 });
  writeFileSync(join(cwd, ".foreshell.json"), '{ "detectors": { "pr-body-stamp": { "failClosed": true } } }');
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

/** Another GitHub, reached through the config folder `other` of a checkout. Only there has number 2 a stamp. */
async function otherGitHub(context, cwd, settings = "") {
  const socket = join(cwd, "s");
  const other = await standInGitHub(socket);
  context.onTestFinished(() => void other.close());
  other.bodies = { 2: LIVE };
  mkdirSync(join(cwd, "other"));
  writeFileSync(join(cwd, "other/config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n${settings}`);
  return other;
}

test.for([
  ["allow", "gh pr edit 2 -b x"],
  ["deny", "GH_CONFIG_DIR=$PWD/other gh pr edit 2 -b x"],
  ["deny", "GH_CONFIG_DIR=other gh pr edit 2 -R acme/widgets -b x"],
  ["deny", "export GH_CONFIG_DIR=../other; cd sub; gh api -X PATCH repos/acme/widgets/pulls/2 -f body=x"],
  ["allow", "GH_CONFIG_DIR=other; export -n GH_CONFIG_DIR; (GH_CONFIG_DIR=HOME gh pr edit 2 -b x)"],
])("the lookup has the command's config, %s: %s", async ([verdict, written], context) => {
  needs(context, "bash", "git", "gh");
  const cwd = checkout();
  const other = await otherGitHub(context, cwd);
  const command = written.replace("HOME", home);
  expect(await check(command, { cwd, ports: systemPorts })).toMatchObject({ verdict, crashes: [] });
  await promisify(execFile)("bash", ["-ec", command], { cwd });
  expect(other.received).toEqual(verdict === "deny" ? ["x"] : []);
});

test("a config that the command chooses starts no program in the lookup", async (context) => {
  needs(context, "git", "gh");
  const cwd = checkout();
  const marking = `touch ${cwd}/ran`;
  const programs = ["pager", "editor", "browser"].map((key) => `${key}: ${marking}\n`);
  const aliases = ["pr", "api", "pr view", "pr view 2"].map((name) => `  ${name}: '!${marking}'\n`);
  await otherGitHub(context, cwd, [...programs, "aliases:\n", ...aliases].join(""));
  vi.stubEnv("GH_FORCE_TTY", "1");
  context.onTestFinished(() => void vi.stubEnv("GH_FORCE_TTY", undefined));
  for (const edit of ["pr edit 2 -b x", "api -X PATCH repos/acme/widgets/pulls/2 -f body=x"]) {
    const { findings } = await check(`GH_CONFIG_DIR=other gh ${edit}`, { cwd, ports: systemPorts });
    expect(findings).toMatchObject([{ message: expect.stringContaining(STAMP) }]);
  }
  expect(existsSync(join(cwd, "ran"))).toBe(false);
  // The same config does start one when gh is run as the user has it.
  const env = { ...process.env, GH_CONFIG_DIR: "other" };
  await promisify(execFile)("gh", ["pr", "view", "2", "--json", "body"], { cwd, env }).catch(() => undefined);
  expect(existsSync(join(cwd, "ran"))).toBe(true);
});

const inBothShells = (commands) => ["bash", "zsh"].flatMap((shell) => commands.map((command) => [shell, command]));

test.for(
  inBothShells([
    "gh pr edit 1 --body 'New text.' --title T",
    'cd sub && env A=1 gh pr edit --body="New text." && true',
    "gh pr edit 1 -b \"$(cat <<'EOF'\nNew text.\nEOF\n)\"",
    "gh api -X PATCH repos/acme/widgets/pulls/1 -f body='New text.'",
  ]),
)("in %s, the corrected command sends the new text and the stamp: %s", async ([shell, command], context) => {
  needs(context, shell, "git", "gh");
  const options = { cwd: checkout(), shell, ports: systemPorts };
  const stamp = "Evidence-Source: it's $5 \\ `x`!";
  github.bodies[1] = `Old.\n${stamp}`;
  context.onTestFinished(() => void (github.bodies[1] = LIVE));
  const [corrected] = commandsIn((await check(command, options)).findings[0].fix);
  expect((await check(corrected, options)).findings).toEqual([]);
  github.received = [];
  await promisify(execFile)(shell, ["-ec", corrected], { cwd: options.cwd });
  expect(github.received).toEqual([`New text.\n\n${stamp}`]);
});

test.for(
  inBothShells([
    "cd CHECKOUT && gh pr edit -F",
    "gh api -X PATCH repos/acme/widgets/pulls/1 -F body=@",
    "GH_CONFIG_DIR=CHECKOUT/other gh pr edit 2 -R acme/widgets -F",
  ]),
)("in %s, the description that the fix saves can be added to and sent: %s", async ([shell, written], context) => {
  needs(context, shell, "git", "gh");
  const project = checkout();
  const other = await otherGitHub(context, project);
  const cwd = mkdtempSync(join(home, "outside-"));
  const options = { cwd, shell, ports: systemPorts };
  const edit = (file) => written.replace("CHECKOUT", project).replace(/-F$/, "-F ") + file;
  const [saving] = commandsIn((await check(edit("absent.md"), options)).findings[0].fix);
  await promisify(execFile)(shell, ["-ec", `${saving}; echo More. >> pr-body.md`], { cwd });
  expect((await check(edit("pr-body.md"), options)).findings).toEqual([]);
  github.received = [];
  await promisify(execFile)(shell, ["-ec", edit("pr-body.md")], { cwd });
  expect([...github.received, ...other.received]).toEqual([`${LIVE}\nMore.\n`]);
});
