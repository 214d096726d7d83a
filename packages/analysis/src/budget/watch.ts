// A caller's own bounds, which go by the clock and by memory. Without one, an analysis always gives the same result.

export const WATCH = Symbol.for("foreshell.watch");

export interface Watch {
  /** For `parse`, which cannot be stopped. */
  readonly sizeLimit: number;
  /** Asked now and then. It completes "the command takes more than the limit of". */
  limitReached(phase: "analysis" | "detectors"): string | undefined;
}

/** The options of `analyze` and `check` may carry one. It is no part of the public interface. */
export interface Watched {
  readonly [WATCH]?: Watch | undefined;
}

export function watchIn(options: object): Watch | undefined {
  return (options as Watched)[WATCH];
}
