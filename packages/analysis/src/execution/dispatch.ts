// A name means a function, else a builtin, else a program.
import type { Span } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { builtinNamed } from "../builtins/table.js";
import { charge } from "../current.js";
import { ListedInvocation } from "../invocation.js";
import { MOST_MEANINGS } from "../limits.js";
import { runProgram } from "../effects/program.js";
import { shellWith, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { describeHole } from "../values/describe.js";
import { EMPTY, isAssumed, showValue, splits, textOf } from "../values/value.js";
import { noteBuiltin } from "../zsh/surprises.js";
import type { Call, Frame, Outcome } from "./frame.js";
import { callFunction } from "./functions.js";
import { combine } from "./outcome.js";
import { unanalysed } from "./unanalysed.js";

/** Lists an invocation. Its status becomes `$?`, unless it passes on the one before: `exit`, `return`. */
export function list(argv: readonly Value[], span: Span, shell: Shell, frame: Frame): Call {
  charge(STEPS.invocation + STEPS.argument * argv.length);
  const invocation = new ListedInvocation(argv, span, shell, frame);
  frame.run.invocations.push(invocation);
  noteBuiltin(invocation, frame);
  const name = invocation.program ?? "";
  const passesOn =
    name === "eval" ||
    name === "source" ||
    name === "." ||
    ((name === "exit" || name === "return") && argv.length === 1);
  if (!passesOn) shell.last = shell.stages = ListedInvocation.nodeOf(invocation);
  // These builtins follow the paths themselves, since they may pass a status on.
  const leaves = textOf(argv[0]) === "exit" || textOf(argv[0]) === "return";
  if (!leaves) shell.paths = shell.paths.through(invocation.index, ListedInvocation.nodeOf(invocation));
  return { invocation, name, words: argv.slice(1), shell, frame };
}

function showCommand(argv: readonly Value[]): string {
  return argv.map(showValue).join(" ");
}

/** Runs a program, as `env` or `xargs` would: no function and no builtin. */
export function runExternal(argv: readonly Value[], span: Span, shell: Shell, frame: Frame): Outcome {
  const call = list(argv, span, shell, frame);
  const first = argv[0] ?? EMPTY;
  const hole = first.known ? undefined : first.pieces.find((piece) => typeof piece !== "string");
  if (hole && (call.invocation.program === undefined || splits(first))) {
    frame.run.gap("unknown-program", `the program's name holds ${describeHole(hole)}`, span, showCommand(argv));
  }
  return runProgram(call);
}

/** Runs a builtin or a program, as `command` would. */
export function runBuiltinOrProgram(argv: readonly Value[], span: Span, shell: Shell, frame: Frame): Outcome {
  const first = argv[0] ?? EMPTY;
  const builtin = first.known ? builtinNamed(first.text, frame.process.dialect) : undefined;
  if (builtin) {
    const call = list(argv, span, shell, frame);
    // `kill` takes the options of the program, which is described.
    if (call.name !== "kill") ListedInvocation.markAsBuiltin(call.invocation);
    return builtin(call);
  }
  const index = frame.run.invocations.length;
  const outcome = runExternal(argv, span, shell, frame);
  if (first.known || frame.run.invocations[index]?.program !== undefined) return outcome;
  // A name from outside is taken to be a program. One that the command worked out may be `cd` or a function.
  const outside = first.pieces.every(
    (piece) => typeof piece === "string" || piece.kind === "variable" || piece.kind === "output",
  );
  return outside
    ? outcome
    : unanalysed("a command whose name is not known", outcome.ok ?? shell, frame.run.invocations[index]);
}

export function runCommand(argv: readonly Value[], span: Span, shell: Shell, frame: Frame): Outcome {
  const first = argv[0] ?? EMPTY;
  if (first.known && isAssumed(first)) {
    frame.run.gap("unknown-program", "another program runs here if an earlier command fails", span, "");
  }
  const name = textOf(first);
  const meanings = name === undefined ? undefined : shell.functions.get(name);
  if (name === undefined || !meanings) return runBuiltinOrProgram(argv, span, shell, frame);
  if (meanings.length > MOST_MEANINGS) {
    frame.run.gap(
      "limit",
      `the function ${name} is defined in more than the limit of ${MOST_MEANINGS} ways`,
      span,
      frame.code.text,
    );
    return unanalysed("code past a limit", shell, undefined);
  }
  const outcomes = meanings.map((meaning) => {
    const state = meanings.length === 1 ? shell : shellWith(shell, { unlikely: shell.unlikely || meaning.unlikely });
    return meaning.body
      ? callFunction(name, meaning, argv.slice(1), span, state, frame)
      : runBuiltinOrProgram(argv, span, state, frame);
  });
  return combine(outcomes, frame);
}
