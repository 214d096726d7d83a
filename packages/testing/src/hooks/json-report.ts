import { actionOf } from "../properties/expectations.js";
import type { Group } from "../properties/groups.js";
import type { Failure } from "../properties/types.js";

function failureJson({ direction, steps, text, command, expected, answer }: Failure): object {
  const positions = steps.map((step) => step.position);
  const answered = { verdict: answer.verdict, action: actionOf(answer), detail: answer.detail ?? "" };
  return { direction, positions, command: text, case: command, expected, ...answered };
}

/** One failure for each direction, with the totals of that direction. */
export function directionsJson(groups: readonly Group[]): object[] {
  const firsts = groups.filter((group, index) => groups[index - 1]?.direction !== group.direction);
  return firsts.map(({ direction, example }) => {
    const alike = groups.filter((group) => group.direction === direction);
    const count = alike.reduce((sum, group) => sum + group.failures.length, 0);
    const failingAlone = alike.flatMap(({ positions }) => (positions.length === 1 ? positions : []));
    return { ...failureJson(example), count, failingAlone };
  });
}

export function groupJson({ direction, positions, example, failures }: Group): object {
  return { direction, positions, example: failureJson(example), failures: failures.map(failureJson) };
}
