// The counters of the analysis that is running. Nearly every helper on values makes holes or pays for its work, and
// handing each one the run would bury what they do. An analysis is synchronous, so this one module says whose turn it is.
import { Budget } from "./budget/budget.js";

export class Counters {
  /** The id of the newest hole. Later holes have higher ids. */
  holes = 0;
  /** A value has outgrown its limits, and no gap says so yet. */
  overflowed = false;
  /** Orders what happens to files. */
  clock = 0;

  constructor(readonly budget: Budget) {}
}

/** Far above the ids of any analysis, each of whose holes costs a step. */
const FIRST_OUTSIDE_HOLE = 2 ** 29;

/** Serves the values that are made outside any analysis, as by a detector. */
function outsideCounters(): Counters {
  const counters = new Counters(new Budget(0).close());
  counters.holes = FIRST_OUTSIDE_HOLE;
  return counters;
}

let active = outsideCounters();

export function current(): Counters {
  return active;
}

export function withCounters<T>(counters: Counters, work: () => T): T {
  const outer = active;
  active = counters;
  try {
    return work();
  } finally {
    active = outer;
  }
}

export function charge(steps: number): void {
  active.budget.charge(steps);
}
