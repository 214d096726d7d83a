// The JSON of `explain`. An analysis holds functions and cycles; here a value is a string, or null when unknown.
// explain.schema.json describes it.
import type { Analysis, Effect, Invocation, Sink, Via } from "@foreshell/analysis";
import { placeOf, splits, stdinSourceOf } from "@foreshell/analysis/internal";
import { piecesJson, textJson, valueFields } from "./value-json.js";

function sinkOf(sink: Sink): object {
  if (sink.kind !== "file") return { kind: sink.kind };
  return { kind: sink.kind, ...valueFields("path", sink.path), append: sink.append };
}

function sourceOf(call: Invocation): object {
  const source = stdinSourceOf(call);
  return source.kind === "file" ? { kind: source.kind, ...valueFields("path", source.path) } : source;
}

function stepOf(step: Via): object {
  if ("invocation" in step) return { kind: step.kind, invocation: step.invocation.index };
  if (step.kind === "loop") return { kind: step.kind, keyword: step.loop.keyword, part: step.part };
  return step.kind === "function" ? { kind: step.kind, name: step.name } : { kind: step.kind };
}

function invocationOf(call: Invocation): object {
  return {
    program: call.program ?? null,
    argv: call.argv.map(textJson),
    argvPieces: call.argv.map(piecesJson),
    argvSplits: call.argv.map(splits),
    assignments: Array.from(call.assignments(), ([name, value]) => ({ name, ...valueFields("value", value) })),
    ...valueFields("cwd", call.cwd),
    ...(call.stdin && valueFields("stdin", call.stdin)),
    stdinSource: sourceOf(call),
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
    pathPieces: effect.path?.known === false ? piecesJson(effect.path) : undefined,
    under: under ?? null,
    inside: effect.inside,
    recursive: effect.recursive === true,
    invocation: effect.by?.index ?? null,
  };
}

export function analysisJson({ invocations, writes, gaps, effects }: Analysis): object {
  return {
    invocations: invocations.map(invocationOf),
    writes: writes.map(({ path, mode, content, writer, span }) => ({
      ...valueFields("path", path),
      mode,
      ...valueFields("content", content),
      writer: writer?.index ?? null,
      span: { start: span.start, end: span.end },
    })),
    gaps,
    effects: effects.map(effectOf),
  };
}
