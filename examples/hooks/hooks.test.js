import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join, parse, resolve } from "node:path";
import { after, test } from "node:test";

const require = createRequire(import.meta.url);
const manifest = require.resolve("foreshell/package.json");
const foreshell = join(dirname(manifest), require(manifest).bin.foreshell);

// A home of its own keeps your config and your ledger out of the test. The Python hook looks for foreshell on PATH.
const home = realpathSync(mkdtempSync(join(tmpdir(), "example-hooks-")));
after(() => rmSync(home, { recursive: true }));
const project = join(home, "project");
for (const folder of [project, join(home, "bin")]) mkdirSync(folder);
symlinkSync(foreshell, join(home, "bin/foreshell"));
const env = { HOME: home, PATH: [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter) };

const RUNNERS = { ".cjs": process.execPath, ".py": "python3" };
const hooks = readdirSync(".").filter((name) => extname(name) in RUNNERS);

function needs(context, program) {
  if (!spawnSync(program, ["--version"]).error) return true;
  assert.ok(!process.env.FORESHELL_NO_SKIP, `${program} is not installed`);
  context.skip(`${program} is not installed`);
  return false;
}

for (const hook of hooks) {
  test(`${hook} has at most 25 lines`, () => assert.ok(readFileSync(hook, "utf8").trimEnd().split("\n").length <= 25));

  test(`${hook} holds on its cases`, (context) => {
    const runner = RUNNERS[extname(hook)];
    if (!needs(context, runner)) return;
    const options = ["--cases", resolve("cases", `${parse(hook).name}.json`), "--runs", "2", "--timeout", "60"];
    const words = [foreshell, "test-hook", ...options, "--", runner, resolve(hook)];
    const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: project, env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
  });
}

test("careful-commits.cjs goes by the branch that the commit would be on", (context) => {
  if (!needs(context, "git")) return;
  const cwd = join(home, "checkout");
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", cwd], { env });
  const statusFor = (command) => {
    const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", cwd, tool_input: { command } });
    return spawnSync(process.execPath, ["careful-commits.cjs"], { input, env }).status;
  };
  assert.equal(statusFor("git commit -m Draft"), 2);
  assert.equal(statusFor("git commit --dry-run"), 0);
  assert.equal(statusFor("git push --no-verify"), 2);
  assert.equal(statusFor("git switch -c topic && git commit -m Draft"), 0);
  execFileSync("git", ["switch", "--quiet", "--create", "topic"], { cwd, env });
  assert.equal(statusFor("git commit -m Draft"), 0);
  assert.equal(statusFor("git switch main && git commit -m Draft"), 2);
});
