// Whether what a command prints next is a verdict on a step, or only a heading for the output that follows.
import type { Invocation, InvocationRange } from "@foreshell/analysis";
import { knownPrefix } from "@foreshell/analysis/internal";
import type { Context } from "../../types.js";

/** `BUILD OK`, `=== tests pass ===`, `LINT_CLEAN`. */
const SUCCESS = /(^|[^a-z])(ok|pass(ed|es)?|success(ful(ly)?)?|succeeded|clean|green|good)[^a-z]*$|[✓✔✅]/i;
/** `--- status ---`, `Remaining:`, `Running the tests...`. */
const HEADING = /^(\\n|\s)*(--|==|##|\*\*)|(:|\.\.\.)\s*$/;
/** Anything but the characters of a dividing line. */
const CONTENT = /[^\s=#*_.~-]/;

/** The message that is the first thing to run in these ranges. */
export function messageIn(ranges: readonly InvocationRange[], { analysis }: Context<unknown>): Invocation | undefined {
  const first = ranges[0] && ranges[0].from < ranges[0].to ? analysis.invocations[ranges[0].from] : undefined;
  const prints = first?.program === "echo" || first?.program === "printf";
  return prints && first.stdout.kind !== "pipe" && first.stdout.kind !== "discarded" ? first : undefined;
}

function textOf({ argv }: Invocation): string {
  return argv
    .slice(1)
    .map(knownPrefix)
    .join(" ")
    .replace(/^-[en]+ /, "");
}

export function claimsSuccess(message: Invocation): boolean {
  return SUCCESS.test(textOf(message).replaceAll("\\n", " "));
}

/** Anything but a heading says how the step before it went: `pushed`, `created`. */
export function isVerdict(message: Invocation): boolean {
  const text = textOf(message);
  return claimsSuccess(message) || (CONTENT.test(text) && !HEADING.test(text));
}
