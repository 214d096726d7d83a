// What a parameter's name stands for: a variable, an element, a list, or one of the shell's own.
import type { Span } from "@foreshell/lexer";
import { MOST_INPUTS } from "../limits.js";
import type { Shell } from "../state/shell.js";
import { has, isArray, type Variable } from "../state/variables.js";
import { REMARKS, see } from "../status.js";
import type { Value } from "../types.js";
import { onlyHole } from "../values/parts.js";
import { computed, EMPTY, known, splits, splitting, unknown } from "../values/value.js";
import { evaluate } from "./arithmetic.js";
import type { Expander } from "./words.js";

export interface Found {
  /** One item unless `list` is set. */
  readonly items: readonly Value[];
  readonly list: "@" | "*" | undefined;
  /** Undefined when it may be set or not. */
  readonly set: boolean | undefined;
}

/** The shell changes these by itself, so each reading is a new unknown. */
const CHANGING =
  /^(?:[!_-]|S?RANDOM|SECONDS|LINENO|SHLVL|FUNCNAME|DIRSTACK|SHELLOPTS|EPOCH[A-Z]+|BASH(?:PID|OPTS|_(?!VERS|ENV)[A-Z0-9]+))$/;
const NAME = /^[A-Za-z_]\w*$/;
const POSITION = /^\d+$/;
const LONGEST_REFERENCE_CHAIN = 8;
const NOTHING: Found = { items: [EMPTY], list: undefined, set: false };

export function one(value: Value, set: boolean | undefined): Found {
  return { items: [value], list: undefined, set };
}

/** Follows `declare -n`. Undefined when the variable that is meant is not known. */
export function resolveName(name: string, shell: Shell): string | undefined {
  let target = name;
  for (let step = 0; step < LONGEST_REFERENCE_CHAIN; step++) {
    const variable = shell.variables.get(target);
    const { elements } = variable;
    if (!has(variable, "reference") || elements.length === 0) return target;
    if (!elements[0]?.known || !NAME.test(elements[0].text)) return undefined;
    target = elements[0].text;
  }
  return undefined;
}

function elementAt(elements: Variable["elements"], index: number, sure: boolean): Found {
  const at = index < 0 ? elements.length + index : index;
  const searched = index < 0 ? elements.length : Math.min(at + 1, elements.length);
  for (let before = 0; before < searched; before++) {
    const item = elements[before];
    if (item && splits(item)) return one(computed("a list of unknown length", item), undefined);
  }
  return one(elements[at] ?? EMPTY, sure ? elements[at] !== undefined : undefined);
}

/** Quotes, or the start of an expansion. */
const SHELL_SYNTAX = /[$`'"\\]/;

/** A subscript that reaches the shell as text is expanded again: `read 'a[$i]'`, `$((m['k']))`. */
export function subscriptFromText(text: string): Value {
  return SHELL_SYNTAX.test(text) ? computed("a subscript that is expanded again") : known(text);
}

/** Where a subscript points: the place in `elements`, which is past the end for a new key. */
export function placeOf(variable: Variable, subscript: Value, expander: Expander, span: Span): number | undefined {
  if (has(variable, "associative") || has(variable, "unknown")) {
    if (!subscript.known || !variable.keys) return undefined;
    const place = variable.keys.indexOf(subscript.text);
    return place < 0 ? variable.keys.length : place;
  }
  const index = evaluate(subscript, expander, span);
  if (!index.known) return undefined;
  const number = Number(index.text);
  if (expander.frame.process.dialect.firstIndex === 0 || number < 0) return number;
  return number === 0 ? undefined : number - 1;
}

function listOf(items: readonly Value[], list: "@" | "*", sure: boolean): Found {
  return { items, list, set: sure && !items.some(splits) ? items.length > 0 : undefined };
}

function lookUpVariable(name: string, subscript: Value | "@" | "*" | undefined, expander: Expander, span: Span): Found {
  const { shell, frame } = expander;
  const target = resolveName(name, shell);
  if (target === undefined) return one(computed("a reference to an unknown variable"), undefined);
  const variable = shell.variables.get(target);
  const { elements, sure, keys } = variable;
  const index =
    subscript === undefined && frame.process.dialect.firstIndex === 1 && isArray(variable) ? "@" : subscript;
  if (index === undefined && !keys) return elementAt(elements, 0, sure);
  frame.run.budget.spend(elements.length);
  if (index === "@" || index === "*") {
    const items = elements.filter((item) => item !== undefined);
    // The order of an associative array is that of a hash table.
    if (keys && items.length > 1)
      return listOf(
        items.map(() => computed("an associative array")),
        index,
        sure,
      );
    return listOf(
      sure ? items : items.map((item) => splitting(item.known ? computed("an array that may be unset") : item)),
      index,
      sure,
    );
  }
  const place = placeOf(variable, index ?? known("0"), expander, span);
  const opaque =
    place === undefined || (place !== 0 && !sure) || (frame.process.dialect.firstIndex === 1 && !isArray(variable));
  return opaque
    ? one(computed(`\${${name}[…]}`, ...elements.slice(0, MOST_INPUTS).flatMap((item) => item ?? [])), undefined)
    : elementAt(elements, place, sure);
}

export function lookUp(name: string, subscript: Value | "@" | "*" | undefined, expander: Expander, span: Span): Found {
  const { shell, frame } = expander;
  const { positional } = shell;
  if (name === "@" || name === "*") return listOf(positional, name, true);
  if (name === "#")
    return one(positional.some(splits) ? computed("arithmetic") : known(String(positional.length)), true);
  if (name === "$")
    return one(
      frame.run.once("$$", [], () => unknown({ kind: "variable", name })),
      true,
    );
  if (name === "") return NOTHING;
  if (POSITION.test(name)) {
    const only = frame.run.hasArguments && positional.length === 1 ? onlyHole(positional[0]) : undefined;
    const isOfScript = Number(name) > 0 && only?.kind === "variable" && only.name === "@";
    if (isOfScript)
      return one(
        frame.run.once(`$${name}`, [], () => unknown({ kind: "variable", name })),
        undefined,
      );
    return Number(name) === 0 ? one(shell.name, true) : elementAt(positional, Number(name) - 1, true);
  }
  const { dialect } = frame.process;
  const whole = name === "?" || name === dialect.statusVariable;
  if (whole || name === dialect.statusArray) {
    const node = whole ? shell.last : shell.stages;
    see(node, "read");
    const value = frame.run.statusValue(node, whole ? shell.paths : undefined);
    return subscript === "@" || subscript === "*"
      ? listOf([splitting(value)], subscript, true)
      : one(value, whole || undefined);
  }
  if (shell.stages && name === dialect.foreignStatusArray) shell.stages.remarks |= REMARKS.wrongArray;
  if (CHANGING.test(name)) {
    const value = unknown({ kind: "variable", name });
    return subscript === "@" || subscript === "*"
      ? listOf([splitting(value)], subscript, false)
      : one(value, undefined);
  }
  return lookUpVariable(name, subscript, expander, span);
}
