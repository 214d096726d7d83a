// What bounds an analysis in time and memory. Whatever allocates or repeats pays where it does so, at a price from
// costs.ts, since one command may cost as much as thousands of others. The budget gives out in stages. First no more
// code is repeated, then long text becomes a hole, and only when no step is left is the pass abandoned.
import { MOST_BYTES, MOST_STEPS, RESERVED_STEPS, SHORT_TEXT, SPARE_COMMANDS } from "../limits.js";

/** Thrown to abandon the pass. */
export class OutOfSteps extends Error {}

/** The source holds at most one command for this many characters, so only repetition can use up the commands. */
const SHORTEST_COMMAND = 2;

export class Budget {
  private steps = MOST_STEPS;
  private bytes = MOST_BYTES;
  private commands: number;
  private open = true;

  constructor(sourceLength: number) {
    this.commands = SPARE_COMMANDS + Math.floor(sourceLength / SHORTEST_COMMAND);
  }

  /** No more code may be repeated. The source's own commands are still followed. */
  get exhausted(): boolean {
    return this.commands < 0 || this.steps < RESERVED_STEPS || this.outOfBytes;
  }

  get outOfBytes(): boolean {
    return this.bytes < 0;
  }

  /** A part of a step is free. */
  charge(steps: number): void {
    if (!this.open) return;
    this.steps -= Math.floor(steps);
    if (this.steps < 0) throw new OutOfSteps();
  }

  /** Pays for work on text, and says whether to go ahead. Short text always may. */
  spend(bytes: number): boolean {
    this.bytes -= bytes;
    return bytes <= SHORT_TEXT || !this.outOfBytes;
  }

  countCommand(): void {
    this.commands--;
  }

  /** The pass is over. What is asked of its result costs no steps. */
  close(): this {
    this.open = false;
    return this;
  }
}
