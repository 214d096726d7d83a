import { expect, test, vi } from "vitest";
import { check, defineDetector } from "../src/index.js";

const detector = (more = {}) =>
  defineDetector({
    id: "probe",
    summary: "",
    severity: "deny",
    programs: ["rm"],
    examples: { bad: [], good: [] },
    check: (call, context) => context.report({ message: call.program, fix: JSON.stringify(context.options) }),
    ...more,
  });
const fail = () => {
  throw new Error("boom");
};

test("a finding has its invocation's span, and data is not dispatched", async () => {
  expect(await check("echo rm; /bin/rm x", { detectors: [detector()] })).toEqual({
    verdict: "deny",
    findings: [{ detector: "probe", severity: "deny", message: "rm", fix: "{}", start: 9, end: 18 }],
    gaps: [],
    crashes: [],
    undecided: [],
    writes: expect.any(Array),
  });
});

test("* stands for every invocation, once", async () => {
  const detectors = [detector({ id: "one" }), detector({ id: "all", programs: ["*", "rm"] })];
  const { findings } = await check("ls; rm x", { detectors });
  expect(findings.map((finding) => `${finding.detector} ${finding.message}`)).toEqual(["all ls", "one rm", "all rm"]);
});

test("a list of detectors may change between checks", async () => {
  const detectors = [];
  expect((await check("rm x", { detectors })).verdict).toBe("allow");
  detectors.push(detector());
  expect((await check("rm x", { detectors })).verdict).toBe("deny");
});

test.for([
  ["deny", "warn", "warn"],
  ["deny", "off", "allow"],
  ["deny", "loud", "deny"],
  ["deny", null, "deny"],
  ["warn", { severity: "deny" }, "deny"],
  ["warn", { size: 2 }, "warn"],
  ["off", undefined, "allow"],
  ["off", {}, "allow"],
  ["off", { size: 2 }, "deny"],
  ["off", { size: 2, severity: "off" }, "allow"],
])("%s by default, set to %j, gives %s", async ([severity, probe, verdict]) => {
  const result = await check("rm x", { detectors: [detector({ severity })], config: { detectors: { probe } } });
  expect(result.verdict).toBe(verdict);
});

test("options lie over the defaults", async () => {
  const config = { detectors: { probe: { severity: "warn", b: 3 } } };
  const { findings } = await check("rm x", { detectors: [detector({ defaults: { a: 1, b: 2 } })], config });
  expect(findings[0].fix).toBe('{"a":1,"b":3}');
});

test("a finding repeated by a loop is given once", async () => {
  expect((await check("for f in a b c; do rm $f; done", { detectors: [detector()] })).findings).toHaveLength(1);
});

test("an asynchronous detector is awaited", async () => {
  const later = async (_, context) => {
    await new Promise((resolve) => setTimeout(resolve));
    context.report({ message: "late", fix: "", severity: "warn" });
  };
  expect((await check("rm x", { detectors: [detector({ check: later })] })).verdict).toBe("warn");
});

test.for([
  ["throws", { check: fail }, "allow"],
  ["rejects", { check: async () => fail() }, "allow"],
  ["throws and fails closed", { check: fail, failClosed: true }, "deny"],
])("a detector that %s is a crash", async ([, more, verdict]) => {
  const result = await check("rm x; rm y", { detectors: [detector(more)] });
  expect(result).toMatchObject({ verdict, crashes: [{ detector: "probe", message: "boom" }] });
});

test("a crash does not stop the other detectors", async () => {
  const { findings } = await check("rm x", { detectors: [detector({ id: "broken", check: fail }), detector()] });
  expect(findings.map((finding) => finding.detector)).toEqual(["probe"]);
});

test("the lines before a syntax error are judged", async () => {
  const result = await check("rm x\necho 'open", { detectors: [detector()] });
  expect(result).toMatchObject({ verdict: "deny", gaps: [{ kind: "syntax" }] });
});

test.for([
  ["claude", "nobody"],
  ["codex", "errexit"],
])("under %s, set -e leaves a status to %s", async ([host, kind]) => {
  const status = (call, context) => context.report({ message: call.status.kind, fix: "" });
  const { findings } = await check("set -e; rm x; ls", { host, detectors: [detector({ check: status })] });
  expect(findings[0].message).toBe(kind);
});

const lookUp = async (call, { ports }) => void (await ports.query({ argv: [call.argv[1].text] }));

test.for([
  ["a syntax error", "rm 'open", {}],
  ["a limit", `rm ${"x".repeat(5 << 20)}`, {}],
  ["a port that fails", "rm x", { ports: { query: fail } }],
  ["an analysis that throws", "rm $A", { env: Object.defineProperty({}, "A", { get: fail }) }],
])("%s stops only a detector that fails closed", async ([, source, options]) => {
  const verdict = async (failClosed, probe) => {
    const detectors = [detector({ check: lookUp, failClosed })];
    return (await check(source, { ...options, detectors, config: { detectors: { probe } } })).verdict;
  };
  expect(await verdict(true, {})).toBe("deny");
  expect(await verdict(true, { failClosed: false })).toBe("warn");
  expect(await verdict(true, "off")).toBe("allow");
  expect(await verdict(false, {})).toBe("allow");
});

test("lookups that answer at once keep to the deadline too", async (context) => {
  vi.useFakeTimers();
  context.onTestFinished(() => vi.useRealTimers());
  const query = vi.fn(() => void vi.advanceTimersByTime(3000));
  const { crashes } = await check("rm a; rm b; rm c", { ports: { query }, detectors: [detector({ check: lookUp })] });
  expect(query).toHaveBeenCalledTimes(2);
  expect(crashes[0].message).toContain("`c` timed out");
});

test("the order of findings does not depend on which detector answers first", async () => {
  const after = (id, turns) =>
    detector({
      id,
      async check(_, context) {
        for (let turn = 0; turn < turns; turn++) await null;
        context.report({ message: id, fix: "" });
      },
    });
  for (const turns of [0, 20]) {
    const { findings } = await check("rm a", { detectors: [after("one", turns), after("two", 10)] });
    expect(findings.map(({ message }) => message)).toEqual(["one", "two"]);
  }
});

test("lookups run side by side, each once, and end at one deadline", async (context) => {
  vi.useFakeTimers();
  context.onTestFinished(() => vi.useRealTimers());
  const signals = [];
  const query = (_, signal) => new Promise(() => signals.push(signal));
  const result = check("rm a; rm b; rm a", { ports: { query }, detectors: [detector({ check: lookUp })] });
  await vi.advanceTimersByTimeAsync(4999);
  expect(signals.map((signal) => signal.aborted)).toEqual([false, false]);
  await vi.advanceTimersByTimeAsync(1);
  expect(signals.map((signal) => signal.aborted)).toEqual([true, true]);
  expect((await result).crashes[0].message).toContain("timed out");
});
