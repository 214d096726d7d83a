// `cat` and `tee`, whose output follows from their input.
import type { Call } from "../execution/frame.js";
import { closeFiles, openOutput } from "../execution/redirects.js";
import { descriptorAt } from "../state/descriptors.js";
import { consume, readAll, readFile, send, streamNamed } from "../state/streams.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, known, textOf } from "../values/value.js";
import { print } from "./opaque.js";
import { causeOf, recordEffect } from "./record.js";

function take(name: Value, call: Call): Value {
  const { shell, frame } = call;
  if (textOf(name) === "-") return readAll(shell, descriptorAt(shell.descriptors, 0));
  recordEffect("read", name, {}, causeOf(call));
  const path = resolvePath(shell.cwd, name);
  frame.pipelineReads?.add(path.key);
  const text = readFile(shell, name);
  const stream = streamNamed(shell, name, path);
  if (stream) consume(shell, stream, text);
  // `cat f >> f` is refused, unless the file is empty.
  const output = descriptorAt(shell.descriptors, 1);
  const ownOutput = output.kind === "output" && output.path.key === path.key && textOf(text) !== "";
  return ownOutput ? computed("cat of its own output") : text;
}

export function concatenate(files: readonly Value[], call: Call): void {
  for (const name of files.length > 0 ? files : [known("-")]) print(call, take(name, call));
}

export function tee(files: readonly Value[], append: boolean, call: Call): void {
  const { shell, invocation } = call;
  const outputs = files.map((name) => openOutput(name, append, causeOf(call)));
  const text = readAll(shell, descriptorAt(shell.descriptors, 0));
  print(call, text);
  for (const output of outputs) send(shell, output, text, { writer: invocation });
  closeFiles(outputs, [shell]);
}
