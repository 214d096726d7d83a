// The commands really discard, so they run where only a temporary folder is writable. It stands in for /tmp too.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemPorts } from "@foreshell/hook-cli";
import { expect, onTestFinished, test } from "vitest";
import { needsOnPath } from "../../../../test/support/programs.js";
import { corrected, SHELLS } from "./harness.js";

const SETUP = `git init -q; mkdir src; echo one | tee src/a src/b > 'src/c d'; git add -A; git commit -qm First
  echo edited-text >> 'src/c d'; echo staged-text >> src/a; git add src/a; echo later-text >> src/a
  echo untracked-text > src/-new`;

const CASES = [
  ["git checkout -- src", ["edited-text", "later-text"]],
  ["git reset --hard; git clean -fd", ["edited-text", "later-text", "staged-text", "untracked-text"]],
  ["cd src && rm -r ../src", ["edited-text", "later-text", "untracked-text"]],
  ["# again\nfor i in $(seq 30); do :; done\ngit restore -SW .", ["edited-text", "staged-text"]],
] as const;

test.for(SHELLS.flatMap((shell) => CASES.map(([command, texts]) => [shell, command, texts] as const)))(
  "%s keeps the work, and then does as before: %s",
  async ([shell, command, texts], context) => {
    needsOnPath(context, "bwrap", "git", "tar", shell);
    const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-fix-")));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [scratch, plain, fixed] = ["scratch", "plain", "fixed"].map((name) => join(root, name));
    for (const folder of [scratch, plain, fixed]) mkdirSync(folder);
    const env = { PATH: process.env.PATH, GIT_AUTHOR_NAME: "a", GIT_COMMITTER_NAME: "a", EMAIL: "a@example.com" };
    const run = (script, cwd) => {
      const mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--bind", scratch, "/tmp", "--bind", cwd, cwd];
      return execFileSync("bwrap", [...mounts, "--chdir", cwd, shell, "-c", script], { env, encoding: "utf8" });
    };
    run(SETUP, plain);
    run(SETUP, fixed);

    run(await corrected("discarded-work", command, { shell, cwd: fixed, ports: systemPorts }), fixed);
    run(command, plain);
    const state = "git status --short; git stash list; git diff HEAD";
    expect(run(state, fixed)).toBe(run(state, plain));
    const copies = readdirSync(scratch).filter((name) => name.includes("uncommitted"));
    const kept = copies.map((name) => readFileSync(join(scratch, name), "utf8")).join("");
    for (const text of texts) expect(kept).toContain(text);
  },
);
