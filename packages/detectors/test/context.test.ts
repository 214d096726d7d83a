import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { afterAll, describe, expect, test } from "vitest";
import { analyze, showValue, within } from "@foreshell/analysis";
import { systemPorts } from "../../hook-cli/src/ports/index.js";
import { check, currentBranch, defineDetector, dirtyPaths, readGit } from "../src/index.js";

const probe = (checkCommand, more = {}) => ({
  id: "probe",
  summary: "",
  severity: "deny" as const,
  examples: { bad: [], good: [] },
  checkCommand,
  ...more,
});

/** What a detector makes of its context. */
async function seen(look, source = "x=1", options = {}, fields = {}) {
  let answer;
  const detector = probe(async (context) => void (answer = await look(context)), fields);
  const { crashes, undecided } = await check(source, { ...options, detectors: [detector] });
  expect([...crashes, ...undecided]).toEqual([]);
  return answer;
}

test("a detector gets the starting folder, which is the project's root unless one is given", async () => {
  const places = ({ cwd, projectRoot }) => [cwd, projectRoot];
  expect(await seen(places, "", { cwd: "/a/b", projectRoot: "/a" })).toEqual(["/a/b", "/a"]);
  expect(await seen(places, "", { cwd: "/a/b" })).toEqual(["/a/b", "/a/b"]);
});

test("git writes inside the project, unless its checkout starts higher up", async () => {
  const answers = ({ analysis, projectRoot }) =>
    analysis.effects.filter(({ op }) => op === "write").map((effect) => within(effect, projectRoot));
  const where = { cwd: "/a/b/c", projectRoot: "/a/b" };
  expect(await seen(answers, "git commit", where)).toEqual(["yes"]);
  expect(await seen(answers, "git commit", { ...where, checkout: "/a" })).toEqual(["maybe"]);
});

test("defineDetector completes a detector of the whole command", () => {
  expect(defineDetector(probe(() => {}))).toMatchObject({ programs: [], check: expect.any(Function) });
});

test("default paths are absolute, and do not turn a detector on", async () => {
  const defaults = { files: [".env", "~/.ssh", "/etc"], log: "", other: "a" };
  const fields = { defaults, pathOptions: ["files", "log"] };
  const where = { cwd: "/a/b", projectRoot: "/a", env: { HOME: "/home" } };
  const optionsOf = ({ options }) => options;
  expect(await seen(optionsOf, "", where, fields)).toEqual({ ...defaults, files: ["/a/.env", "/home/.ssh", "/etc"] });
  expect(await seen(optionsOf, "", where, { ...fields, severity: "off" })).toBeUndefined();
});

const reporting = (report = {}, more = {}) => probe((context) => context.report({ message: "m", ...report }), more);

test.each([
  ['the detector has the severity "ask"', reporting({}, { severity: "ask" }), undefined, "allow"],
  ['the detector has the severity "ask"', reporting({}, { severity: "ask", failClosed: true }), undefined, "deny"],
  ['a report has the severity "ask"', reporting({ severity: "ask" }), undefined, "allow"],
  ['a report has the severity "ask"', reporting({ severity: "ask" }, { failClosed: true }), undefined, "deny"],
  ['the config has the severity "ask"', reporting(), "ask", "deny"],
  ['the config has the severity "error"', reporting(), { severity: "error" }, "deny"],
  ["no list of `programs`", probe(undefined, { check() {} }), undefined, "allow"],
])("a mistake is said: %s", async (message, detector, setting, verdict) => {
  const result = await check("a", { detectors: [detector], config: { detectors: { probe: setting } } });
  expect(result).toMatchObject({
    verdict,
    crashes: [{ detector: "probe", message: expect.stringContaining(message) }],
  });
});

const PAIR = "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=pair";

test.each([
  ["git commit -c core.hooksPath=x", undefined],
  ["git -c core.hooksPath= commit", ""],
  ["git -c CORE.HOOKSPATH=a=b -c user.name=x commit", "a=b"],
  ["git -c core.hooksPath=a -c core.hookspath=b not-described", "b"],
  ["git -c core.hooksPath commit", "true"],
  ['git -c "core.hooksPath=$D" commit', "${D}"],
  ['git -c "user.name=$N" -c "user.$K" commit', undefined],
  ['git -c "$X" commit', "…"],
  ["D=d git -c core.hooksPath=a --config-env=core.hooksPath=D commit", "d"],
  [`${PAIR} git commit`, "pair"],
  [`${PAIR} git -c core.hooksPath=a commit`, "a"],
  ["GIT_CONFIG_COUNT=$N git commit", "…"],
])("core.hooksPath in %j", (source, expected) => {
  const value = readGit(analyze(source).invocations[0]).setting("core.hooksPath");
  expect(value && showValue(value)).toBe(expected);
});

