import type { ArrayLiteral, Assignment, Span } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { DECIMAL, evaluate } from "../expansion/arithmetic.js";
import { placeOf, resolveName, subscriptFromText } from "../expansion/lookup.js";
import { isAscii } from "../expansion/pattern.js";
import { expandText, expandWordsInShell, type Expander } from "../expansion/words.js";
import { OPTIONS } from "../state/shell.js";
import { ATTRIBUTES, has, isArray, isDeclaredArray, mayConvert, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, concat, EMPTY, join, known, splits, splitting, textOf } from "../values/value.js";
import { noteElement, notePlainAssignment } from "../zsh/surprises.js";
import { noteAssignment } from "./unmodelled.js";

export interface ArrayItem {
  readonly subscript?: Value;
  readonly append?: boolean;
  readonly value: Value;
}

export interface ElementItem extends ArrayItem {
  readonly subscript: Value;
}

/** An index past this, in an array that is shorter, makes the array unknown rather than huge. */
const WIDEST_GAP = 1024;

/** Applies `declare -i`, `-l` and `-u`. */
export function converted(
  variable: Variable,
  before: Value | undefined,
  value: Value,
  expander: Expander,
  span: Span,
): Value {
  if (has(variable, "integer")) {
    if (!before) return evaluate(value, expander, span);
    const terms = [known("0"), textOf(before) === "" ? known("0") : before, evaluate(value, expander, span)];
    return evaluate(join(terms, known("+")), expander, span);
  }
  const whole = before ? concat(before, value) : value;
  const isUnchangedNumber = !before && whole.known && DECIMAL.test(whole.text);
  if (!mayConvert(variable) || isUnchangedNumber) return whole;
  if (has(variable, "unknown") || !whole.known || !isAscii(whole.text)) return computed("declare", whole);
  return known(has(variable, "lowerCase") ? whole.text.toLowerCase() : whole.text.toUpperCase());
}

/** Changes a variable through any `declare -n`, unless it is read-only. */
export function update(name: string, expander: Expander, span: Span, change: (variable: Variable) => Variable): void {
  const { shell, frame } = expander;
  const target = resolveName(name, shell);
  if (target === undefined) {
    shell.variables = shell.variables.forgotten("an assignment to a variable whose name is not known");
    return;
  }
  noteAssignment(target, span, frame);
  const special = frame.process.dialect.own?.variables;
  const before = special ? special.readVariable(target, shell) : shell.variables.get(target);
  if (has(before, "readOnly") && !special) return;
  let variable = change(before);
  if (special?.writeSpecial(target, variable, expander, span)) return;
  if (shell.possibleOptions & OPTIONS.allexport) {
    variable = { ...variable, exported: shell.options & OPTIONS.allexport ? true : variable.exported || undefined };
  }
  shell.variables = shell.variables.set(target, variable);
}

export function opaque(variable: Variable, ...inputs: Value[]): Variable {
  return {
    ...variable,
    elements: [splitting(computed("an array that is not known", ...inputs))],
    keys: undefined,
    sure: false,
  };
}

function asArray(variable: Variable): Variable {
  if (isDeclaredArray(variable) || has(variable, "unknown")) return variable;
  return { ...variable, attributes: variable.attributes | ATTRIBUTES.indexed };
}

export function withElement(
  variable: Variable,
  place: number | undefined,
  item: ArrayItem,
  expander: Expander,
  span: Span,
): Variable {
  const { elements, keys } = variable;
  const at = place !== undefined && place < 0 ? elements.length + place : place;
  const affordable = expander.frame.run.budget.spend(BYTES.copiedElement * elements.length);
  if (!affordable) expander.frame.run.tooLarge(expander.frame.code.locate(span));
  if (
    !affordable ||
    at === undefined ||
    at < 0 ||
    at > elements.length + WIDEST_GAP ||
    elements.some((old) => old && splits(old))
  ) {
    return opaque(variable, item.value);
  }
  const changed = Array.from(elements);
  while (changed.length < at) changed.push(undefined);
  changed[at] = converted(variable, item.append ? (elements[at] ?? EMPTY) : undefined, item.value, expander, span);
  const added = keys && at === keys.length && item.subscript?.known ? [...keys, item.subscript.text] : keys;
  return { ...variable, elements: changed, keys: added, sure: variable.sure || at === 0 };
}

