import { analyze, type Analysis, type AnalyzeOptions, type Gap, type Invocation } from "@foreshell/analysis";
import { analyzeOptionsOf } from "./analyze-options.js";
import { builtinDetectors } from "../builtin.js";
import { dispatchFor } from "./dispatch.js";
import { commandNamed, wordsOf } from "./naming.js";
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
    let words: string[] | undefined;
    for (const detector of detectors) {
      const setting = detector.failClosed ? settingOf(detector, config) : undefined;
      if (!setting || setting.severity === "off") continue;
      const command = commandNamed((words ??= wordsOf(gap.text)), detector);
      if (command !== undefined) results.skipped(detector, setting, gap, command);
    }
  }
}

/** Analyses a command and puts each invocation to the detectors of its program. Findings come in source order. */
export async function check(source: string, options: CheckOptions = {}): Promise<CheckResult> {
  const { cwd, env, background, host = "claude", shell = "bash", platform = "linux" } = options;
  const detectors = options.detectors ?? builtinDetectors;
  const config = withAbsolutePaths(options.config ?? {}, detectors, cwd, env?.HOME);
  const results = new Results(source, options.shell);
  results.noteMistakes(detectors, config);
  const analysis = analyzeOrSkip(source, analyzeOptionsOf(options), results);
  const dispatch = dispatchFor(detectors);
  const settings = new Map<Detector, Setting>();
  const ports = new OpenPorts(options.ports);
  const state: Store = new Map();
  // Awaited together, so that lookups run side by side.
  const pending = new Pending();

  /** Without `call`, it is the whole command that is put to the detector. */
  const consult = (detector: Detector, call?: Invocation): void => {
    let setting = settings.get(detector);
    if (!setting) settings.set(detector, (setting = settingIn(detector, config, options)));
    if (setting.severity === "off") return;
    const place = call?.span ?? { start: 0, end: source.length };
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
    const fail = (error: unknown): void => results.failed(detector, setting, place, error);
    try {
      const answer = call ? detector.check(call, context) : detector.checkCommand?.(context);
      if (typeof answer?.then === "function") pending.add(answer, fail);
    } catch (error) {
      fail(error);
    }
  };

  for (const call of analysis.invocations) {
    for (const detector of dispatch(call.program)) consult(detector, call);
  }
  for (const detector of new Set(detectors)) {
    if (detector.checkCommand) consult(detector);
  }
  judgeGaps(analysis.gaps, detectors, config, results);
  if (pending.size > 0) await pending.settle();
  ports.close();
  return results.finish(analysis);
}
