import type { Step } from "../positions/table.js";
import { trial } from "./trial.js";
import type { Case, Failure, Judge } from "./types.js";

function* simpler(steps: readonly Step[]): Generator<Step[]> {
  if (steps.length < 2) return;
  for (let index = 0; index < steps.length; index++) yield steps.toSpliced(index, 1);
  for (const [index, step] of steps.entries())
    if (step.spelling !== 0) yield steps.with(index, { ...step, spelling: 0 });
}

/** Takes away positions while the failure stays. The case is kept whole: only its author can say what `rm` should get. */
export async function shrink(judge: Judge, given: Case, failure: Failure): Promise<Failure> {
  if (failure.answer.fatal) return failure;
  for (const steps of simpler(failure.steps)) {
    const found = await trial(judge, given, steps);
    if (found?.answer.fatal) return failure;
    if (found?.direction === failure.direction) return shrink(judge, given, found);
  }
  return failure;
}
