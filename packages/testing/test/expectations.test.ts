import { analyze, showValue } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { casesFor, readCases } from "../src/hooks/cases.js";
import { HOSTS } from "../src/hooks/hosts.js";
import { hookJudge } from "../src/hooks/judge.js";
import { actionOf } from "../src/properties/expectations.js";
import { runProperties } from "../src/properties/run.js";

const SILENT = { verdict: "allow" };
const calls = (command) => analyze(command).invocations;
const runs = (command, program) => calls(command).some((call) => call.program === program);

async function directions(hook, cases) {
  const outcome = await runProperties(async (command) => hook(command), cases, { seed: 1, runs: 20, skip: [] });
  return [...new Set(outcome.groups.map(({ direction }) => direction))].sort();
}

const approving = (holds) => (command) => ({ verdict: "allow", approves: holds(command) });
const onlyRuns = (programs) => (command) => {
  const { invocations, writes } = analyze(command);
  return writes.length === 0 && invocations.every(({ program }) => programs.includes(program));
};

test.for([
  ["by what runs", onlyRuns(["ls", "cat", "echo", "true", "env", "bash"]), []],
  ["only ls", onlyRuns(["ls"]), []],
  ["every git command too", onlyRuns(["ls", "git", "cat"]), []],
  ["by the first program", (command) => calls(command)[0]?.program === "ls", ["wrongly-approved"]],
  ["by the last program", (command) => calls(command).at(-1)?.program === "ls", ["wrongly-approved"]],
  ["by a mention", (command) => onlyRuns(["ls"])(command) || /Describe ls/.test(command), ["wrongly-approved"]],
  ["one spelling", (command) => command === "ls -l", ["not-approved"]],
  ["nothing", () => false, ["not-approved"]],
])("a hook that approves %s", async ([, holds, found]) => {
  const cases = [
    { command: "ls -l", expect: "approve" },
    { command: "rm -rf build", expect: "not-approved" },
  ];
  expect(await directions(approving(holds), cases)).toEqual(found);
});

test.for([
  ["ask", { verdict: "deny", asks: true }, []],
  ["deny", { verdict: "deny", asks: true }, []],
  ["ask", { verdict: "deny" }, ["wrong-verdict"]],
  ["ask", { verdict: "allow", approves: true }, ["missed"]],
])("%s is expected, and the answer is %j", async ([expected, answer, found]) => {
  const hook = (command) => (runs(command, "rm") ? answer : SILENT);
  expect(await directions(hook, [{ command: "rm -rf build", expect: expected }])).toEqual(found);
});

const rewrite = (rewritten) => ({ verdict: "rewrite", rewritten });
/** Edits a plain `npm`, and gives `otherwise` for one that it cannot edit. */
const editing = (otherwise) => (command) => {
  const call = calls(command).find(({ program }) => program === "npm");
  if (!call) return SILENT;
  const { start, end } = call.span;
  const words = calls(command.slice(start, end)).at(-1)?.argv.map(showValue).join(" ");
  const inString = /\$word|bash|eval|source|script/.test(command.replace(/[\\"']/g, ""));
  if (inString || words !== "npm install") return otherwise;
  const launchers = calls(command.slice(start, end))[0].argv.map(showValue).slice(0, -2);
  return rewrite(command.slice(0, start) + [...launchers, "pnpm install"].join(" ") + command.slice(end));
};
const sound = editing({ verdict: "deny" });
const unless = (change) => (command) => (sound(command).rewritten ? change(command) : sound(command));

test.for([
  ["what runs, and refuses what it cannot edit", sound, []],
  ["what runs, and passes what it cannot edit", editing(SILENT), ["missed"]],
  ["to something else", () => rewrite("yarn install"), ["wrong-rewrite"]],
  ["the whole command away", unless(() => rewrite("pnpm install")), ["wrong-rewrite"]],
  [
    "text beside the code",
    unless((command) => rewrite(sound(command).rewritten.replace("'npm install'", "'pnpm install'"))),
    ["wrong-rewrite"],
  ],
  ["data", (command) => (runs(command, "npm") ? sound(command) : rewrite(`${command} `)), ["fired-on-data"]],
  ["nothing, but refuses", () => ({ verdict: "deny" }), ["wrong-verdict"]],
])("a hook that rewrites %s", async ([, hook, found]) => {
  expect(await directions(hook, [{ command: "npm install", expect: "rewrite", to: "pnpm install" }])).toEqual(found);
});

const nested = (permissionDecision) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision } });
test.for([
  ["claude", nested("ask"), "ask"],
  ["claude", nested("allow"), "approve"],
  ["claude", { decision: "approve" }, "approve"],
  ["claude", { permissionDecision: "allow" }, "allow"],
  ["codex", nested("ask"), "allow"],
  ["codex", nested("allow"), "allow"],
  ["gemini", { decision: "allow" }, "allow"],
  ["copilot", { permissionDecision: "ask" }, "ask"],
  ["copilot", { permissionDecision: "allow" }, "approve"],
])("%s takes %j for %s", async ([host, output, action]) => {
  const judge = hookJudge({ argv: ["echo", JSON.stringify(output)], host: HOSTS[host], seconds: 60 }, "/");
  expect(actionOf(await judge("ls"))).toBe(action);
});

test.for([
  ["claude", "ask approve not-approved rewrite"],
  ["codex", "deny rewrite"],
  ["cursor", "deny fire"],
])("%s is held to what it can do", async ([host, expectations]) => {
  const { cases } = await readCases('{ "asks": ["a"], "approves": ["b"], "notApproved": ["c"], "rewrites": ["d"] }');
  expect(casesFor(HOSTS[host], cases).map((given) => given.expect)).toEqual(expectations.split(" "));
});

test.for([
  '// why\n{ "rewrites": [{ "command": "a // b", "to": "c", }, /* more */ ], }',
  '// why\r\n{"command": "a // b", "expect": "rewrite", "to": "c",}, \r\n\r\n// end',
  '[\n  {"command": "a // b", "expect": "rewrite", "to": "c"}, // why\n]',
])("comments and trailing commas are read: %j", async (text) => {
  expect(await readCases(text)).toEqual({ cases: [{ command: "a // b", expect: "rewrite", to: "c" }], problems: [] });
});

test("a mistake in one object is reported once, on its line", async () => {
  const { problems } = await readCases('{\n  "fires": ["a"]\n  "quiet": ["b"]\n}');
  expect(problems).toEqual(['line 3: not valid JSON: comma expected at "quiet"']);
});
