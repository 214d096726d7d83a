import type { ArithmeticFor, For, Statement, While } from "@foreshell/lexer";
import { evaluateWord } from "../expansion/arithmetic.js";
import { Expander, expandWords } from "../expansion/words.js";
import { MOST_UNROLLED_ROUNDS } from "../limits.js";
import { descriptorAt } from "../state/descriptors.js";
import { fork, mergeAll, OPTIONS, type Shell } from "../state/shell.js";
import { consume } from "../state/streams.js";
import type { Loop, Value } from "../types.js";
import { computed, splits, unknown } from "../values/value.js";
import { assignText } from "./assignment.js";
import { through, type Frame, type LoopExits, type Outcome } from "./frame.js";
import { combine, decide, settle, Tests } from "./outcome.js";
import { repeat } from "./repeat.js";
import { runList } from "./statements.js";

type Facts = { -readonly [Key in keyof Loop]: Loop[Key] };

/** The bookkeeping that all loops share: where `break` and `continue` go, and the facts for `via`. */
class Looping {
  readonly facts: Facts;
  readonly exits: LoopExits;
  readonly body: Frame;
  readonly condition: Frame;
  /** The status of a loop is that of the last round's body. */
  private lastRound: Pick<Shell, "last"> & { mayFail: boolean } = { last: undefined, mayFail: false };
  private readonly escapes: number;

  constructor(
    command: While | For | ArithmeticFor,
    private readonly outer: Frame,
  ) {
    const from = outer.run.invocations.length;
    const keyword = command.kind === "arithmetic-for" ? "for" : command.kind;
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
    const inner = { ...outer, loop: this.exits, asking: false };
    this.body = through(inner, { kind: "loop", part: "body", loop: this.facts });
    this.condition = through(
      { ...inner, asking: true, errexitIgnored: true },
      { kind: "loop", part: "condition", loop: this.facts },
    );
    this.escapes = this.countEscapes();
  }

  /** Runs the body once, and gives the state for the next round. */
  round(statements: readonly Statement[], shell: Shell | undefined): Shell | undefined {
    const outcome = shell && runList(statements, shell, this.body);
    const mayFail = outcome?.fail !== undefined;
    const next = mergeAll(this.outer.run.graph, [outcome && settle(outcome, this.body), ...this.exits.continues]);
    this.exits.continues = [];
    this.lastRound = { last: next?.last, mayFail };
    return next;
  }

  /** `done` is the state in which the loop runs out by itself. */
  finish(done: Shell | undefined, constant: boolean): Outcome {
    const { facts, outer } = this;
    facts.invocations = { from: facts.invocations.from, to: outer.run.invocations.length };
    outer.run.graph.closeScope(this.exits, facts.invocations.to);
    facts.leavesEarly = this.exits.breaks.length > 0 || this.countEscapes() > this.escapes;
    const errexit = done !== undefined && !outer.errexitIgnored && (done.possibleOptions & OPTIONS.errexit) !== 0;
    facts.endless = constant && !facts.leavesEarly && !errexit;
    if (done) done.last = this.lastRound.last;
    const ended = { ok: done, fail: this.lastRound.mayFail || outer.asking ? done : undefined };
    return combine([ended, ...this.exits.breaks.map((ok) => ({ ok, fail: undefined }))], outer);
  }

  private countEscapes(): number {
    let count = this.outer.process.exits.length + (this.outer.returns?.length ?? 0);
    for (let loop = this.outer.loop; loop; loop = loop.outer) count += loop.breaks.length + loop.continues.length;
    return count;
  }
}

export function runWhile(command: While, shell: Shell, frame: Frame): Outcome {
  const looping = new Looping(command, frame);
  const { invocations } = frame.run;
  let done: Shell | undefined;
  let constant = false;
  repeat(shell, frame, (top) => {
    looping.exits.breaks.length = 0;
    const { unlikely } = top;
    const tests = new Tests(frame);
    const asked = runList(command.condition, top, looping.condition);
    const condition = invocations.slice(looping.facts.invocations.from, looping.facts.invocations.from + 4);
    looping.facts.readsInput = condition.some((invocation) => invocation.program === "read");
    constant = (command.kind === "while" ? asked.fail : asked.ok) === undefined;
    const answer = decide(asked, !constant, unlikely);
    tests.add(answer);
    done = command.kind === "while" ? answer.fail : answer.ok;
    const next = looping.round(command.body, command.kind === "while" ? answer.ok : answer.fail);
    tests.close();
    return next;
  });
  return looping.finish(done, constant);
}

export function runArithmeticFor(command: ArithmeticFor, shell: Shell, frame: Frame): Outcome {
  evaluateWord(command.initial, new Expander(shell, frame));
  const looping = new Looping(command, frame);
  const constant = command.condition.parts.every(
    (part) => part.kind === "literal" && /^\s*([1-9]\d*\s*)?$/.test(part.text),
  );
  let done: Shell | undefined;
  repeat(shell, frame, (top) => {
    looping.exits.breaks.length = 0;
    evaluateWord(command.condition, new Expander(top, looping.condition));
    done = { ...top, unlikely: top.unlikely || constant };
    const next = looping.round(command.body, top);
    if (next) evaluateWord(command.step, new Expander(next, looping.condition));
    return next;
  });
  return looping.finish(done, constant);
}

export function runFor(command: For, shell: Shell, frame: Frame): Outcome {
  let items = command.words ? expandWords(command.words, new Expander(shell, frame)) : shell.positional;
  const looping = new Looping(command, frame);
  looping.facts.items = items;
  const counted = command.kind === "for" && !items.some(splits);
  if (counted) looping.facts.rounds = items.length;
  const enter = (state: Shell, item: Value): Shell | undefined => {
    assignText(command.name, item, new Expander(state, frame), command);
    return looping.round(command.body, state);
  };

  let state: Shell | undefined = shell;
  if (counted && items.length <= MOST_UNROLLED_ROUNDS) {
    let index = 0;
    for (; state && index < items.length && !frame.run.exhausted; index++) state = enter(state, items[index] as Value);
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
  return looping.finish(fork(top), false);
}
