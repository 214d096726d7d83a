import { expect, test } from "vitest";
import { check } from "@foreshell/detectors";
import { checkouts } from "./checkouts.js";

const ID = "shared-tree-git";

test.for([
  ...[
    "git -C shared reset --hard",
    "cd shared/docs && git reset --hard",
    "git -C mine -C ../shared reset --hard",
    "git -C ~/shared reset --hard",
    "cd door && git reset --hard",
    "git -C door/.. reset --hard",
    "git -C shared/linked/.. reset --hard",
    "git -C shared/hollow reset --hard",
    "mkdir shared/new && cd shared/new && git reset --hard",
    "cd shared && git init && git reset --hard",
    "mkdir shared/x; git -C shared/x reset --hard; git init shared/x",
    "cd mine && git --git-dir=../shared/.git reset --hard",
    "cd mine && GIT_WORK_TREE=../shared git reset --hard",
    "cd shared && git --work-tree=../mine reset --hard",
    "cd shared && git --git-dir ../mine/.git reset --hard",
    "export GIT_DIR=~/shared/.git GIT_WORK_TREE=~/shared; cd mine; git reset --hard",
    'cd shared/docs; cd "$(git rev-parse --show-toplevel)"; git reset --hard',
    "ln -s shared new && git -C new reset --hard",
    'cd shared && git checkout -- "$PWD"',
    "git -C shared checkout HEAD -- :/",
  ].map((command) => [command, "shared", true]),
  ...[
    "git -C shared2 reset --hard",
    "git -C shared/linked/docs reset --hard",
    "git -C shared/nested reset --hard",
    "git -C shared/exit reset --hard",
    "cd door/../mine && git reset --hard",
    "(cd shared); cd mine; git reset --hard",
    "cd shared && git worktree add -b b x && cd x/docs && git reset --hard",
    "cd shared && git clone --depth 1 file://$HOME/mine/.git && cd mine && git reset --hard",
    "cd shared && git clone -b main ../mine copy && git -C copy reset --hard",
    "cd shared && git init -b main x && git -C x reset --hard",
    'd=$(mktemp -d); git clone mine "$d/r"; cd "$d/r"; git reset --hard',
    'd=~/w$RANDOM; git -C shared worktree add "$d"; cd "$d"; git reset --hard',
    "cd shared && git --git-dir=../mine/.git --work-tree=../mine reset --hard",
    "git --git-dir=shared/.git/worktrees/linked --work-tree=shared/linked reset --hard",
    'cd mine/docs; cd "$(git rev-parse --show-toplevel)"; git reset --hard',
    "if [ -d mine ]; then cd mine; else cd shared2; fi; git reset --hard",
    "cd shared; git clean -fdn; git stash list; git stash create; git merge --ff-only main",
  ].map((command) => [command, "shared", false]),
  ["git --git-dir=shared/.git/worktrees/linked --work-tree=mine reset --hard", "shared/linked", true],
  ["git -C shared reset --hard", "shared/linked", false],
  ["git -C shared reset --hard", "door/..", true],
])("%s: real git agrees on whether %s changes", async ([command, tree, changes], context) => {
  const { run, judge } = checkouts(context);
  run(`cd -P ${tree}; echo staged > file; git add file; echo edited > file`);
  const findings = await judge(command, ID, { trees: [tree] });
  run(command);
  expect(run(`cd -P ${tree}; git show :file; cat file`) !== "staged\nedited\n").toBe(changes);
  expect(findings.length > 0).toBe(changes);
});

test("each subcommand, and what is unknown", async (context) => {
  const { judge } = checkouts(context);
  const inside = (list) => list.split("|").map((words) => `cd shared; git ${words}`);
  const certain = inside(
    "reset file|switch -c x|clean -fd|clean -f -e -n|rebase --abort|stash|stash -u|stash pop|stash drop|stash -m list|stash -- list|checkout main|checkout file|checkout main --|checkout -- .|checkout -- file ./|checkout -- '*.md'|checkout -- docs/..|checkout -- :/.|merge x|merge --ff-only --no-ff x|merge -m --ff-only x|-c alias.r=reset r",
  );
  const uncertain = [
    ...inside('$ACTION|stash "$ACTION"|checkout -- "$FILE"'),
    'git -C "$X" reset',
    'cd "$X" && git init && git reset',
    'git clone mine "$X" && git -C "$X/.." reset',
    "git switch 'open",
  ];
  const quiet = [
    ...inside(
      "status|commit -m 'git reset'|stash show -p|clean --dry-run|checkout x -- file docs/|reset -h|merge-base a b",
    ),
    'git -C "$X" status',
    "git -C mine $ACTION",
    "ssh host 'cd shared && git reset --hard'",
    "git status 'open",
  ];
  for (const [commands, strict, lenient] of [
    [certain, "deny", "deny"],
    [uncertain, "deny", "warn"],
    [quiet, undefined, undefined],
  ]) {
    for (const command of commands) {
      const severity = async (failClosed) =>
        (await judge(command, ID, { trees: ["~/shared"], failClosed }))[0]?.severity;
      expect([await severity(true), await severity(false)], command).toEqual([strict, lenient]);
      expect(await judge(command, ID, { trees: [] }), command).toEqual([]);
    }
  }
});

test("a port that fails refuses, and one that is missing leaves it undecided", async () => {
  const options = { cwd: "/p", config: { detectors: { [ID]: { trees: ["."] } } } };
  const locatePath = () => Promise.reject(new Error("no access"));
  expect((await check("git reset", { ...options, ports: { locatePath } })).verdict).toBe("deny");
  expect(await check("git reset", options)).toMatchObject({ verdict: "allow", undecided: [{ port: "locatePath" }] });
});
