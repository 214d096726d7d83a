// What follows from a list of detectors alone. It is worked out once for each list, and not for each check.
import { isBuiltIn, programsOf } from "./define.js";
import { filterOf, type Filter } from "./filter.js";
import { mistakeInDetector } from "./mistakes.js";
import { settingOf, type Setting } from "./settings.js";
import type { Detector } from "../types.js";

export interface Entry {
  readonly detector: Detector;
  /** Its place among the entries. */
  readonly index: number;
  readonly mistake: string | undefined;
  readonly filter: Filter | undefined;
  /** Its setting where the config does not name it, once that has been asked for. */
  usual: Setting | undefined;
}

/** Each list is in the order of the detectors. */
export interface Dispatch {
  readonly entries: readonly Entry[];
  readonly mistaken: readonly Entry[];
  readonly forCommand: readonly Entry[];
  forProgram(program: string | undefined): readonly Entry[];
}

/** Commands can name any number of programs, and a longer name would keep the command that it was cut from. */
const MOST_PROGRAMS = 512;
const LONGEST_PROGRAM = 12;

const dispatches = new WeakMap<readonly Detector[], { members: readonly Detector[]; dispatch: Dispatch }>();

function asksFor(detector: Detector, program: string): boolean {
  const programs = programsOf(detector);
  return programs.includes(program) || programs.includes("*");
}

function entryOf(detector: Detector, index: number): Entry {
  const mistake = isBuiltIn(detector) ? undefined : mistakeInDetector(detector);
  return { detector, index, mistake, filter: isBuiltIn(detector) ? filterOf(detector) : undefined, usual: undefined };
}

/** Undefined if it depends on the project's root. */
export function usualSettingOf(entry: Entry): Setting | undefined {
  const usual = (entry.usual ??= settingOf(entry.detector, undefined));
  return entry.detector.pathOptions && usual.severity !== "off" ? undefined : usual;
}

function build(detectors: readonly Detector[]): Dispatch {
  const entries = [...new Set(detectors)].map(entryOf);
  const byProgram = new Map<string, readonly Entry[]>();
  const forProgram = (program = "*"): readonly Entry[] => {
    const earlier = byProgram.get(program);
    if (earlier) return earlier;
    const asking = entries.filter(({ detector }) => asksFor(detector, program));
    if (byProgram.size < MOST_PROGRAMS && program.length <= LONGEST_PROGRAM) byProgram.set(program, asking);
    return asking;
  };
  const mistaken = entries.filter(({ mistake }) => mistake !== undefined);
  return { entries, mistaken, forCommand: entries.filter(({ detector }) => detector.checkCommand), forProgram };
}

export function dispatchFor(detectors: readonly Detector[]): Dispatch {
  const cached = dispatches.get(detectors);
  // The caller may have changed its list since the last check.
  if (cached?.members.length === detectors.length && cached.members.every((member, at) => member === detectors[at])) {
    return cached.dispatch;
  }
  const dispatch = build(detectors);
  dispatches.set(detectors, { members: [...detectors], dispatch });
  return dispatch;
}
