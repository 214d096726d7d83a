// A program whose output is not worked out.
import { acted, asked, type Call, type Outcome } from "../execution/frame.js";
import type { Manner } from "../programs/description.js";
import { descriptorAt } from "../state/descriptors.js";
import { consume, send } from "../state/streams.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { unknown } from "../values/value.js";
import { causeOf, recordBare } from "./record.js";

/** What is known of a program. It leaves files alone unless `writesAnything` is set. */
export interface Traits extends Manner {
  readonly writesAnything?: boolean;
}

export function print({ shell, invocation }: Call, text: Value, number = 1): void {
  send(shell, descriptorAt(shell.descriptors, number), text, { writer: invocation });
}

export function outputOf({ invocation }: Call, stream: "stdout" | "stderr" | "both" = "stdout"): Value {
  return unknown({ kind: "output", invocation, stream });
}

/** Any file may have changed, but for those that hold this program's own output and that it is not given. */
export function forgetEveryFile({ shell, invocation, words }: Call): void {
  const author = { writer: invocation };
  const before = shell.files;
  shell.files = before.changeAnything(author);
  for (const number of [1, 2]) {
    const descriptor = descriptorAt(shell.descriptors, number);
    if (descriptor.kind !== "output") continue;
    const isNamed = words.some((word) => resolvePath(shell.cwd, word).key === descriptor.path.key);
    if (isNamed) continue;
    shell.files = shell.files.write(descriptor.path, before.read(descriptor.path), author, {
      owner: before.entry(descriptor.path)?.owner,
    });
  }
}

export function runOpaque(call: Call, traits: Traits): Outcome {
  const { shell, frame } = call;
  if (!traits.ignoresInput) consume(shell, descriptorAt(shell.descriptors, 0));
  for (const [number, descriptor] of shell.descriptors) {
    if (descriptor.kind === "caller" || descriptor.kind === "discarded" || number === 0) continue;
    if (number > 2) {
      if (!traits.writesAnything) continue;
      if (descriptor.kind === "input") consume(shell, descriptor);
      else if (descriptor.kind !== "output") print(call, outputOf(call, "stderr"), number);
    } else if (traits.silent) continue;
    else if (descriptor !== shell.descriptors.get(3 - number))
      print(call, outputOf(call, number === 1 ? "stdout" : "stderr"), number);
    else if (number === 1) print(call, outputOf(call, "both"));
  }
  if (traits.writesAnything) forgetEveryFile(call);
  return traits.neverFails ? { ok: shell, fail: undefined } : traits.asks ? asked(shell) : acted(shell, frame);
}

/** A program of which nothing is known. */
export function runUnknown(call: Call): Outcome {
  recordBare("unknown", causeOf(call));
  return runOpaque(call, { writesAnything: true });
}
