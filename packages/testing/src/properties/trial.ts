import { analyze } from "@foreshell/analysis";
import { parse } from "@foreshell/lexer";
import { isData } from "../positions/names.js";
import { place, type Step } from "../positions/table.js";
import type { Answer, Case, Direction, Failure, Judge } from "./types.js";

/** Why the command cannot be a case. Text that bash will not run would be quiet for the wrong reason. */
export function flawOf(command: string): string | undefined {
  if (command.trim() === "") return "it is empty";
  if (command.includes("\0")) return "it holds a NUL, which no shell command can";
  const { errors, warnings } = parse(command);
  const fault = errors[0] ?? warnings[0] ?? analyze(command).gaps.find((gap) => gap.kind === "syntax");
  return fault && `it has a syntax error (${fault.message})`;
}

function directionOf(expected: Case["expect"], { verdict }: Answer, data: boolean): Direction | undefined {
  if (verdict === "fault") return "fault";
  if (expected === "allow") return verdict === "allow" ? undefined : data ? "fired-on-data" : "fired-on-quiet";
  if (verdict === "allow") return "missed";
  if (verdict === "rewrite") return undefined;
  return expected === "fire" || expected === verdict ? undefined : "wrong-verdict";
}

export async function trial(judge: Judge, given: Case, planned: readonly Step[]): Promise<Failure | undefined> {
  const { text, steps } = place(given.command, planned);
  const data = steps.some((step) => isData(step.position));
  const expected = data ? "allow" : given.expect;
  const answer = await judge(text);
  const direction = directionOf(expected, answer, data);
  return direction && { direction, command: given.command, steps, text, expected, answer };
}
