import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { needsOnPath } from "../../../../test/support/programs.js";
import { flawOf } from "../../src/rules/wrong-usage/searches/validity.js";
import { chooser, corrected, run, SHELLS } from "./harness.js";

const { raw } = String;
const world = {
  stubs: {},
  tools: ["rg", "sed", "git", "xargs"],
  files: { "a.go": "alpha\nbeta\nopen(x)\nvar v interface{}\n", "b.txt": "alpha\n--force\nx_y.z\n", "c.go": "gamma\n" },
};

// Each command, and what it was meant to print.
const MEANT = [
  [raw`rg -rn beta a.go`, "2:beta"],
  [raw`rg -rl beta .`, "./a.go"],
  [raw`rg -r beta .`, "./a.go:beta"],
  [raw`rg -rniA1 BETA a.go`, "2:beta\n3-open(x)"],
  [raw`rg -rhoE 'bet|gam' . | sort`, "bet\ngam"],
  [raw`rg -E 'beta|zeta' a.go`, "beta"],
  [raw`rg -h beta a.go c.go`, "beta"],
  [raw`rg -L alpha *.go`, "c.go"],
  [raw`rg "alpha\|beta" a.go`, "alpha\nbeta"],
  [raw`rg -rn 'beta\|open(' a.go`, "2:beta\n3:open(x)"],
  [raw`grep -E '^\(alph\|bet\)a' a.go`, "alpha\nbeta"],
  [raw`git grep --no-index -hE 'beta\|gamma'`, "beta\ngamma"],
  [raw`sed -nE 's/alpha\|beta/x/p' a.go`, "x\nx"],
  [raw`rg alpha --include='*.txt' . 2>/dev/null`, "./b.txt:alpha"],
  [raw`rg -Rl --exclude '*.txt' alpha . 2>/dev/null`, "./a.go"],
  [raw`grep -r alpha -g '*.txt' . 2>/dev/null`, "./b.txt:alpha"],
  [raw`rg -n "--force|zeta" b.txt`, "2:--force"],
  [raw`grep '--force' b.txt`, "--force"],
  [raw`grep "beta\|open\(" a.go`, "beta\nopen(x)"],
  [raw`grep "beta|open\(" a.go`, "beta\nopen(x)"],
  [raw`rg 'interface{}' a.go`, "var v interface{}"],
  [raw`rg -o 'bet(?=a)' a.go`, "bet"],
  [raw`rg 'alpha\nbeta' a.go`, "alpha\nbeta"],
  [raw`grep -xE '[x-z_-.]+' b.txt`, "x_y.z"],
];

describe.for(SHELLS)("%s", (shell) => {
  test.for(MEANT)("the fix for %s prints what was meant", async ([command, meant], context) => {
    needsOnPath(context, shell, ...world.tools);
    const fixed = await corrected("wrong-usage", command, { shell });
    expect(run(shell, command, world).stdout).not.toBe(`${meant}\n`);
    expect(run(shell, fixed, world), fixed).toMatchObject({ stdout: `${meant}\n`, stderr: "", status: 0 });
  });
});

const PIECES = raw`a b z 1 ( ) \( \) [ ] [^ [a-z] [_-.] [:alpha:] - { } \{ \} {2} \{2\} , | \| * + ? . ^ $ \ \\ \1 \n \b \w (?: (?= (?i) \p{L}`;
const RUNS = Number(process.env.FUZZ_RUNS ?? 400);
const REJECTED = 2;

test.for([
  ["basic", "grep", "-G"],
  ["extended", "grep", "-E"],
  ["rust", "rg", "--no-config"],
] as const)("a %s pattern with a flaw is rejected by %s, as are few others", ([dialect, program, option], context) => {
  needsOnPath(context, program);
  const { below, pick } = chooser(Number(process.env.FUZZ_SEED ?? 14));
  const pieces = PIECES.split(" ");
  const wronglyAccused: string[] = [];
  let [rejected, found] = [0, 0];
  for (let round = 0; round < RUNS; round++) {
    const pattern = Array.from({ length: 1 + below(6) }, () => pick(pieces)).join("");
    const env = { PATH: process.env.PATH, LC_ALL: "C" };
    const { status, error } = spawnSync(program, [option, "-e", pattern, "/dev/null"], { env });
    if (error) throw error;
    const hasFlaw = flawOf(pattern, dialect) !== undefined;
    if (hasFlaw && status !== REJECTED) wronglyAccused.push(pattern);
    if (status === REJECTED) rejected++;
    if (hasFlaw) found++;
  }
  expect(wronglyAccused).toEqual([]);
  expect(found / rejected).toBeGreaterThan(0.7);
});
