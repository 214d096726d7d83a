// What must hold for any input. Each function throws if it does not.
import { analyze, within } from "@foreshell/analysis";
import { builtinDetectors, check } from "@foreshell/detectors";
import { repair } from "@foreshell/detectors/internal";
import { parse } from "@foreshell/lexer";
import { protocolOf } from "../packages/hook-cli/src/hosts/protocols.js";
import { parseObject } from "../packages/hook-cli/src/system/json.js";
import { checkInvariants } from "../packages/lexer/test/support.js";

const cwd = "/home/dev/project";

function turnedOn({ id, defaults, requiredOptions = [] }) {
  const required = requiredOptions.map((name) => [name, Array.isArray(defaults?.[name]) ? [cwd] : cwd]);
  return [id, { severity: "deny", ...Object.fromEntries(required) }];
}

export const everyDetector = {
  cwd,
  env: { HOME: "/home/dev" },
  config: { detectors: Object.fromEntries(builtinDetectors.map(turnedOn)) },
};

function requireInSource(source, what, { start, end }) {
  if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= source.length))
    throw new Error(`${what} lies outside the source`);
}

function checkEffects(source, { effects, invocations }) {
  for (const effect of effects) {
    const { by, path, span } = effect;
    requireInSource(source, "an effect", span);
    if (by && invocations[by.index] !== by) throw new Error("an effect is by an invocation that is not listed");
    if (path?.known && !path.text.startsWith("/")) throw new Error("an effect's path is not absolute");
    if (path?.known && within(effect, "/") === "no") throw new Error("an effect's path is outside the root");
  }
}

async function checkRepair(source, result, options) {
  for (const { edits = [], detector } of result.findings)
    for (const edit of edits) requireInSource(source, `an edit of ${detector}`, edit);
  const repaired = await repair(source, result, options);
  if (!repaired) return;
  if (repaired.result.crashes.length > 0) throw new Error("a detector crashes on a repaired command");
  const parses = (text) => parse(text, options).errors.length === 0;
  if (parses(source) && !parses(repaired.command)) throw new Error("a repair makes a syntax error");
}

export async function checkCommand(source, shell = "bash") {
  checkInvariants(source, { shell });
  checkEffects(source, analyze(source, { shell, cwd }));
  // Without a folder, relative paths take other ways through the analysis.
  const { invocations, writes, gaps } = analyze(source, { shell });
  for (const { span } of invocations) requireInSource(source, "an invocation", span);
  for (const { span } of writes) requireInSource(source, "a write", span);
  for (const { span } of gaps) requireInSource(source, "a gap", span);
  const options = { ...everyDetector, shell };
  const result = await check(source, options);
  const { crashes, findings } = result;
  if (crashes.length > 0) throw new Error(`check reports a crash, ${Object.values(crashes[0]).join(", ")}`);
  for (const finding of findings) requireInSource(source, `a finding of ${finding.detector}`, finding);
  await checkRepair(source, result, options);
}

export async function checkPayload(text) {
  let event;
  try {
    const payload = parseObject(text);
    event = protocolOf(payload).read(payload);
  } catch (error) {
    if (error instanceof Error) return;
    throw new Error("the payload reader threw something that is no Error", { cause: error });
  }
  if (event === undefined) return;
  if (event.kind !== "stop" && typeof event.command !== "string") throw new Error("the command is not a string");
  if (event.cwd !== undefined && !event.cwd.startsWith("/")) throw new Error("the directory is not absolute");
}
