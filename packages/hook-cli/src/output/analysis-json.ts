// The JSON of `explain`. An analysis holds functions and cycles; here a value is a string, or null when unknown.
import type { Analysis, Effect, Invocation, Sink, Value, Via } from "@foreshell/analysis";
import { placeOf } from "@foreshell/analysis/internal";

function textOf(value: Value): string | null {
  return value.known ? value.text : null;
}

function sinkOf(sink: Sink): object {
  return sink.kind === "file" ? { kind: sink.kind, path: textOf(sink.path), append: sink.append } : { kind: sink.kind };
}

function stepOf(step: Via): object {
  if ("invocation" in step) return { kind: step.kind, invocation: step.invocation.index };
  if (step.kind === "loop") return { kind: step.kind, keyword: step.loop.keyword, part: step.part };
  return step.kind === "function" ? { kind: step.kind, name: step.name } : { kind: step.kind };
}

function invocationOf(call: Invocation): object {
  return {
    program: call.program ?? null,
    argv: call.argv.map(textOf),
    cwd: textOf(call.cwd),
    stdin: call.stdin && textOf(call.stdin),
    stdout: sinkOf(call.stdout),
    stderr: sinkOf(call.stderr),
    status: call.status.kind,
    via: call.via.map(stepOf),
    remote: call.remote,
    span: { start: call.span.start, end: call.span.end },
  };
}

function effectOf(effect: Effect): object {
  const { path, under } = placeOf(effect);
  return {
    op: effect.op,
    path: path ?? null,
    under: under ?? null,
    recursive: effect.recursive === true,
    invocation: effect.by?.index ?? null,
  };
}

export function analysisJson({ invocations, writes, gaps, effects }: Analysis): object {
  return {
    invocations: invocations.map(invocationOf),
    writes: writes.map(({ path, mode, content, writer, span }) => ({
      path: textOf(path),
      mode,
      content: textOf(content),
      writer: writer?.index ?? null,
      span: { start: span.start, end: span.end },
    })),
    gaps,
    effects: effects.map(effectOf),
  };
}
