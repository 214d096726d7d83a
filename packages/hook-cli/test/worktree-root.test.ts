import { expect, test } from "vitest";
import { checkouts } from "./checkouts.js";

const ID = "worktree-root";

test.for([
  ["git -C mine worktree add ../trees/x", "trees"],
  ["git -C mine worktree add trees/x", "trees"],
  ["git -C mine/docs worktree add ../trees/x", "trees"],
  ["cd mine; git -C docs worktree add -b trees --lock --reason ../../trees/y ../x main", "trees"],
  ["git -C mine worktree add --detach -- ~/trees/a/b/x", "trees"],
  ["git -C mine worktree add ../trees/topic2", "trees/topic"],
  ["git -C mine worktree add ../trees/topic/x", "trees/topic"],
  ["git -C mine worktree add ../trees/../x", "trees"],
  ["git -C mine worktree add ../trees/leak/x", "trees"],
  ["git -C mine worktree add ../trees/leak/../x", "trees"],
  ["git -C mine worktree add ../short/x", "trees"],
  ["git -C mine worktree add ../trees/x", "~/short/"],
  ["git -C mine worktree add ../later/x", "later"],
  ["cd door; git worktree add ../trees/x", "trees"],
  ["git --git-dir=mine/.git --work-tree=mine worktree add trees/x", "trees"],
  ["cd mine/docs; GIT_DIR=../.git GIT_WORK_TREE=.. git worktree add ../trees/x", "trees"],
  ['cd mine/docs; git worktree add "$(git rev-parse --show-toplevel)/../trees/x"', "trees"],
])("%s: real git agrees on the destination, with the root %s", async ([command, root], context) => {
  const { run, judge } = checkouts(context);
  const findings = await judge(command, ID, { roots: [root] });
  const [predicted] = await judge(command, ID, { roots: ["nowhere"] });
  const list = () =>
    run("for r in mine shared; do git -C $r worktree list --porcelain; done").match(/(?<=^worktree ).*/gm);
  const before = list();
  run(command);
  const made = list().find((path) => !before.includes(path));
  expect(predicted.message).toContain(` at ${made}, `);
  expect(findings.length === 0).toBe(made.startsWith(`${run(`mkdir -p ${root}; cd ${root}; pwd -P`).trim()}/`));
});

test("what is unknown is refused, and what adds nothing here is not", async (context) => {
  const { judge } = checkouts(context);
  for (const [command, count] of [
    ['git worktree add "trees/$X"', 1],
    ['cd "$X"; git worktree add trees/x', 1],
    ['git worktree "$ACTION" x', 1],
    ["git $WORDS", 1],
    ["ln -s ../outside trees/new; git worktree add trees/new/x", 1],
    ["git worktree add 'open", 1],
    ['cd "$X"; git worktree add ~/trees/x', 0],
    ['git worktree add -b "$X" trees/x "$Y"', 0],
    ['git worktree remove "$X"; git worktree list; git worktree add -h; git "$X" --short', 0],
    ["docker exec box git worktree add /x", 0],
  ]) {
    expect(await judge(command, ID, { roots: ["other", "trees"] }), command).toHaveLength(count);
    expect(await judge(command, ID, { roots: [] }), command).toEqual([]);
  }
});
