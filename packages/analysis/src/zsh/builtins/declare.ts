import { assign, change, forget, makeLocal, OPERAND, withAttributes } from "../../builtins/declare.js";
import { attributesOf, readFlags } from "../../builtins/declare-options.js";
import { outputOf, print, runOpaque } from "../../effects/opaque.js";
import { abort } from "../../execution/aborts.js";
import { assignElement } from "../../execution/assignment.js";
import { acted, type Call, type Outcome } from "../../execution/frame.js";
import { Expander } from "../../expansion/words.js";
import { ATTRIBUTES, has, isArray, mergeVariable, UNSET, type Variable } from "../../state/variables.js";
import type { Value } from "../../types.js";
import { EMPTY, known, knownPrefix, splits, textOf } from "../../values/value.js";
import { anything } from "../assignment.js";
import { isReadOnly, isSpecial, storedName } from "../variables.js";

const MODELLED_LETTERS = ["a", "A", "i", "l", "u", "r", "x", "g", "f", "p", "n"];
/** The letter that each of `typeset`'s other names stands for. */
const IMPLIED: Readonly<Record<string, string>> = { export: "x", readonly: "r", integer: "i" };
const ARRAYS = ATTRIBUTES.indexed | ATTRIBUTES.associative;
const CONVERSIONS = ATTRIBUTES.integer | ATTRIBUTES.lowerCase | ATTRIBUTES.upperCase;
/** `a` or `a[i]`. */
const UNSET_OPERAND = /^([^[]*)(?:\[(.*)\])?$/s;

interface Declaration {
  readonly added: number;
  readonly removed: number;
  readonly exported: boolean | undefined;
  readonly local: boolean;
  /** It has no option, so it prints a variable that exists already. */
  readonly bare: boolean;
}

/** A variable that is declared is set: to nothing, or to 0. */
function retyped(variable: Variable, { added, removed }: Declaration, assigns: boolean): Variable {
  const isNew = variable.sure && variable.elements.length === 0 && !isArray(variable);
  const changed = (added & ~variable.attributes) | (removed & variable.attributes);
  const emptied = changed & ARRAYS ? { ...UNSET, exported: variable.exported } : variable;
  const typed = withAttributes(emptied, added & ~ATTRIBUTES.readOnly, removed);
  if (isNew) return added & ARRAYS ? typed : { ...typed, elements: [added & ATTRIBUTES.integer ? known("0") : EMPTY] };
  const mayConvertOld = changed & CONVERSIONS && (!assigns || isArray(variable));
  return mayConvertOld || (changed & ARRAYS && has(variable, "unknown") && !assigns) ? anything(variable) : typed;
}

function declareOne(word: Value, declaration: Declaration, call: Call): void {
  const { shell, frame } = call;
  const operand = OPERAND.exec(knownPrefix(word));
  const [head, written, , operator] = operand ?? [];
  const assigns = operator !== undefined;
  if (splits(word) || (!word.known && !assigns)) return forget(shell, call.name);
  if (!operand || written === undefined || (!assigns && textOf(word) !== head) || operator === "+=")
    return void abort(shell, frame);
  const name = storedName(written);
  const hidden = shell.hidden.get(name);
  const isNewLocal = declaration.local && !hidden?.sure;
  if (isNewLocal && isSpecial(written) && name === written && !assigns) return;
  if (isNewLocal && !(isSpecial(written) && name === written)) {
    const outer = shell.variables.get(name);
    makeLocal(name, true, shell);
    const fresh = { ...UNSET, exported: name === "PATH" ? outer.exported : false };
    change(shell, name, () => (hidden ? mergeVariable(fresh, outer) : fresh));
  }
  const before = shell.variables.get(name);
  const exists = before.elements.length > 0 || isArray(before);
  if (declaration.bare && !assigns && exists) print(call, outputOf(call));
  const givesArray = frame.run.arrayArguments?.has(word) === true;
  const mismatched =
    assigns && !givesArray && operand[2] === undefined && (isArray(before) || declaration.added & ARRAYS);
  if (mismatched) return void abort(shell, frame);
  change(shell, name, (variable) =>
    retyped(variable, name === written ? declaration : { ...declaration, added: 0 }, assigns),
  );
  if (assigns) assign(written, word, operand, call);
  change(shell, name, (variable) => ({
    ...withAttributes(variable, declaration.added & ATTRIBUTES.readOnly, 0),
    exported: declaration.exported ?? variable.exported,
  }));
}

export function declare(call: Call): Outcome {
  const { name, shell, frame } = call;
  const flags = readFlags(call, MODELLED_LETTERS);
  const { off, operands } = flags;
  const on = [...flags.on, ...(IMPLIED[name] ?? "")];
  // There are no references, and functions cannot be exported.
  if (on.includes("n") || (name === "export" && on.includes("f"))) return { ok: undefined, fail: shell };
  if (operands.length === 0 || on.includes("f") || on.includes("p"))
    return runOpaque(call, { ignoresInput: true, asks: true });
  const global = on.includes("g") || (on.includes("x") && name !== "local");
  const declaration: Declaration = {
    added: attributesOf(on),
    removed: attributesOf(off),
    exported: on.includes("x") || (off.includes("x") ? false : undefined),
    local: frame.callers.length > 0 && !global,
    bare: on.length + off.length === 0,
  };
  for (const operand of operands) declareOne(operand, declaration, call);
  return acted(shell, frame);
}

/** An element of an array is emptied, and stays. */
function unsetElement(name: string, subscript: string, call: Call): void {
  const { shell, frame, invocation } = call;
  const variable = shell.variables.get(name);
  const place = variable.keys?.indexOf(subscript) ?? Number(subscript) - 1;
  const isPlain = variable.sure && /^\w+$/.test(subscript) && !variable.elements.some((item) => item && splits(item));
  if (isPlain && variable.keys) {
    const others = (_: unknown, at: number): boolean => at !== place;
    change(shell, name, () => ({
      ...variable,
      keys: variable.keys?.filter(others),
      elements: variable.elements.filter(others),
    }));
  } else if (isPlain && has(variable, "indexed") && variable.elements[place]) {
    assignElement(name, { subscript: known(subscript), value: EMPTY }, new Expander(shell, frame), invocation.span);
  } else change(shell, storedName(name), anything);
}

export function unset(call: Call): Outcome {
  const { shell, frame } = call;
  const { on, operands } = readFlags(call, ["f", "v"]);
  for (const operand of operands) {
    const [, name = "", subscript] = UNSET_OPERAND.exec(textOf(operand) ?? "") ?? [];
    if (!operand.known) forget(shell, "unset");
    else if (on.includes("f") || call.name === "unfunction") shell.functions = shell.functions.set(name, undefined);
    else if (isReadOnly(name, shell)) abort(shell, frame);
    else if (name === "argv") shell.positional = [];
    else if (subscript !== undefined) unsetElement(name, subscript, call);
    else change(shell, storedName(name), () => UNSET);
  }
  return acted(shell, frame);
}
