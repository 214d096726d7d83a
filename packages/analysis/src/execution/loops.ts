import type { ArithmeticFor, For, Repeat, Statement, TupleFor, While } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { evaluateWord } from "../expansion/arithmetic.js";
import { lookUp } from "../expansion/lookup.js";
import { Expander, expandWordsInShell } from "../expansion/words.js";
import type { Paths } from "../flow/paths.js";
import { MOST_UNROLLED_ROUNDS } from "../limits.js";
import { descriptorAt } from "../state/descriptors.js";
import { fork, mergeAll, OPTIONS, succeed, type Shell } from "../state/shell.js";
import { consume } from "../state/streams.js";
import type { Loop, Value } from "../types.js";
import { computed, splits, textOf, unknown } from "../values/value.js";
import { noteRole } from "../zsh/surprises.js";
import { assignText } from "./assignment.js";
import { countedRounds } from "./counter.js";
import { frameWith, questioning, through, type Frame, type LoopExits, type Outcome } from "./frame.js";
import { combine, decide, eachState, settle, Tests } from "./outcome.js";
import { repeat } from "./repeat.js";
import { runList } from "./statements.js";

/** The condition of `for ((;;))` or `for ((;1;))`. */
const ALWAYS_TRUE = /^\s*([1-9]\d*\s*)?$/;
/** How far into a loop's condition a `read` is looked for. */
const READ_WITHIN = 4;
/** A number with a leading zero may be octal. */
const DECIMAL = /^(0|-?[1-9]\d*)$/;

type Facts = { -readonly [Key in keyof Loop]: Loop[Key] };

/** The bookkeeping that all loops share: where `break` and `continue` go, and the facts for `via`. */
export class Looping {
  readonly facts: Facts;
  readonly exits: LoopExits;
  readonly body: Frame;
  readonly condition: Frame;
  /** The status of a loop is that of the last round's body. */
  private lastRound: Pick<Shell, "last"> & { mayFail: boolean } = { last: undefined, mayFail: false };
  /** The paths that reach the end of the latest round. */
  private roundEnd: Paths | undefined;
  /** Where jumps out of the loop are gathered, and how many each list held before it. */
  private readonly escapes: readonly { readonly list: readonly (Outcome | Shell)[]; readonly before: number }[];
  private readonly failuresBefore: number;

  constructor(
    command: While | For | ArithmeticFor | Repeat | TupleFor,
    private readonly outer: Frame,
  ) {
    const from = outer.run.invocations.length;
    const keyword =
      command.kind === "while" || command.kind === "until" || command.kind === "select" ? command.kind : "for";
    const span = outer.code.locate(command);
    const invocations = { from, to: from };
    this.facts = {
      keyword,
      span,
      invocations,
      items: undefined,
      rounds: undefined,
      readsInput: false,
      leavesEarly: false,
      endless: false,
    };
    this.exits = { breaks: [], continues: [], outer: outer.loop };
    const inner = frameWith(outer, { loop: this.exits, asking: false });
    this.body = through(inner, { kind: "loop", part: "body", loop: this.facts });
    this.condition = through(questioning(inner), { kind: "loop", part: "condition", loop: this.facts });
    const lists: (readonly (Outcome | Shell)[])[] = [this.exits.breaks, outer.process.exits, outer.returns ?? []];
    for (let loop = outer.loop; loop; loop = loop.outer) lists.push(loop.breaks, loop.continues);
    this.escapes = lists.map((list) => ({ list, before: list.length }));
    this.failuresBefore = outer.process.failures.length;
  }

  /** Runs the body once, and gives the state for the next round. */
  round(statements: readonly Statement[], shell: Shell | undefined): Shell | undefined {
    const outcome = shell && runList(statements, shell, this.body);
    const mayFail = outcome?.fail !== undefined;
    const next = mergeAll(this.outer.run.graph, [outcome && settle(outcome, this.body), ...this.exits.continues]);
    this.exits.continues = [];
    this.lastRound = { last: next?.last, mayFail };
    this.roundEnd = next?.paths;
    return next;
  }

  /**
   * For a loop that is listed once: the rounds that are not listed may leave it in any way that the listed one can.
   * `entering` holds the paths on which a condition lets a round start.
   */
  allowMoreRounds(done: Shell | undefined, entering?: Paths): void {
    if (done) done.paths = done.paths.merge(this.roundEnd).eitherWay();
    const again = (this.roundEnd?.merge(entering) ?? entering)?.succeed();
    if (!again) return;
    const { failures } = this.outer.process;
    if (failures.length > this.failuresBefore) failures.push(again.zero);
    const widen = (state: Shell): void => void (state.paths = state.paths.alsoFrom(again));
    for (const { list, before } of this.escapes) {
      charge(STEPS.jump * (list.length - before));
      for (const jump of list.slice(before)) {
        if ("paths" in jump) widen(jump);
        else eachState(jump, widen);
      }
    }
  }

