import type { Detector } from "../types.js";

/** Gives a detector its type, with `context.options` inferred from `defaults`. */
export function defineDetector<Options extends object = object>(detector: Detector<Options>): Detector<Options> {
  return detector;
}
