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

export type Descriptors = ReadonlyMap<number, Descriptor>;

export const CALLER: Descriptor = { kind: "caller" };
export const DISCARDED: Descriptor = { kind: "discarded" };
export const INHERITED: Descriptors = new Map();

export function descriptorAt(descriptors: Descriptors, number: number): Descriptor {
  return descriptors.get(number) ?? CALLER;
}

export function withDescriptor(
  descriptors: Descriptors,
  number: number,
  descriptor: Descriptor,
): Map<number, Descriptor> {
  charge(STEPS.descriptorTable + STEPS.copiedDescriptor * descriptors.size);
  // Faster than `new Map(descriptors)`, which goes through the iterator protocol.
  const copy = new Map<number, Descriptor>();
  for (const [key, value] of descriptors) copy.set(key, value);
  return copy.set(number, descriptor);
}

export function anyOf(descriptors: Iterable<Descriptor>): Descriptor {
  const options = new Set([...descriptors].flatMap((one) => (one.kind === "unsure" ? one.options : [one])));
  return { kind: "unsure", options: [...options].slice(-32) };
}

export function hasSeveralOutputs(descriptors: Descriptors): boolean {
  for (const descriptor of descriptors.values()) if (descriptor.kind === "unsure" && descriptor.all) return true;
  return false;
}

export function mergeDescriptors(left: Descriptors, right: Descriptors): Descriptors {
  if (left === right) return left;
  charge(STEPS.mergedDescriptor * (left.size + right.size));
  const merged = new Map(left);
  for (const number of new Set([...left.keys(), ...right.keys()])) {
    const one = descriptorAt(left, number);
    const other = descriptorAt(right, number);
    if (one !== other) merged.set(number, anyOf([one, other]));
  }
  return merged;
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
