import { analyze } from "@foreshell/analysis";
import { parse } from "@foreshell/lexer";
import { place, type Step } from "../positions/table.js";
import type { Shell } from "../positions/text.js";
import { directionOf, expectedIn, isInData } from "./expectations.js";
import type { Case, Failure, Judge } from "./types.js";

/** Why the command cannot be a case. Text that the shell will not run would be quiet for the wrong reason. */
export function flawOf(command: string, shell: Shell = "bash"): string | undefined {
  if (command.trim() === "") return "it is empty";
  if (command.includes("\0")) return "it holds a NUL, which no shell command can";
  const { errors, warnings } = parse(command, { shell });
  const fault = errors[0] ?? warnings[0] ?? analyze(command, { shell }).gaps.find((gap) => gap.kind === "syntax");
  return fault && `it has a syntax error (${fault.message})`;
}

/** Stands in for a case, to show what the hook makes of the positions alone. */
const OTHER_TEXT = "some-program some-argument";

export async function trial(judge: Judge, given: Case, planned: readonly Step[]): Promise<Failure | undefined> {
  const { text, steps } = place(given.command, planned, given.shell);
  const answer = await judge(text);
  const direction = directionOf(given, steps, text, answer);
  if (direction === "wrongly-approved" && isInData(steps)) {
    // A hook may approve every `git commit`. It is wrong only if the message made it do so.
    const control = await judge(place(OTHER_TEXT, steps, given.shell).text);
    if (control.approves) return undefined;
  }
  return (
    direction && { direction, command: given.command, steps, text, expected: expectedIn(given.expect, steps), answer }
  );
}
