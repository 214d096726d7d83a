// The heart of the forward pass: each construct takes the state it starts in and gives the states it can end in.
import type { CompoundCommand, Span, Statement } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { DEEPEST_NESTING } from "../limits.js";
import { succeed, type Shell } from "../state/shell.js";
import { defineFunctions, runZshCompound } from "../zsh/commands.js";
import { runArithmeticCommand, runCase, runConditional, runIf } from "./branches.js";
import { runChain } from "./chain.js";
import { acted, ENDED, through, unasked, type Frame, type Outcome } from "./frame.js";
import { defineFunction } from "./functions.js";
import { runArithmeticFor, runFor, runWhile } from "./loops.js";
import { applyErrexit, settle } from "./outcome.js";
import { runPipeline } from "./pipeline.js";
import { runBackground, runCoprocess, runSubshell } from "./processes.js";
import { withRedirects } from "./redirects.js";
import { runSimpleCommand } from "./simple-command.js";
import { unanalysed } from "./unanalysed.js";

/** `amend` may change the outcome of each statement. */
export function runList(
  statements: readonly Statement[],
  shell: Shell,
  frame: Frame,
  amend?: (outcome: Outcome, index: number) => Outcome,
): Outcome {
  const last = statements.at(-1);
  if (!last) return acted(succeed(shell), frame);
  const before = unasked(frame);
  let state: Shell | undefined = shell;
  for (let index = 0; state && index < statements.length - 1; index++) {
    const outcome = runStatement(statements[index] as Statement, state, before);
    state = settle(amend?.(outcome, index) ?? outcome, frame);
  }
  const outcome = state ? runStatement(last, state, frame) : ENDED;
  return amend?.(outcome, statements.length - 1) ?? outcome;
}

export function runStatement(statement: Statement, shell: Shell, frame: Frame): Outcome {
  const { run } = frame;
  if (run.depth === 0) {
    run.position = statement.start;
    run.budget.renew();
  }
  charge(STEPS.statement);
  if (run.depth >= DEEPEST_NESTING) {
    const text = frame.code.text.slice(statement.start, statement.end);
    return skip(`commands nest more than ${DEEPEST_NESTING} deep`, statement, text, shell, frame);
  }
  run.depth++;
  const outcome = dispatch(statement, shell, frame);
  run.depth--;
  if (run.overflowed()) run.tooLarge(frame.code.locate(statement));
  return outcome;
}

/** Leaves code unanalysed because of a limit. It may have done anything. */
export function skip(reason: string, node: Span, text: string, shell: Shell, frame: Frame): Outcome {
  frame.run.gap("limit", reason, frame.code.locate(node), text);
  return unanalysed("code past a limit", shell, undefined);
}

function dispatch(statement: Statement, shell: Shell, frame: Frame): Outcome {
  switch (statement.kind) {
    case "simple":
      return applyErrexit(runSimpleCommand(statement, shell, frame), frame);
    case "chain":
      return runChain(statement, shell, frame);
    case "pipeline":
      return runPipeline(statement, shell, frame);
    case "background":
    case "disowned":
      if (statement.kind === "disowned") frame.process.disowned = true;
      return runBackground(shell, frame, (child, inner) => runStatement(statement.statement, child, inner));
    case "function":
      return defineFunction(statement, shell, frame);
    case "function-list":
      return defineFunctions(statement, shell, frame);
    case "coproc":
      return runCoprocess(statement, shell, frame);
    case "subshell": {
      // A subshell's redirects are expanded inside it: `(:) >${a:=f}` leaves `a` unset.
      const outcome = runSubshell(shell, through(frame, { kind: "subshell" }), (child, inner) =>
        withRedirects(statement.redirects, child, inner, () => runList(statement.body, child, inner)),
      );
      return applyErrexit(outcome, frame);
    }
    default:
      if (statement.redirects.length === 0) return runCompound(statement, shell, frame);
      return withRedirects(statement.redirects, shell, frame, () => runCompound(statement, shell, frame));
  }
}

function runCompound(command: Exclude<CompoundCommand, { kind: "subshell" }>, shell: Shell, frame: Frame): Outcome {
  switch (command.kind) {
    case "group":
      return runList(command.body, shell, frame);
    case "if":
      return runIf(command, shell, frame);
    case "case":
      return runCase(command, shell, frame);
    case "while":
    case "until":
      return runWhile(command, shell, frame);
    case "for":
    case "select":
      return runFor(command, shell, frame);
    case "arithmetic-for":
      return runArithmeticFor(command, shell, frame);
    case "conditional":
      return applyErrexit(runConditional(command, shell, frame), frame);
    case "arithmetic-command":
      return applyErrexit(runArithmeticCommand(command.expression, shell, frame), frame);
    case "repeat":
    case "always":
    case "tuple-for":
    case "anonymous-function":
      return runZshCompound(command, shell, frame);
  }
}
