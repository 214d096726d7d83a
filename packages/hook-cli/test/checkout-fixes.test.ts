// A committed config in real worktrees, and the fixes of both detectors in real shells.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@foreshell/detectors";
import { describe, expect, test, vi } from "vitest";
import { commandsIn } from "../../detectors/src/shared/wording.js";
import { loadConfig } from "../src/config/load.js";
import { systemPorts } from "../src/index.js";
import { checkouts } from "./checkouts.js";
import { needs } from "../../../test/support/programs.js";

/** `shared` commits the config, and `own` is a worktree of it. */
function withConfig(context, detectors, folder = ".") {
  const { root, run } = checkouts(context);
  vi.stubEnv("XDG_CONFIG_HOME", root);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  writeFileSync(join(root, "shared", folder, ".foreshell.json"), JSON.stringify({ detectors }));
  run(`cd shared; git add ${folder}/.foreshell.json; git commit -qm config; git worktree add -q ../outside/deep/own`);
  const judge = async (command, start, file?) => {
    const cwd = join(root, start);
    const { config } = await loadConfig({ cwd, file });
    const { findings, crashes } = await check(command, { cwd, config, env: { HOME: root }, ports: systemPorts });
    expect(crashes).toEqual([]);
    return findings;
  };
  return { root, run, judge };
}

const OWN = "outside/deep/own";

test.for([
  [".", "."],
  ["docs", "."],
  ["docs", ".."],
  [".", "../shared"],
])(
  "a config in %s with the tree %s means the primary checkout, wherever it is read",
  async ([folder, tree], context) => {
    const { run, judge } = withConfig(context, { "shared-tree-git": { trees: [tree] } }, folder);
    run(`git -C ${OWN} worktree add -q "$HOME/shared/inner"; ln -s ${OWN} shortcut`);
    for (const checkout of ["shared", OWN, "shared/inner", "shortcut"]) {
      const start = `${checkout}/docs`;
      expect(await judge("git -C ~/shared reset --hard", start), start).toHaveLength(1);
      expect(await judge("git rebase main", start), start).toHaveLength(checkout === "shared" ? 1 : 0);
    }
  },
);

test("roots start from the primary checkout too", async (context) => {
  const { judge } = withConfig(context, { "worktree-root": { roots: ["../trees"] } });
  expect(await judge("git worktree add ~/trees/x", OWN)).toEqual([]);
  expect(await judge("git worktree add ../trees/x", OWN)).toHaveLength(1);
});

test("a clone, a submodule and a config given by name keep their own folder, and a bare repository shares none", async (context) => {
  const { root, run, judge } = withConfig(context, { "shared-tree-git": { trees: ["."] } });
  run(`git clone -q shared copy; git -C mine -c protocol.file.allow=always submodule -q add ~/shared part
    git clone -q --bare shared bare.git; git -C bare.git worktree add -q ../of-bare`);
  expect(await judge("git reset", "copy")).toHaveLength(1);
  expect(await judge("git reset", "mine/part")).toHaveLength(1);
  expect(await judge("git reset", OWN, join(root, OWN, ".foreshell.json"))).toHaveLength(1);
  expect(await judge("git reset", "of-bare")).toEqual([]);
});

describe.for(["bash", "zsh"])("in %s", (shell) => {
  test.for([
    [{ trees: ["."] }, undefined],
    [{ trees: ["docs"] }, undefined],
    [{ trees: ["."] }, { roots: ["../it's new"] }],
  ])("each agent that follows the fix gets a worktree of its own: %j, %j", async ([trees, roots], context) => {
    needs(context, shell);
    const { run, judge } = withConfig(context, { "shared-tree-git": trees, "worktree-root": roots });
    run("echo edited > shared/file");
    for (const afterwards of ["true", 'rm -rf "$PWD"', "true"]) {
      const [{ fix }] = await judge("git reset --hard HEAD~", "shared");
      const [adding] = commandsIn(fix);
      expect(await judge(adding, "shared")).toEqual([]);
      run(`cd shared; ${adding}`, shell);
      const there = `cd ${adding.split(" --detach ")[1]} && git reset --hard HEAD~`;
      expect(await judge(there, "shared")).toEqual([]);
      expect(run(`${there} -q && git log --format=%s && ${afterwards}`, shell)).toBe("one\n");
    }
    expect(run("cd shared; cat file; git log -1 --format=%s")).toBe("edited\nconfig\n");
  });

  test("the ways that stay in the shared checkout work, and leave the others' edits", async (context) => {
    needs(context, shell);
    const { run, judge } = withConfig(context, { "shared-tree-git": { trees: ["."] }, "discarded-work": "off" });
    run(`git -C ${OWN} commit -q --allow-empty -m ahead; echo theirs > shared/file; echo mine > shared/docs/a`);
    for (const [refused, advice, fixed] of [
      ["git merge own", "--ff-only", "git merge -q --ff-only own"],
      ["git checkout -- .", "after `--`", "git checkout -- docs/a"],
    ]) {
      expect((await judge(refused, "shared"))[0].fix).toContain(advice);
      expect(await judge(fixed, "shared")).toEqual([]);
      run(`cd shared; ${fixed}`, shell);
    }
    expect(run("cd shared; cat file docs/a; git log -1 --format=%s")).toBe("theirs\none\nahead\n");
  });

  test.for([
    ["git worktree add ../x", "x", "x", ""],
    ["git worktree add -b fix '../a b' main", "a b", "fix", ""],
    ["cd ../mine/docs && git worktree add ../../x", "x", "x", ""],
    ["GIT_DIR=../mine/.git git worktree add ../x", "x", "x", ""],
    ["git worktree add -q ../x -b fix && cd ../x/docs && git branch --show-current", "x", "fix", "fix\n"],
    ['d=../x; git worktree add -q "$d" && git -C "$d" branch --show-current', "x", "x", "x\n"],
    ["cd ../mine; for name in x; do git worktree add ../$name; done", "x", "x", ""],
    ["git worktree add ../taken", "taken-2/taken", "taken", ""],
    ["git worktree add -b fix ../taken", "taken-2", "fix", ""],
  ])("the fix of %s makes its worktree under the root", async ([command, path, branch, printed], context) => {
    needs(context, shell);
    const { run, judge } = withConfig(context, { "worktree-root": { roots: ["../trees"] } });
    run("mkdir trees/taken; touch trees/taken/file");
    const [fixed] = commandsIn((await judge(command, "shared"))[0].fix);
    expect(await judge(fixed, "shared")).toEqual([]);
    expect(run(`cd shared; ${fixed}`, shell)).toContain(printed);
    expect(run(`git -C 'trees/${path}' branch --show-current`)).toBe(`${branch}\n`);
  });
});
