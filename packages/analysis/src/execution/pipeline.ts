// Stages run side by side, but each can only use what the one before has printed, so they are followed in order.
import type { Command, Pipeline } from "@foreshell/lexer";
import type { Paths } from "../flow/paths.js";
import { descriptorAt, withDescriptor, type Descriptor, type Descriptors } from "../state/descriptors.js";
import { OPTIONS, succeed, type Shell } from "../state/shell.js";
import { send } from "../state/streams.js";
import type { StatusNode } from "../status.js";
import { computed, EMPTY } from "../values/value.js";
import { acted, copyFrame, frameWith, questioning, unasked, type Frame, type Outcome } from "./frame.js";
import { applyErrexit, changePaths, eachState } from "./outcome.js";
import { runAside, runSubshell } from "./processes.js";
import { runStatement } from "./statements.js";

/** `a |& b` is `a 2>&1 | b`, with that redirect after all of a's own. */
function withErrorsPiped(command: Command): Command {
  if (!("redirects" in command)) return command;
  const span = { start: command.end, end: command.end };
  const target = { kind: "word", ...span, parts: [{ kind: "literal", ...span, text: "1" }] } as const;
  const redirect = { kind: "redirect", ...span, descriptor: 2, operator: ">&", target, heredoc: null } as const;
  return { ...command, redirects: [...command.redirects, redirect] };
}

function runStage(command: Command, readsPipe: boolean, writesPipe: boolean, shell: Shell, frame: Frame): Outcome {
  if (!frame.process.dialect.own || !("redirects" in command)) return runStatement(command, shell, frame);
  const stage = { redirects: command.redirects, readsPipe, writesPipe };
  return runStatement(command, shell, frameWith(frame, { stage }));
}

function runLastStage(command: Command, descriptors: Descriptors, shell: Shell, frame: Frame): Outcome {
  const run = (state: Shell, inner: Frame): Outcome => {
    state.descriptors = descriptors;
    return runStage(command, true, false, state, inner);
  };
  if (!frame.process.dialect.keepsLastStage && !(shell.possibleOptions & OPTIONS.lastpipe))
    return runSubshell(shell, frame, run);
  const input = descriptorAt(shell.descriptors, 0);
  return eachState(run(shell, frame), (state) => (state.descriptors = withDescriptor(state.descriptors, 0, input)));
}

/** Under `pipefail` any stage can fail the pipeline, so a stage that succeeds settles nothing. */
function withPipefail(last: Paths, earlier: readonly Paths[], surelyOn: boolean): Paths {
  const all = earlier.reduce((paths, stage) => paths.merge(surelyOn ? stage : stage.eitherWay()), last);
  return all.orFailingFrom(all.zero);
}

function runStages(node: Pipeline, shell: Shell, outer: Frame): Outcome {
  const { commands, operators } = node;
  const { run } = outer;
  const { descriptors, last, stages, paths } = shell;
  const frame = copyFrame(outer);
  frame.pipelineReads ??= new Set();
  frame.stage = undefined;
  const start = run.invocations.length;
  const pipefail = (shell.possibleOptions & OPTIONS.pipefail) !== 0;
  const early = unasked(frame);
  const statuses: (StatusNode | undefined)[] = [];
  const earlierPaths: Paths[] = [];
  let input: (Descriptor & { key: string }) | undefined;
  let mayFail = false;
  for (let index = 0; index < operators.length; index++) {
    const command = commands[index] as Command;
    const output = { kind: "pipe", key: run.newStream() } as const;
    const own = withDescriptor(input ? withDescriptor(descriptors, 0, input) : descriptors, 1, output);
    shell.streams = shell.streams.set(output.key, EMPTY);
    const stage = operators[index] === "|&" ? withErrorsPiped(command) : command;
    const ran = runAside(shell, early, (child, inner) => {
      child.descriptors = own;
      return runStage(stage, index > 0, true, child, inner);
    });
    mayFail ||= ran.mayFail;
    statuses.push(shell.last);
    if (pipefail) earlierPaths.push(shell.paths);
    shell.paths = paths;
    shell.last = last;
    shell.stages = stages;
    if (input) {
      shell.streams = shell.streams.set(input.key, undefined);
      run.closeStream(input.key);
    }
    input = output;
  }
  const lastInput = input as Descriptor & { key: string };
  const from = run.invocations.length;
  const surePipefail = (shell.options & OPTIONS.pipefail) !== 0;
  let outcome = runLastStage(commands.at(-1) as Command, withDescriptor(descriptors, 0, lastInput), shell, frame);
  if (pipefail && outcome.ok && !outcome.fail && (mayFail || frame.asking))
    outcome = { ok: outcome.ok, fail: outcome.ok };

  const own = run.graph.union(outcome.ok?.last, outcome.fail?.last);
  // The node keeps the list, and a copy has no spare room.
  const earlier = run.graph.join(statuses.slice());
  const all = run.graph.join([earlier, own]);
  const pipeline = run.graph.join([own, pipefail ? earlier : undefined]);
  if (!pipefail)
    earlier.hidden = {
      by: { from, to: run.invocations.length },
      pipeline,
      span: outer.code.locate(node),
      status: undefined,
    };
  if (surePipefail)
    earlier.pipefail = { span: outer.code.locate(node), stages: { from: start, to: run.invocations.length } };
  changePaths(outcome, (ends) => (pipefail ? withPipefail(ends, earlierPaths, surePipefail) : ends.statusOf(pipeline)));
  return eachState({ ok: outcome.ok, fail: outcome.fail }, (state) => {
    state.last = pipeline;
    state.stages = all;
    state.streams = state.streams.set(lastInput.key, undefined);
  });
}

export function runPipeline(pipeline: Pipeline, shell: Shell, outer: Frame): Outcome {
  // `! a` is a question about a, and `set -e` leaves it alone.
  const frame = pipeline.negated ? questioning(outer) : outer;
  const first = pipeline.commands[0];
  let outcome: Outcome;
  if (!first) outcome = acted(succeed(shell), frame);
  else if (pipeline.commands.length === 1) outcome = runStatement(first, shell, frame);
  else outcome = applyErrexit(runStages(pipeline, shell, frame), frame);
  if (pipeline.timed) {
    eachState(outcome, (state) =>
      send(state, descriptorAt(state.descriptors, 2), computed("time"), { writer: undefined }),
    );
  }
  if (!pipeline.negated) return outcome;
  return changePaths({ ...outcome, ok: outcome.fail, fail: outcome.ok }, (paths) => paths.negated());
}
