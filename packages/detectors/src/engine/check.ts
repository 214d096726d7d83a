import { analyze, type Analysis, type AnalyzeOptions, type Gap, type Invocation } from "@foreshell/analysis";
import { watchIn } from "@foreshell/analysis/internal";
import { analyzeOptionsOf } from "./analyze-options.js";
import { builtinDetectors } from "../builtin.js";
import { BATCH, Cut } from "./cut.js";
import { dispatchFor, usualSettingOf, type Entry } from "./dispatch.js";
import { mistakeInSetting } from "./mistakes.js";
import { commandNamed } from "./naming.js";
import { Pending } from "./pending.js";
import { OpenPorts } from "./ports.js";
import { Results } from "./results.js";
import { settingIn, settingOf, withAbsolutePaths, type Setting } from "./settings.js";
import { STATE, type EngineContext, type Store } from "./state.js";
import type { CheckOptions, CheckResult, Config, Detector } from "../types.js";
import { causeOf } from "../shared/wording.js";

/** If the analysis fails, the whole command is one gap. */
function analyzeOrSkip(source: string, options: AnalyzeOptions, results: Results): Analysis {
  try {
    return analyze(source, options);
  } catch (error) {
    results.crash("*", causeOf(error));
    const message = `the analysis failed (${causeOf(error)})`;
    const gap: Gap = { kind: "limit", message, span: { start: 0, end: source.length }, text: source };
    return { invocations: [], writes: [], gaps: [gap], effects: [{ op: "unknown", by: undefined, span: gap.span }] };
  }
}

function judgeGaps(
  gaps: readonly Gap[],
  detectors: readonly Detector[],
  config: Config | undefined,
  results: Results,
): void {
  if (gaps.length === 0) return;
  // A loop or a function may skip one text many times.
  const seen = new Set<string>();
  for (const gap of gaps) {
    if ((gap.kind !== "syntax" && gap.kind !== "limit") || seen.has(gap.text)) continue;
    seen.add(gap.text);
    for (const detector of detectors) {
      const setting = detector.failClosed ? settingOf(detector, config) : undefined;
      if (!setting || setting.severity === "off") continue;
      const command = commandNamed(gap.text, detector);
      if (command !== undefined) results.skipped(detector, setting, gap, command);
    }
  }
}

/** Analyses a command and puts each invocation to the detectors of its program. Findings come in source order. */
export async function check(source: string, options: CheckOptions = {}): Promise<CheckResult> {
  const { cwd, env, background, host = "claude", shell = "bash", platform = "linux" } = options;
  const detectors = options.detectors ?? builtinDetectors;
  const given = options.config ?? {};
  const hasSettings = Object.keys(given.detectors ?? {}).length > 0;
  const config = hasSettings ? withAbsolutePaths(given, detectors, cwd, env?.HOME) : given;
  const watch = watchIn(options);
  const results = new Results(source, { shell: options.shell, sizeLimit: watch?.sizeLimit });
  const dispatch = dispatchFor(detectors);
  for (const { detector, mistake } of hasSettings ? dispatch.entries : dispatch.mistaken) {
    const found = mistake ?? mistakeInSetting(detector, config);
    if (found) results.crash(detector.id, found);
  }
  const analysis = analyzeOrSkip(source, analyzeOptionsOf(options), results);
  const settings: Setting[] = [];
  const settingFor = (entry: Entry): Setting => {
    const { detector, index } = entry;
    const usual = config.detectors?.[detector.id] === undefined ? usualSettingOf(entry) : undefined;
    return usual ?? (settings[index] ??= settingIn(detector, config, options));
  };
  const ports = new OpenPorts(options.ports);
  const state: Store = new Map();
  // Awaited together, so that lookups run side by side.
  let pending: Pending | undefined;
  let turns = 0;

  /** Without `call`, it is the whole command that is put to the detector. */
  const consult = (entry: Entry, call?: Invocation): void => {
    const { detector } = entry;
    const setting = settingFor(entry);
    if (setting.severity === "off") return;
    const place = { start: call?.span.start ?? 0, end: call?.span.end ?? source.length, turn: turns++ };
    const context: EngineContext<object> = {
      options: setting.options,
      config,
      source,
      analysis,
      cwd,
      projectRoot: options.projectRoot ?? cwd,
      host,
      shell,
      shellIsSure: options.shellIsSure,
      replacesGrepAndFind: options.replacesGrepAndFind,
      platform,
      background,
      timeLimit: options.timeLimit,
      commandInArgv: options.commandInArgv,
      ports,
      report: (report) => results.report(detector, setting, place, report),
      [STATE]: state,
    };
    try {
      const answer = call ? detector.check(call, context) : detector.checkCommand?.(context);
      if (typeof answer?.then === "function")
        (pending ??= new Pending()).add(answer, (error) => results.failed(detector, setting, place, error));
    } catch (error) {
      results.failed(detector, setting, place, error);
    }
  };

  const cut = watch?.limitReached && new Cut(source, watch.limitReached);
  if (cut) state.set(Cut, cut);
  for (const call of analysis.invocations) {
    if (pending && call.index % BATCH === 0) await (cut ? pending.settle() : pending.drain());
    if (cut?.isAt(call.span.start)) break;
    for (const entry of dispatch.forProgram(call.program))
      if (entry.filter?.(call, analysis) ?? true) consult(entry, call);
  }
  for (const entry of dispatch.forCommand) consult(entry);
  judgeGaps(analysis.gaps, detectors, config, results);
  if (pending) await pending.settle();
  ports.close();
  if (!cut?.gap) return results.finish(analysis);
  judgeGaps([cut.gap], detectors, config, results);
  return results.finish({ gaps: [...analysis.gaps, cut.gap], writes: analysis.writes });
}
