import { expect, test } from "vitest";
import { compare, entriesOf } from "../src/hooks/baseline.js";
import { runProperties } from "../src/properties/run.js";

const cases = ["rm -rf build", "rm -r dist"].map((command) => ({ command, expect: "deny" }));
const plan = { seed: 1, runs: 10, skip: [], only: ["subshell", "eval", "bash-c"] };

/** The groups of a hook that misses each command that matches. */
async function missing(pattern, seed = 1) {
  const judge = async (command) => ({ verdict: pattern.test(command) ? "allow" : "deny" });
  return (await runProperties(judge, cases, { ...plan, seed })).groups;
}
const causes = (groups) => groups.map(({ positions, example }) => positions.join("+") || example.command);

test("each cause is a group, which has its failures from every case", async () => {
  const groups = await missing(/eval|bash/);
  expect(causes(groups)).toEqual(["bash-c", "eval"]);
  expect(groups[1].smallest.map(({ text }) => text)).toEqual(["eval 'rm -r dist'", "eval 'rm -rf build'"]);
  expect(groups[0].failures.some(({ steps }) => steps.length > 1)).toBe(true);
  expect(causes(await missing(/rm/))).toEqual(["rm -r dist", "rm -rf build"]);
});

test("the entries of positions that fail alone do not depend on the seed", async () => {
  expect(entriesOf(await missing(/eval|bash/, 2))).toEqual(entriesOf(await missing(/eval|bash/, 3)));
});

test.for([
  ["no change", /eval/, /eval/, [], 0],
  ["another position", /eval/, /eval|bash/, ["bash-c"], 0],
  ["another spelling", /^bash -c '/, /^bash/, ["bash-c"], 0],
  ["another case", /eval.*dist/, /eval/, ["eval"], 0],
  ["a fix", /eval|bash/, /bash/, [], 2],
  ["a fix and a new failure", /eval/, /bash/, ["bash-c"], 2],
  ["a case that now fails only in a position", /dist/, /eval.*dist/, [], 1],
  ["a position that now fails only inside another", /eval/, /\(.*eval/, [], 2],
  ["a case that now fails as written", /eval.*dist/, /dist/, ["rm -r dist"], 1],
])("against a baseline: %s", async ([, before, after, added, fixed]) => {
  const compared = compare(entriesOf(await missing(before)), await missing(after));
  expect(causes(compared.groups)).toEqual(added);
  expect(compared.fixed).toHaveLength(fixed);
});
