import { expect, test } from "vitest";
import { builtinDetectors, check, checkTurn, defineDetector } from "../src/index.js";

const probe = (more = {}, report = {}) =>
  defineDetector({
    id: "probe",
    summary: "",
    severity: "deny",
    programs: ["rm", "mv"],
    examples: { bad: [], good: [] },
    check: ({ program }, context) =>
      context.report({
        message: JSON.stringify(context.options),
        fix: "Do not.",
        severity: program === "mv" ? "warn" : undefined,
        ...report,
      }),
    ...more,
  });
const judge = (command, setting = {}, detector = probe()) =>
  check(command, { detectors: [detector], config: { detectors: { probe: setting } } });
const WAIVER = "# foreshell allow probe: it is scratch";

test.for([
  `${WAIVER}\nrm a`,
  `rm a ${WAIVER}`,
  `rm a\n${WAIVER}\r\n`,
  `mv a b ${WAIVER}`,
  "rm a #foreshell  allow probe :it is scratch",
  `cat <<E ${WAIVER}\ntext\nE\nrm a`,
  `for x in 1 2; do\n  ${WAIVER}\n  rm a\ndone`,
  `# foreshell allow probe\n${WAIVER}\n# foreshell allow probe:\nrm a`,
  `bash -c 'rm a' ${WAIVER}`,
])("%j is waived", async (command) => {
  const waived = [{ detector: "probe", reason: "it is scratch" }];
  expect(await judge(command)).toMatchObject({ verdict: "allow", findings: [], waived });
});

test.for([
  `echo '${WAIVER}'; rm a`,
  `echo "\n${WAIVER}\n"; rm a`,
  `cat <<E\n${WAIVER}\nE\nrm a`,
  `rm a${WAIVER}`,
  `rm a \\${WAIVER}`,
  `bash -c 'rm a ${WAIVER}'`,
  "rm a # foreshell allow other: it is scratch",
  "rm a # foreshell allow probes: it is scratch",
  "rm a # foreshell allow *: it is scratch",
  "rm a # never write foreshell allow probe: it is scratch",
])("%j has no waiver", async (command) => {
  const result = await judge(command);
  expect([result.findings.map(({ fix }) => fix), result.waived]).toEqual([["Do not."], undefined]);
});

test.for(["", ":", ":  ", ": ...", ": REASON", ": <reason>", " it is scratch"])("%j is no reason", async (rest) => {
  const { findings } = await judge(`rm a # foreshell allow probe${rest}`);
  expect(findings).toMatchObject([{ severity: "deny", fix: expect.stringContaining("needs a reason") }]);
});

test("a reason may be in any script", async () => {
  expect((await judge("rm a # foreshell allow probe: 一時ファイル")).verdict).toBe("allow");
});

test.for([
  [{ waivable: false }, {}],
  [{}, { failClosed: true }],
  [{ waivable: true, failClosed: false }, { failClosed: true }],
])("no waiver works, or is offered, with the setting %j of a detector with %j", async ([setting, more]) => {
  const detector = probe(more, { mayBeMeant: true });
  expect((await judge("rm a", setting, detector)).findings[0].fix).toBe("Do not.");
  expect((await judge(`rm a ${WAIVER}`, setting, detector)).findings[0].fix).toBe("Do not.\nprobe cannot be waived.");
});

test("pr-body-stamp cannot be waived, with or without a config", async () => {
  const detector = builtinDetectors.find(({ id }) => id === "pr-body-stamp");
  const refusing = { ...detector, check: probe().check };
  const command = "gh pr edit 1 --body x # foreshell allow pr-body-stamp: in a hurry";
  expect((await check(command, { detectors: [refusing] })).verdict).toBe("deny");
});

test("the waiver that a refusal offers works, and a warning offers none", async () => {
  const detector = probe({}, { mayBeMeant: true });
  const [, comment] = /`(#.*)`/.exec((await judge("rm a", {}, detector)).findings[0].fix);
  expect((await judge(`${comment.replace("REASON", "asked for")}\nrm a`, {}, detector)).verdict).toBe("allow");
  expect((await judge("mv a b", {}, detector)).findings[0].fix).toBe("Do not.");
});

test("a waiver takes its call out of the turn", async () => {
  const checkCalls = (calls, { report }) => calls.forEach(({ command }) => report({ message: command, fix: "" }));
  const calls = [{ command: `rm a ${WAIVER}` }, { command: "rm b" }];
  const detectors = [probe({ checkTurn: checkCalls })];
  expect(await checkTurn(calls, { detectors })).toMatchObject({
    findings: [{ message: "rm b" }],
    waived: [{ reason: "it is scratch" }],
  });
  const config = { detectors: { probe: { waivable: false } } };
  expect((await checkTurn(calls, { detectors, config })).findings).toHaveLength(2);
});

test("warnings: false drops the warnings, keeps the refusals, and is no option", async () => {
  const { findings } = await judge("mv a b; rm a", { warnings: false });
  expect(findings).toMatchObject([{ severity: "deny", message: "{}" }]);
  expect((await judge("rm a", { warnings: false, waivable: false }, probe({ severity: "off" }))).verdict).toBe("allow");
});

test("a detector's own option named warnings stays its own", async () => {
  const { findings } = await judge("mv a b", { warnings: false }, probe({ defaults: { warnings: true } }));
  expect(findings).toMatchObject([{ message: '{"warnings":false}' }]);
});
