// An option that takes a value and is described as a flag would turn that value into an operand, and the other way
// round it would swallow one. The installed programs say which is which.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { needsOnPath } from "../../../../test/support/programs.js";
import { describedProgram } from "../../src/programs/catalogue.js";

const home = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(home, { recursive: true }));

function run(program, ...words) {
  const env = { PATH: process.env.PATH, HOME: home, GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" };
  return execFileSync(program, words, { cwd: home, env, encoding: "utf8", stdio: "pipe" });
}

test("no option of git that needs a value is described as a flag", (context) => {
  needsOnPath(context, "git");
  run("git", "init");
  const git = describedProgram("git");
  const commands = run("git", "--list-cmds=parseopt")
    .split(/\s+/)
    .filter((name) => git.subcommand(name));
  const options = commands.flatMap((name) =>
    [...run("git", name, "--git-completion-helper-all").matchAll(/(--[\w-]+)=/g)].map(([, option]) => [name, option]),
  );
  expect(options.length).toBeGreaterThan(100);
  expect(options.filter(([name, option]) => git.subcommand(name).find(option)?.takes === "flags")).toEqual([]);
});

/** "  -b, --body string   Body for…". A blank and then no second one stands before the name of a value. */
const GH_OPTION = /^ +(?:(-\w), )?(--[\w-]+)( \S+)? {2}/gm;
/** Their help shows a word of the explanation as if it were a value. */
const MISPRINTED = ["--succeed-on-no-caches", "--force"];

test("each option of gh that is described takes a value if it does in gh", (context) => {
  needsOnPath(context, "gh");
  const wrong = [];
  let compared = 0;
  for (const section of run("gh", "help", "reference").split(/\n *#+ `?gh /)) {
    const names = /^[a-z-]+(?: [a-z][a-z-]*)*/.exec(section)?.[0].split(" ") ?? [];
    const described = names.reduce((outer, name) => outer?.subcommand(name), describedProgram("gh"));
    for (const [, short, long, value] of section.matchAll(GH_OPTION)) {
      const option = described?.find(long);
      if (!option || MISPRINTED.includes(long) || option.takes === "optionalValues") continue;
      compared++;
      const otherLetter = short !== undefined && (described.find(short)?.name ?? long) !== long;
      if (otherLetter || (option.takes === "values") !== Boolean(value)) wrong.push(`${names.join(" ")} ${long}`);
    }
  }
  expect(compared).toBeGreaterThan(300);
  expect(wrong).toEqual([]);
});
