import { assignArray, assignElement, assignText } from "../execution/assignment.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { exportFunction } from "../execution/functions.js";
import { arrayArguments } from "../execution/simple-command.js";
import { placeOf, resolveName } from "../expansion/lookup.js";
import { Expander } from "../expansion/words.js";
import { runOpaque } from "../effects/opaque.js";
import type { Shell } from "../state/shell.js";
import { mergeVariable, UNSET, unsure, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, dropPrefix, known, knownPrefix, splits, splitting, textOf } from "../values/value.js";

interface Flags {
  /** The letters after `-`, and those after `+`. */
  readonly on: string;
  readonly off: string;
  readonly operands: readonly Value[];
}

function readFlags(words: readonly Value[]): Flags {
  let on = "";
  let off = "";
  let index = 0;
  for (let text; (text = textOf(words[index])) !== undefined && /^[-+]./.test(text);) {
    index++;
    if (text === "--") break;
    if (text[0] === "-") on += text.slice(1);
    else off += text.slice(1);
  }
  return { on, off, operands: words.slice(index) };
}

function forget(shell: Shell, name: string): void {
  shell.variables = shell.variables.forgotten(`${name} of a variable whose name is not known`);
}

function withAttributes(variable: Variable, { on, off }: Flags): Variable {
  if (variable.attributes === "?") return variable;
  const removed = off + (on.includes("l") ? "u" : "") + (on.includes("u") ? "l" : "");
  const attributes = [..."aAilnru"]
    .filter((letter) => (on + variable.attributes).includes(letter) && !removed.includes(letter))
    .join("");
  const becomesTable = on.includes("A") && !variable.attributes.includes("A");
  // A variable from outside would be the table's first element, but a name for a table is taken to be free.
  if (becomesTable)
    return variable.sure
      ? { ...variable, attributes, keys: variable.elements.length > 0 ? ["0"] : [] }
      : { ...UNSET, attributes, keys: [] };
  return { ...variable, attributes };
}

function declareOne(word: Value, flags: Flags, local: boolean, call: Call): void {
  const { shell, frame, invocation } = call;
  const [head, name, subscript, operator] = /^([A-Za-z_]\w*)(?:\[([^\]]*)\])?(\+?=)?/.exec(knownPrefix(word)) ?? [];
  if (splits(word) || (!word.known && operator === undefined)) return forget(shell, call.name);
  if (head === undefined || name === undefined || (operator === undefined && textOf(word) !== head)) return;
  const change = (target: string, edit: (variable: Variable) => Variable): void => {
    shell.variables = shell.variables.set(target, edit(shell.variables.get(target)));
  };
  if (shell.variables.get(name).attributes.includes("r") && (local || operator !== undefined)) return;
  if (local && shell.hidden.get(name)?.sure !== true) {
    const before = shell.hidden.get(name);
    const outer = shell.variables.get(name);
    shell.hidden = shell.hidden.set(name, {
      variable: before ? mergeVariable(before.variable, outer) : outer,
      sure: true,
    });
    // A local starts unset, but is exported if the variable that it hides is.
    const fresh = { ...UNSET, exported: outer.exported };
    change(name, () =>
      before || (outer.exported !== false && operator === undefined) ? mergeVariable(fresh, outer) : fresh,
    );
  }
  // `declare -g` reaches past any local of that name, to a variable that only the callers hold.
  if (flags.on.includes("g") && isShadowed(name, call)) return forget(shell, "declare -g");
  // Exporting a local can make the prefix assignment that it hides last: `f() { declare -x a; }; a=1 f`.
  if (/[xr]/.test(flags.on) && shell.hidden.get(name)?.variable.prefixed) {
    shell.hidden = shell.hidden.set(name, { variable: unsure(computed(call.name)), sure: true });
  }
  const reference = flags.on.includes("n") || flags.off.includes("n");
  const target = reference ? name : resolveName(name, shell);
  if (target === undefined) return forget(shell, call.name);
  change(target, (variable) =>
    withAttributes(variable, { ...flags, on: flags.on.replace(/[rn]/g, ""), off: `${flags.off}n` }),
  );

  const expander = new Expander(shell, frame);
  const append = operator === "+=";
  const items = arrayArguments.get(word);
  const value = dropPrefix(word, head.length);
  if (items) assignArray(target, items, append, expander, invocation.span);
  else if (
    operator !== undefined &&
    knownPrefix(value).startsWith("(") &&
    /[aA]/.test(shell.variables.get(target).attributes)
  ) {
    frame.run.gap("unknown-code", `${call.name} expands this array again`, invocation.span);
    assignArray(target, [{ value: splitting(computed(call.name, value)) }], false, expander, invocation.span);
  } else if (operator !== undefined && subscript !== undefined)
    assignElement(target, known(subscript), value, append, expander, invocation.span);
  else if (operator !== undefined) assignText(target, value, expander, invocation.span, append);

  change(target, (variable) => {
    const exported = flags.on.includes("x") ? true : flags.off.includes("x") ? false : variable.exported;
    return { ...withAttributes(variable, { ...flags, on: flags.on.replace(/[^rn]/g, "") }), exported };
  });
}

function isShadowed(name: string, { shell, frame }: Call): boolean {
  return shell.hidden.get(name) !== undefined || frame.callers.some((hidden) => hidden.get(name) !== undefined);
}

export function declare(call: Call): Outcome {
  const { name, shell, frame } = call;
  let flags = readFlags(call.words);
  if (name === "export")
    flags = flags.on.includes("n")
      ? { ...flags, on: flags.on.replace("n", ""), off: "x" }
      : { ...flags, on: `${flags.on}x` };
  if (name === "readonly") flags = { ...flags, on: `${flags.on}r` };
  if (flags.on.includes("f") && flags.on.includes("x")) {
    for (const operand of flags.operands) if (operand.known) exportFunction(operand.text, shell, frame);
    return acted(shell, frame);
  }
  if (flags.operands.length === 0 || /[pfF]/.test(flags.on)) return runOpaque(call, { ignoresInput: true, asks: true });
  if (name === "local" && frame.callers.length === 0 && frame.process.dialect !== "zsh")
    return { ok: undefined, fail: shell };
  const local = frame.callers.length > 0 && name !== "export" && name !== "readonly" && !flags.on.includes("g");
  for (const operand of flags.operands) declareOne(operand, flags, local, call);
  return acted(shell, frame);
}

function unsetElement(name: string, subscript: string, call: Call): void {
  const { shell, frame, invocation } = call;
  const variable = shell.variables.get(name);
  const plain = /^[\w+-]+$/.test(subscript) && !variable.elements.some((item) => item && splits(item));
  const place = plain ? placeOf(variable, known(subscript), new Expander(shell, frame), invocation.span) : undefined;
  if (place === undefined || place < 0 || !frame.run.spend(variable.elements.length * 4)) {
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
  const { on, operands } = readFlags(call.words);
  for (const operand of operands) {
    const [, written, subscript] = /^([^[]*)(?:\[(.*)\])?$/s.exec(textOf(operand) ?? "") ?? [];
    const name =
      operand.known && written !== undefined ? (on.includes("n") ? written : resolveName(written, shell)) : undefined;
    if (name === undefined) forget(shell, "unset");
    else if (on.includes("f")) shell.functions = shell.functions.set(name, undefined);
    else if (shell.variables.get(name).attributes.includes("r")) continue;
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
