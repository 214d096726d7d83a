// What kind of command stands between two backticks.
import type { Invocation } from "@foreshell/analysis";
import { knownPrefix, readingOf, textOf, type Action, type Insertion } from "@foreshell/analysis/internal";
import { stepOf } from "../../shared/steps.js";
import type { Context } from "../../types.js";

export type CommandKind =
  /** It only prints a value: `date`, `ls | wc -l`. */
  | "value"
  /** It is put together for its output: `cat VERSION`, `ls | head -1`, `./next-id`, a function of this command. */
  | "output"
  /** It changes nothing: `git status`. */
  | "query"
  /** It builds, tests, publishes or changes files: `make clean`. */
  | "work"
  /** It is empty, as in a code fence, or does not parse. */
  | "no-command"
  | "unknown";

/** Builtins have no description. */
const PRINTING_BUILTINS = ["pwd", "echo", "printf"];
/** As the only argument, whatever the program. */
const ASKING_FOR_VERSION = ["-v", "-V", "--version", "version"];
/** `./next-id`, `/usr/bin/arch`, `~/bin/id` */
const PROGRAM_PATH = /^(\.{0,2}|~)\//;

function printsValue(call: Invocation): boolean {
  if (call.program === "pwd") return true;
  if (call.argv.length === 2 && ASKING_FOR_VERSION.includes(textOf(call.argv[1]) ?? "")) return true;
  return readingOf(call)?.printsValue ?? false;
}

function changesFiles(action: Action): boolean {
  if (action.do === "write" || action.do === "remove" || action.do === "attributes") return !action.internal;
  return action.do === "copy" || action.do === "make" || action.do === "link";
}

function doesWork(call: Invocation): boolean {
  if (printsValue(call)) return false;
  if (stepOf(call) !== undefined) return true;
  const reading = readingOf(call);
  if (!reading) return false;
  // Some targets of `make` are known steps, and the others are work too.
  const runsSteps = reading.line.described.program.step !== undefined && !onlyAsks(call);
  return runsSteps || reading.actions.some(changesFiles);
}

function onlyAsks(call: Invocation): boolean {
  return readingOf(call)?.actions.every((action) => action.do !== "unknown") ?? false;
}

function printsText(call: Invocation): boolean {
  if (call.argv.length > 1 && PRINTING_BUILTINS.includes(call.program ?? "")) return true;
  return readingOf(call)?.actions.some((action) => action.do === "concatenate" && call.argv.length > 1) ?? false;
}

function isOwnProgram({ argv: [name], via }: Invocation): boolean {
  return via.at(-1)?.kind === "function" || !name?.known || PROGRAM_PATH.test(knownPrefix(name));
}

export function kindOfCommand({ parts, index, runs }: Insertion, { analysis }: Context<unknown>): CommandKind {
  const part = parts[index];
  if (part?.kind !== "substitution" || part.broken || part.body.length === 0) return "no-command";
  const calls = analysis.invocations.slice(runs.from, runs.to);
  const last = calls.at(-1);
  // `< VERSION` starts nothing.
  if (!last)
    return part.body.some((item) => item.kind === "simple" && item.redirects.length > 0) ? "output" : "unknown";
  if (calls.some(doesWork)) return "work";
  if (printsValue(last)) return "value";
  if (printsText(last) || isOwnProgram(last) || (onlyAsks(last) && last.stdin !== undefined)) return "output";
  return calls.every(onlyAsks) ? "query" : "unknown";
}
