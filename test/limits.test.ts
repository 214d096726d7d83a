// The hook answers whatever happens. A hang would show as the test's own time limit.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, test } from "vitest";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const root = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(root, { recursive: true }));

writeFileSync(join(root, ".foreshell.json"), '{ "detectors": { "pr-body-stamp": { "failClosed": true } } }');

const SILENCED = "git push &>/dev/null";
const EDIT = "gh pr edit 1 -R a/b";
const newHome = () => mkdtempSync(join(root, "home-"));
const payload = (command, cwd = root) => JSON.stringify({ tool_name: "Bash", cwd, tool_input: { command } });

/** From a file, since a busy machine may not get megabytes through a pipe before the hook stops waiting. */
function redirectFrom(input: string): string {
  const file = join(mkdtempSync(join(root, "input-")), "payload");
  writeFileSync(file, input);
  return `<'${file}'`;
}

function hook(input: string, { home = newHome(), close = true, folder = dist, before = ":" } = {}) {
  const words = [
    "-c",
    `${before}; exec "$@" ${close ? redirectFrom(input) : ""}`,
    "sh",
    process.execPath,
    "--max-old-space-size=512",
    join(folder, "foreshell.cjs"),
    "hook",
  ];
  const child = spawn("/bin/sh", words, { cwd: root, env: { HOME: home, PATH: `${home}/bin:/usr/bin:/bin` } });
  if (!close) child.stdin.write(input);
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  return new Promise((resolve) => child.on("close", (status) => resolve({ status, stderr })));
}

function homeWithGh(script: string) {
  const home = newHome();
  mkdirSync(join(home, "bin"));
  writeFileSync(join(home, "bin/gh"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return home;
}

describe.concurrent("the hook answers", () => {
  test.for([
    ["a whole payload", payload(SILENCED), 2, "silenced-mutation"],
    ["half a payload", '{"tool_input": {}', 0, "3 seconds"],
    ["nothing", "", 0, "3 seconds"],
  ])("when stdin holds %s and never closes", async ([, input, status, text], { expect }) => {
    expect(await hook(input, { close: false })).toEqual({ status, stderr: expect.stringContaining(text) });
  });

  test.for([
    ["a command of 5 MiB", `echo ${"a".repeat(5 << 20)}`, 0, "limit of 4 MiB"],
    ["one that names an edit", `${EDIT} -b ${"a".repeat(5 << 20)}`, 2, "limit of 4 MiB"],
    ["deep nesting", "$(".repeat(10_000), 0, "256 levels"],
    ["a fault before deep nesting", `${SILENCED}; ${"$(".repeat(10_000)}`, 2, "silenced-mutation"],
    ["an edit inside it", `${"$(".repeat(10_000)}${EDIT}`, 2, "pr-body-stamp"],
    ["a pattern that backtracks", `pgrep -f '(a+)+$' # ${"a".repeat(100_000)}!`, 0, ""],
  ])("on %s", async ([, command, status, text], { expect }) => {
    expect(await hook(payload(command))).toEqual({ status, stderr: expect.stringContaining(text) });
  });

  test.for([17, 65])("on a payload of %i MiB", async (size, { expect }) => {
    expect(await hook(payload(`echo ${"a ".repeat(size << 19)}`))).toEqual({
      status: 0,
      stderr: expect.stringContaining("limit of 16 MiB"),
    });
  });

  test("when gh hangs, and ends it", async ({ expect }) => {
    const home = homeWithGh('echo $$ >"$HOME/pid"; exec sleep 600');
    expect(await hook(payload(`${EDIT} -b x`), { home })).toEqual({
      status: 2,
      stderr: expect.stringContaining("5 seconds"),
    });
    const state = () => {
      const path = `/proc/${readFileSync(join(home, "pid"), "utf8").trim()}/cmdline`;
      return existsSync(path) ? readFileSync(path, "utf8") : "";
    };
    await expect.poll(state, { timeout: 10_000 }).toBe("");
  });

  test.for(["fifo", "/dev/zero"])("when the body file is %s", async (file, { expect }) => {
    const home = homeWithGh(`echo '{"body": "Evidence-Source: 1"}'`);
    execFileSync("mkfifo", [join(home, "fifo")]);
    expect(await hook(payload(`${EDIT} -F ${file}`, home), { home })).toEqual({
      status: 2,
      stderr: expect.stringContaining(file),
    });
  });

  test("in a deleted directory", async ({ expect }) => {
    const gone = newHome();
    const { status } = await hook(payload(SILENCED, gone), { before: `cd '${gone}'; rmdir '${gone}'` });
    expect(status).toBe(2);
  });

  test.for([
    ["cannot be written", { home: "/dev/null" }],
    ["is full", { before: "trap '' XFSZ; ulimit -f 0" }],
  ])("when home %s", async ([, options], { expect }) => {
    expect(await hook(payload(SILENCED), options)).toEqual({
      status: 2,
      stderr: expect.stringContaining("could not write the ledger"),
    });
    expect(await hook(payload("ls"), options)).toEqual({ status: 0, stderr: "" });
  });

  test.for([
    ["missing", () => undefined],
    ["cut short", (bytes) => bytes.subarray(0, 5000)],
    ["damaged", (bytes) => bytes.fill(7, 2000, 90_000)],
    ["of other code", (bytes) => bytes.fill("0", 40, 60)],
  ])("when the code cache is %s, and makes a new one", async ([, spoil], { expect }) => {
    const home = newHome();
    const folder = join(home, "dist");
    for (const name of ["foreshell.cjs", "hook.code"]) cpSync(join(dist, name), join(folder, name));
    const spoilt = spoil(readFileSync(join(dist, "hook.cache")));
    if (spoilt) writeFileSync(join(folder, "hook.cache"), spoilt);
    for (const run of [1, 2]) expect((await hook(payload(SILENCED), { home, folder })).status, `run ${run}`).toBe(2);
    expect(readdirSync(join(home, ".cache/foreshell"))).toHaveLength(1);
  });
});
