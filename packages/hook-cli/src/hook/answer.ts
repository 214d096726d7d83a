// From a payload to the answer that its host wants. Nothing here throws, and no failure of its own stops a command.
import { check, type CheckOptions, type CheckResult, type Finding } from "@foreshell/detectors";
import type { Repair } from "@foreshell/detectors/internal";
import { loadConfig, showProblem, type LoadedConfig } from "../config/load.js";
import { platformOf, type Answer, type Protocol, type ShellCall, type TurnEnd } from "../hosts/protocol.js";
import { protocolOf } from "../hosts/protocols.js";
import type { HostShell } from "../hosts/shell.js";
import { record, type LedgerEntry } from "../ledger/write.js";
import { crashesToTell, crashNotice, refusal, unfinished } from "../output/for-agent.js";
import { repairNote, withRepairOffered } from "../output/repairs.js";
import { visible } from "../output/visible.js";
import { createPorts } from "../ports/index.js";
import { knownVariables, workingDirectory } from "../system/environment.js";
import { causeOf } from "../system/errors.js";
import type { JsonObject } from "../system/json.js";
import { judge, nameOfHook, type Decider, type Judgement } from "./decide.js";
import type { Decision, ServeOptions } from "./options.js";
import { projectOf } from "./project-root.js";
import { propose } from "./proposal.js";
import { Repeats } from "./repeats.js";
import { isProbe, keep, noteRun, take } from "./state.js";
import { watchFor } from "./watch.js";
import { judgeTurn } from "./turn.js";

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
  options: ServeOptions,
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
  readonly decider: Decider | undefined;
  readonly complain: Complain;
}

/** Puts findings, repairs and crashes in the ledger, and crashes on stderr too. */
async function recordResult(
  { protocol, loaded, complain }: HookCall,
  event: ShellCall | TurnEnd,
  { findings, waived = [], crashes }: Pick<CheckResult, "findings" | "waived" | "crashes">,
  repeats?: Repeats,
  applied?: Pick<Repair, "command" | "cures">,
): Promise<void> {
  const refused = findings.some(({ severity }) => severity === "deny");
  const { cwd, session } = event;
  const place = { host: protocol.name, cwd, session, command: event.kind === "stop" ? undefined : event.command };
  const entries: LedgerEntry[] = [];
  const isOurs = (detector: string): boolean => repeats?.speaksFor(detector) ?? true;
  for (const { severity, detector, message } of findings) {
    if (severity === "deny" || isOurs(detector)) entries.push({ kind: severity, detector, message, ...place });
  }
  for (const { finding } of applied?.cures ?? []) {
    const { detector, message } = finding;
    entries.push({ kind: "repair", detector, message, repaired: applied?.command, ...place });
  }
  for (const { detector, message, reason } of waived) {
    if (isOurs(detector)) entries.push({ kind: "waived", detector, message, reason, ...place });
  }
  for (const crash of crashesToTell(crashes)) {
    const message = crashNotice(crash, refused);
    complain(message);
    entries.push({ kind: "failure", detector: crash.detector, message, ...place });
  }
  if (loaded.ledger) await log(entries, complain);
}

/** Registrations with different detectors each keep their own warnings. */
function keyOf({ loaded, decider }: HookCall, { session, command }: ShellCall): unknown[] {
  return [session, command, loaded.detectors.map(({ id }) => id), decider?.name];
}

/** What waits for the event after the command, on a host that shows no note before it. */
interface Kept {
  readonly warnings?: readonly Finding[];
  readonly repairNote?: string | undefined;
}

function keptFor(call: HookCall, event: ShellCall): Kept {
  try {
    return JSON.parse(take(keyOf(call, event)) ?? "{}") as Kept;
  } catch {
    // A full disk leaves half a file.
    return {};
  }
}

function joined(...notes: (string | undefined)[]): string | undefined {
  return notes.filter(Boolean).join("\n\n") || undefined;
}

/** Undefined when the repaired command cannot take the place of the agent's. */
async function answerRepaired(
  call: HookCall,
  event: ShellCall,
  { command, cures, result }: Repair,
  repeats: Repeats,
  notice: string | undefined,
): Promise<Answer | undefined> {
  const { protocol, payload, loaded } = call;
  if (!loaded.repair || result.verdict === "deny") return undefined;
  if (!protocol.rewrite || protocol.obeysRewrite?.(payload) === false || !repeats.mayRewriteTo(command))
    return undefined;

  // Every registration gives the rewrite, and one of them tells of it.
  const ours = cures.filter(({ finding }) => repeats.speaksFor(finding.detector));
  await recordResult(call, event, result, repeats, { command, cures: ours });
  const told = ours.length > 0 ? repairNote(ours) : undefined;
  if (!protocol.warnsAfter)
    return protocol.rewrite({ command, note: joined(told, repeats.noteFor(result.findings)), notice }, payload);
  // The event after the command names the one that ran.
  const kept: Kept = { warnings: result.findings, repairNote: repairNote(cures) };
  keep(keyOf(call, { ...event, command }), JSON.stringify(kept));
  return protocol.rewrite({ command, note: undefined, notice }, payload);
}

/** For a command that nothing refuses. */
function letThrough(
  { protocol, payload }: HookCall,
  decision: Decision | undefined,
  note: string | undefined,
  notice: string | undefined,
): Answer {
  if (decision?.action === "ask" || decision?.action === "approve") {
    const { action, reason } = decision;
    if (protocol.permit && protocol.obeysPermit?.(action, payload) !== false)
      return protocol.permit({ action, reason, note, notice });
  }
  return note === undefined ? protocol.pass(notice, payload) : protocol.warn(note, notice);
}

