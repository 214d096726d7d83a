// The work on a command's deletes is bounded, and expensive ones hide no later one.
import { analyze } from "@foreshell/analysis";
import { deletionsOf } from "@foreshell/analysis/internal";
import { expect, test } from "vitest";
import { check } from "../src/index.js";

const OPTIONS = { cwd: "/home/a/project", env: { HOME: "/home/a" } };
const repeated = (count, line) => Array.from({ length: count }, (_, at) => line.replaceAll("#", at)).join("\n");
const EXPENSIVE = [
  `(${repeated(150, "if a; then cd d#; fi; rm -rf out")})`,
  `(x=b; ${repeated(150, "a && x=$x#; rm -r out/$x")})`,
  "rm -rf {a..z}{a..z}{a..c}",
  'O="${B:-${R:-.}/build}/${A:-x64}/${M:-debug}"; for i in {1..90}; do rm -rf "$O/$i/obj" "$O/$i/bin"; done',
];
const BAD = [
  "rm -rf ~",
  "rm -rf {a,/}",
  'rm -rf "$D"/*',
  'D=$(a); rm -rf "${D%/}/"*',
  "cd $D; rm -rf *",
  'P="$DESTDIR$PREFIX"; rm -rf "$P/$N/$V"',
  'rm -rf "$F/$G/$H/$I"/*',
  'case $K in a) d=/opt/a;; b) d=/opt/b;; c) d=/opt/c;; *) d=$Z;; esac; rm -rf "$d/$S"',
];
const refusals = async (source, shell) =>
  (await check(source, { ...OPTIONS, shell })).findings.filter(({ detector }) => detector === "dangerous-delete");

test.each(EXPENSIVE)("targets are in proportion to the command (%#)", (source) => {
  const targets = [...deletionsOf(analyze(source, OPTIONS).effects)].flatMap((deletion) => deletion.targets);
  expect(targets.length).toBeLessThan(4000);
});

const cases = ["bash", "zsh"].flatMap((shell) => EXPENSIVE.map((source) => [shell, source]));

test.each(cases)("in %s, a later delete is still judged (%#)", async (shell, source) => {
  for (const later of BAD) {
    const found = await refusals(`${source}\n${later}`, shell);
    expect(found.at(-1)?.start, later).toBeGreaterThan(source.length);
  }
  for (const later of ['rm -rf "${D:?}"/*', 'mkdir "$D" && rm -rf "$D"/*', 'rm -rf "${D:-out}/${E:-a}"'])
    expect(await refusals(`${source}\n${later}`, shell), later).toEqual([]);
});

test("an expensive command gets its first correction, and advice for the others", async () => {
  const [first, second] = await refusals(`${repeated(3000, "ls d#")}\nrm -rf "$D"/*\nrm -rf "$E"/*`);
  expect(first.fix).toContain('rm -rf "${D:?}"/*');
  expect(second.fix).toContain("write it as ${E:?}");
});

test.each([8, 256, 257, 600])("a cd that may fail is seen behind %i fallbacks", async (count) => {
  expect(await refusals(`cd /tmp/w${" || ls".repeat(count)}; rm -rf ./*`)).toHaveLength(1);
});
