// Running a program: as a script that the command wrote, by its description, or as one that may do anything.
import { builtinAsProgram } from "../builtins/table.js";
import type { Call, Outcome } from "../execution/frame.js";
import { eachState } from "../execution/outcome.js";
import { ListedInvocation } from "../invocation.js";
import { actionsOfWrapper } from "../programs/configured.js";
import { variableSet } from "../programs/environment.js";
import { piecesOf, textOf } from "../values/value.js";
import { forgetEveryFile, runUnknown } from "./opaque.js";
import { perform } from "./perform.js";
import { causeOf, recordBare } from "./record.js";
import { runWrittenScript } from "./scripts.js";

/** The end of `/usr/bin/sort` and `$HOME/bin/gh`. */
const IN_A_BIN_FOLDER = /\/s?bin\/[^/]+$/;
/** With these, any program runs code of the caller's choosing. */
const LOADER_VARIABLES = ["LD_PRELOAD", "DYLD_INSERT_LIBRARIES"];

/** `./install` and `scripts/test` share only their names with the programs that are described. */
function mayBeAnother({ invocation }: Call): boolean {
  const name = invocation.argv[0];
  if (!name || textOf(name) === invocation.program) return isPreloaded(invocation);
  const pieces = piecesOf(name);
  const [first] = pieces;
  const last = pieces.at(-1);
  const relative = typeof first === "string" && !first.startsWith("/");
  return relative || typeof last !== "string" || !IN_A_BIN_FOLDER.test(last);
}

function isPreloaded(invocation: Call["invocation"]): boolean {
  for (const variable of LOADER_VARIABLES) {
    const value = variableSet(invocation, variable);
    if (value !== undefined && textOf(value) !== "") return true;
  }
  return false;
}

export function runProgram(call: Call): Outcome {
  const script = runWrittenScript(call);
  if (script) return script;
  const { name, words, invocation, frame } = call;
  const configured = actionsOfWrapper(frame.run.wrappers, name, words);
  if (configured) return perform(configured, {}, call);

  const builtin = builtinAsProgram(name);
  const reading = builtin ? undefined : ListedInvocation.readingOf(invocation);
  if (mayBeAnother(call) || reading?.mayHideOptions) recordBare("unknown", causeOf(call));
  if (builtin) return builtin(call);
  if (!reading) return runUnknown(call);
  const outcome = perform(reading.actions, reading.manner, call);
  return reading.mayHideOutputFile ? eachState(outcome, (shell) => forgetEveryFile({ ...call, shell })) : outcome;
}
