// zsh's arrays have no gaps, and a variable takes the type of what it is given: `a=(1 2); a=x` leaves a string.
import type { Span } from "@foreshell/lexer";
import { abort } from "../execution/aborts.js";
import { converted, opaque, update, withElement, type ArrayItem, type ElementItem } from "../execution/assignment.js";
import { BYTES } from "../budget/costs.js";
import { evaluate, NUMBER_WITH_BASE } from "../expansion/arithmetic.js";
import { placeOf } from "../expansion/lookup.js";
import type { Expander } from "../expansion/words.js";
import { ATTRIBUTES, has, isArray, mayConvert, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, concat, EMPTY, known, splits, splitting, textOf } from "../values/value.js";

const ARRAY_ATTRIBUTES = ATTRIBUTES.indexed | ATTRIBUTES.associative;
const POSITION = /^[1-9]\d{0,2}$/;

/** It may be a string or an array, of any length. */
export function anything(variable: Variable, ...inputs: Value[]): Variable {
  return { ...opaque(variable, ...inputs), attributes: ATTRIBUTES.unknown };
}

export function assignText(name: string, value: Value, expander: Expander, span: Span, append: boolean): void {
  if (POSITION.test(name)) return assignElement("argv", { subscript: known(name), append, value }, expander, span);
  update(name, expander, span, (before) => {
    const text = concat(EMPTY, value);
    if (append && (has(before, "unknown") || has(before, "associative"))) return anything(before, text);
    if (append && isArray(before)) return withItems(before, [text], true, expander);
    // A variable that changes its type may lose its export.
    const mayChangeType = isArray(before) || has(before, "unknown");
    const exported = mayChangeType && before.exported ? undefined : before.exported;
    const variable = { ...before, exported, keys: undefined, attributes: before.attributes & ~ARRAY_ATTRIBUTES };
    if (has(variable, "integer") && NUMBER_WITH_BASE.test(textOf(text) ?? ""))
      return anything(variable, evaluate(text, expander, span));
    const old = append ? (variable.elements[0] ?? EMPTY) : undefined;
    return { ...variable, elements: [converted(variable, old, text, expander, span)], sure: true };
  });
}

export function assignElement(name: string, item: ElementItem, expander: Expander, span: Span): void {
  const { subscript, value } = item;
  update(name, expander, span, (variable) => {
    if (has(variable, "associative"))
      return withElement(variable, placeOf(variable, subscript, expander, span), item, expander, span);
    // `a[1,2]=x` replaces a range, and on a string `a[2]=x` replaces a character.
    const isString = !isArray(variable) && variable.elements.length > 0;
    if (has(variable, "unknown") || textOf(subscript)?.includes(",")) return anything(variable, value);
    const index = evaluate(subscript, expander, span);
    if (textOf(index) === "0") abort(expander.shell, expander.frame);
    if (isString) return anything(variable, value);
    const array = { ...variable, attributes: variable.attributes | ATTRIBUTES.indexed };
    const changed = withElement(array, placeOf(array, index, expander, span), item, expander, span);
    return { ...changed, elements: changed.elements.map((element) => element ?? EMPTY) };
  });
}

function withItems(variable: Variable, values: readonly Value[], append: boolean, { frame }: Expander): Variable {
  const affordable = frame.run.budget.spend(BYTES.copiedElement * (append ? variable.elements.length : 0));
  if (!affordable || has(variable, "lowerCase") || has(variable, "upperCase")) return anything(variable);
  if (append && mayConvert(variable)) return anything(variable);
  const old = variable.sure ? variable.elements : [splitting(computed("an array that is not known"))];
  const elements = append ? [...old, ...values] : values;
  return { ...variable, elements, keys: undefined, sure: true, attributes: ATTRIBUTES.indexed };
}

/** `m=(key value …)` or `m=([key]=value …)`. */
function withPairs(table: Variable, items: readonly ArrayItem[], expander: Expander, span: Span): Variable {
  let variable = table;
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as ArrayItem;
    const value = item.subscript ? item.value : items[++at]?.value;
    if (!value || splits(value) || splits(item.value)) return opaque(variable);
    const subscript = item.subscript ?? item.value;
    variable = withElement(
      variable,
      placeOf(variable, subscript, expander, span),
      { ...item, subscript, value },
      expander,
      span,
    );
  }
  return variable;
}

export function assignArray(
  name: string,
  items: readonly ArrayItem[],
  append: boolean,
  expander: Expander,
  span: Span,
): void {
  update(name, expander, span, (variable) => {
    if (has(variable, "associative"))
      return withPairs(append ? variable : { ...variable, elements: [], keys: [], sure: true }, items, expander, span);
    // A tilde after a colon is expanded in an element too: `a=(b:~)`.
    const values = items.map(({ value }) => (textOf(value)?.includes(":~") ? computed("a tilde", value) : value));
    if (items.some((item) => item.subscript)) return anything(variable);
    return withItems(variable, values, append, expander);
  });
}

/** `a[2]=(x y)` puts any number of elements in the place of one. */
export function spliceArray(name: string, expander: Expander, span: Span): void {
  update(name, expander, span, (variable) => anything(variable));
}
