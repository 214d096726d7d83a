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
