// Which invocations can follow which. Every command may succeed or fail here, whatever the values assume, and each way
// out of it is a point of a graph. What can be reached from one way out and not from the other runs only on that side:
// in `a && b || c; d`, b follows only a's success, while c and d can follow both.
import type { Gates, InvocationRange } from "../types.js";
import { NO_INVOCATION, NOWHERE, Points, type Point } from "./points.js";
import { below, difference, union, withRange, type Ranges } from "./ranges.js";

/** The two ways out of something that has a status. */
export interface Fork {
  succeeded: Point;
  failed: Point;
}

export type Sides = Omit<Gates, keyof InvocationRange>;

const NO_RANGES: readonly InvocationRange[] = [];
export const NO_SIDES: Sides = { onSuccess: NO_RANGES, onFailure: NO_RANGES, decisive: false };

/** Stands among the invocations for "the whole command ends with status 0". */
const ENDS_WELL = 2 ** 29;

export class FlowGraph {
  private readonly points = new Points();
  private horizons: Map<Point, number> | undefined;
  private reachable: Ranges[] | undefined;
  /** The newest point whose reach has not been handed on to its sources. */
  private unsettled = NOWHERE;

  /** A new point after one or two others, at which an invocation may run. */
  add(first: Point, second = NOWHERE, invocation = NO_INVOCATION): Point {
    return this.points.add(first, second, invocation);
  }

  join(one: Point, other: Point): Point {
    if (one === NOWHERE || one === other) return other;
    return other === NOWHERE ? one : this.add(one, other);
  }

  /** Through this point, only the invocations before `end` count as reached. */
  limit(point: Point, end: number): void {
    (this.horizons ??= new Map()).set(point, end);
  }

  endWell(point: Point): void {
    this.add(point, NOWHERE, ENDS_WELL);
  }

  /** What can run after a point of a finished graph. One pass from the newest point goes only as far as is asked. */
  reachableFrom(wanted: Point): Ranges {
    if (wanted === NOWHERE) return undefined;
    const { points } = this;
    if (!this.reachable) this.unsettled = points.count - 1;
    const reachable = (this.reachable ??= new Array<Ranges>(points.count));
    while (this.unsettled > wanted) {
      const point = this.unsettled--;
      const invocation = points.invocationAt(point);
      const horizon = this.horizons?.get(point);
      let ranges = reachable[point];
      if (invocation !== NO_INVOCATION) ranges = withRange(invocation, invocation + 1, ranges);
      if (horizon !== undefined) ranges = below(horizon, ranges);
      const first = points.firstSource(point);
      const second = points.secondSource(point);
      if (first !== NOWHERE) reachable[first] = union(reachable[first], ranges);
      if (second !== NOWHERE) reachable[second] = union(reachable[second], ranges);
    }
    return reachable[wanted];
  }

  /** What hangs on each way out, in a finished graph of `count` invocations. */
  sidesOf({ succeeded, failed }: Fork, count: number): Sides {
    const afterSuccess = this.reachableFrom(succeeded);
    const afterFailure = this.reachableFrom(failed);
    if (afterSuccess === afterFailure) return NO_SIDES;
    const onSuccess = difference(afterSuccess, afterFailure);
    return {
      onSuccess: listed(onSuccess, count),
      onFailure: listed(difference(afterFailure, afterSuccess), count),
      decisive: onSuccess.some(({ from, to }) => from <= ENDS_WELL && ENDS_WELL < to),
    };
  }

  /** Whether some way from the start comes to the invocation `later` without passing any of the `earlier` ones. */
  hasWayAround(earlier: ReadonlySet<number>, later: number): boolean {
    const { points } = this;
    let oldest = NOWHERE;
    while (oldest < points.count && !earlier.has(points.invocationAt(oldest))) oldest++;
    const seen = new Set<Point>();
    for (let point = oldest + 1; point < points.count; point++)
      if (points.invocationAt(point) === later) seen.add(point);
    if (seen.size === 0) return true;
    // A set's iterator also visits what is added on the way.
    for (const point of seen) {
      const isCutOff = (this.horizons?.get(point) ?? Infinity) <= later;
      if (point === NOWHERE || isCutOff || earlier.has(points.invocationAt(point))) continue;
      if (point < oldest) return true;
      seen.add(points.firstSource(point)).add(points.secondSource(point));
    }
    return false;
  }
}

function listed(ranges: readonly InvocationRange[], count: number): readonly InvocationRange[] {
  // They are sorted.
  if ((ranges[0]?.from ?? count) >= count) return NO_RANGES;
  return ranges.filter(({ from }) => from < count).map(({ from, to }) => ({ from, to: Math.min(to, count) }));
}
