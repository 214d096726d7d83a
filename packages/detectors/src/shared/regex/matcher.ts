// Runs the automaton on all paths at once and remembers each set of paths as a state (a lazy DFA). It never
// backtracks, so `(a+)+$` costs what `a` does, and a budget ends the patterns that have too many states.
import type { Pattern } from "@foreshell/analysis/internal";
import { buildAutomaton, STEP_COST, type Budget, type Step } from "./automaton.js";
import { isWordCharacter, upperCase } from "./characters.js";
import { isLiteral, LiteralMatcher } from "./literal.js";
import { parsePattern, type Assertion, type Expression } from "./syntax.js";

export interface Matcher {
  /** Whether a match lies within this stretch of the line; undefined when the budget ran out. */
  test(line: string, start?: number, end?: number): boolean | undefined;
}

/** What stands on one side of a position. */
type Side = "edge" | "word" | "other";

interface State {
  readonly steps: readonly Step[];
  readonly before: Side;
  /** By code point; null where the pattern has matched. */
  readonly next: (State | null | undefined)[];
}

const STATE_COST = 64;
const BOUNDS = { line: ["start", "end"], word: ["no-word-before", "no-word-after"] } as const;

function holds(assertion: Assertion, before: Side, after: Side): boolean {
  switch (assertion) {
    case "start":
      return before === "edge";
    case "end":
      return after === "edge";
    case "boundary":
      return (before === "word") !== (after === "word");
    case "inside":
      return (before === "word") === (after === "word");
    case "word-start":
      return before !== "word" && after === "word";
    case "word-end":
      return before === "word" && after !== "word";
    case "no-word-before":
      return before !== "word";
    case "no-word-after":
      return after !== "word";
  }
}

function sideOf(character: string): Side {
  if (character === "") return "edge";
  return isWordCharacter(character) ? "word" : "other";
}

class StateMatcher implements Matcher {
  private readonly states = new Map<string, State>();

  constructor(
    private readonly first: Step,
    private readonly ignoreCase: boolean,
    private readonly budget: Budget,
  ) {}

  test(line: string, start = 0, end = line.length): boolean | undefined {
    const { budget } = this;
    let state: State | null = this.stateOf([], sideOf(line.charAt(start - 1)));
    for (let at = start; at < end; at++) {
      if (--budget.left < 0) return undefined;
      const code = line.codePointAt(at) as number;
      if (code > 0xffff) at++;
      state = state.next[code] ?? (state.next[code] = this.advance(state, String.fromCodePoint(code)));
      if (state === null) return true;
    }
    return this.advance(state, line.charAt(end)) === null;
  }

  private advance(state: State, written: string): State | null {
    const character = this.ignoreCase ? upperCase(written) : written;
    const after = sideOf(character);
    // A match may start anywhere, so the first step is always live. A set's loop also visits what is added to it.
    const live = new Set(state.steps).add(this.first);
    const reached = new Set<Step>();
    this.budget.left -= STATE_COST;
    for (const step of live) {
      this.budget.left -= STEP_COST;
      if (step.kind === "match") return null;
      if (step.kind === "fork") for (const target of step.targets) live.add(target);
      else if (step.kind === "assert" && holds(step.assertion, state.before, after)) live.add(step.next);
      else if (step.kind === "read" && step.test(character)) reached.add(step.next);
    }
    return this.stateOf([...reached], after);
  }

  private stateOf(steps: Step[], before: Side): State {
    const key =
      before +
      steps
        .map((step) => step.id)
        .sort((left, right) => left - right)
        .join();
    let state = this.states.get(key);
    if (!state) this.states.set(key, (state = { steps, before, next: [] }));
    return state;
  }
}

/** Undefined when the pattern is invalid, or too large for the budget. */
export function compile(pattern: Pattern, budget: Budget): Matcher | undefined {
  if (isLiteral(pattern)) return new LiteralMatcher(pattern.text, budget);
  if (pattern.text.length * STEP_COST > budget.left) return undefined;
  budget.left -= pattern.text.length;
  let expression = parsePattern(pattern);
  if (expression && pattern.whole) {
    const [before, after] = BOUNDS[pattern.whole];
    const items: Expression[] = [
      { kind: "assertion", assertion: before },
      expression,
      { kind: "assertion", assertion: after },
    ];
    expression = { kind: "sequence", items };
  }
  const first = expression && buildAutomaton(expression, budget);
  return first && new StateMatcher(first, pattern.ignoreCase === true, budget);
}
