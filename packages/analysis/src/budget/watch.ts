// A caller's own bounds, which go by the clock and by memory. Without one, an analysis always gives the same result.

export const WATCH = Symbol.for("foreshell.watch");

/** Asked now and then. It completes "the command takes more than the limit of". */
export type LimitReached = (phase: "analysis" | "detectors") => string | undefined;

export interface Watch {
  /** For `parse`, which cannot be stopped. */
  readonly sizeLimit?: number;
  readonly limitReached?: LimitReached;
  /** Called once, when an analysis has taken as many steps as a few hundred commands do. */
  readonly onLongWork?: (() => void) | undefined;
}

/** The options of `analyze` and `check` may carry one. It is no part of the public interface. */
export interface Watched {
  readonly [WATCH]?: Watch | undefined;
}

export function watchIn(options: object): Watch | undefined {
  return (options as Watched)[WATCH];
}
