// An error that gives up all the code in hand, as zsh does at `${a,,}`. It ends the process, or the nearest `eval`.
// bash gives up only the outermost command and the rest of its line.
import { fork, mergeAll, mergeFunctions, type Shell } from "../state/shell.js";
import type { Frame, Outcome } from "./frame.js";
import { eachState } from "./outcome.js";

/** What follows a sure error is still listed, on a path whose values are dropped. */
export function abort(shell: Shell, frame: Frame): Outcome {
  (frame.process.aborts ??= []).push(fork(shell));
  shell.unlikely = true;
  return { ok: undefined, fail: shell };
}

/** For an error that nobody expects, such as a pattern without a match. */
export function mayAbort(shell: Shell, frame: Frame): void {
  (frame.process.aborts ??= []).push(Object.assign(fork(shell), { unlikely: true }));
}

/** Leaves the functions and redirects that were in force at the error, back to where the shell stood at `start`. */
export function unwind(aborted: Shell, start: Shell): Shell {
  const inFunction = aborted.hidden !== start.hidden || aborted.positional !== start.positional;
  if (inFunction && !aborted.unlikely) aborted.variables = aborted.variables.forgotten("an error in a function");
  return Object.assign(aborted, { hidden: start.hidden, positional: start.positional, descriptors: start.descriptors });
}

/** Adds the paths that an error has cut short to the outcome of the code that it ended. */
export function withAborted(outcome: Outcome, aborted: readonly Shell[], { run }: Frame): Outcome {
  const stopped = mergeAll(run.graph, aborted);
  if (!stopped) return outcome;
  if (stopped.unlikely) {
    return eachState(outcome, (state) => {
      state.variables = state.variables.assumedOver(stopped.variables);
      state.files = state.files.assumedOver(stopped.files);
      state.functions = mergeFunctions(state, stopped);
    });
  }
  stopped.paths = stopped.paths.fail();
  const fail = outcome.fail && outcome.fail === outcome.ok ? fork(outcome.fail) : outcome.fail;
  return { ok: outcome.ok, fail: mergeAll(run.graph, [stopped, fail]) };
}

/** Runs code at whose end the shell goes on after such an error. */
export function catchingAborts(shell: Shell, frame: Frame, body: () => Outcome): Outcome {
  if (!frame.process.dialect.abortsOnError) return body();
  const start = fork(shell);
  const before = frame.process.aborts?.length ?? 0;
  const outcome = body();
  const aborted = frame.process.aborts?.splice(before) ?? [];
  return withAborted(
    outcome,
    aborted.map((state) => unwind(state, start)),
    frame,
  );
}
