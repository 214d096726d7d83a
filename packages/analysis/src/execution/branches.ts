import type { Case, CaseClause, Conditional, If, Test, Word } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { evaluate } from "../expansion/arithmetic.js";
import { Expander, expandPattern, expandText } from "../expansion/words.js";
import { matchesWhole } from "../expansion/pattern.js";
import { mergeAll, OPTIONS, succeed, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { asked, jumpsFrom, questioning, type Frame, type Outcome } from "./frame.js";
import { combine, decide, eachState, seeTest, settle, Tests } from "./outcome.js";
import { runList } from "./statements.js";

export function runIf(command: If, shell: Shell, frame: Frame): Outcome {
  const tests = new Tests(frame);
  const asking = questioning(frame);
  const outcomes: Outcome[] = [];
  let state: Shell | undefined = shell;
  for (const clause of command.clauses) {
    if (!state) break;
    const unlikely: boolean = state.unlikely;
    const answer: Outcome = decide(runList(clause.condition, state, asking), true, unlikely);
    tests.add(answer);
    if (answer.ok) outcomes.push(runList(clause.body, answer.ok, frame));
    state = answer.fail;
  }
  if (state && command.otherwise) outcomes.push(runList(command.otherwise, state, frame));
  else if (state) outcomes.push({ ok: succeed(state), fail: undefined });
  tests.close();
  return combine(outcomes, frame);
}

/** Whether any of the clause's patterns matches; undefined when that is not known. */
function clauseMatches(clause: CaseClause, subject: Value, shell: Shell, frame: Frame): boolean | undefined {
  const expander = new Expander(shell, frame);
  let matches: boolean | undefined = false;
  for (const [index, word] of clause.patterns.entries()) {
    const pattern =
      index === 0 ? expandPattern(word, expander) : expander.perhaps((inner) => expandPattern(word, inner));
    let one: boolean | undefined;
    if (pattern.known && pattern.text === "*") one = true;
    else if (pattern.known && subject.known && !(shell.possibleOptions & OPTIONS.nocasematch)) {
      one = matchesWhole(pattern.text, subject.text, frame.run);
    }
    if (one) return true;
    if (one === undefined) matches = undefined;
  }
  return matches;
}

export function runCase(command: Case, shell: Shell, frame: Frame): Outcome {
  const { run } = frame;
  const subject = expandText(command.subject, new Expander(shell, frame));
  run.precautions.noteTest([subject]);
  const examined = run.examine([subject]);
  const from = run.invocations.length;
  const jumps = jumpsFrom(frame);
  const outcomes: Outcome[] = [];
  // Every clause is listed. One that a known subject rules out counts as unlikely, so its values are dropped.
  let testing = shell;
  let fallingThrough: Shell | undefined;
  for (const clause of command.clauses) {
    charge(STEPS.caseClause);
    const matches = clauseMatches(clause, subject, testing, frame);
    const entered = { ...testing, unlikely: testing.unlikely || matches === false };
    if (matches) testing.unlikely = true;
    const outcome = runList(clause.body, mergeAll(run.graph, [entered, fallingThrough]) ?? entered, frame);
    fallingThrough = undefined;
    if (clause === command.clauses.at(-1)) outcomes.push(outcome);
    else if (clause.terminator === ";&") fallingThrough = settle(outcome, frame);
    else if (clause.terminator === ";;&") testing = mergeAll(run.graph, [testing, settle(outcome, frame)]) ?? testing;
    else outcomes.push(outcome);
  }
  const catchAll = command.clauses.some(({ patterns, terminator }) => terminator !== ";;&" && patterns.some(isStar));
  const continued = command.clauses.some(({ terminator }) => terminator === ";;&");
  if (!catchAll)
    outcomes.push({
      ok: continued ? mayHaveMatched(testing) : succeed(testing),
      fail: continued ? testing : undefined,
    });
  seeTest(examined, from, jumps, frame);
  return combine(outcomes, frame);
}

/** After `;;&`, the status of a `case` may be that of a clause that has run. */
function mayHaveMatched(shell: Shell): Shell {
  shell.last = undefined;
  shell.paths = shell.paths.eitherWay();
  return shell;
}

function isStar({ parts }: Word): boolean {
  return parts.length === 1 && parts[0]?.kind === "literal" && parts[0].text === "*";
}

const LONE_NUMBER = /^\s*\d+\s*$/;
const NUMERIC = new Set(["-eq", "-ne", "-lt", "-le", "-gt", "-ge"]);

function expandTest(test: Test, expander: Expander, values: Value[]): void {
  if (test.kind === "test") {
    for (const operand of test.operands) {
      const value = expandText(operand, expander);
      values.push(NUMERIC.has(test.operator ?? "") ? evaluate(value, expander, operand) : value);
    }
    if (test.operator === "=~") expander.frame.process.dialect.own?.variables.forgetMatches(expander.shell);
    return;
  }
  // `&&` and `||` may stop before their later operands: `[[ -n $a || ${b:=1} ]]`.
  for (const [index, inner] of test.tests.entries()) {
    if (index === 0) expandTest(inner, expander, values);
    else expander.perhaps((conditional) => expandTest(inner, conditional, values));
  }
}

/** The outcome of a test on these values. One written with a lone constant (`[ 1 ]`, `(( 0 ))`) has one answer. */
export function answer(values: readonly Value[], constant: boolean | undefined, shell: Shell, frame: Frame): Outcome {
  frame.run.precautions.noteTest(values);
  const examined = frame.run.examine(values);
  const outcome =
    constant === undefined ? asked(shell) : { ok: constant ? shell : undefined, fail: constant ? undefined : shell };
  return eachState(outcome, (state) => (state.last = state.stages = examined));
}

function isConstant(word: Word | undefined): boolean {
  return word?.parts.every((part) => part.kind === "literal") === true;
}

export function runConditional({ test }: Conditional, shell: Shell, frame: Frame): Outcome {
  const values: Value[] = [];
  expandTest(test, new Expander(shell, frame), values);
  shell.paths = shell.paths.eitherWay();
  const lone = test.kind === "test" && test.operator === null;
  const constant = lone && isConstant(test.operands[0]) && values.every((value) => value.known);
  return answer(values, constant || undefined, shell, frame);
}

export function runArithmeticCommand(expression: Word, shell: Shell, frame: Frame): Outcome {
  const expander = new Expander(shell, frame);
  const text = expandText(expression, expander);
  const result = evaluate(text, expander, expression);
  shell.paths = shell.paths.eitherWay();
  const constant = isConstant(expression) && text.known && LONE_NUMBER.test(text.text) && result.known;
  return answer([result], constant ? result.text !== "0" : undefined, shell, frame);
}