/** The user is not shown the stderr of a hook that passes, and has to know that their own is not deciding. */
function failuresOfDecider({ decider }: HookCall, { crashes }: CheckResult): string[] {
  return crashes.filter(({ detector }) => detector === decider?.name).map((crash) => crashNotice(crash, false));
}

async function answerBefore(call: HookCall, event: ShellCall): Promise<Answer> {
  const { protocol, payload, options, decider, complain } = call;
  const complaints = call.loaded.problems.map(showProblem);
  complaints.forEach(complain);

  const started = Date.now();
  const first: Judgement = decider
    ? await judge(event.command, options, decider)
    : { result: await check(event.command, options) };
  const { verdict, gaps, waived, crashes } = first.result;
  if (crashes.length > 0) complaints.push(...failuresOfDecider(call, first.result));
  const notice = complaints.map((text) => `Foreshell: ${visible(text)}`).join("\n") || undefined;
  const limit = gaps.find(({ kind }) => kind === "limit");
  if (limit) complain(`${limit.message}${verdict === "deny" ? "" : "; allowing what was not analysed"}`);
  if (verdict === "allow" && !waived && crashes.length === 0 && first.decision?.action !== "rewrite")
    return letThrough(call, first.decision, undefined, notice);

  const repeats = new Repeats(protocol.name, payload, event);
  const { result, repaired, onlyOffered } = await propose(event.command, first, options, decider, started);
  const rewrite = repaired && !onlyOffered && (await answerRepaired(call, event, repaired, repeats, notice));
  if (rewrite) return rewrite;
  await recordResult(call, event, result, repeats);

  if (result.verdict === "deny") {
    const refused = repaired ? withRepairOffered(result, repaired) : result;
    return protocol.refuse(refusal({ ...refused, findings: repeats.unheard(refused.findings) }, event.cwd));
  }
  if (result.verdict === "allow") return letThrough(call, first.decision, undefined, notice);
  if (protocol.warnsAfter) {
    // It counts as given only once it is shown: the user may yet turn the command down.
    keep(keyOf(call, event), JSON.stringify({ warnings: result.findings } satisfies Kept));
    return letThrough(call, first.decision, undefined, notice);
  }
  return letThrough(call, first.decision, repeats.noteFor(result.findings), notice);
}

/** Where the warning was not kept, the command is judged again, but not against a world that it has since changed. */
async function answerAfter(call: HookCall, event: ShellCall): Promise<Answer> {
  const { protocol, payload, options } = call;
  const kept = keptFor(call, event);
  const findings = kept.warnings ?? (await check(event.command, { ...options, ports: undefined })).findings;
  const warns = findings.length > 0 && findings.every(({ severity }) => severity === "warn");
  if (!warns && !kept.repairNote) return protocol.pass(undefined, payload);
  const repeats = new Repeats(protocol.name, payload, event);
  // Two registrations may both have read what was kept.
  const told = kept.repairNote && repeats.isFirstTo(["repair note"]) ? kept.repairNote : undefined;
  const note = joined(told, warns ? repeats.noteFor(findings) : undefined);
  return note === undefined ? protocol.pass(undefined, payload) : protocol.warn(note, undefined);
}

async function answerTurnEnd(call: HookCall, event: TurnEnd): Promise<Answer> {
  const { protocol, payload } = call;
  if (event.repeated || event.transcript === undefined) return protocol.pass(undefined, payload);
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
  { env, optimizer }: ServeOptions,
): CheckOptions {
  return {
    detectors: loaded.detectors,
    config: loaded.config,
    host: protocol.name,
    shell: shell.dialect,
    shellIsSure: shell.sure,
    replacesGrepAndFind: protocol.replacesGrepAndFind?.(),
    commandInArgv: event.kind === "before" && protocol.keepsOutOfArgv?.(event) ? false : undefined,
    cwd: event.cwd,
    ...projectOf(protocol, event),
    env: knownVariables(env),
    platform: process.platform,
    background: event.kind === "stop" ? undefined : event.background,
    timeLimit: event.kind === "stop" || !event.timeout ? undefined : event.timeout / 1000,
    ports: createPorts(),
    ...(event.kind !== "stop" && watchFor(event.command, optimizer)),
  };
}

export async function answerPayload(payload: JsonObject, options: ServeOptions, complain: Complain): Promise<Answer> {
  const protocol = protocolOf(payload);
  let task = "read the hook payload";
  try {
    const event = protocol.read(payload);
    if (!event) return protocol.pass(undefined, payload);
    task = "check the command";
    if (!options.detectors && !options.decide) noteRun(protocol.name);
    const shell = await protocol.shell({ platform: platformOf(payload), project: event.project ?? event.cwd });
    if (!shell.dialect) return protocol.pass(undefined, payload);
    const place = { cwd: event.cwd ?? event.project ?? workingDirectory(), file: options.configFile };
    const loaded = await loadConfig(place, options.detectors);
    const checkOptions = checkOptionsOf(protocol, event, loaded, shell, options);
    const decider = options.decide && {
      name: nameOfHook(options.script),
      decide: options.decide,
      hostCanAsk: protocol.permit !== undefined && protocol.obeysPermit?.("ask", payload) !== false,
    };
    const call = { protocol, payload, loaded, options: checkOptions, decider, complain };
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
