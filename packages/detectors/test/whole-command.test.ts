import { expect, test } from "vitest";
import { check } from "../src/index.js";

const detector = (checkCommand, more = {}) => ({
  id: "probe",
  summary: "",
  severity: "deny",
  programs: [],
  examples: { bad: [], good: [] },
  check() {},
  checkCommand,
  ...more,
});
const reporting = (more = {}) => detector(({ report }) => report({ message: "m", fix: "f", ...more }));

test.each(["", "x=1", "a; b; c"])("checkCommand is called once for %j", async (source) => {
  let calls = 0;
  const counting = detector(() => void calls++);
  await check(source, { detectors: [counting, counting] });
  expect(calls).toBe(1);
});

test("its report has its own span, or the whole command's", async () => {
  const spanOf = async (more) => (await check("x=1 y=2", { detectors: [reporting(more)] })).findings[0];
  expect(await spanOf({})).toEqual({ detector: "probe", severity: "deny", message: "m", fix: "f", start: 0, end: 7 });
  expect(await spanOf({ span: { start: 4, end: 7 } })).toMatchObject({ start: 4, end: 7 });
});

test("it can be off, and waived, and then gives no edits", async () => {
  const detectors = [reporting({ edits: [{ start: 0, end: 1, text: "y" }] })];
  expect((await check("x=1", { detectors, config: { detectors: { probe: "off" } } })).findings).toEqual([]);
  const { findings, waived } = await check("x=1 # foreshell allow probe: meant", { detectors });
  expect(findings).toEqual([]);
  expect(waived[0]).not.toHaveProperty("edits");
});

test.each([
  [false, "allow"],
  [true, "deny"],
])("a crash with failClosed %s ends as %s", async (failClosed, verdict) => {
  const detectors = [detector(() => Promise.reject(new Error("boom")), { failClosed })];
  expect(await check("x=1", { detectors })).toMatchObject({ verdict, crashes: [{ detector: "probe" }] });
});

const edit = (start, end, text = "'") => ({ start, end, text });

test("edits come in source order, each once", async () => {
  const { findings } = await check("x=1", { detectors: [reporting({ edits: [edit(3, 3), edit(2, 2), edit(3, 3)] })] });
  expect(findings[0].edits).toEqual([edit(2, 2), edit(3, 3)]);
});

test.each([
  [[]],
  ["text"],
  [[null]],
  [[edit(0, 1), edit(2, 4)]],
  [[edit(-1, 1)]],
  [[edit(2, 1)]],
  [[edit(0.5, 1)]],
  [[edit(0, 1, 5)]],
  [[edit(0, 2), edit(1, 3)]],
  [[edit(0, 2), edit(1, 1)]],
])("the edits %j are dropped, and the finding stands", async (edits) => {
  const { verdict, findings } = await check("x=1", { detectors: [reporting({ edits })] });
  expect(verdict).toBe("deny");
  expect(findings[0]).not.toHaveProperty("edits");
});
