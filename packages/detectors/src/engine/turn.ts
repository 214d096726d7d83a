import { analyze } from "@foreshell/analysis";
import { analyzeOptionsOf } from "./analyze-options.js";
import { builtinDetectors } from "../builtin.js";
import { Pending } from "./pending.js";
import { OpenPorts } from "./ports.js";
import { Results } from "./results.js";
import { settingIn, settingOf, withAbsolutePaths } from "./settings.js";
import { waiversIn } from "./waivers.js";
import type { CheckOptions, CheckResult, Detector, RecordedCall, Report, TurnCall, WaivedFinding } from "../types.js";
import { causeOf } from "../shared/wording.js";

const ANALYSIS_MILLISECONDS = 2000;
const MOST_INVOCATIONS = 100_000;
const NOWHERE = { start: 0, end: 0 };

/** The detectors that are on and have something to say at the end of a turn. */
export function turnDetectors({ detectors = builtinDetectors, config }: CheckOptions): Detector[] {
  return detectors.filter((detector) => detector.checkTurn && settingOf(detector, config).severity !== "off");
}

/** Newest first, so that it is the start of a very long turn that is left out. */
function analyzeCalls(calls: readonly RecordedCall[], options: CheckOptions, results: Results): TurnCall[] {
  const shared = analyzeOptionsOf(options);
  const deadline = Date.now() + ANALYSIS_MILLISECONDS;
  const analyzed: TurnCall[] = [];
  let invocations = 0;
  for (const call of [...calls].reverse()) {
    if (Date.now() > deadline || invocations > MOST_INVOCATIONS) break;
    try {
      const analysis = analyze(call.command, { ...shared, cwd: call.cwd ?? shared.cwd });
      invocations += analysis.invocations.length;
      analyzed.push({ ...call, analysis });
    } catch (error) {
      results.crash("*", causeOf(error));
      break;
    }
  }
  return analyzed.reverse();
}

/** The calls that do not waive the detector. Each of the others is added to `waived`. */
function withoutWaived(
  calls: readonly TurnCall[],
  detector: string,
  waived: WaivedFinding[],
  shell: CheckOptions["shell"],
): TurnCall[] {
  return calls.filter(({ command }) => {
    const reason = waiversIn(command, { shell }).get(detector);
    if (!reason) return true;
    const message = `This call was not judged at the end of the turn: ${command}`;
    waived.push({ detector, severity: "warn", message, fix: "", ...NOWHERE, reason });
    return false;
  });
}

/** Puts the calls of a finished turn to the detectors that have `checkTurn`. */
export async function checkTurn(
  calls: readonly RecordedCall[],
  options: CheckOptions = {},
): Promise<Pick<CheckResult, "findings" | "crashes" | "waived">> {
  const detectors = turnDetectors(options);
  const config = withAbsolutePaths(options.config ?? {}, detectors, options.cwd, options.env?.HOME);
  const results = new Results();
  const analyzed = analyzeCalls(calls, options, results);
  const ports = new OpenPorts(options.ports);
  const pending = new Pending();
  const waived: WaivedFinding[] = [];
  for (const detector of detectors) {
    const setting = settingIn(detector, config, options);
    const judged = setting.waivable ? withoutWaived(analyzed, detector.id, waived, options.shell) : analyzed;
    // The calls have run, so it is too late to offer a waiver.
    const report = (given: Report): void => results.report(detector, setting, NOWHERE, { ...given, mayBeMeant: false });
    const fail = (error: unknown): void => results.failed(detector, setting, NOWHERE, error);
    try {
      const answer = detector.checkTurn?.(judged, {
        options: setting.options,
        config,
        host: options.host ?? "claude",
        ownCommand: options.ownCommand,
        ports,
        report,
      });
      pending.add(Promise.resolve(answer), fail);
    } catch (error) {
      fail(error);
    }
  }
  await pending.settle();
  ports.close();
  const { findings, crashes } = results.finish({ gaps: [], writes: [] });
  return { findings, crashes, ...(waived.length > 0 && { waived }) };
}
