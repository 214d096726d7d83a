import { BYTES } from "../budget/costs.js";
import { runOpaque } from "../effects/opaque.js";
import { assignArray, assignElement, assignText } from "../execution/assignment.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { exportFunction } from "../execution/functions.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { placeOf, resolveName, subscriptFromText } from "../expansion/lookup.js";
import { Expander } from "../expansion/words.js";
import type { Shell } from "../state/shell.js";
import { ATTRIBUTES, has, isDeclaredArray, mergeVariable, UNSET, unsure, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, dropPrefix, known, knownPrefix, splits, splitting, textOf } from "../values/value.js";
import { readDeclaration, readFlags, type Declaration } from "./declare-options.js";

/** The start of `a`, `a=1`, `a+=1` or `a[i]=1`. */
export const OPERAND = /^([A-Za-z_]\w*)(?:\[([^\]]*)\])?(\+?=)?/;
/** `a` or `a[i]`. */
const UNSET_OPERAND = /^([^[]*)(?:\[(.*)\])?$/s;
/** `2`, `-1` or `key`: a subscript that needs no expansion. */
const PLAIN_SUBSCRIPT = /^[\w+-]+$/;
/** These take effect after the assignment, which they would stop or send elsewhere: `declare -r a=1`. */
const LATE_ATTRIBUTES = ATTRIBUTES.readOnly | ATTRIBUTES.reference;

export function forget(shell: Shell, name: string): void {
  shell.variables = shell.variables.forgotten(`${name} of a variable whose name is not known`);
}

export function change(shell: Shell, name: string, edit: (variable: Variable) => Variable): void {
  shell.variables = shell.variables.set(name, edit(shell.variables.get(name)));
}

export function withAttributes(variable: Variable, added: number, removed: number): Variable {
  if (has(variable, "unknown")) return variable;
  let attributes = (variable.attributes | added) & ~removed;
  if (added & ATTRIBUTES.lowerCase) attributes &= ~ATTRIBUTES.upperCase;
  if (added & ATTRIBUTES.upperCase) attributes &= ~ATTRIBUTES.lowerCase;
  const becomesTable = added & ATTRIBUTES.associative && !has(variable, "associative");
  if (!becomesTable) return { ...variable, attributes };
  // A variable from outside would be the table's first element, but a name for a table is taken to be free.
  if (!variable.sure) return { ...UNSET, attributes, keys: [] };
  return { ...variable, attributes, keys: variable.elements.length > 0 ? ["0"] : [] };
}

export function makeLocal(name: string, assigns: boolean, shell: Shell): void {
  const before = shell.hidden.get(name);
  if (before?.sure) return;
  const outer = shell.variables.get(name);
  shell.hidden = shell.hidden.set(name, {
    variable: before ? mergeVariable(before.variable, outer) : outer,
    sure: true,
  });
  // A local starts unset, but is exported if the variable that it hides is.
  const fresh = { ...UNSET, exported: outer.exported };
  const mayKeepValue = before !== undefined || (outer.exported !== false && !assigns);
  change(shell, name, () => (mayKeepValue ? mergeVariable(fresh, outer) : fresh));
}

/** Makes the assignment in `word`, whose start is `operand`, to the variable `target`. */
export function assign(target: string, word: Value, operand: RegExpExecArray, call: Call): void {
  const { shell, frame, invocation } = call;
  const [head, , subscript, operator] = operand;
  const expander = new Expander(shell, frame);
  const append = operator === "+=";
  const items = frame.run.arrayArguments?.get(word);
  const value = dropPrefix(word, head.length);
  if (items) assignArray(target, items, append, expander, invocation.span);
  else if (knownPrefix(value).startsWith("(") && isDeclaredArray(shell.variables.get(target))) {
    frame.run.gap("unknown-code", `${call.name} expands this array again`, invocation.span);
    assignArray(target, [{ value: splitting(computed(call.name, value)) }], false, expander, invocation.span);
  } else if (subscript === undefined) assignText(target, value, expander, invocation.span, append);
  else assignElement(target, { subscript: subscriptFromText(subscript), append, value }, expander, invocation.span);
}

function declareOne(word: Value, declaration: Declaration, local: boolean, call: Call): void {
  const { shell } = call;
  const { added, removed, exported } = declaration;
  // `local -` makes the shell's options local.
  if (textOf(word) === "-") return unmodelledOption("-", call);
  const operand = OPERAND.exec(knownPrefix(word));
  const [head, name, , operator] = operand ?? [];
  const assigns = operator !== undefined;
  if (splits(word) || (!word.known && !assigns)) return forget(shell, call.name);
  if (!operand || name === undefined || (!assigns && textOf(word) !== head)) return;
  if (has(shell.variables.get(name), "readOnly") && (local || assigns)) return;
  if (local) makeLocal(name, assigns, shell);
  // `declare -g` reaches past any local of that name, to a variable that only the callers hold.
  if (declaration.global && isShadowed(name, call)) return forget(shell, "declare -g");
  // Exporting a local can make the prefix assignment that it hides last: `f() { declare -x a; }; a=1 f`.
  const keepsPrefix = exported === true || (added & ATTRIBUTES.readOnly) !== 0;
  if (keepsPrefix && shell.hidden.get(name)?.variable.prefixed) {
    shell.hidden = shell.hidden.set(name, { variable: unsure(computed(call.name)), sure: true });
  }
  const meansReferenceItself = ((added | removed) & ATTRIBUTES.reference) !== 0;
  const target = meansReferenceItself ? name : resolveName(name, shell);
  if (target === undefined) return forget(shell, call.name);
  change(shell, target, (variable) =>
    withAttributes(variable, added & ~LATE_ATTRIBUTES, removed | ATTRIBUTES.reference),
  );
  if (assigns) assign(target, word, operand, call);
  change(shell, target, (variable) => ({
    ...withAttributes(variable, added & LATE_ATTRIBUTES, removed),
    exported: exported ?? variable.exported,
  }));
}

function isShadowed(name: string, { shell, frame }: Call): boolean {
  return shell.hidden.get(name) !== undefined || frame.callers.some((hidden) => hidden.get(name) !== undefined);
}

export function declare(call: Call): Outcome {
  const { name, shell, frame } = call;
  const declaration = readDeclaration(call);
  const { operands } = declaration;
  if (declaration.functions && declaration.exported) {
    for (const operand of operands) if (operand.known) exportFunction(operand.text, shell, frame);
    return acted(shell, frame);
  }
  const prints = operands.length === 0 || declaration.prints || declaration.functions;
  if (prints) return runOpaque(call, { ignoresInput: true, asks: true });
  const inFunction = frame.callers.length > 0;
  if (name === "local" && !inFunction) return { ok: undefined, fail: shell };
  const local = inFunction && name !== "export" && name !== "readonly" && !declaration.global;
  for (const operand of operands) declareOne(operand, declaration, local, call);
  return acted(shell, frame);
}

function unsetElement(name: string, subscript: string, call: Call): void {
  const { shell, frame, invocation } = call;
  const variable = shell.variables.get(name);
  const plain = PLAIN_SUBSCRIPT.test(subscript) && !variable.elements.some((item) => item && splits(item));
  const place = plain ? placeOf(variable, known(subscript), new Expander(shell, frame), invocation.span) : undefined;
  if (place === undefined || place < 0 || !frame.run.budget.spend(BYTES.copiedElement * variable.elements.length)) {
    shell.variables = shell.variables.set(name, {
      ...variable,
      elements: [splitting(computed("unset"))],
      keys: undefined,
      sure: false,
    });
    return;
  }
  const elements = variable.elements.map((item, at) => (at === place ? undefined : item));
  while (!variable.keys && elements.length > 0 && elements.at(-1) === undefined) elements.pop();
  shell.variables = shell.variables.set(name, { ...variable, elements });
}

export function unset(call: Call): Outcome {
  const { shell, frame } = call;
  const { on, operands } = readFlags(call, ["f", "n", "v"]);
  for (const operand of operands) {
    const [, written, subscript] = UNSET_OPERAND.exec(textOf(operand) ?? "") ?? [];
    const name =
      operand.known && written !== undefined ? (on.includes("n") ? written : resolveName(written, shell)) : undefined;
    if (name === undefined) forget(shell, "unset");
    else if (on.includes("f")) shell.functions = shell.functions.set(name, undefined);
    else if (has(shell.variables.get(name), "readOnly")) continue;
    else if (subscript !== undefined) unsetElement(name, subscript, call);
    else {
      const { elements, sure } = shell.variables.get(name);
      // Without -v, a function goes if there is no such variable.
      if (!on.includes("v") && (elements.length === 0 || !sure)) shell.functions = shell.functions.set(name, undefined);
      // Unsetting a caller's local uncovers the variable that it hid.
      const uncovers = shell.hidden.get(name) === undefined && isShadowed(name, call);
      if (uncovers) (frame.run.uncovered ??= new Set()).add(name);
      shell.variables = shell.variables.set(name, uncovers ? unsure(computed("unset")) : UNSET);
    }
  }
  return acted(shell, frame);
}
