// From a payload to the answer that its host wants. Nothing here throws, and no failure of its own stops a command.
import { check, type CheckOptions, type CheckResult, type Detector } from "@foreshell/detectors";
import { loadConfig, showProblem } from "../config/load.js";
import { knownVariables, workingDirectory } from "../system/environment.js";
import { causeOf } from "../system/errors.js";
import { protocolOf, shellOf } from "../hosts/protocols.js";
import type { Answer, Protocol, ShellCall, TurnEnd } from "../hosts/protocol.js";
import type { JsonObject } from "../system/json.js";
import type { LedgerEntry } from "../ledger/write.js";
import { crashNotice, refusal, unfinished, warning } from "../output/for-agent.js";
import { visible } from "../output/visible.js";
import { systemPorts } from "../ports/index.js";
import { isProbe, keepWarning, noteRun, takeWarning } from "./state.js";

export interface HookOptions {
  /** The built-in detectors and the config's plugins, unless given. */
  readonly detectors?: readonly Detector[];
  /** The config to read, in place of `.foreshell.json` and the user's. */
  readonly configFile?: string;
}

/** Takes one line for stderr. */
export type Complain = (text: string) => void;

async function log(entries: readonly LedgerEntry[], complain: Complain): Promise<void> {
  if (entries.length === 0 || isProbe()) return;
  try {
    (await import("../ledger/write.js")).record(entries);
  } catch (error) {
    complain(`could not write the ledger (${causeOf(error)})`);
  }
}

/** Says why a command goes on unchecked. */
export async function reportFailure(
  task: string,
  error: unknown,
  options: HookOptions,
  complain: Complain,
): Promise<void> {
  const message = `could not ${task} (${causeOf(error)}); allowing the command`;
  complain(message);
  const loaded = await loadConfig({ cwd: workingDirectory(), file: options.configFile }, []).catch(() => undefined);
  if (loaded?.ledger !== false) await log([{ kind: "failure", message }], complain);
}

function entriesOf(
  { findings, crashes }: Pick<CheckResult, "findings" | "crashes">,
  protocol: Protocol,
  event: ShellCall | TurnEnd,
): LedgerEntry[] {
  const refused = findings.some(({ severity }) => severity === "deny");
  const { cwd, session } = event;
  const place = { host: protocol.name, cwd, session, command: event.kind === "stop" ? undefined : event.command };
  return [
    ...findings.map(({ severity, detector, message }) => ({ kind: severity, detector, message, ...place })),
    ...crashes.map((crash) => ({
      kind: "failure" as const,
      detector: crash.detector,
      message: crashNotice(crash, refused),
      ...place,
    })),
  ];
}

/** Where the warning was not kept, the command is judged again, but not against a world that it has since changed. */
async function warningAfter(call: ShellCall, options: CheckOptions): Promise<string | undefined> {
  const kept = takeWarning(call);
  if (kept !== undefined) return kept;
  const { verdict, findings } = await check(call.command, { ...options, ports: undefined });
  return verdict === "warn" ? warning(findings) : undefined;
}

async function judge(
  protocol: Protocol,
  event: ShellCall | TurnEnd,
  payload: JsonObject,
  hook: HookOptions,
  complain: Complain,
): Promise<Answer> {
  const { config, detectors, problems, ledger } = await loadConfig(
    { cwd: event.cwd ?? workingDirectory(), file: hook.configFile },
    hook.detectors,
  );
  const options: CheckOptions = {
    detectors,
    config,
    host: protocol.name,
    shell: shellOf(protocol.name),
    cwd: event.cwd,
    env: knownVariables(),
    platform: process.platform,
    background: event.kind === "stop" ? undefined : event.background,
    ports: systemPorts,
  };
  const conclude = async (result: Pick<CheckResult, "findings" | "crashes">): Promise<void> => {
    const entries = entriesOf(result, protocol, event);
    for (const { kind, message } of entries) if (kind === "failure") complain(message);
    if (ledger) await log(entries, complain);
  };

  if (event.kind === "stop") {
    if (event.repeated || event.transcript === undefined) return protocol.pass(undefined, payload);
    const result = await (await import("./turn.js")).judgeTurn(event.transcript, options);
    await conclude(result);
    if (result.findings.some(({ severity }) => severity === "deny"))
      return protocol.sendBack(unfinished(result.findings));
    // Any note for the model would start another turn, so a warning goes to the user.
    return protocol.pass(result.findings.length > 0 ? unfinished(result.findings) : undefined, payload);
  }
  if (event.kind === "after") {
    const note = await warningAfter(event, options);
    return note === undefined ? protocol.pass(undefined, payload) : protocol.warn(note, undefined);
  }

  const complaints = problems.map(showProblem);
  complaints.forEach(complain);
  const notice = complaints.map((text) => `Foreshell: ${visible(text)}`).join("\n") || undefined;
  const result = await check(event.command, options);
  const limit = result.gaps.find(({ kind }) => kind === "limit");
  if (limit) complain(`${limit.message}${result.verdict === "deny" ? "" : "; allowing what was not analysed"}`);
  await conclude(result);
  if (result.verdict === "deny") return protocol.refuse(refusal(result, event.cwd));
  if (result.verdict === "allow") return protocol.pass(notice, payload);
  if (!protocol.warnsAfter) return protocol.warn(warning(result.findings), notice);
  keepWarning(event, warning(result.findings));
  return protocol.pass(notice, payload);
}

export async function answerPayload(payload: JsonObject, options: HookOptions, complain: Complain): Promise<Answer> {
  const protocol = protocolOf(payload);
  let task = "read the hook payload";
  try {
    const event = protocol.read(payload);
    if (!event) return protocol.pass(undefined, payload);
    task = "check the command";
    if (!options.detectors) noteRun(protocol.name);
    return await judge(protocol, event, payload, options, complain);
  } catch (error) {
    await reportFailure(task, error, options, complain);
    return protocol.pass(undefined, payload);
  }
}
