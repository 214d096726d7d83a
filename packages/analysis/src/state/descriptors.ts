import type { Span } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import type { Invocation, Sink, Value, Write } from "../types.js";
import type { Path } from "../values/path.js";
import { computed } from "../values/value.js";

export interface OpenWrite extends Write {
  content: Value;
  writer: Invocation | undefined;
  readonly span: Span;
}

/** What a descriptor is open on. `2>&1` makes two numbers share one of these. */
export type Descriptor =
  | { readonly kind: "caller" | "discarded" }
  /** A pipe, a heredoc or the output of a `$(…)`. The shell's `streams` hold its unread text under `key`. */
  | { readonly kind: "pipe" | "captured"; readonly key: string; readonly source?: InputSource }
  /** A file open for reading. The shell's `streams` hold the text read so far under `key`. */
  | { readonly kind: "input"; readonly path: Path; readonly key: string; readonly opened: number }
  | { readonly kind: "output"; readonly path: Path; readonly write: OpenWrite; readonly opened: number }
  /** One of several, after `exec` in a branch or `>&$fd`. With `all` it is every one of them, as after zsh's `>f >g`. */
  | { readonly kind: "unsure"; readonly options: readonly Descriptor[]; readonly all?: true };

/** Nearly every table has only the first three, and every invocation keeps one, so those are plain fields. */
export interface Descriptors {
  readonly input: Descriptor;
  readonly output: Descriptor;
  readonly error: Descriptor;
  readonly others: ReadonlyMap<number, Descriptor> | undefined;
}

export const CALLER: Descriptor = { kind: "caller" };
export const DISCARDED: Descriptor = { kind: "discarded" };
export const INHERITED: Descriptors = { input: CALLER, output: CALLER, error: CALLER, others: undefined };

export function descriptorAt(descriptors: Descriptors, number: number): Descriptor {
  if (number === 0) return descriptors.input;
  if (number === 1) return descriptors.output;
  return number === 2 ? descriptors.error : (descriptors.others?.get(number) ?? CALLER);
}

/** The first three, and each other one that the command has touched. */
export function tableOf({ input, output, error, others }: Descriptors): Map<number, Descriptor> {
  return new Map([[0, input], [1, output], [2, error], ...(others ?? [])]);
}

export function fromTable(table: ReadonlyMap<number, Descriptor>): Descriptors {
  const others = [...table].filter(([number]) => number > 2);
  const [input = CALLER, output = CALLER, error = CALLER] = [table.get(0), table.get(1), table.get(2)];
  return { input, output, error, others: others.length > 0 ? new Map(others) : undefined };
}

export function withDescriptor(descriptors: Descriptors, number: number, descriptor: Descriptor): Descriptors {
  const { input, output, error, others } = descriptors;
  charge(STEPS.descriptorTable + STEPS.copiedDescriptor * (others?.size ?? 0));
  return {
    input: number === 0 ? descriptor : input,
    output: number === 1 ? descriptor : output,
    error: number === 2 ? descriptor : error,
    others: number > 2 ? new Map(others).set(number, descriptor) : others,
  };
}

export function anyOf(descriptors: Iterable<Descriptor>): Descriptor {
  const options = new Set([...descriptors].flatMap((one) => (one.kind === "unsure" ? one.options : [one])));
  return { kind: "unsure", options: [...options].slice(-32) };
}

function isSeveral(descriptor: Descriptor): boolean {
  return descriptor.kind === "unsure" && descriptor.all === true;
}

export function hasSeveralOutputs({ input, output, error, others }: Descriptors): boolean {
  if (isSeveral(input) || isSeveral(output) || isSeveral(error)) return true;
  return others !== undefined && [...others.values()].some(isSeveral);
}

export function mergeDescriptors(left: Descriptors, right: Descriptors): Descriptors {
  if (left === right) return left;
  const merged = tableOf(left);
  const numbers = new Set([...merged.keys(), ...tableOf(right).keys()]);
  charge(STEPS.mergedDescriptor * numbers.size);
  for (const number of numbers) {
    const one = descriptorAt(left, number);
    const other = descriptorAt(right, number);
    if (one !== other) merged.set(number, anyOf([one, other]));
  }
  return fromTable(merged);
}

const SINKS = {
  caller: { kind: "caller" },
  discarded: { kind: "discarded" },
  pipe: { kind: "pipe" },
  captured: { kind: "captured" },
} as const;

/** Of the places that all get one output, the one that says most about who sees it. */
function mostTelling(options: readonly Descriptor[]): Descriptor {
  const order = ["pipe", "captured", "caller", "output", "unsure"];
  return order.flatMap((kind) => options.filter((option) => option.kind === kind))[0] ?? DISCARDED;
}

export function sinkOf(descriptor: Descriptor): Sink {
  switch (descriptor.kind) {
    case "output":
      return { kind: "file", path: descriptor.path.value, append: descriptor.write.mode === "append" };
    case "input":
      return SINKS.discarded;
    case "unsure":
      if (descriptor.all) return sinkOf(mostTelling(descriptor.options));
      return { kind: "file", path: computed("a redirect that is not known"), append: false };
    default:
      return SINKS[descriptor.kind];
  }
}

/** Where an input comes from. A here-string counts as a heredoc. */
export type InputSource =
  | { readonly kind: "caller" | "empty" | "pipe" | "heredoc" | "unknown" }
  | { readonly kind: "file"; readonly path: Value };

export function sourceOf(descriptor: Descriptor): InputSource {
  switch (descriptor.kind) {
    case "caller":
      return { kind: "caller" };
    case "discarded":
      return { kind: "empty" };
    case "pipe":
    case "captured":
      return descriptor.source ?? { kind: "pipe" };
    case "input":
      return { kind: "file", path: descriptor.path.value };
    case "output":
    case "unsure":
      return { kind: "unknown" };
  }
}
