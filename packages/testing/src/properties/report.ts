import { actionOf } from "./expectations.js";
import type { Group } from "./groups.js";
import type { Direction } from "./types.js";

const HEADLINES: Readonly<Record<Direction, string>> = {
  missed: "Missed code: it must fire on this command, and stayed quiet.",
  "fired-on-data": "Fired on data: it must stay quiet where the command is only text.",
  "fired-on-quiet": "Fired on a quiet case: it must stay quiet on this command.",
  "wrong-verdict": "Wrong verdict: it fired, but with another severity.",
  "not-approved": "Not approved: it must approve this command.",
  "wrongly-approved": "Wrongly approved: it must not approve this command.",
  "wrong-rewrite": "Wrong rewrite: it must change the case as expected, and nothing else.",
  fault: "No verdict: it could not judge this command.",
};

function field(label: string, text: string): string {
  return `  ${`${label}:`.padEnd(12)}${text.replaceAll("\n", `\n${" ".repeat(14)}`)}`;
}

function describe(group: Group, skipOption: string): string {
  const { direction, steps, text, command, expected, answer } = group.example;
  const positions = steps.map((step) => step.position).join(" inside ");
  const lines = [field("positions", positions || "none (the case as written)"), field("command", text)];
  if (command !== text) lines.push(field("from case", command));
  if (direction === "wrong-verdict") lines.push(field("verdict", `${actionOf(answer)}, expected ${expected}`));
  if (answer.detail) lines.push(field(direction === "fault" ? "cause" : "it said", answer.detail));
  const cases = new Set(group.failures.map((failure) => failure.command));
  if (group.failures.length > 1)
    lines.push(field("in all", `${group.failures.length} failures from ${cases.size} case(s)`));
  if (group.firesOnPosition)
    lines.push(field("note", `It fires here even around \`true\`. If that is meant, use ${skipOption}.`));
  return lines.join("\n");
}

/** `skipOption` is how the reader opts out of a position. */
export function describeFailures(subject: string, groups: readonly Group[], seed: number, skipOption: string): string {
  const parts = groups.map((group, index) => {
    const opensDirection = groups[index - 1]?.direction !== group.direction;
    return (opensDirection ? `${HEADLINES[group.direction]}\n` : "") + describe(group, skipOption);
  });
  return [`${subject} failed (seed ${seed}).`, ...parts].join("\n\n");
}
