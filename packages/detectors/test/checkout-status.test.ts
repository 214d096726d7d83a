import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemPorts } from "@foreshell/hook-cli";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { OpenPorts } from "../src/engine/ports.js";
import { amountOf, askGit, changesIn } from "../src/shared/checkouts/status.js";

const START = `git init -qb main app; cd app; mkdir src
  printf '1\\n2\\n3\\n' > a; echo b > src/b; echo '*.log' > .gitignore; git add -A; git commit -qm first`;
const SUBMODULE = `git init -q ../lib; echo c > ../lib/c; git -C ../lib add c; git -C ../lib commit -qm first
  git -c protocol.file.allow=always submodule add -q ../lib lib; git commit -qm lib`;
const CONFLICT = `git checkout -qb topic; echo theirs > a; git commit -qam theirs
  git checkout -q main; echo ours > a; git commit -qam ours; ! git merge topic`;
const LONG_AGO = "touch -t 200101010000";

let root, top, context;
const shell = (script, cwd = top) => execFileSync("bash", ["-ec", script], { cwd, encoding: "utf8", stdio: "pipe" });

beforeEach((running) => {
  needs(running, "git");
  root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-status-")));
  top = join(root, "app");
  writeFileSync(join(root, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  // What a config names in these tests. It only leaves a mark.
  writeFileSync(join(root, "named"), `#!/bin/sh\n: > "${root}/ran"\n`, { mode: 0o755 });
  const variables = { HOME: root, XDG_CONFIG_HOME: root, GIT_CONFIG_NOSYSTEM: "1", NAMED: join(root, "named") };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  context = { ports: new OpenPorts(systemPorts) };
  shell(START, root);
});

afterEach(() => {
  context?.ports.close();
  vi.unstubAllEnvs();
  if (root) rmSync(root, { recursive: true, force: true });
});

function summary({ path, untracked, conflicted, staged, unstaged, submodule }) {
  const inside = submodule && `${submodule.moved ? "moved" : ""}[${submodule.changes.map(summary)}]`;
  const state = untracked ? "untracked" : conflicted ? "conflicted" : `${staged ?? "-"}/${unstaged ?? "-"}`;
  return [path, state, inside].filter(Boolean).join(" ");
}

const changes = async (pathspecs = [], options = {}) =>
  (await changesIn(context, top, pathspecs, options))?.map(summary);

describe("changesIn", () => {
  test.each([
    ["true", []],
    [`${LONG_AGO} a; echo x > x.log`, []],
    ["echo x >> a; rm src/b", ["a -/modified", "src/b -/deleted"]],
    ["echo x >> a; git add a; echo y >> a", ["a modified/modified"]],
    ["rm a; ln -s src a", ["a -/retyped"]],
    ["echo n > n; git add -N n", ["n -/added"]],
    ["git rm -q --cached a", ["a deleted/-", "a untracked"]],
    ["git config status.renames copies; git mv a z", ["a deleted/-", "z added/-"]],
    ["git config status.showUntrackedFiles no; mkdir d; echo n > d/n", ["d/n untracked"]],
    ["git config status.branch true; git config status.showStash true; echo x >> a; git stash -q", []],
    ["echo x > $'é \"q\\n'; git add .", ['é "q\n added/-']],
    ["git init -q inner", ["inner/ untracked"]],
    [CONFLICT, ["a conflicted"]],
    [SUBMODULE, []],
    [`${SUBMODULE}; git submodule deinit -q lib; echo x >> a`, ["a -/modified"]],
    [`${SUBMODULE}; echo x >> lib/c; echo n > lib/n`, ["lib -/- [c -/modified,n untracked]"]],
    [
      `${SUBMODULE}; git config diff.ignoreSubmodules all; git config submodule.lib.ignore all
       git -C lib commit -qm more --allow-empty; echo x >> lib/c`,
      ["lib -/modified moved[c -/modified]"],
    ],
  ])("after %s", async (script, expected) => {
    shell(script);
    expect(await changes()).toEqual(expected);
  });

  test("keeps to the pathspecs and the options", async () => {
    shell(`${SUBMODULE}; echo x | tee -a a src/b lib/c; mkdir d; echo n > d/n`);
    expect(await changes(["src"])).toEqual(["src/b -/modified"]);
    expect(await changes(["l*"])).toEqual(["lib -/- [c -/modified]"]);
    expect(await changes(["d", "lib"], { untracked: "normal", submodules: false })).toEqual(["d/ untracked"]);
  });

  test("gives the object ids", async () => {
    const [headId, indexId] = shell("echo x >> a; git add a; rm a; git rev-parse HEAD:a :a").split("\n");
    expect(await changesIn(context, top, [])).toMatchObject([{ headId, indexId, onDisk: false }]);
  });

  test.each([
    ["GIT_DIR", "/nowhere"],
    ["GIT_WORK_TREE", "src"],
    ["GIT_INDEX_FILE", "other-index"],
    ["GIT_OBJECT_DIRECTORY", "src"],
    ["GIT_LITERAL_PATHSPECS", "1"],
    ["GIT_TRACE", "ROOT/ran"],
    ["GIT_TRACE2_EVENT", "ROOT/ran"],
    ["GIT_CONFIG", "/dev/null"],
    ["GIT_CONFIG_PARAMETERS", "'core.fsmonitor=ROOT/named' 'filter.f.clean=ROOT/named'"],
  ])("is not misled by %s", async (name, value) => {
    shell(`echo x >> a; ${LONG_AGO} src/b; echo 'b filter=f' > .git/info/attributes; git config filter.f.clean $NAMED`);
    vi.stubEnv(name, value.replaceAll("ROOT", root));
    expect(await changes([":(literal)a", "src"])).toEqual(["a -/modified"]);
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("takes a filtered file for edited only when its size has changed", async () => {
    shell(`git config filter.f.clean cksum; git config filter.f.required true; echo '*.bin filter=f' > .gitattributes
      echo data | tee touched.bin grown.bin; ${LONG_AGO} *.bin; git add -A; git commit -qm data
      touch touched.bin; echo more >> grown.bin; printf '3\\n2\\n1\\n' > a`);
    expect(await changes()).toEqual(["a -/modified", "grown.bin -/modified"]);
  });

  test("gives undefined when the lookup fails", async () => {
    expect(await changesIn(context, join(root, "missing"), [])).toBeUndefined();
    expect(await changesIn({ ports: new OpenPorts({}) }, top, [])).toBeUndefined();
    shell("echo broken > .git/index");
    expect(await changes()).toBeUndefined();
  });
});

test.each([
  ["echo x >> a", "HEAD", { added: 1, removed: 0 }],
  ["echo x > a; git add a; echo y >> a", "HEAD", { added: 2, removed: 3 }],
  ["echo x > a; git add a; echo y >> a", "index", { added: 1, removed: 0 }],
  ["echo x > n; git add n; rm n", "HEAD", { added: 1, removed: 0 }],
  ["printf '1\\n2\\n' > ./-n", "HEAD", { added: 2, removed: 0 }],
  ["printf 'x\\0' > a", "HEAD", "binary"],
])("amountOf after %s, since %s", async (script, since, expected) => {
  shell(script);
  const [change] = await changesIn(context, top, []);
  expect(await amountOf(context, top, change, since)).toEqual(expected);
});

describe("the lookup leaves the checkout alone", () => {
  const attribute = (text) => `echo '* ${text}' > .git/info/attributes`;

  // The last column is a question by which plain git does run the program.
  test.each([
    ["a file monitor", "git config core.fsmonitor $NAMED", "status"],
    ["a clean filter", `${attribute("filter=f")}; git config filter.f.clean $NAMED`, "status"],
    ["a process filter", `${attribute("filter=f")}; git config filter.f.process $NAMED`, "status"],
    ["a filter with an odd name", `${attribute("filter=A=b.c")}; git config filter.A=b.c.clean $NAMED`, "status"],
    [
      "a filter of an included file",
      `${attribute("filter=f")}; git config -f .git/more filter.f.clean $NAMED; git config include.path more`,
      "status",
    ],
    ["a text conversion", `${attribute("diff=d")}; git config diff.d.textconv $NAMED`, "log -p"],
    ["a diff driver", `${attribute("diff=d")}; git config diff.d.command $NAMED`, "diff"],
    ["an external diff", "git config diff.external $NAMED", "diff"],
    ["a hook", "mkdir -p .git/hooks; cp $NAMED .git/hooks/post-index-change", "status"],
    [
      "a submodule's filter",
      `${SUBMODULE}; cd lib; ${LONG_AGO} c; echo '* filter=g' > .gitattributes; git config filter.g.clean $NAMED`,
      "status",
    ],
    ["a submodule's file monitor", `${SUBMODULE}; git -C lib config core.fsmonitor $NAMED`, "status"],
    [
      "the remote of a partial clone",
      `git config remote.origin.url .; git config remote.origin.promisor true
       git config remote.origin.uploadpack $NAMED; rm -f .git/objects/$(git rev-parse HEAD:a | sed 's,..,&/,')`,
      "diff",
    ],
  ])("it does not run %s", async (_, script, question) => {
    shell(`(${script}); echo x >> a; ${LONG_AGO} src/b; rm -f ../ran`);
    const found = await changesIn(context, top, []);
    expect(found.map(summary)).toContain("a -/modified");
    await amountOf(context, top, found[0]);
    for (const asked of ["status", "diff", "diff HEAD", "log -p", "show"]) await askGit(context, top, asked.split(" "));
    expect(existsSync(join(root, "ran"))).toBe(false);

    spawnSync("git", question.split(" "), { cwd: top, env: { ...process.env, GIT_NO_LAZY_FETCH: "0" } });
    expect(existsSync(join(root, "ran"))).toBe(true);
  });

  test("it writes no index, where plain git does", async () => {
    shell(`${LONG_AGO} a`);
    const index = () => readFileSync(join(top, ".git/index"));
    const before = index();
    expect(await changes()).toEqual([]);
    expect(await askGit(context, top, ["diff"])).toBe("");
    expect(index()).toEqual(before);
    shell("git status");
    expect(index()).not.toEqual(before);
  });

  test("it answers while the index is locked", async () => {
    shell("echo x >> a; : > .git/index.lock");
    expect(await changes()).toEqual(["a -/modified"]);
  });
});
