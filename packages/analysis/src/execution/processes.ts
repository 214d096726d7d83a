// Subshells and background jobs: they keep their variables and directory to themselves, and share files and streams.
import type { Coprocess } from "@foreshell/lexer";
import type { Dialect } from "../dialect.js";
import { descriptorAt, DISCARDED, withDescriptor } from "../state/descriptors.js";
import { adopt, fork, mergeAll, NO_TRAP, shellWith, succeed, type Shell } from "../state/shell.js";
import { scalar } from "../state/variables.js";
import { computed, EMPTY, splitting } from "../values/value.js";
import { withAborted } from "./aborts.js";
import { copyFrame, newProcess, through, type Frame, type Outcome } from "./frame.js";
import { changePaths, closeScope, combine, eachState, settle } from "./outcome.js";
import { closeFiles } from "./redirects.js";
import { runStatement } from "./statements.js";

export type Body = (shell: Shell, frame: Frame) => Outcome;

export function runExitTraps(shell: Shell, frame: Frame): Shell {
  const { exitTraps, last, paths } = shell;
  if (exitTraps === NO_TRAP) return shell;
  const { invocations } = frame.run;
  const first = invocations.length;
  const ends = exitTraps.map((trap) => {
    if (trap) frame.process.traps?.delete(trap);
    return trap ? trap.run(shellWith(shell, { exitTraps: NO_TRAP })) : fork(shell);
  });
  const end = mergeAll(frame.run.graph, ends) ?? shell;
  // A trap leaves the shell's status as it is, unless it exits: `trap 'exit 0' EXIT`.
  const exits = invocations.slice(first).some(({ program }) => program === "exit");
  return Object.assign(end, { last, paths: exits ? end.paths.eitherWay() : paths });
}

/** Ends the frame's process: gathers the paths that exit, and runs its traps. */
export function endProcess(outcome: Outcome, frame: Frame): Outcome {
  const { process } = frame;
  const exited = process.exits.length === 0 ? outcome : combine([outcome, ...process.exits], frame);
  const ended = process.aborts ? withAborted(exited, process.aborts, frame) : exited;
  if (process.failures.length > 0)
    changePaths(ended, (paths) => process.failures.reduce((all, point) => all.orFailingFrom(point), paths));
  if (process.opened) closeFiles(process.opened, [ended.ok, ended.fail]);
  if (!process.traps) return ended;
  const succeeds = ended.ok !== undefined;
  const fails = ended.fail !== undefined && !ended.fail.unlikely;
  const state = settle(ended, frame);
  if (!state) return ended;
  const end = runExitTraps(state, frame);
  // A signal may come at any moment, so nothing is known when its trap runs, and what the trap does is not kept.
  for (const trap of [...process.traps]) {
    const moment = shellWith(end, { variables: end.variables.forgotten("the moment of a signal"), exitTraps: NO_TRAP });
    moment.cwd = computed("the moment of a signal");
    moment.positional = [splitting(computed("the moment of a signal"))];
    moment.files = moment.files.changeAnything({ writer: undefined });
    trap.run(moment);
  }
  return { ok: succeeds ? end : undefined, fail: fails || !succeeds ? end : undefined };
}

function back(child: Shell | undefined, parent: Shell): Shell | undefined {
  if (!child) return undefined;
  parent.unlikely = child.unlikely;
  return adopt(parent, child);
}

/** Runs `body` in `child`, a process of its own, and comes back to `parent`. */
export function runProcess(parent: Shell, child: Shell, frame: Frame, dialect: Dialect, body: Body): Outcome {
  child.exitTraps = NO_TRAP;
  const inner = copyFrame(frame);
  inner.process = newProcess(dialect);
  inner.loop = inner.returns = inner.stage = undefined;
  const { ok, fail } = closeScope(endProcess(body(child, inner), inner), inner.process, inner);
  if (ok === fail) {
    const state = back(ok, parent) ?? parent;
    return { ok: state, fail: state };
  }
  const failed = fail && back(fail, ok ? fork(parent) : parent);
  return { ok: back(ok, parent), fail: failed };
}

export function runSubshell(shell: Shell, frame: Frame, body: Body): Outcome {
  return runProcess(shell, fork(shell), frame, frame.process.dialect, body);
}

/** Runs `body` in a subshell whose status is not branched on, changing `shell` in place. */
export function runAside(shell: Shell, frame: Frame, body: Body): { mayFail: boolean } {
  const { unlikely } = shell;
  const outcome = runSubshell(shell, frame, body);
  const mayFail = outcome.fail !== undefined && (unlikely || !outcome.fail.unlikely);
  adopt(shell, settle(outcome, frame) ?? shell);
  shell.unlikely = unlikely;
  return { mayFail };
}

/** Runs `body` beside the shell, which goes on without waiting: what it writes is not known to be there yet. */
export function runConcurrently(shell: Shell, frame: Frame, body: Body): void {
  const { files, streams, last, stages, paths } = shell;
  runAside(shell, through(frame, { kind: "background" }, { asking: false }), body);
  shell.jobs = frame.run.graph.union(shell.jobs, shell.last);
  if (shell.files !== files) shell.files = shell.files.contest(files);
  shell.streams = shell.streams.merge(
    streams,
    (after, before) => after && before && computed("a background job", after),
  );
  Object.assign(shell, { last, stages, paths });
}

export function runBackground(shell: Shell, frame: Frame, body: Body): Outcome {
  runConcurrently(shell, frame, (child, inner) => {
    // Without job control, a job's input is /dev/null unless it is redirected.
    const input = descriptorAt(child.descriptors, 0);
    if (input.kind !== "caller")
      child.descriptors = withDescriptor(child.descriptors, 0, { kind: "unsure", options: [input, DISCARDED] });
    return body(child, inner);
  });
  shell.stages = undefined;
  return { ok: succeed(shell), fail: undefined, certain: true };
}

export function runCoprocess(command: Coprocess, shell: Shell, frame: Frame): Outcome {
  const outcome = runBackground(shell, frame, (child, inner) => {
    const input = frame.run.newStream();
    const output = frame.run.newStream();
    child.streams = child.streams.set(input, computed("a coprocess")).set(output, EMPTY);
    const reading = withDescriptor(child.descriptors, 0, { kind: "pipe", key: input });
    child.descriptors = withDescriptor(reading, 1, { kind: "pipe", key: output });
    return runStatement(command.body, child, inner);
  });
  const name = command.name ?? "COPROC";
  return eachState(outcome, (state) => {
    state.variables = state.variables
      .set(name, scalar(splitting(computed("coproc")), false))
      .set(`${name}_PID`, scalar(computed("coproc"), false));
  });
}
