// What must hold for any input. Each function throws if it does not.
import { analyze } from "@foreshell/analysis";
import { builtinDetectors, check } from "@foreshell/detectors";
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

export async function checkCommand(source) {
  checkInvariants(source);
  const { invocations, writes, gaps } = analyze(source);
  for (const { span } of invocations) requireInSource(source, "an invocation", span);
  for (const { span } of writes) requireInSource(source, "a write", span);
  for (const { span } of gaps) requireInSource(source, "a gap", span);
  const { crashes, findings } = await check(source, everyDetector);
  if (crashes.length > 0) throw new Error(`check reports a crash, ${Object.values(crashes[0]).join(", ")}`);
  for (const finding of findings) requireInSource(source, `a finding of ${finding.detector}`, finding);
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
