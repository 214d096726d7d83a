// A program whose output is not worked out.
import { acted, asked, type Call, type Outcome } from "../execution/frame.js";
import type { Manner } from "../programs/description.js";
import { descriptorAt, type Descriptor } from "../state/descriptors.js";
import { consume, send } from "../state/streams.js";
import type { Value, Write } from "../types.js";
import { resolvePath } from "../values/path.js";
import { unknown } from "../values/value.js";
import { causeOf, recordBare } from "./record.js";

/** What is known of a program. It leaves files alone unless `writesAnything` is set. */
export interface Traits extends Manner {
  readonly writesAnything?: boolean;
}

const DOES_ANYTHING: Traits = { writesAnything: true };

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
  for (let number = 1; number <= 2; number++) {
    const descriptor = descriptorAt(shell.descriptors, number);
    if (descriptor.kind !== "output") continue;
    const isNamed = words.some((word) => resolvePath(shell.cwd, word).key === descriptor.path.key);
    if (isNamed) continue;
    shell.files = shell.files.write(descriptor.path, before.read(descriptor.path), author, {
      owner: before.entry(descriptor.path)?.owner,
    });
  }
}

/** What is printed to it can be read again by the command. */
function keepsText({ kind }: Descriptor): boolean {
  return kind !== "caller" && kind !== "discarded";
}

function opensAs(descriptor: Descriptor, mode: Write["mode"]): boolean {
  return descriptor.kind === "output" && descriptor.write.mode === mode;
}

function printUnknown(call: Call): void {
  const { output, error } = call.shell.descriptors;
  const printsErrors = keepsText(error) && error !== output;
  // With `>f 2>>f` the output may overwrite the errors, which shows only if they come first.
  const errorsFirst = opensAs(error, "append") && opensAs(output, "write");
  if (errorsFirst) print(call, outputOf(call, "stderr"), 2);
  if (keepsText(output)) print(call, outputOf(call, output === error ? "both" : "stdout"));
  if (printsErrors && !errorsFirst) print(call, outputOf(call, "stderr"), 2);
}

/** A program that may do anything may use every descriptor that it inherits. */
function useOthers(others: ReadonlyMap<number, Descriptor>, call: Call): void {
  for (const [number, descriptor] of others) {
    if (descriptor.kind === "input") consume(call.shell, descriptor);
    else if (descriptor.kind !== "output" && keepsText(descriptor)) print(call, outputOf(call, "stderr"), number);
  }
}

export function runOpaque(call: Call, traits: Traits): Outcome {
  const { shell, frame } = call;
  const { input, others } = shell.descriptors;
  if (input.kind !== "caller" && !traits.ignoresInput) consume(shell, input);
  if (!traits.silent) printUnknown(call);
  if (others && traits.writesAnything) useOthers(others, call);
  if (traits.writesAnything) forgetEveryFile(call);
  return traits.neverFails ? { ok: shell, fail: undefined } : traits.asks ? asked(shell) : acted(shell, frame);
}

/** A program of which nothing is known. */
export function runUnknown(call: Call): Outcome {
  recordBare("unknown", causeOf(call));
  return runOpaque(call, DOES_ANYTHING);
}
