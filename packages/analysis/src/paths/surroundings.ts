// What spelling the paths of one command draws on: the facts about its other steps, and an allowance of work.
import { LONGEST_COMMAND } from "../limits.js";
import type { Run } from "../run.js";
import type { Hole, Invocation } from "../types.js";
import { onlyHole } from "../values/parts.js";
import type { Precautions } from "./precautions.js";

/** For all the words together, in spellings that are made or values that are looked at. */
const SHARED_WORK = 10_000;

export class Surroundings {
  readonly precautions: Precautions;
  readonly invocations: readonly Invocation[];
  readonly platform: string;
  readonly home: string | undefined;
  private workLeft: number;
  private unknown: ReadonlySet<Invocation | undefined> | undefined;
  private makers: Map<number, Invocation[]> | undefined;

  constructor(private readonly run: Run) {
    this.precautions = run.precautions;
    this.invocations = run.invocations;
    this.platform = run.platform;
    this.home = run.environment?.HOME;
    this.workLeft = SHARED_WORK + Math.max(0, run.source.length - LONGEST_COMMAND);
  }

  /** From here on, a word is followed only into a few holes, and has only a few spellings. */
  get isSpent(): boolean {
    return this.workLeft < 0;
  }

  spend(work: number): void {
    this.workLeft -= work;
  }

  isUnknown(call: Invocation): boolean {
    this.unknown ??= new Set(this.run.effects.filter(({ op }) => op === "unknown").map(({ by }) => by));
    return this.unknown.has(call);
  }

  /** Each `mkdir` that is given this hole as a whole word. */
  makersOf(hole: Hole): readonly Invocation[] {
    if (!this.makers) {
      this.makers = new Map();
      for (const call of this.invocations.filter(({ program }) => program === "mkdir")) {
        for (const { id } of call.argv.flatMap((word) => onlyHole(word) ?? [])) {
          if (!this.makers.has(id)) this.makers.set(id, []);
          this.makers.get(id)?.push(call);
        }
      }
    }
    return this.makers.get(hole.id) ?? [];
  }
}
