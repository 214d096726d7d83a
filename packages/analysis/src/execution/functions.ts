import type { FunctionDefinition, Span } from "@foreshell/lexer";
import { BYTES, STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { DEEPEST_RECURSION } from "../limits.js";
import { OPTIONS, succeed, type Meaning, type Shell } from "../state/shell.js";
import { mergeVariable } from "../state/variables.js";
import type { Value } from "../types.js";
import { through, type Frame, type Outcome } from "./frame.js";
import { closeScope, combine, eachState } from "./outcome.js";
import { runExitTraps } from "./processes.js";
import { runStatement } from "./statements.js";
import { skipFunction } from "./skipped-function.js";
import { noteFunction } from "./unmodelled.js";

export function exportFunction(name: string, shell: Shell, { run }: Frame): void {
  run.budget.spend(BYTES.exportedFunction * shell.exportedFunctions.length);
  // Once the budget is gone, no child shell is followed that could call it.
  if (!run.budget.outOfBytes && !shell.exportedFunctions.includes(name))
    shell.exportedFunctions = [...shell.exportedFunctions, name];
}

export function defineFunction({ name, body }: FunctionDefinition, shell: Shell, frame: Frame): Outcome {
  noteFunction(name, body, frame);
  if (shell.possibleOptions & OPTIONS.allexport && frame.process.dialect.sharesFunctions)
    exportFunction(name, shell, frame);
  shell.functions = shell.functions.set(name, [{ body, code: frame.code, unlikely: false }]);
  shell.stages = undefined;
  return { ok: succeed(shell), fail: undefined, certain: true };
}

function limitReached(name: string, body: Span, frame: Frame): string | undefined {
  const depth = frame.via.filter((step) => step.kind === "function" && step.name === name).length;
  const isRepeated = frame.run.followed?.has(body);
  if (depth > 0 && !frame.run.budget.exhausted) charge(STEPS.recursedCharacter * (body.end - body.start));
  // The first call repeats nothing.
  const { exhausted, overdrawn } = frame.run.budget;
  if (depth > 0 ? exhausted : overdrawn && isRepeated) return `the function ${name} is called past the limit on steps`;
  (frame.run.followed ??= new Set()).add(body);
  return depth >= DEEPEST_RECURSION
    ? `the function ${name} calls itself past the limit of ${DEEPEST_RECURSION} levels`
    : undefined;
}

export function callFunction(
  name: string,
  meaning: Meaning,
  words: readonly Value[],
  span: Span,
  shell: Shell,
  outer: Frame,
): Outcome {
  const { body, code } = meaning;
  if (!body || !code) return { ok: shell, fail: undefined };
  const limit = limitReached(name, body, outer);
  if (limit) {
    outer.run.gap("limit", limit, span, code.text.slice(body.start, body.end));
    return skipFunction(meaning, shell, outer);
  }
  const { positional, hidden, exitTraps } = shell;
  const returns: Outcome[] = [];
  const callers = [...outer.callers, hidden];
  const frame = through(outer, { kind: "function", name }, { code, returns, callers, loop: undefined });
  const none = hidden.cleared();
  const outcome = runStatement(body, Object.assign(shell, { positional: words, hidden: none }), frame);
  const { ok, fail } = closeScope(combine([outcome, ...returns], frame), returns, frame);
  return eachState({ ok, fail }, (state) => {
    for (const local of state.hidden.differences(none)) {
      const { variable, sure } = state.hidden.get(local) ?? {};
      if (variable)
        state.variables = state.variables.set(
          local,
          sure && !frame.run.uncovered?.has(local) ? variable : mergeVariable(variable, state.variables.get(local)),
        );
    }
    Object.assign(state, {
      positional,
      hidden,
      stages: frame.process.dialect.keepsStatusArray ? state.stages : state.last,
    });
    if (frame.process.dialect.trapsEndWithFunction && state.exitTraps !== exitTraps)
      Object.assign(state, runExitTraps(state, frame), { exitTraps });
  });
}
