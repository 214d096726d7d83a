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
  repeated(1, "rm -rf {a..z}{a..z}{a..c}"),
];
const refusals = async (source, shell) =>
  (await check(source, { ...OPTIONS, shell })).findings.filter(({ detector }) => detector === "dangerous-delete");

test.each(EXPENSIVE)("targets are in proportion to the command (%#)", (source) => {
  const targets = [...deletionsOf(analyze(source, OPTIONS).effects)].flatMap((deletion) => deletion.targets);
  expect(targets.length).toBeLessThan(3000);
});

const cases = ["bash", "zsh"].flatMap((shell) => EXPENSIVE.map((source) => [shell, source]));

test.each(cases)("in %s, a later delete is still judged (%#)", async (shell, source) => {
  for (const later of ["rm -rf ~", 'rm -rf "$D"/*', 'D=$(a); rm -rf "${D%/}/"*', "cd $D; rm -rf *", "rm -rf {a,/}"]) {
    const found = await refusals(`${source}\n${later}`, shell);
    expect(found.at(-1)?.start, later).toBeGreaterThan(source.length);
  }
  for (const later of ['rm -rf "${D:?}"/*', 'mkdir "$D" && rm -rf "$D"/*', 'rm -rf "${D:-out}/${E:-a}"'])
    expect(await refusals(`${source}\n${later}`, shell), later).toEqual([]);
});

test("a correction is tried on a long command, and only described for a dense one", async () => {
  const fixAfter = async (count) => (await refusals(`${repeated(count, "ls d#")}\nrm -rf "$D"/*`))[0].fix;
  expect(await fixAfter(200)).toContain('rm -rf "${D:?}"/*');
  expect(await fixAfter(2000)).toContain("write it as ${D:?}");
});

test.each([8, 256, 257, 600])("a cd that may fail is seen behind %i fallbacks", async (count) => {
  expect(await refusals(`cd /tmp/w${" || ls".repeat(count)}; rm -rf ./*`)).toHaveLength(1);
});
