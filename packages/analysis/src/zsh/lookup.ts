// What a name and its subscripts stand for in zsh.
import type { Span, Word } from "@foreshell/lexer";
import type { Frame } from "../execution/frame.js";
import { evaluate } from "../expansion/arithmetic.js";
import { lookUp } from "../expansion/lookup.js";
import { isAscii } from "../expansion/pattern.js";
import { expandText, type Expander } from "../expansion/words.js";
import { MOST_INPUTS } from "../limits.js";
import { has, isArray, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { onlyHole } from "../values/parts.js";
import { computed, EMPTY, known, marksOf, splits, splitting, withMarks } from "../values/value.js";
import { isSpecial, readVariable } from "./variables.js";

/** A value on its way through an expansion. A string has one item. */
export interface Held {
  readonly items: readonly Value[];
  /** Undefined when it may be a string or an array. */
  readonly array: boolean | undefined;
  /** Undefined when it may be set or not. */
  readonly set: boolean | undefined;
  /** Its elements stay apart inside double quotes: `"${a[@]}"`. */
  readonly apart?: boolean;
  /** The associative array that it is the whole of. */
  readonly table?: Variable;
}

const NAME = /^[A-Za-z_]\w*$/;
/** `(r)` in `$a[(r)x*]`. */
const SUBSCRIPT_FLAGS = /^\([^)]*[A-Za-z][^)]*\)/;
/** A comma inside these does not part a range. */
const NESTING = /[([]/;

export function text(value: Value): Held {
  return { items: [value], array: false, set: true };
}

/** Any number of words, made from these. */
export function unknownWords(operation: string, { items }: Pick<Held, "items">): Held {
  const value = withMarks(
    computed(operation, ...items.slice(0, MOST_INPUTS)),
    items.slice(0, MOST_INPUTS).flatMap(marksOf),
  );
  return { items: [splitting(value)], array: undefined, set: undefined, apart: true };
}

function unknownText(operation: string, { items }: Held): Held {
  return { ...text(computed(operation, ...items.slice(0, MOST_INPUTS))), set: undefined };
}

/** `$0` is the name of the function or sourced file that is running. */
function innerName({ via }: Frame): Value | undefined {
  for (let index = via.length - 1; index >= 0; index--) {
    const step = via[index];
    if (step?.kind === "function") return known(step.name);
    if (step?.kind === "shell") return undefined;
    if (step?.kind === "eval" && step.invocation.program !== "eval") return computed("the name of a sourced file");
  }
  return undefined;
}

function heldBy(variable: Variable): Held {
  const { elements, sure } = variable;
  const items = elements.filter((item) => item !== undefined);
  const set = sure || undefined;
  if (has(variable, "associative")) {
    // The order is that of a hash table.
    const unordered = items.length > 1 ? items.map(() => computed("an associative array")) : items;
    return { items: unordered, array: true, set, table: variable };
  }
  const mayBeEither = has(variable, "unknown") || (!sure && onlyHole(items[0])?.kind === "computed");
  if (mayBeEither)
    return {
      items: sure && items.length > 0 ? items : unknownWords("a variable", { items }).items,
      array: undefined,
      set,
    };
  if (isArray(variable) || items.some(splits)) return { items, array: true, set };
  return { items: [items[0] ?? EMPTY], array: false, set: sure ? items.length > 0 : undefined };
}

export function lookUpName(name: string, expander: Expander, span: Span): Held {
  const { shell, frame } = expander;
  if (name === "0") return text(innerName(frame) ?? shell.name);
  const isStatus = name === "status" || name === "pipestatus";
  if (NAME.test(name) && !isStatus && name !== "ARGC") {
    const variable = readVariable(name, shell);
    frame.run.budget.spend(variable.elements.length);
    const held = heldBy(variable);
    if (held.array !== false || isSpecial(name) || variable !== shell.variables.get(name)) return held;
  }
  const { items, list, set } = lookUp(
    name === "ARGC" ? "#" : name,
    name === "pipestatus" ? "*" : undefined,
    expander,
    span,
  );
  return { items, array: list !== undefined, set: list ? true : set, apart: list === "@" };
}

function inTable({ keys, elements, sure }: Variable, key: Value, held: Held): Held {
  if (!keys || !sure || !key.known) return unknownText("an associative array", held);
  const value = elements[keys.indexOf(key.text)];
  return { ...text(value ?? EMPTY), set: value !== undefined };
}

/** The places from `first` to `last`, both counted from 1 or from the end, as arguments for `slice`. */
function rangeOf(first: number, last: number, length: number): [from: number, to: number] | undefined {
  const from = first < 0 ? length + first : Math.max(first - 1, 0);
  const to = last < 0 ? length + last + 1 : last;
  // What a range outside the value gives differs between strings and arrays.
  return from < 0 || from >= length || to <= from ? undefined : [from, to];
}

function select(held: Held, first: number, last: number | undefined): Held {
  const [whole = EMPTY] = held.items;
  const nothing = { ...text(EMPTY), set: held.array ? false : undefined };
  if (last === undefined && first === 0) return held.apart ? unknownWords("element 0", held) : nothing;
  if (held.array) {
    const counted = last === undefined && first > 0 ? held.items.slice(0, first) : held.items;
    const [element] = counted.some(splits) ? [] : [held.items.at(first > 0 ? first - 1 : first) ?? null];
    if (element === undefined)
      return last === undefined ? unknownText("an element", held) : unknownWords("a range", held);
    if (last === undefined) return element ? text(element) : nothing;
    const range = rangeOf(first, last, held.items.length);
    return range
      ? { items: held.items.slice(...range), array: true, set: true, apart: held.apart === true }
      : unknownWords("a range", held);
  }
  if (!whole.known || !isAscii(whole.text)) return unknownText("a part of a string", held);
  const range = rangeOf(first, last ?? first, whole.text.length);
  if (range) return text(withMarks(known(whole.text.slice(...range)), marksOf(whole)));
  return first > whole.text.length ? nothing : unknownText("a part of a string", held);
}

/** Quotes in a subscript are part of the key: `m["a"]` is not `m[a]`. */
export function expandSubscript(word: Word, expander: Expander): Value {
  const value = expandText(word, expander);
  const quoted = word.parts.some(({ kind }) => kind.endsWith("quoted") || kind === "escaped");
  return quoted ? computed("a subscript with quotes", value) : value;
}

export function applySubscript(held: Held, word: Word, expander: Expander): Held {
  const [only] = word.parts;
  const all = word.parts.length === 1 && only?.kind === "literal" && (only.text === "@" || only.text === "*");
  if (all) {
    const apart = only.text === "@" || held.apart === true;
    // A variable from outside may be one of the user's arrays.
    const mayBeArray = held.array === false && held.set === undefined;
    return mayBeArray ? { ...held, items: held.items.map(splitting), array: undefined, apart } : { ...held, apart };
  }
  const subscript = expandSubscript(word, expander);
  if (subscript.known && SUBSCRIPT_FLAGS.test(subscript.text)) return unknownWords("a subscript with flags", held);
  if (held.table) return inTable(held.table, subscript, held);
  const hasComma = word.parts.some((part) => part.kind === "literal" && part.text.includes(","));
  const bounds =
    subscript.known && hasComma && !NESTING.test(subscript.text) ? subscript.text.split(",").map(known) : [subscript];
  const numbers = bounds
    .map((bound) => evaluate(bound, expander, word))
    .map((bound) => (bound.known ? Number(bound.text) : NaN));
  const [first = NaN, last] = numbers;
  const isDecidable = held.array !== undefined && !numbers.some(Number.isNaN) && numbers.length === (hasComma ? 2 : 1);
  if (isDecidable) return select(held, first, last);
  // `"${(@)l[0]}"` is no word.
  const mayBeNoWord = held.apart === true && (first === 0 || Number.isNaN(first));
  const mayBeList = held.array !== false && (hasComma || mayBeNoWord);
  return (mayBeList ? unknownWords : unknownText)("a subscript", held);
}