export function assignElement(name: string, item: ElementItem, expander: Expander, span: Span): void {
  noteElement(name, item.subscript, span, expander);
  const { own } = expander.frame.process.dialect;
  if (own) return own.assignments.assignElement(name, item, expander, span);
  update(name, expander, span, (variable) => {
    const place = placeOf(variable, item.subscript, expander, span);
    return withElement(asArray(variable), place, item, expander, span);
  });
}

/** Sets a variable. The name may have a subscript, as `read` and `printf -v` allow. */
export function assignText(name: string, value: Value, expander: Expander, span: Span, append = false): void {
  const bracket = name.indexOf("[");
  if (bracket > 0) {
    const subscript = subscriptFromText(name.slice(bracket + 1, -1));
    return assignElement(name.slice(0, bracket), { subscript, append, value }, expander, span);
  }
  if (!append) notePlainAssignment(name, span, expander.frame);
  const { own } = expander.frame.process.dialect;
  if (own) return own.assignments.assignText(name, value, expander, span, append);
  update(name, expander, span, (variable) => {
    if (isArray(variable)) {
      const subscript = known("0");
      const place = has(variable, "associative") ? placeOf(variable, subscript, expander, span) : 0;
      return withElement(variable, place, { subscript, append, value }, expander, span);
    }
    // Joining to nothing drops the mark of a word that may split, which a variable's value does not carry.
    const text = converted(
      variable,
      append ? (variable.elements[0] ?? EMPTY) : undefined,
      concat(EMPTY, value),
      expander,
      span,
    );
    return { ...variable, elements: [text], sure: true };
  });
}

/** Sets the variable that a builtin's argument names. */
export function assignNamed(name: Value, value: Value, expander: Expander, span: Span): void {
  if (name.known) assignText(name.text, value, expander, span);
  else
    expander.shell.variables = expander.shell.variables.forgotten(
      "an assignment to a variable whose name is not known",
    );
}

export function assignArray(
  name: string,
  items: readonly ArrayItem[],
  append: boolean,
  expander: Expander,
  span: Span,
): void {
  const { own } = expander.frame.process.dialect;
  if (own) return own.assignments.assignArray(name, items, append, expander, span);
  update(name, expander, span, (before) => {
    const associative = has(before, "associative");
    let variable = asArray(before);
    if (!append) variable = { ...variable, elements: [], keys: associative ? [] : undefined, sure: true };
    else if (!variable.sure) variable = { ...variable, elements: opaque(variable).elements };
    if (!associative && !mayConvert(variable) && items.every((item) => !item.subscript)) {
      if (!expander.frame.run.budget.spend(BYTES.copiedElement * variable.elements.length))
        return opaque(variable, expander.frame.run.tooLarge(expander.frame.code.locate(span)));
      return { ...variable, elements: variable.elements.concat(items.map((item) => item.value)), sure: true };
    }
    let next = variable.elements.length;
    for (const item of items) {
      const place = item.subscript
        ? placeOf(variable, item.subscript, expander, span)
        : associative || splits(item.value)
          ? undefined
          : next;
      variable = withElement(variable, place, item, expander, span);
      next = (place ?? 0) + 1;
    }
    return variable;
  });
}

export function expandArray({ elements }: ArrayLiteral, expander: Expander): ArrayItem[] {
  return elements.flatMap((element): ArrayItem[] => {
    if (element.kind === "word") return expandWordsInShell([element], expander).map((value) => ({ value }));
    const subscript = expandText(element.subscript, expander);
    return [{ subscript, append: element.append, value: expandText(element.value, expander) }];
  });
}

export function runAssignment(assignment: Assignment, expander: Expander): void {
  const { name, subscript, append, value } = assignment;
  const { own } = expander.frame.process.dialect;
  if (value.kind === "array") {
    const items = expandArray(value, expander);
    if (!subscript || !own) return assignArray(name, items, append, expander, assignment);
    expandText(subscript, expander);
    return own.assignments.spliceArray(name, expander, assignment);
  }
  const text = expandText(value, expander);
  if (!subscript) return assignText(name, text, expander, assignment, append);
  const index = (own?.expandSubscript ?? expandText)(subscript, expander);
  assignElement(name, { subscript: index, append, value: text }, expander, assignment);
}
