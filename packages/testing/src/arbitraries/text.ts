import type { Arbitrary } from "fast-check";
import { fc } from "./fast-check.js";

/** A template whose holes are drawn from arbitraries: template`if ${list}; then ${list}; fi`. */
export function template(strings: TemplateStringsArray, ...holes: Arbitrary<string>[]): Arbitrary<string> {
  return fc.tuple(...holes).map((values) => strings.map((text, index) => text + (values[index] ?? "")).join(""));
}

export function repeated(
  item: Arbitrary<string>,
  minLength: number,
  maxLength: number,
  separator = "",
): Arbitrary<string> {
  return fc.array(item, { minLength, maxLength }).map((items) => items.join(separator));
}

export function optional(item: Arbitrary<string>): Arbitrary<string> {
  return fc.oneof(fc.constant(""), item);
}

/** One of the choices, which are separated by spaces. */
export function anyOf(choices: string): Arbitrary<string> {
  return fc.constantFrom(...choices.split(" "));
}
