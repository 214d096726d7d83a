// What bounds an analysis in time and memory. Whatever allocates or repeats pays where it does so, at a price from
// costs.ts, since one command may cost as much as thousands of others. What may be repeated is in proportion to the
// source. The budget gives out in stages: first no more code is repeated, then long text becomes a hole, and only when
// no step is left is the pass abandoned.
import {
  BYTES_PER_STEP,
  LONGEST_COMMAND,
  MOST_BRACE_WORDS,
  MOST_STEPS,
  RESERVED_STEPS,
  SHORT_TEXT,
  SPARE_BYTES,
  SPARE_STEPS,
  STEPS_PER_SCRIPT_CHARACTER,
} from "../limits.js";
import type { Watch } from "./watch.js";

/** Thrown to abandon the pass. Its message names the limit. */
export class OutOfSteps extends Error {}

/** The source's strings of code are each parsed once, and may hold further ones. */
const NESTED_PER_CHARACTER = 2;
const FEW_BRACE_WORDS = 64;
const STEPS_BETWEEN_LOOKS = 4096;

/** Past the spare steps, these are for what a command cannot be read rightly without, such as a call of `die`. */
const NEEDED_STEPS = 20_000;
/** What each statement of the source has for itself, after an expensive one. */
const RENEWED_STEPS = 1500;
const MOST_RENEWED_STEPS = 60_000;
const MOST_RENEWALS = 16;

export class Budget {
  private readonly firstSpareSteps: number;
  private spareSteps: number;
  private renewals = 0;
  private steps = 0;
  private nextLook = STEPS_BETWEEN_LOOKS;
  private bytes: number;
  private nestedCharacters: number;
  private open = true;

  constructor(
    sourceLength: number,
    private readonly watch?: Watch,
  ) {
    const forScript = STEPS_PER_SCRIPT_CHARACTER * Math.max(0, sourceLength - LONGEST_COMMAND);
    this.spareSteps = Math.min(SPARE_STEPS + sourceLength + forScript, MOST_STEPS - RESERVED_STEPS);
    this.firstSpareSteps = this.spareSteps;
    this.bytes = SPARE_BYTES + BYTES_PER_STEP * this.spareSteps;
    this.nestedCharacters = NESTED_PER_CHARACTER * sourceLength;
  }

  /** Before a statement at the top of the source. */
  renew(): void {
    if (this.steps > this.firstSpareSteps + MOST_RENEWED_STEPS) return;
    if (this.exhausted && this.renewals++ >= MOST_RENEWALS) return;
    this.spareSteps = Math.max(this.spareSteps, this.steps + RENEWED_STEPS);
    this.bytes = Math.max(this.bytes, BYTES_PER_STEP * RENEWED_STEPS);
  }

  /** Not even a function is called again. The source's own commands are still followed. */
  get overdrawn(): boolean {
    return this.steps > this.spareSteps + NEEDED_STEPS;
  }

  /** A loop is no longer followed round by round, nor a function into itself. */
  get exhausted(): boolean {
    return this.steps > this.spareSteps || this.outOfBytes;
  }

  get stepsTaken(): number {
    return this.steps;
  }

  get outOfBytes(): boolean {
    return this.bytes < 0;
  }

  /** A part of a step is free. */
  charge(steps: number): void {
    if (!this.open) return;
    this.steps += Math.floor(steps);
    if (this.steps < this.nextLook) return;
    if (this.nextLook === STEPS_BETWEEN_LOOKS) this.watch?.onLongWork?.();
    const limit = this.steps > MOST_STEPS ? `${MOST_STEPS} steps` : this.watch?.limitReached?.("analysis");
    if (limit !== undefined) throw new OutOfSteps(limit);
    this.nextLook = this.steps + STEPS_BETWEEN_LOOKS;
  }

  /** Pays for work on text, and says whether to go ahead. Short text always may. */
  spend(bytes: number): boolean {
    this.bytes -= bytes;
    return bytes <= SHORT_TEXT || !this.outOfBytes;
  }

  /** How many words a brace expansion may now make. */
  limitOnWords(): number {
    return this.exhausted || this.renewals > 0 ? FEW_BRACE_WORDS : MOST_BRACE_WORDS;
  }

  /** Pays for following code that the source spells out, when nothing may be repeated, and says whether to go ahead. */
  spendOnNested(characters: number): boolean {
    if (characters > this.nestedCharacters) return false;
    this.nestedCharacters -= characters;
    return true;
  }

  /** The pass is over. What is asked of its result costs no steps. */
  close(): this {
    this.open = false;
    return this;
  }
}
