import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { repair } from "../src/internal.js";

const edit = (start, end, text) => ({ start, end, text });

/** `editsFor` gives one list of edits for each finding. */
const detector = (editsFor, id = "probe") => ({
  id,
  summary: "",
  severity: "deny",
  programs: [],
  examples: { bad: [], good: [] },
  check() {},
  checkCommand({ source, report }) {
    editsFor(source).forEach((edits, index) => report({ message: `m${index}`, fix: "f", edits }));
  },
});
const replacing = (from, to, id = from) =>
  detector((source) => [...source.matchAll(from)].map(({ index }) => [edit(index, index + from.length, to)]), id);

async function repaired(source, detectors, started?) {
  return repair(source, await check(source, { detectors }), { detectors }, started);
}

test("every finding's edits are applied, and the outcome is checked", async () => {
  const { command, cures, result } = await repaired("ls A b A", [replacing("A", "aa")]);
  expect([command, cures.length, result.verdict]).toEqual(["ls aa b aa", 2, "allow"]);
});

test("two detectors may ask for the same insertion", async () => {
  const adding = (id) => detector((source) => (source === "ls" ? [[edit(2, 2, " -l")]] : []), id);
  expect((await repaired("ls", [adding("one"), adding("two")])).command).toBe("ls -l");
});

test("of two findings whose edits overlap, one is applied and the other is asked again", async () => {
  expect((await repaired("ls ABC", [replacing("AB", "x"), replacing("BC", "y")])).command).toBe("ls xC");
});

test("a closing and an opening quote at one place are both kept", async () => {
  const quoting = detector((source) =>
    [...source.matchAll(/(?<!')[*?]|[*?](?!')/g)].map(({ index }) => [
      edit(index, index, "'"),
      edit(index + 1, index + 1, "'"),
    ]),
  );
  expect((await repaired("ls *?", [quoting])).command).toBe("ls '*''?'");
});

test("a repair may uncover another, four times at most", async () => {
  const chain = [..."ABCDE"].map((letter, index) => replacing(letter, "BCDEf"[index]));
  expect((await repaired("ls B", chain)).command).toBe("ls f");
  expect(await repaired("ls A", chain)).toBeUndefined();
});

test("what the repaired command is still refused for is in its result", async () => {
  const refusing = detector((source) => (source.includes("x") ? [[]] : []));
  expect((await repaired("ls A", [replacing("A", "x"), refusing])).result.verdict).toBe("deny");
});

test.each([
  ["there are no edits", [detector(() => [[]])]],
  ["they change nothing", [replacing("A", "A")]],
  ["they never end", [replacing("A", "AA")]],
  ["they undo each other", [replacing("A", "B"), replacing("B", "A")]],
  ["they break the syntax", [replacing("A", "'")]],
])("there is no repair when %s", async (_name, detectors) => {
  expect(await repaired("ls A", detectors)).toBeUndefined();
});

test("no round starts when the host's time is running out", async () => {
  expect(await repaired("ls A", [replacing("A", "a")], Date.now() - 6000)).toBeUndefined();
});
