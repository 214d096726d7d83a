// How many rounds a loop with a counter of its own makes at most: `for ((i=0; i<5; i++))`, `while [ $i -lt 5 ]`.
// The counter has to start at a known number, move by one fixed step in every round, and be tested against a limit that
// the loop leaves alone. Any other loop has no known number of rounds.
import { walk, type ArithmeticFor, type Node, type Statement, type While } from "@foreshell/lexer";
import { comparisonIn, namesSetBy, opposite, stepIn, type Comparison } from "./counter-syntax.js";

type Counting = While | ArithmeticFor;
/** The whole number that a variable holds when the loop starts. */
type NumberOf = (name: string) => number | undefined;

/** A test that has to hold for the loop to go on, and the node that it is written in. */
interface Guard {
  readonly comparison: Comparison;
  readonly at: Node;
}

const LEAVING = ["break", "exit", "return"];
const NUMBER = /^-?\d+$/;
/** Each one that is tried costs a walk through the loop. */
const MOST_GUARDS = 4;

function programOf(node: Node | undefined): string {
  const word = node?.kind === "simple" ? node.words[0] : undefined;
  const part = word?.kind === "word" && word.parts.length === 1 ? word.parts[0] : undefined;
  return part?.kind === "literal" ? part.text : "";
}

function leaves(node: Node | undefined): boolean {
  return node?.kind === "group" ? leaves(node.body.at(-1)) : LEAVING.includes(programOf(node));
}

/** The tests that must all succeed, or all fail, for a condition to do so. */
function guardsIn(condition: Statement | undefined, succeeds: boolean): Guard[] {
  if (!condition) return [];
  if (condition.kind === "chain") {
    const needsAll = condition.operators.every((operator) => operator === (succeeds ? "&&" : "||"));
    return needsAll ? condition.items.flatMap((item) => guardsIn(item, succeeds)) : [];
  }
  const comparison = comparisonIn(condition);
  return comparison ? [{ comparison: succeeds ? comparison : opposite(comparison), at: condition }] : [];
}

/** `[ $i -ge 5 ] && break`, or the same with `||` or `if`. */
function guardsOfExit(statement: Statement): Guard[] {
  if (statement.kind === "chain" && statement.items.length === 2 && leaves(statement.items[1]))
    return guardsIn(statement.items[0], statement.operators[0] === "||");
  const clause = statement.kind === "if" ? statement.clauses[0] : undefined;
  return clause && leaves(clause.body.at(-1)) ? guardsIn(clause.condition.at(-1), false) : [];
}

function guardsOf(loop: Counting): Guard[] {
  const exits = loop.body.flatMap(guardsOfExit);
  if (loop.kind !== "arithmetic-for") return [...guardsIn(loop.condition.at(-1), loop.kind === "while"), ...exits];
  const comparison = comparisonIn(loop.condition);
  return comparison ? [{ comparison, at: loop.condition }, ...exits] : exits;
}

/** Every name that the rounds may set, once for each place. Undefined if `continue` may skip a step or a test. */
function namesSetIn(loop: Counting, countsInBody: boolean): string[] | undefined {
  const names: string[] = [];
  let skips = false;
  const header = loop.kind === "arithmetic-for" ? [loop.condition, loop.step] : loop.condition;
  for (const root of [...header, ...loop.body]) {
    walk(root, (node) => {
      names.push(...namesSetBy(node, node === root));
      skips ||= countsInBody && programOf(node) === "continue";
    });
  }
  return skips ? undefined : names;
}

/** How many times in a row a test holds, as its left side goes from `first` in steps of `by`. */
function timesTrue(operator: Comparison["operator"], first: number, by: number, limit: number): number | undefined {
  const steps = (limit - first) / by;
  if (operator === "!=") return Number.isInteger(steps) && steps >= 0 ? Math.abs(steps) : undefined;
  if (operator === (by > 0 ? "<" : ">")) return Math.max(0, Math.ceil(steps));
  if (operator === (by > 0 ? "<=" : ">=")) return Math.max(0, Math.floor(steps) + 1);
  return undefined;
}

function roundsUnder({ comparison, at }: Guard, loop: Counting, numberOf: NumberOf): number | undefined {
  const { name, operator, limit, ownStep } = comparison;
  const places: readonly Node[] = loop.kind === "arithmetic-for" ? [loop.step, ...loop.body] : loop.body;
  const stepper = ownStep ? at : places.find((place) => stepIn(place)?.name === name);
  const by = ownStep?.by ?? (stepper && stepIn(stepper)?.by);
  const start = numberOf(name);
  const end = NUMBER.test(limit) ? Number(limit) : numberOf(limit);
  if (!stepper || !by || start === undefined || end === undefined) return undefined;

  const isInBody = (node: Node): boolean => node.start >= (loop.body[0]?.start ?? Infinity);
  const names = namesSetIn(loop, isInBody(stepper) || isInBody(at));
  if (!names || names.includes(limit) || names.filter((set) => set === name).length !== 1) return undefined;

  const stepsFirst = ownStep ? ownStep.before : isInBody(stepper) && stepper.start < at.start;
  const times = timesTrue(operator, stepsFirst ? start + by : start, by, end);
  // A test in the body fails in a round that has begun.
  return times !== undefined && isInBody(at) ? times + 1 : times;
}

export function countedRounds(loop: Counting, numberOf: NumberOf): number | undefined {
  for (const guard of guardsOf(loop).slice(0, MOST_GUARDS)) {
    const rounds = roundsUnder(guard, loop, numberOf);
    if (rounds !== undefined) return rounds;
  }
  return undefined;
}
