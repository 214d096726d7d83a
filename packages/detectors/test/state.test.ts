import { expect, test } from "vitest";
import { perCheck } from "../src/engine/state.js";
import { builtinDetectors, check } from "../src/index.js";

const probe = (id, check) => ({ id, summary: "", severity: "warn", programs: ["*"], examples: {}, check });
const messages = ({ findings }) => findings.map(({ message }) => message);

test("state is shared by the detectors of a check, and by no other check", async () => {
  const counter = perCheck(() => ({ calls: 0 }));
  const count = async (_call, context) => {
    await undefined;
    context.report({ message: String(++counter(context).calls), fix: "" });
  };
  const detectors = [probe("one", count), probe("two", (call, context) => count(call, { ...context }))];
  const results = await Promise.all([check("a; b", { detectors }), check("a; b", { detectors })]);
  for (const result of results) expect(messages(result)).toEqual(["1", "2", "3", "4"]);
});

test("state is made once, even if it is undefined", async () => {
  let made = 0;
  const nothing = perCheck(() => void made++);
  await check("a; b; c", { detectors: [probe("one", (_call, context) => nothing(context))] });
  expect(made).toBe(1);
});

const ports = {
  readFile: () => undefined,
  locatePath: (realPath) => ({ realPath, exists: true, checkout: "/project/shared" }),
  query: () => ({ status: 0, stdout: JSON.stringify({ body: "Evidence-Source: run 81" }), stderr: "" }),
};
const options = { "shared-tree-git": { trees: ["shared"] }, "worktree-root": { roots: ["/project/trees"] } };
const commands = builtinDetectors.flatMap((detector) => detector.examples.bad);

test.for(commands)("two checks give equal results: %s", async (command) => {
  const given = { cwd: "/project", ports, config: { detectors: options } };
  const run = async () => {
    const { verdict, findings, crashes, undecided } = await check(command, given);
    return { verdict, findings, crashes, undecided };
  };
  const first = await run();
  expect(first.crashes).toEqual([]);
  expect(await Promise.all([run(), run()])).toEqual([first, first]);
});

test.for([
  ["foreground-wait", "while true; do date; sleep 15; done"],
  ["prose-substitution", 'git commit -m "Explain the `make release` target"'],
])("%s remembers nothing by the analysis, which a caller may put to it twice", async ([id, command]) => {
  let seen;
  await check(command, { detectors: [probe("keep", (_call, context) => void (seen = context))] });
  const detector = builtinDetectors.find((candidate) => candidate.id === id);
  const run = () => {
    const reports = [];
    const publicFields = Object.fromEntries(Object.entries(seen));
    const context = { ...publicFields, options: detector.defaults, report: (report) => reports.push(report) };
    for (const call of seen.analysis.invocations) detector.check(call, context);
    return reports;
  };
  const first = run();
  expect(first).toHaveLength(1);
  expect(run()).toEqual(first);
});
