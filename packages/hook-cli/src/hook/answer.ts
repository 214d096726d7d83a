// From a payload to the answer that its host wants. Nothing here throws, and no failure of its own stops a command.
import { check, type CheckOptions, type CheckResult, type Detector, type Finding } from "@foreshell/detectors";
import { loadConfig, showProblem, type LoadedConfig } from "../config/load.js";
import { platformOf, type Answer, type Protocol, type ShellCall, type TurnEnd } from "../hosts/protocol.js";
import { protocolOf } from "../hosts/protocols.js";
import type { HostShell } from "../hosts/shell.js";
import { record, type LedgerEntry } from "../ledger/write.js";
import { crashNotice, refusal, unfinished } from "../output/for-agent.js";
import { visible } from "../output/visible.js";
import { createPorts } from "../ports/index.js";
import { knownVariables, workingDirectory } from "../system/environment.js";
import { causeOf } from "../system/errors.js";
import type { JsonObject } from "../system/json.js";
import { Repeats } from "./repeats.js";
import { isProbe, keep, noteRun, take } from "./state.js";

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
    record(entries);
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

/** All that one call of the hook knows. Nothing of it outlives the answer. */
interface HookCall {
  readonly protocol: Protocol;
  readonly payload: JsonObject;
  readonly loaded: LoadedConfig;
  readonly options: CheckOptions;
  readonly complain: Complain;
}

/** Puts findings and crashes in the ledger, and crashes on stderr too. */
async function recordResult(
  { protocol, loaded, complain }: HookCall,
  event: ShellCall | TurnEnd,
  { findings, waived = [], crashes }: Pick<CheckResult, "findings" | "waived" | "crashes">,
  repeats?: Repeats,
): Promise<void> {
  const refused = findings.some(({ severity }) => severity === "deny");
  const { cwd, session } = event;
  const place = { host: protocol.name, cwd, session, command: event.kind === "stop" ? undefined : event.command };
  const entries: LedgerEntry[] = [];
  const isOurs = (detector: string): boolean => repeats?.speaksFor(detector) ?? true;
  for (const { severity, detector, message } of findings) {
    if (severity === "deny" || isOurs(detector)) entries.push({ kind: severity, detector, message, ...place });
  }
  for (const { detector, message, reason } of waived) {
    if (isOurs(detector)) entries.push({ kind: "waived", detector, message, reason, ...place });
  }
  for (const crash of crashes) {
    const message = crashNotice(crash, refused);
    complain(message);
    entries.push({ kind: "failure", detector: crash.detector, message, ...place });
  }
  if (loaded.ledger) await log(entries, complain);
}

/** Registrations with different detectors each keep their own warnings. */
function keyOf({ loaded }: HookCall, { session, command }: ShellCall): unknown[] {
  return [session, command, loaded.detectors.map(({ id }) => id)];
}

function keptWarnings(call: HookCall, event: ShellCall): readonly Finding[] | undefined {
  const text = take(keyOf(call, event));
  try {
    return text === undefined ? undefined : (JSON.parse(text) as Finding[]);
  } catch {
    // A full disk leaves half a file.
    return undefined;
  }
}

async function answerBefore(call: HookCall, event: ShellCall): Promise<Answer> {
  const { protocol, payload, complain } = call;
  const complaints = call.loaded.problems.map(showProblem);
  complaints.forEach(complain);
  const notice = complaints.map((text) => `Foreshell: ${visible(text)}`).join("\n") || undefined;

  const result = await check(event.command, call.options);
  const limit = result.gaps.find(({ kind }) => kind === "limit");
  if (limit) complain(`${limit.message}${result.verdict === "deny" ? "" : "; allowing what was not analysed"}`);
  if (result.verdict === "allow" && !result.waived && result.crashes.length === 0)
    return protocol.pass(notice, payload);
  const repeats = new Repeats(protocol.name, payload, event);
  await recordResult(call, event, result, repeats);

  if (result.verdict === "deny")
    return protocol.refuse(refusal({ ...result, findings: repeats.unheard(result.findings) }, event.cwd));
  if (result.verdict === "allow") return protocol.pass(notice, payload);
  if (protocol.warnsAfter) {
    // It counts as given only once it is shown: the user may yet turn the command down.
    keep(keyOf(call, event), JSON.stringify(result.findings));
    return protocol.pass(notice, payload);
  }
  const note = repeats.noteFor(result.findings);
  return note === undefined ? protocol.pass(notice, payload) : protocol.warn(note, notice);
}

/** Where the warning was not kept, the command is judged again, but not against a world that it has since changed. */
async function answerAfter(call: HookCall, event: ShellCall): Promise<Answer> {
  const { protocol, payload, options } = call;
  const findings = keptWarnings(call, event) ?? (await check(event.command, { ...options, ports: undefined })).findings;
  const warns = findings.length > 0 && findings.every(({ severity }) => severity === "warn");
  const note = warns ? new Repeats(protocol.name, payload, event).noteFor(findings) : undefined;
  return note === undefined ? protocol.pass(undefined, payload) : protocol.warn(note, undefined);
}

async function answerTurnEnd(call: HookCall, event: TurnEnd): Promise<Answer> {
  const { protocol, payload } = call;
  if (event.repeated || event.transcript === undefined) return protocol.pass(undefined, payload);
  const { judgeTurn } = await import("./turn.js");
  const result = await judgeTurn(event.transcript, call.options);
  await recordResult(call, event, result);

  const { findings } = result;
  if (findings.some(({ severity }) => severity === "deny")) return protocol.sendBack(unfinished(findings));
  // Any note for the model would start another turn, so a warning goes to the user.
  return protocol.pass(findings.length > 0 ? unfinished(findings) : undefined, payload);
}

function checkOptionsOf(
  protocol: Protocol,
  event: ShellCall | TurnEnd,
  loaded: LoadedConfig,
  shell: HostShell,
): CheckOptions {
  return {
    detectors: loaded.detectors,
    config: loaded.config,
    host: protocol.name,
    shell: shell.dialect,
    commandInArgv: event.kind === "before" && protocol.keepsOutOfArgv?.(event) ? false : undefined,
    cwd: event.cwd,
    env: knownVariables(),
    platform: process.platform,
    background: event.kind === "stop" ? undefined : event.background,
    ports: createPorts(),
  };
}

export async function answerPayload(payload: JsonObject, options: HookOptions, complain: Complain): Promise<Answer> {
  const protocol = protocolOf(payload);
  let task = "read the hook payload";
  try {
    const event = protocol.read(payload);
    if (!event) return protocol.pass(undefined, payload);
    task = "check the command";
    if (!options.detectors) noteRun(protocol.name);
    const shell = await protocol.shell({ platform: platformOf(payload), project: event.project ?? event.cwd });
    if (!shell.dialect) return protocol.pass(undefined, payload);
    const place = { cwd: event.cwd ?? event.project ?? workingDirectory(), file: options.configFile };
    const loaded = await loadConfig(place, options.detectors);
    const call = { protocol, payload, loaded, options: checkOptionsOf(protocol, event, loaded, shell), complain };
    switch (event.kind) {
      case "before":
        return await answerBefore(call, event);
      case "after":
        return await answerAfter(call, event);
      case "stop":
        return await answerTurnEnd(call, event);
    }
  } catch (error) {
    await reportFailure(task, error, options, complain);
    return protocol.pass(undefined, payload);
  }
}
