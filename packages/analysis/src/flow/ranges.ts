// Sets of invocations, as sorted lists of ranges. What can run after one point is mostly what can run after the next,
// so the lists share their tails, and comparing two of them stops where they meet.
import type { InvocationRange } from "../types.js";

/** Undefined is the empty set. */
export type Ranges = (InvocationRange & { readonly rest: Ranges }) | undefined;

/** Ranges that one operation looks at. Only deep nesting makes more, and then a set is taken to be larger. */
const MOST_RANGES = 48;
const BEYOND_ALL = 2 ** 30 - 1;

export function withRange(from: number, to: number, ranges: Ranges): Ranges {
  if (ranges && ranges.to < from) return union({ from, to, rest: undefined }, ranges);
  let start = from;
  let end = to;
  let rest = ranges;
  for (; rest && rest.from <= end; rest = rest.rest) {
    start = Math.min(start, rest.from);
    end = Math.max(end, rest.to);
  }
  return { from: start, to: end, rest };
}

export function union(one: Ranges, other: Ranges, room = MOST_RANGES): Ranges {
  if (!one || !other || one === other) return one ?? other;
  const first = one.from <= other.from ? one : other;
  const second = first === one ? other : one;
  if (room === 0) return { from: first.from, to: BEYOND_ALL, rest: undefined };
  return withRange(first.from, first.to, union(first.rest, second, room - 1));
}

export function includes(ranges: Ranges, member: number): boolean {
  let rest = ranges;
  while (rest && rest.to <= member) rest = rest.rest;
  return rest !== undefined && rest.from <= member;
}

/** The members that are less than `end`. */
export function below(end: number, ranges: Ranges, room = MOST_RANGES): Ranges {
  if (!ranges || ranges.from >= end) return undefined;
  if (room === 0 || ranges.to >= end) return { from: ranges.from, to: end, rest: undefined };
  return { from: ranges.from, to: ranges.to, rest: below(end, ranges.rest, room - 1) };
}

/** The members of `kept` that are not in `removed`. Past the limit on ranges, the rest are left out. */
export function difference(kept: Ranges, removed: Ranges): InvocationRange[] {
  const found: InvocationRange[] = [];
  let mine = kept;
  let theirs = removed;
  let position = 0;
  for (let room = 2 * MOST_RANGES; mine && mine !== theirs && room > 0; room--) {
    const from = Math.max(position, mine.from);
    const to = Math.min(mine.to, theirs?.from ?? BEYOND_ALL);
    if (from < to) found.push({ from, to });
    if (theirs && theirs.to < mine.to) {
      position = theirs.to;
      theirs = theirs.rest;
    } else {
      if (theirs?.to === mine.to) theirs = theirs.rest;
      mine = mine.rest;
    }
  }
  return found;
}
