import type { Chain, Command, Pipeline, WordPart } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { Expander, expandText } from "../expansion/words.js";
import { fork, mergeAll, type Shell } from "../state/shell.js";
import type { StatusGraph } from "../status.js";
import { textOf } from "../values/value.js";
import { frameWith, questioning, type Frame, type Outcome } from "./frame.js";
import { decide, Tests } from "./outcome.js";
import { runStatement } from "./statements.js";

/** A long chain merges its waiting states in batches of this size, so as not to keep one for each item. */
const BATCH = 256;

const DOING_NOTHING = [":", "true", "/bin/true", "/usr/bin/true"];

/** Expanding it runs nothing and assigns nothing. */
function isInert(part: WordPart): boolean {
  if (part.kind === "double-quoted") return part.parts.every(isInert);
  return part.kind === "parameter" ? !part.operator && !part.subscript && !part.prefix : "text" in part;
}

/** `true` or `:`, however the name is spelt: `'true'`, `"$ignore"`. */
function doesNothing(item: Command | Pipeline | undefined, shell: Shell | undefined, frame: Frame): boolean {
  if (item?.kind === "group" || item?.kind === "subshell")
    return item.body.every((inner) => inner.kind === "simple" && doesNothing(inner, shell, frame));
  const word = item?.kind === "simple" ? item.words[0] : undefined;
  if (!shell || word?.kind !== "word" || !word.parts.every(isInert)) return false;
  const name = textOf(expandText(word, new Expander(fork(shell), frame, frame.asking)));
  return name !== undefined && DOING_NOTHING.includes(name);
}

/** The states that wait for the next `&&`, or for the next `||`. */
class Waiting {
  private readonly states: (Shell | undefined)[] = [];
  /** So many of the first states each stand for a whole batch. */
  private batches = 0;

  constructor(private readonly graph: StatusGraph) {}

  add(state: Shell | undefined): void {
    const { states, graph } = this;
    states.push(state);
    if (states.length < this.batches + BATCH) return;
    states.push(mergeAll(graph, states.splice(this.batches)));
    this.batches++;
  }

  /** All of them as one. None is left waiting. */
  take(): Shell | undefined {
    const { states, graph } = this;
    this.batches = 0;
    return states.length === 1 ? states.pop() : mergeAll(graph, states.splice(0));
  }
}

export function runChain({ items, operators }: Chain, shell: Shell, frame: Frame): Outcome {
  const { graph } = frame.run;
  const tests = new Tests(frame);
  // `set -e` leaves all but the last item alone, and an item is a question if an `||` comes anywhere after it.
  const acting = frame.errexitIgnored === true ? frame : frameWith(frame, { errexitIgnored: true });
  const lastOr = operators.lastIndexOf("||");
  const asking = lastOr < 0 ? acting : questioning(frame);

  /** Runs an item that is not the last, and parts its success from its failure. */
  const runTested = (item: Command | Pipeline, index: number, state: Shell): Outcome => {
    const { unlikely } = state;
    const inner = index <= lastOr ? asking : acting;
    const ran = runStatement(item, state, inner);
    const cannotFail = ran.certain === true && ran.ok !== undefined && !inner.asking;
    const outcome = cannotFail ? ran : decide(ran, inner.asking, unlikely);
    // `a || true` throws the status away.
    const discarded = operators[index] === "||" && doesNothing(items[index + 1], outcome.fail ?? outcome.ok, frame);
    if (!discarded) tests.add(outcome);
    else if (outcome.ok) outcome.ok.last = undefined;
    return outcome;
  };

  const succeeded = new Waiting(graph);
  const failed = new Waiting(graph);
  succeeded.add(shell);
  for (const [index, item] of items.entries()) {
    const state = (operators[index - 1] === "||" ? failed : succeeded).take();
    if (!state) continue;
    charge(STEPS.chainItem);
    const isLast = index === operators.length;
    const { ok, fail } = isLast ? runStatement(item, state, frame) : runTested(item, index, state);
    succeeded.add(ok);
    failed.add(fail && fail === ok ? fork(fail) : fail);
  }
  tests.close();
  return { ok: succeeded.take(), fail: failed.take() };
}
