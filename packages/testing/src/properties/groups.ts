// Sorts failures by cause: what went wrong, and the fewest positions in which it does.
import type { AnyPosition } from "../positions/names.js";
import { shrink } from "./shrink.js";
import { trial } from "./trial.js";
import type { Case, Direction, Failure, Judge } from "./types.js";

export interface Failed {
  readonly given: Case;
  readonly failure: Failure;
}

export interface Group {
  readonly direction: Direction;
  /** In alphabetical order. None for a case that fails as written, which is a group of its own. */
  readonly positions: readonly AnyPosition[];
  readonly example: Failure;
  /** Each failure that needs all of its positions, the example among them. */
  readonly smallest: Failure[];
  /** Each failure as it was found, with any positions that play no part. */
  readonly failures: Failure[];
  /** It fires on these positions whatever they hold. */
  readonly firesOnPosition: boolean;
}

export function positionsOf({ steps }: Failure): AnyPosition[] {
  return steps.map((step) => step.position).sort();
}

function hasCause(group: Group, failure: Failure): boolean {
  if (group.direction !== failure.direction || group.positions.join() !== positionsOf(failure).join()) return false;
  return failure.steps.length > 0 || group.example.command === failure.command;
}

/** A position that fails alone for this case accounts for the nested failure, with no need to ask the hook again. */
function explanationOf(failure: Failure, groups: readonly Group[]): Failure | undefined {
  const positions = positionsOf(failure);
  const explains = ({ command, direction, steps: [step, other] }: Failure): boolean => {
    const isAlike = command === failure.command && direction === failure.direction;
    return isAlike && step !== undefined && other === undefined && positions.includes(step.position);
  };
  return failure.steps.length > 1 ? groups.flatMap((group) => group.smallest).find(explains) : undefined;
}

async function firesOnPosition(judge: Judge, { shell }: Case, failure: Failure): Promise<boolean> {
  const { expected, direction, steps } = failure;
  if (expected !== "allow" || direction === "fault" || steps.length === 0) return false;
  const empty = await trial(judge, { command: "true", expect: "allow", shell }, steps);
  return empty?.direction === direction;
}

/** `failed` has those with the fewest positions first. */
export async function groupByCause(judge: Judge, failed: readonly Failed[]): Promise<Group[]> {
  const groups: Group[] = [];
  for (const { given, failure } of failed) {
    const example = explanationOf(failure, groups) ?? (await shrink(judge, given, failure));
    let group = groups.find((known) => hasCause(known, example));
    if (!group) {
      const cause = { direction: example.direction, positions: positionsOf(example), example };
      group = { ...cause, smallest: [], failures: [], firesOnPosition: await firesOnPosition(judge, given, example) };
      groups.push(group);
    }
    const isListed = ({ command, text }: Failure): boolean => command === example.command && text === example.text;
    if (!group.smallest.some(isListed)) group.smallest.push(example);
    group.failures.push(failure);
  }
  const directions = groups.map((group) => group.direction);
  return groups.sort((left, right) => directions.indexOf(left.direction) - directions.indexOf(right.direction));
}
