// What follows from a list of detectors alone. It is worked out once for each list, and not for each check.
import { programsOf } from "./define.js";
import { mistakeInDetector } from "./mistakes.js";
import { settingOf, type Setting } from "./settings.js";
import type { Detector } from "../types.js";

export interface Entry {
  readonly detector: Detector;
  /** Its place among the entries. */
  readonly index: number;
  readonly mistake: string | undefined;
  /** Its setting where the config does not name it. Undefined if that depends on the project's root. */
  readonly usual: Setting | undefined;
}

/** Each list is in the order of the detectors. */
export interface Dispatch {
  readonly entries: readonly Entry[];
  readonly mistaken: readonly Entry[];
  readonly forCommand: readonly Entry[];
  forProgram(program: string | undefined): readonly Entry[];
}

const dispatches = new WeakMap<readonly Detector[], { members: readonly Detector[]; dispatch: Dispatch }>();

function entryOf(detector: Detector, index: number): Entry {
  const setting = settingOf(detector, undefined);
  const dependsOnRoot = detector.pathOptions !== undefined && setting.severity !== "off";
  return { detector, index, mistake: mistakeInDetector(detector), usual: dependsOnRoot ? undefined : setting };
}

function build(detectors: readonly Detector[]): Dispatch {
  const entries = [...new Set(detectors)].map(entryOf);
  const universal: Entry[] = [];
  const named = new Map<string | undefined, Entry[]>();
  for (const entry of entries) {
    const programs = programsOf(entry.detector);
    if (programs.includes("*")) {
      universal.push(entry);
      for (const list of named.values()) list.push(entry);
    } else {
      for (const program of new Set(programs)) named.set(program, [...(named.get(program) ?? universal), entry]);
    }
  }
  return {
    entries,
    mistaken: entries.filter(({ mistake }) => mistake !== undefined),
    forCommand: entries.filter(({ detector }) => detector.checkCommand),
    forProgram: (program) => named.get(program) ?? universal,
  };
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
