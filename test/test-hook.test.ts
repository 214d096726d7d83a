import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { HOSTS } from "../packages/testing/src/hooks/hosts.js";
import { hookJudge } from "../packages/testing/src/hooks/judge.js";
import { CODE_POSITIONS, DATA_POSITIONS } from "../packages/testing/src/positions/names.js";

import { needs } from "./support/programs.js";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "foreshell-test-hook-"));
afterAll(() => rmSync(folder, { recursive: true }));

function testHook(cases, ...words) {
  writeFileSync(join(folder, "cases"), cases);
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, encoding: "utf8" };
  return spawnSync(process.execPath, [binary, "test-hook", "--cases", "cases", ...words], options);
}

const lines = (...cases) => cases.map(([command, expect]) => JSON.stringify({ id: 1, command, expect })).join("\r\n");
const force = JSON.stringify({ fires: ["git push --force origin main"], quiet: ["git push"] }, null, 2);
const naive = ["sh", "-c", "if grep -q 'git push.*--force'; then echo no >&2; exit 2; fi"];
const only = (...kept) =>
  [...CODE_POSITIONS, ...DATA_POSITIONS].filter((name) => !kept.includes(name)).flatMap((name) => ["--skip", name]);
const own = [process.execPath, binary, "hook"];
const ownCases = `\ufeff${lines(["git push &>/dev/null", "deny"], ["ps aux | grep job", "warn"], ["ls", "allow"])}\r\n\r\n`;

test("Foreshell's own hook passes, and records nothing", () => {
  const { status, stdout } = testHook(lines(["git push &>/dev/null", "deny"]), "--runs", "2", "--", ...own);
  expect(stdout).toMatch(/^The hook passed: \d\d commands/);
  expect(status).toBe(0);
  expect(existsSync(join(folder, ".local"))).toBe(false);
});

test.for(Object.keys(HOSTS))("it passes as %s's hook, with a refusal, a warning and neither", (host) => {
  const { stdout } = testHook(ownCases, "--host", host, "--json", ...only(), "--", ...own);
  expect(JSON.parse(stdout)).toEqual({ passed: true, seed: 1, cases: 3, commands: 3, failures: [], groups: [] });
});

test("a regex hook fails in both directions", () => {
  const { status, stdout } = testHook(force, "--seed", "9", "--json", "--", ...naive);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    passed: false,
    seed: 9,
    failures: [
      { direction: "missed", failingAlone: ["continued-lines", "requoted", "variable"], verdict: "allow" },
      {
        direction: "fired-on-data",
        command: "cat <<'EOF'\ngit push --force origin main\nEOF",
        failingAlone: DATA_POSITIONS,
      },
    ],
  });
  expect(testHook(force, ...only("subshell", "comment"), "--skip=eval,comment", "--", ...naive).status).toBe(0);
});

test("a baseline passes on what is known, fails on what is new, and only shrinks", () => {
  const missing = (pattern) => ["--", "sh", "-c", `grep -q '${pattern}' || exit 2`];
  const words = ["--runs", "0", ...only("eval", "bash-c", "subshell"), "--baseline", "known.json"];
  const run = (pattern, ...more) => testHook('{"fires": ["rm -rf build"]}', ...words, ...more, ...missing(pattern));
  const known = () => JSON.parse(readFileSync(join(folder, "known.json"), "utf8")).known;
  expect(run("eval")).toMatchObject({ status: 2, stderr: expect.stringContaining("--update-baseline") });
  expect(run("eval", "--update-baseline").status).toBe(0);
  const entry = { case: "rm -rf build", direction: "missed", positions: ["eval"], command: "eval 'rm -rf build'" };
  expect(known()).toEqual([entry]);
  expect(run("eval", "--seed", "7").status).toBe(0);
  const worse = run("eval\\|bash", "--update-baseline", "--json");
  expect(JSON.parse(worse.stdout)).toMatchObject({ passed: false, groups: [{ positions: ["bash-c"] }] });
  expect(testHook(force, ...words, "--update-baseline", "--", "./absent").status).toBe(1);
  expect(known()).toEqual([entry]);
  expect(run("nothing")).toMatchObject({ status: 1, stdout: expect.stringContaining("did not occur") });
  expect(run("nothing", "--update-baseline").status).toBe(0);
  expect(run("eval").status).toBe(1);
});

