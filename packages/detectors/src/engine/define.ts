import type { Detector } from "../types.js";

/** A detector that judges only the whole command. */
type CommandDetector<Options extends object> = Omit<Detector<Options>, "programs" | "check"> &
  Required<Pick<Detector<Options>, "checkCommand">> & { readonly programs?: undefined; readonly check?: undefined };

/**
 * Gives a detector its type, with `context.options` inferred from `defaults`. One that has `checkCommand` may leave out
 * both `programs` and `check`.
 */
export function defineDetector<Options extends object = object>(
  detector: Detector<Options> | CommandDetector<Options>,
): Detector<Options> {
  return detector.programs || detector.check ? detector : { ...detector, programs: [], check() {} };
}

/** A detector in JavaScript need not have gone through `defineDetector`. */
export function programsOf({ programs }: Partial<Detector>): readonly string[] {
  return programs ?? [];
}

/** A copy of a detector does not have it. */
const BUILT_IN = Symbol.for("foreshell.builtIn");

export function asBuiltIn(detectors: readonly Detector[]): readonly Detector[] {
  return detectors.map((detector) => Object.defineProperty(detector, BUILT_IN, { value: true }));
}

/** Unlike a search of the list, this does not make the hook load every detector. */
export function isBuiltIn(detector: Detector): boolean {
  return Object.hasOwn(detector, BUILT_IN);
}
