// Starting a command on a launcher's behalf.
import { BYTES } from "../budget/costs.js";
import { passStatus } from "../builtins/code.js";
import { moveTo } from "../builtins/directory.js";
import { dialectNamed } from "../dialect.js";
import { runExternal } from "../execution/dispatch.js";
import { acted, through, unasked, type Call, type Frame, type Outcome } from "../execution/frame.js";
import { eachState, settle } from "../execution/outcome.js";
import { runConcurrently, runProcess } from "../execution/processes.js";
import { repeat } from "../execution/repeat.js";
import { ListedInvocation } from "../invocation.js";
import { DEEPEST_NESTING } from "../limits.js";
import type { Launch } from "../programs/actions.js";
import { DISCARDED, withDescriptor } from "../state/descriptors.js";
import { Files } from "../state/files.js";
import { fork, type Shell } from "../state/shell.js";
import { scalar, UNSET } from "../state/variables.js";
import { computed, dropPrefix, knownPrefix, showValue, splits } from "../values/value.js";
import { runOpaque } from "./opaque.js";
import { newShell, runInShell } from "./scripts.js";

/** Wrappers this deep are followed even when the budget for text is used up. */
const FREE_WRAPPERS = 8;

/** Leaves a gap if wrappers are stacked past the limit. */
export function tooManyWrappers({ invocation, words, frame }: Call): boolean {
  const affordable = frame.run.budget.spend(BYTES.wrappedArgument * words.length);
  const tooMany = frame.via.length >= DEEPEST_NESTING || (!affordable && frame.via.length > FREE_WRAPPERS);
  if (tooMany)
    frame.run.gap(
      "limit",
      "wrappers are stacked past the limit on nesting",
      invocation.span,
      words.map(showValue).join(" "),
    );
  return tooMany;
}

function prepare(parent: Shell, how: Launch, call: Call): Shell {
  const child = fork(parent);
  if (how.noInput) child.descriptors = withDescriptor(child.descriptors, 0, DISCARDED);
  if (how.remote) {
    const { stdin } = call.invocation;
    if (stdin && !how.noInput) {
      const key = call.frame.run.newStream();
      child.streams = child.streams.set(key, stdin);
      child.descriptors = withDescriptor(child.descriptors, 0, { kind: "pipe", key });
    }
    child.files = Files.untouched(parent.streams.cleared()).changeAnything({ writer: call.invocation });
    child.cwd = computed("starting on another machine");
  }
  if (how.environment === "empty") child.variables = child.variables.replaced(() => UNSET);
  else if (how.environment === "unknown" || how.remote) child.variables = child.variables.fromOutside();
  for (const name of how.unset ?? []) {
    child.variables = name.known ? child.variables.set(name.text, UNSET) : child.variables.fromOutside();
  }
  for (const word of how.assignments ?? []) {
    const name = knownPrefix(word).split("=", 1)[0] ?? "";
    const value = knownPrefix(word).includes("=") ? dropPrefix(word, name.length + 1) : undefined;
    if (!value) continue;
    const variable = scalar(splits(value) ? computed("word splitting", value) : value, true);
    child.variables = child.variables.set(name, variable);
    ListedInvocation.notePassed(call.invocation, name, variable);
  }
  if (how.directory) moveTo(child, how.directory);
  return child;
}

function start(parent: Shell, how: Launch, call: Call, frame: Frame): Outcome {
  const child = prepare(parent, how, call);
  const { command } = how;
  if ("known" in command) {
    const sh = dialectNamed("sh");
    return runInShell(command, newShell(child, sh, frame), sh, { ...call, shell: parent }, frame);
  }
  return runProcess(parent, child, frame, frame.process.dialect, (shell, inner) =>
    runExternal(command, call.invocation.span, shell, inner),
  );
}

function launch(call: Call, how: Launch): Outcome {
  const { invocation, shell } = call;
  if (tooManyWrappers(call)) return runOpaque(call, { writesAnything: true });
  const remote = call.frame.remote || how.remote === true;
  const frame = through(call.frame, { kind: "wrapper", invocation }, { remote });
  if (how.remote) {
    // What happens there reaches this machine only as the wrapper's output and status.
    const there = fork(shell);
    const end = settle(start(there, how, call, frame), frame);
    shell.last = end?.last;
    shell.paths = end?.paths ?? shell.paths;
    return passStatus(runOpaque(call, {}), call);
  }
  let outcome = acted(shell, frame);
  if (how.detached) runConcurrently(shell, frame, (job, inner) => start(job, how, call, inner));
  else if (how.repeats)
    outcome = acted(
      repeat(shell, frame, (top) => settle(start(top, how, call, frame), frame)),
      frame,
    );
  else outcome = start(shell, how, call, frame);
  if (how.prints) eachState(outcome, (state) => runOpaque({ ...call, shell: state }, { ignoresInput: true }));
  return passStatus(outcome, call);
}

/** Several commands, such as the batches of `xargs`, run whether or not those before them fail. */
export function launchAll(launches: readonly Launch[], call: Call): Outcome {
  const { frame } = call;
  if (launches.length === 1) return launch(call, launches[0] as Launch);
  let state = call.shell;
  for (const how of launches) {
    const { last } = state;
    state = settle(launch({ ...call, shell: state, frame: unasked(frame) }, how), frame) ?? state;
    state.last = frame.run.graph.union(last, state.last);
  }
  return passStatus(acted(state, frame), call);
}