test("the case of a setting's subsection matters", () => {
  const git = readGit(analyze("git -c Remote.Up.URL=x fetch").invocations[0]);
  expect([git.setting("remote.Up.url")?.known, git.setting("remote.up.url")]).toEqual([true, undefined]);
});

describe("in a real checkout", () => {
  const root = realpathSync(mkdtempSync(`${tmpdir()}/foreshell-context-`));
  afterAll(() => rmSync(root, { recursive: true }));
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };

  function checkout() {
    const cwd = mkdtempSync(`${root}/checkout-`);
    mkdirSync(`${cwd}/docs`);
    writeFileSync(`${cwd}/docs/a`, "a");
    const script = `git init -qb main; git add .; git -c user.name=a -c user.email=a@example.com commit -qm a
      git branch old; git tag v1; git init -qb inner nested`;
    execFileSync("sh", ["-ec", script], { cwd, env });
    return cwd;
  }

  const branchAtEnd = (context) => currentBranch(context.analysis.invocations.at(-1), context);

  test.each([
    ["true", "main"],
    ["cd docs", "main"],
    ["cd nested", "inner"],
    ["cd ..", undefined],
    ["git switch -c topic", "topic"],
    ["git checkout -qb a/b main", "a/b"],
    ["git switch -c topic && git switch main", "main"],
    ["git checkout -b topic && git checkout main", "main"],
    ["git checkout old", "old"],
    ["git checkout old --", "old"],
    ["git checkout docs", "main"],
    ["git checkout old docs", "main"],
    ["git checkout -- docs", "main"],
    ["git checkout HEAD", "main"],
    ["git checkout v1", undefined],
    ["git switch --detach old", undefined],
    ["git branch topic", "main"],
    ["git branch -M trunk", "trunk"],
    ["git rebase main old", "old"],
    ["git -C nested switch -c topic", "main"],
  ])("the branch after %j is git's own", async (before, expected) => {
    const cwd = checkout();
    const source = `${before} && git branch --show-current`;
    expect(await seen(branchAtEnd, source, { cwd, ports: systemPorts })).toBe(expected);
    const { stdout } = spawnSync("sh", ["-c", `{ ${before}; } >&2 && git branch --show-current`], { cwd, env });
    expect(String(stdout).trim()).toBe(expected ?? "");
  });

  test.each([
    ["git switch -c topic || git commit", "main"],
    ['git switch "$B" && git commit', undefined],
    ['[ -n "$X" ] && git switch -c topic; git commit', undefined],
    ["if [[ -n $X ]]; then git switch -c topic; fi; git commit", undefined],
    ["case $X in a) git switch -c topic;; esac; git commit", undefined],
    ['[ -n "$X" ] && git switch main; git commit', "main"],
    ["git fetch && git switch -c topic && git commit", "topic"],
    ["git switch topic || git switch -c topic; git commit", "topic"],
    ["if a; then git switch topic; else git switch -c topic; fi; git commit", "topic"],
    ["if a; then git switch old; else git switch -c topic; fi; git commit", undefined],
    ["a || exit; git switch -c topic; b && c; git commit", "topic"],
    ["git worktree add -b topic new && cd new && git commit", undefined],
    ["ssh host git commit", undefined],
  ])("the branch at the end of %j", async (source, expected) => {
    expect(await seen(branchAtEnd, source, { cwd: checkout(), ports: systemPorts })).toBe(expected);
  });

  test("the lookups take this machine's ports outside a check", async () => {
    const cwd = checkout();
    expect(await currentBranch(cwd, { ports: systemPorts })).toBe("main");
    expect(await dirtyPaths(cwd, { ports: systemPorts })).toEqual([`${cwd}/nested/`]);
  });

  test("dirty paths are absolute, and of the whole checkout", async () => {
    const cwd = checkout();
    writeFileSync(`${cwd}/docs/a`, "changed");
    writeFileSync(`${cwd}/new file`, "");
    const dirty = (folder) => seen((context) => dirtyPaths(folder, context), "", { ports: systemPorts });
    expect(await dirty(`${cwd}/docs`)).toEqual([`${cwd}/docs/a`, `${cwd}/nested/`, `${cwd}/new file`]);
    expect(await dirty(`${cwd}/nested`)).toEqual([]);
    expect(await dirty(root)).toBeUndefined();
  });

  test.each([currentBranch, dirtyPaths])("a lookup that cannot be made is no answer: %#", async (lookUp) => {
    const cwd = checkout();
    const detectors = [probe((context) => lookUp(cwd, context))];
    const { locatePath } = systemPorts;
    expect((await check("a", { detectors, ports: { locatePath } })).undecided).toMatchObject([{ port: "query" }]);
    const query = () => ({ status: 128, stdout: "", stderr: "" });
    expect((await check("a", { detectors, ports: { locatePath, query } })).crashes).toHaveLength(1);
  });
});
