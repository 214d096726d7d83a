// Runs stash commands and their fixes with real git, in a sandbox.
import { afterAll, expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { chooser, SHELLS } from "./fixes/harness.js";
import { Checkouts } from "./stashes.js";

const checkouts = new Checkouts();
afterAll(() => checkouts.remove());

const ALL = ["old0", "old1", "old2"];
const ROUNDS = Number(process.env.FORESHELL_STASH_ROUNDS ?? 60);

async function fixOf(state: string, command: string, shell = "bash") {
  const { findings } = await checkouts.judge(state, command, {}, shell);
  const [fixed] = commandsIn(findings[0].fix);
  expect(fixed, `${command}\n${findings[0].fix}`).toBeDefined();
  expect((await checkouts.judge(state, fixed, {}, shell)).verdict, fixed).toBe("allow");
  expect((await check(fixed, { shell })).verdict, fixed).toBe("allow");
  return fixed;
}

const FIXES = [
  ["clean", "git stash && ls; git stash pop", "ls", ALL],
  ["clean", "git stash; git stash pop", "true", ALL],
  ["clean", "git stash -q\nls\ngit stash apply && git stash drop", "ls\ntrue", ALL],
  ["untracked", "git stash -q; ls; git stash pop", "git stash -u -q; ls; git stash pop", ALL],
  ["untracked", "git stash push -- new; ls; git stash pop", "git stash push -u -- new; ls; git stash pop", ALL],
  ["edited", "git stash push typo src; git stash pop", "git stash push src; git stash pop", ALL],
  ["conflicted", "git stash; ls $PWD; git stash drop", "git stash || exit; ls $PWD; git stash drop", ALL],
  ["clean", "git stash pop; git stash drop", "git stash pop", ["old1", "old2"]],
  ["clean", "git stash pop && git stash drop", "git stash apply && git stash drop", ["old1", "old2"]],
  [
    "clean",
    "git stash drop; git stash drop stash@{1}",
    "git stash drop 'stash@{1}'; git stash drop 'stash@{0}'",
    ["old2"],
  ],
  ["clean", "git stash pop; git stash drop 1", "git stash pop; git stash drop 'stash@{0}'\n# foreshell", ["old2"]],
  ["foreign", "git stash pop", "git stash pop 'stash@{1}'", ["old0"]],
];

test.for(SHELLS.flatMap((shell) => FIXES.map((row) => [shell, ...row])))(
  "%s, %s: the fix of %j leaves the right entries",
  async ([shell, state, command, expected, left], context) => {
    needs(context, "git", "sandbox", shell);
    const fixed = await fixOf(state, command, shell);
    expect(fixed.replace(/(# foreshell).*/, "$1")).toBe(expected);
    expect(checkouts.run(state, command, shell).left).not.toEqual(left);
    expect(checkouts.run(state, fixed, shell).left).toEqual(left);
  },
);

const STATES = ["clean", "edited", "staged", "untracked", "mixed", "intended", "conflicted"];
/** After these the detector can tell what a push will do. */
const FOLLOWED = ["", "", "git status -s; ", "cat b; "];
const OTHERS = ["git commit -qam x; ", "git add -A; git commit -qm x; ", "echo 3 >>b; ", "echo 3 >c; ", "git add -u; "];
const OPTIONS = ["", "", " -u", " -k", " --staged", " -q"];
const PATHS = ["", "", "", " -- src", " -- b", " -- new", " -- src/a new", " -- typo", " -- .", " -- '*a'"];

test("a push and a drop are refused when the drop takes an older entry", { timeout: 600_000 }, async (context) => {
  needs(context, "git", "sandbox");
  const { pick } = chooser(13);
  const seen = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const [state, before] = [pick(STATES), pick([...FOLLOWED, ...FOLLOWED, ...OTHERS])];
    const push = `git stash push${pick(OPTIONS)}${pick(PATHS)}`;
    const command = `${before}${push}${pick(["; ", " && ", " | cat && "])}ls${pick(["; ", " && "])}git stash drop`;
    const isLost = !checkouts.run(state, command).left.includes("old0");
    const isRefused = (await checkouts.judge(state, command)).verdict === "deny";
    if (isRefused || FOLLOWED.includes(before)) expect.soft(isRefused, `${state}: ${command}`).toBe(isLost);
    seen.add(isRefused);
  }
  expect(seen.size).toBe(2);
});

test("drops by number are refused when one takes an entry that none names", { timeout: 60_000 }, async (context) => {
  needs(context, "git", "sandbox");
  for (const order of ["01", "02", "10", "12", "20", "21", "012", "021", "102", "210"]) {
    const command = [...order].map((number) => `git stash drop stash@{${number}}`).join("; ");
    const unnamed = ALL.filter((_, number) => !order.includes(String(number)));
    const { left } = checkouts.run("clean", command);
    const isLost = unnamed.some((entry) => !left.includes(entry));
    expect((await checkouts.judge("clean", command)).verdict, command).toBe(isLost ? "deny" : "allow");
    if (isLost) expect(checkouts.run("clean", await fixOf("clean", command)).left).toEqual(unnamed);
  }
});
