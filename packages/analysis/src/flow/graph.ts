// Which invocations can follow which. Every command may succeed or fail here, whatever the values assume, and each way
// out of it is a point of a graph. What can be reached from one way out and not from the other runs only on that side:
// in `a && b || c; d`, b follows only a's success, while c and d can follow both.
import type { Gates, InvocationRange } from "../types.js";
import { below, difference, union, withRange, type Ranges } from "./ranges.js";

/** A point's number. A point is always newer than those that lead to it. */
export type Point = number;
export const NOWHERE: Point = 0;

/** The two ways out of something that has a status. */
export interface Fork {
  succeeded: Point;
  failed: Point;
}

export type Sides = Omit<Gates, keyof InvocationRange>;

const NO_RANGES: readonly InvocationRange[] = [];
export const NO_SIDES: Sides = { onSuccess: NO_RANGES, onFailure: NO_RANGES, decisive: false };

const NO_INVOCATION = -1;
/** Stands among the invocations for "the whole command ends with status 0". */
const ENDS_WELL = 2 ** 29;

export class FlowGraph {
  // A point is an index into these, since a long command has hundreds of thousands.
  private readonly firstSources: Point[] = [NOWHERE];
  private readonly secondSources: Point[] = [NOWHERE];
  private readonly invocations: number[] = [NO_INVOCATION];
  private horizons: Map<Point, number> | undefined;
  private reachable: Ranges[] = [];

  /** A new point after one or two others, at which an invocation may run. */
  add(first: Point, second = NOWHERE, invocation = NO_INVOCATION): Point {
    this.firstSources.push(first);
    this.secondSources.push(second);
    return this.invocations.push(invocation) - 1;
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

  /** Works out what each point can reach, in one pass from the newest. */
  finish(): void {
    const reachable = (this.reachable = new Array<Ranges>(this.invocations.length));
    for (let point = reachable.length - 1; point > NOWHERE; point--) {
      const invocation = this.invocations[point] as number;
      const horizon = this.horizons?.get(point);
      let ranges = reachable[point];
      if (invocation !== NO_INVOCATION) ranges = withRange(invocation, invocation + 1, ranges);
      if (horizon !== undefined) ranges = below(horizon, ranges);
      const first = this.firstSources[point] as Point;
      const second = this.secondSources[point] as Point;
      if (first !== NOWHERE) reachable[first] = union(reachable[first], ranges);
      if (second !== NOWHERE) reachable[second] = union(reachable[second], ranges);
    }
  }

  /** What can run after a point of a finished graph. */
  reachableFrom(point: Point): Ranges {
    return this.reachable[point];
  }

  /** What hangs on each way out, in a finished graph of `count` invocations. */
  sidesOf({ succeeded, failed }: Fork, count: number): Sides {
    const afterSuccess = this.reachable[succeeded];
    const afterFailure = this.reachable[failed];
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
    const oldest = this.invocations.findIndex((invocation) => earlier.has(invocation));
    const seen = new Set<Point>();
    for (let point = oldest; (point = this.invocations.indexOf(later, point + 1)) > NOWHERE;) seen.add(point);
    if (oldest < 0 || seen.size === 0) return true;
    // A set's iterator also visits what is added on the way.
    for (const point of seen) {
      const isCutOff = (this.horizons?.get(point) ?? Infinity) <= later;
      if (point === NOWHERE || isCutOff || earlier.has(this.invocations[point] as number)) continue;
      if (point < oldest) return true;
      seen.add(this.firstSources[point] as Point).add(this.secondSources[point] as Point);
    }
    return false;
  }

  /** An invocation keeps its run, and so would keep what each point can reach. */
  release(): void {
    this.reachable = [];
  }
}

function listed(ranges: readonly InvocationRange[], count: number): readonly InvocationRange[] {
  // They are sorted.
  if ((ranges[0]?.from ?? count) >= count) return NO_RANGES;
  return ranges.filter(({ from }) => from < count).map(({ from, to }) => ({ from, to: Math.min(to, count) }));
}
