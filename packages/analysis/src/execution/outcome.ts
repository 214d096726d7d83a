import type { Paths } from "../flow/paths.js";
import { fork, merge, mergeAll, OPTIONS, type Shell } from "../state/shell.js";
import { REMARKS, see, type StatusNode } from "../status.js";
import { jumpsFrom, scopeLeft, type Frame, type Jumps, type Outcome } from "./frame.js";

/** The state after a command whose status decides nothing. */
export function settle(outcome: Outcome, frame: Frame): Shell | undefined {
  return merge(frame.run.graph, outcome.ok, outcome.fail);
}

/** Applies a change to each distinct state of an outcome. */
export function eachState(outcome: Outcome, change: (shell: Shell) => void): Outcome {
  if (outcome.ok) change(outcome.ok);
  if (outcome.fail && outcome.fail !== outcome.ok) change(outcome.fail);
  return outcome;
}

/** Changes the paths of an outcome as a whole. Each of its states may hold paths with either status. */
export function changePaths(outcome: Outcome, change: (paths: Paths) => Paths): Outcome {
  const { ok, fail } = outcome;
  const some = ok ?? fail;
  if (!some) return outcome;
  some.paths = change(some.paths.merge(fail?.paths));
  if (fail) fail.paths = some.paths;
  return outcome;
}

/** The outcome of a construct that ends in any one of these. */
export function combine(outcomes: readonly Outcome[], frame: Frame): Outcome {
  if (outcomes.length === 1) return outcomes[0] as Outcome;
  const { graph } = frame.run;
  const fails = outcomes.map(({ ok, fail }) => (fail && fail === ok ? fork(fail) : fail));
  const oks = outcomes.map(({ ok }) => ok);
  return { ok: mergeAll(graph, oks), fail: mergeAll(graph, fails) };
}

function unlikelyFork(shell: Shell): Shell {
  const copy = fork(shell);
  copy.unlikely = true;
  return copy;
}

/**
 * Two separate states to go on from, for a construct that branches on a status. The way that the command was not
 * expected to go is still followed, so that nothing is missed. `unlikely` is what the path was before the command.
 */
export function decide(outcome: Outcome, asking: boolean, unlikely: boolean): Outcome {
  const some = outcome.ok ?? outcome.fail;
  if (!some) return outcome;
  const ok = outcome.ok ?? unlikelyFork(some);
  const fail = outcome.fail === ok ? fork(ok) : (outcome.fail ?? unlikelyFork(some));
  const paths = some.paths.merge(outcome.fail?.paths);
  ok.paths = paths.onlySucceeding();
  fail.paths = paths.onlyFailing();
  if (asking) ok.unlikely = fail.unlikely = unlikely;
  return { ok, fail };
}

/** Under `set -e`, a failure ends the shell. */
export function applyErrexit(outcome: Outcome, frame: Frame): Outcome {
  const some = outcome.ok ?? outcome.fail;
  if (!some || frame.errexitIgnored === true || !(some.possibleOptions & OPTIONS.errexit)) return outcome;
  const { graph, invocations } = frame.run;
  if (frame.errexitIgnored === "by-host") {
    if (some.options & OPTIONS.errexit) graph.join([some.last, outcome.fail?.last]).remarks |= REMARKS.errexitIgnored;
    return outcome;
  }
  graph.seeOnward(graph.union(some.last, outcome.fail?.last), "errexit", invocations.length, frame.process);
  const paths = some.paths.merge(outcome.fail?.paths);
  frame.process.failures.push(paths.nonzero);
  const surelyOn = some.options & (outcome.fail ?? some).options & OPTIONS.errexit;
  if (surelyOn) changePaths(outcome, () => paths.onlySucceeding());
  if (!outcome.fail) return outcome;
  const exiting = fork(outcome.fail);
  exiting.paths = paths.onlyFailing();
  frame.process.exits.push({ ok: undefined, fail: exiting });
  if (!(outcome.fail.options & OPTIONS.errexit)) return outcome;
  return { ok: outcome.ok ?? unlikelyFork(some), fail: undefined };
}

/** Notes the statuses that a construct branches on, and what then depends on them. */
export class Tests {
  private readonly seen: [StatusNode | undefined, from: number, jumps: Jumps][] = [];

  constructor(private readonly frame: Frame) {}

  add({ ok, fail }: Outcome): void {
    const { run } = this.frame;
    this.seen.push([run.graph.union(ok?.last, fail?.last), run.invocations.length, jumpsFrom(this.frame)]);
  }

  /** Call at the construct's end. After `a || exit`, everything that follows depends on `a`. */
  close(): void {
    for (const [node, from, jumps] of this.seen) seeTest(node, from, jumps, this.frame);
  }
}

/** Notes a test whose construct ends here, having started at invocation `from` with these jumps behind it. */
export function seeTest(node: StatusNode | undefined, from: number, jumps: Jumps, frame: Frame): void {
  const scope = scopeLeft(frame, jumps);
  if (scope) frame.run.graph.seeOnward(node, "test", from, scope);
  else see(node, "test", from, frame.run.invocations.length);
}

/** Ends a process or a function. In `(a || exit 1) && b`, b depends on a through the subshell's status. */
export function closeScope(outcome: Outcome, scope: object, { run }: Frame): Outcome {
  const deciding = run.graph.closeScope(scope, run.invocations.length);
  return deciding ? eachState(outcome, (state) => (state.last = run.graph.union(state.last, deciding))) : outcome;
}
