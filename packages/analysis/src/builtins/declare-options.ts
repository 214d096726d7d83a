// The options of `declare` and its kin, which take `+x` as well as `-x`.
import type { Call } from "../execution/frame.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { ATTRIBUTES } from "../state/variables.js";
import type { Value } from "../types.js";
import { textOf } from "../values/value.js";

export interface Declaration {
  /** Bits of `ATTRIBUTES`. */
  readonly added: number;
  readonly removed: number;
  /** Undefined when it stays as it is. */
  readonly exported: boolean | undefined;
  readonly global: boolean;
  /** The operands name functions. */
  readonly functions: boolean;
  readonly prints: boolean;
  readonly operands: readonly Value[];
}

interface Flags {
  /** The letters after `-`, and those after `+`. */
  readonly on: readonly string[];
  readonly off: readonly string[];
  readonly operands: readonly Value[];
}

/** `-a` or `+x`. */
const FLAGS = /^[-+]./;

const ATTRIBUTE_LETTERS: Readonly<Record<string, number>> = {
  a: ATTRIBUTES.indexed,
  A: ATTRIBUTES.associative,
  i: ATTRIBUTES.integer,
  l: ATTRIBUTES.lowerCase,
  n: ATTRIBUTES.reference,
  r: ATTRIBUTES.readOnly,
  u: ATTRIBUTES.upperCase,
};

/** A letter that is not among the `modelled` leaves a gap. */
export function readFlags(call: Call, modelled: readonly string[]): Flags {
  const on: string[] = [];
  const off: string[] = [];
  let index = 0;
  for (let text; (text = textOf(call.words[index])) !== undefined && FLAGS.test(text);) {
    index++;
    if (text === "--") break;
    const sign = text.charAt(0);
    for (const letter of text.slice(1)) {
      if (modelled.includes(letter)) (sign === "-" ? on : off).push(letter);
      else unmodelledOption(sign + letter, call);
    }
  }
  return { on, off, operands: call.words.slice(index) };
}

export function attributesOf(letters: readonly string[]): number {
  return letters.reduce<number>((bits, letter) => bits | (ATTRIBUTE_LETTERS[letter] ?? 0), ATTRIBUTES.none);
}

function modelledLetters({ name }: Call): readonly string[] {
  if (name === "export") return ["f", "n", "p"];
  if (name === "readonly") return ["a", "A", "f", "p"];
  return [...Object.keys(ATTRIBUTE_LETTERS), "f", "F", "g", "p", "x"];
}

export function readDeclaration(call: Call): Declaration {
  const { on, off, operands } = readFlags(call, modelledLetters(call));
  const functions = on.includes("f");
  const global = on.includes("g");
  if (call.name === "export") {
    const { none } = ATTRIBUTES;
    // With names, `export -p` exports them all the same.
    return { added: none, removed: none, exported: !on.includes("n"), global, functions, prints: false, operands };
  }
  const readOnly = call.name === "readonly";
  const mentionsExport = on.includes("x") || off.includes("x");
  return {
    added: attributesOf(readOnly ? [...on, "r"] : on),
    removed: attributesOf(off),
    exported: mentionsExport ? on.includes("x") : undefined,
    global,
    functions,
    prints: !readOnly && (on.includes("p") || on.includes("F")),
    operands,
  };
}