  /** `done` is the state in which the loop runs out by itself. */
  finish(done: Shell | undefined, constant: boolean): Outcome {
    const { facts, outer } = this;
    facts.invocations = { from: facts.invocations.from, to: outer.run.invocations.length };
    outer.run.graph.closeScope(this.exits, facts.invocations.to);
    facts.leavesEarly = this.escapes.some(({ list, before }) => list.length > before);
    const errexit = done !== undefined && !outer.errexitIgnored && (done.possibleOptions & OPTIONS.errexit) !== 0;
    facts.endless = constant && !facts.leavesEarly && !errexit;
    if (done) done.last = this.lastRound.last;
    const ended = { ok: done, fail: this.lastRound.mayFail || outer.asking ? done : undefined };
    return combine([ended, ...this.exits.breaks.map((ok) => ({ ok, fail: undefined }))], outer);
  }
}

function roundsOf(command: While | ArithmeticFor, shell: Shell, frame: Frame): number | undefined {
  return countedRounds(command, (name) => {
    const { items } = lookUp(name, undefined, new Expander(shell, frame), command);
    const text = textOf(items[0]) ?? "";
    return DECIMAL.test(text) ? Number(text) : undefined;
  });
}

export function runWhile(command: While, shell: Shell, frame: Frame): Outcome {
  const looping = new Looping(command, frame);
  looping.facts.rounds = roundsOf(command, shell, frame);
  const { invocations } = frame.run;
  let done: Shell | undefined;
  let entering: Paths | undefined;
  let constant = false;
  repeat(shell, frame, (top) => {
    looping.exits.breaks.length = 0;
    const { unlikely } = top;
    const tests = new Tests(frame);
    const asked = runList(command.condition, top, looping.condition);
    const condition = invocations.slice(looping.facts.invocations.from, looping.facts.invocations.from + READ_WITHIN);
    looping.facts.readsInput = condition.some((invocation) => invocation.program === "read");
    constant = (command.kind === "while" ? asked.fail : asked.ok) === undefined;
    const answer = decide(asked, !constant, unlikely);
    tests.add(answer);
    done = command.kind === "while" ? answer.fail : answer.ok;
    const entered = command.kind === "while" ? answer.ok : answer.fail;
    entering = entered?.paths;
    const bodyStart = entered && (entered.paths = entered.paths.renewed());
    const next = looping.round(command.body, entered);
    // The condition is asked again before the loop runs out: in `until a; do b; done; c`, c needs a to succeed.
    bodyStart?.limit(invocations.length);
    tests.close();
    return next;
  });
  looping.allowMoreRounds(done, entering);
  return looping.finish(done, constant);
}

export function runArithmeticFor(command: ArithmeticFor, shell: Shell, frame: Frame): Outcome {
  evaluateWord(command.initial, new Expander(shell, frame));
  const looping = new Looping(command, frame);
  looping.facts.rounds = roundsOf(command, shell, frame);
  const constant = command.condition.parts.every((part) => part.kind === "literal" && ALWAYS_TRUE.test(part.text));
  let done: Shell | undefined;
  repeat(shell, frame, (top) => {
    looping.exits.breaks.length = 0;
    evaluateWord(command.condition, new Expander(top, looping.condition));
    done = { ...top, unlikely: top.unlikely || constant };
    const next = looping.round(command.body, top);
    if (next) evaluateWord(command.step, new Expander(next, looping.condition));
    return next;
  });
  looping.allowMoreRounds(done);
  return looping.finish(done, constant);
}

export function runFor(command: For, shell: Shell, frame: Frame): Outcome {
  let items = command.words ? expandWordsInShell(command.words, new Expander(shell, frame)) : shell.positional;
  noteRole(command.words, "loop", frame);
  const looping = new Looping(command, frame);
  looping.facts.items = items;
  const counted = command.kind === "for" && !items.some(splits);
  if (counted) looping.facts.rounds = items.length;
  const enter = (state: Shell, item: Value): Shell | undefined => {
    assignText(command.name, item, new Expander(state, frame), command);
    return looping.round(command.body, state);
  };

  let state: Shell | undefined = items.length === 0 ? succeed(shell) : shell;
  if (counted && items.length <= MOST_UNROLLED_ROUNDS) {
    let index = 0;
    for (; state && index < items.length && !frame.run.budget.exhausted; index++)
      state = enter(state, items[index] as Value);
    if (!state || index === items.length) return looping.finish(state, false);
    items = items.slice(index);
  }
  const { length } = looping.exits.breaks;
  const top = repeat(state, frame, (round) => {
    looping.exits.breaks.length = length;
    if (command.kind === "select") {
      consume(round, descriptorAt(round.descriptors, 0));
      assignText("REPLY", computed("select"), new Expander(round, frame), command);
    }
    return enter(round, unknown({ kind: "loop", inputs: items, oneOfInputs: true }));
  });
  const done = fork(top);
  looping.allowMoreRounds(done);
  return looping.finish(done, false);
}