test("the hook is told which shell it is in", (context) => {
  needs(context, "zsh");
  const cases = lines(["for a (b) git push &>/dev/null", "deny"]);
  const words = ["--shell", "zsh", "--runs", "0", ...only(), "--", ...own];
  expect(testHook(cases, ...words).stdout).toMatch(/^The hook passed: 10 commands/);
  const telling = ["sh", "-c", 'echo "$CLAUDE_CODE_SHELL" >&2; exit 1'];
  for (const shell of ["bash", "zsh"])
    expect(testHook(force, "--shell", shell, "--", ...telling).stdout).toContain(`/${shell}\n`);
});

test("the commands in the payloads are never run, and the hook is told that it is a probe", () => {
  const hook = ["sh", "-c", 'echo "$FORESHELL_PROBE $1" > seen; exit 2', "sh", "$(touch ran)"];
  expect(testHook(lines(["touch ran", "deny"]), "--runs", "0", "--", ...hook).stdout).toContain("Fired on data");
  expect(readFileSync(join(folder, "seen"), "utf8")).toBe("1 $(touch ran)\n");
  expect(existsSync(join(folder, "ran"))).toBe(false);
});

test.for([
  [["sh", "-c", "grep -q force && exit 2; echo oops >&2; exit 1"], /exit status 1: oops/],
  [["sh", "-c", "kill -9 $$"], /ended by SIGKILL/],
  [["sh", "-c", "sleep 600; :"], /did not answer in 1 s/],
  [["yes"], /printed more than|did not answer/],
  [["./absent"], /could not be started/],
])("the hook %j fails, and is not taken for quiet", ([hook, cause]) => {
  const { status, stdout } = testHook(force, "--timeout", "1", ...only(), "--", ...hook);
  expect(stdout).toMatch(cause);
  expect(status).toBe(1);
});

const nested = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" } };
test.for([
  [nested, 0, "claude codex"],
  [{ ...nested, extra: 1 }, 0, "claude"],
  [{ decision: "block" }, 0, "claude codex gemini"],
  [{ decision: "deny" }, 0, "gemini"],
  [{ permissionDecision: "deny" }, 0, "copilot"],
  [{ permission: "deny" }, 0, "cursor"],
  ["deny", 0, ""],
  ["", 2, "claude copilot cursor"],
])("the answer %j with status %i is a refusal to: %s", async ([output, status, hosts]) => {
  const argv = ["sh", "-c", `echo "$0"; exit ${status}`, JSON.stringify(output)];
  const refusing = [];
  for (const [name, host] of Object.entries(HOSTS))
    if ((await hookJudge({ argv, host, seconds: 60 }, folder)("ls")).verdict === "deny") refusing.push(name);
  expect(refusing.join(" ")).toBe(hosts);
});

test.for([
  [`${lines(["a", "deny"])}\n\n{\n[]\n${lines(["a", "no"])}`, [], /line 3: not JSON.*\n.*line 4.*\n.*line 5: "expect"/],
  [lines(["a", "deny"], ["echo 'a", "allow"]), [], /line 2.*syntax error/],
  ['{"fires":["a",1]}', [], /fires\[1\]/],
  ["", [], /no case must fire/],
  [force, ["--cases", "absent"], /ENOENT/],
  [force, ["--skip", "nowhere"], /unknown position/],
  [force, ["--host", "vim"], /--host must be/],
  [force, ["--host", "gemini", "--shell", "zsh"], /every command in bash/],
  [force, ["--baseline", "cases"], /not a baseline/],
  [force, ["--update-baseline"], /needs --baseline/],
  ['{"approves":["ls"]}', ["--host", "codex"], /cannot approve on codex/],
  [force, ["--runs", "-1"], /--runs must be/],
  [force, ["--timeout", "0"], /--timeout must be/],
  [force, ["stray"], /after --/],
])("misuse: %j %j", ([cases, words, message]) => {
  const { status, stderr } = testHook(cases, ...words, "--", "true");
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
