import { programsOf } from "./define.js";
import type { Detector } from "../types.js";

/** The detectors to call for a program, in the order of their list. */
export type Dispatch = (program: string | undefined) => readonly Detector[];

const dispatches = new WeakMap<readonly Detector[], { members: readonly Detector[]; dispatch: Dispatch }>();

function build(detectors: readonly Detector[]): Dispatch {
  const universal: Detector[] = [];
  const named = new Map<string | undefined, Detector[]>();
  for (const detector of new Set(detectors)) {
    if (programsOf(detector).includes("*")) {
      universal.push(detector);
      for (const list of named.values()) list.push(detector);
    } else {
      for (const program of new Set(programsOf(detector))) {
        named.set(program, [...(named.get(program) ?? universal), detector]);
      }
    }
  }
  return (program) => named.get(program) ?? universal;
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
