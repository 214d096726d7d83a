import type { Parameter, ParameterOperator, Word } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { mayAbort } from "../execution/aborts.js";
import { assignElement, assignText } from "../execution/assignment.js";
import { OPTIONS } from "../state/shell.js";
import type { Value } from "../types.js";
import {
  computed,
  concat,
  EMPTY,
  join,
  known,
  isAssumed,
  marksOf,
  piecesOf,
  splits,
  splitting,
  unknown,
  withMarks,
} from "../values/value.js";
import { Fields } from "./fields.js";
import { lookUp, one, resolveName, type Found } from "./lookup.js";
import { applyOperator } from "./operators.js";
import { isAscii } from "./pattern.js";
import { addExpansion, addParts, expandText, type Expander, type Quoting } from "./words.js";

function subscriptOf({ subscript }: Parameter, expander: Expander): Value | "@" | "*" | undefined {
  const only = subscript?.parts.length === 1 ? subscript.parts[0] : undefined;
  if (only?.kind === "literal" && (only.text === "@" || only.text === "*")) return only.text;
  return subscript ? expandText(subscript, expander) : undefined;
}

/** `${!prefix*}` or `${!prefix@}`. */
function listsNames({ prefix, operator, operand }: Parameter): boolean {
  return prefix === "!" && (operator === "*" || (operator === "@" && !operand));
}

/** What `${!a}` can lead to without being expanded again: `b`, `1`, `@`. */
const PLAIN_PARAMETER = /^(\w+|[@*#])$/;
const STARTS_WITH_NON_BLANK = /^\S/;

/** `${!a}`, `${!a[@]}` and `${!prefix*}`. */
function indirect(part: Parameter, found: Found, expander: Expander): Found {
  const { shell } = expander;
  if (listsNames(part)) {
    const list = part.operator === "*" ? "*" : "@";
    return { items: [splitting(computed("a list of variable names"))], list, set: undefined };
  }
  if (found.list && part.subscript) {
    const { elements, keys, sure } = shell.variables.get(resolveName(part.name, shell) ?? part.name);
    const plain = sure && !keys && !found.items.some(splits);
    const indexes = elements.flatMap((item, index) => (item ? known(String(index)) : []));
    return { ...found, items: plain ? indexes : [splitting(computed("the keys of an array"))] };
  }
  const name = found.items[0];
  const direct =
    !found.list && name?.known && PLAIN_PARAMETER.test(name.text) && resolveName(part.name, shell) === part.name;
  return direct
    ? lookUp(name.text, undefined, expander, part)
    : one(splitting(computed(`\${!${part.name}}`)), undefined);
}

function lengthOfFound({ items, list }: Found): Value {
  const first = items[0] ?? EMPTY;
  if (list) return items.some(splits) ? computed("arithmetic") : known(String(items.length));
  // Whether "é" has length 1 or 2 depends on the locale.
  return first.known && isAscii(first.text) ? known(String(first.text.length)) : computed("arithmetic", first);
}

export function joinSeparator(list: "@" | "*", expander: Expander): Value {
  const { separators } = expander;
  return list === "@" ? known(" ") : separators.known ? known(separators.text.slice(0, 1)) : computed("an unknown IFS");
}

/** An item that may be no word takes a separator with it, so the known text ends before the first such item. */
export function joinItems(items: readonly Value[], separator: Value): Value {
  const first = items.findIndex(splits);
  if (first < 0) return join(items, separator);
  const rest = join(items.slice(first), separator);
  return concat(
    join(items.slice(0, first), separator),
    withMarks(computed("a list of unknown length", rest), marksOf(rest)),
  );
}

/** bash joins some lists with IFS even for `@`, and which ones depends on the quotes: `a="${!l[@]}"`, `a=${l[@]#x}`. */
function separatorOf(list: "@" | "*", { prefix, operator }: Parameter, expander: Expander): Value {
  const isPlain = prefix !== "!" && (operator === null || operator in CHOICES);
  if (list === "*" || isPlain) return joinSeparator(list, expander);
  const first = joinSeparator("*", expander);
  return first.known && (first.text === " " || first.text === "") ? known(" ") : computed("a separator", first);
}

function addFound(found: Found, part: Parameter, quoting: Quoting, fields: Fields, expander: Expander): void {
  const quoted = quoting === "double-quotes" || quoting === "heredoc";
  const { items, list } = found;
  const joinedByQuotes = quoted && list === "*";
  const separate = list && fields.mode === "fields" && !joinedByQuotes;
  if (!separate) {
    const value = list ? joinItems(items, separatorOf(list, part, expander)) : (items[0] ?? EMPTY);
    if (!list && quoted && splits(value)) return fields.addElement(value);
    return addExpansion(value, quoting, fields, expander, part);
  }
  const { run, code } = expander.frame;
  if (quoted) fields.lists++;
  const { separators } = expander;
  // Unquoted, the items are joined with IFS's first character and split again, which keeps empty ones if it is no blank.
  if (!quoted && separators.known && STARTS_WITH_NON_BLANK.test(separators.text)) {
    return addExpansion(join(items, joinSeparator("*", expander)), quoting, fields, expander, part);
  }
  const afforded = run.budget.spend(BYTES.listItem * items.length)
    ? items
    : [splitting(run.tooLarge(code.locate(part)))];
  fields.addItems(afforded, (item) => {
    if (quoted) fields.addElement(item);
    else addExpansion(item, quoting, fields, expander, part);
  });
}

/** Whether `${a:-b}` and its kin find the parameter missing; undefined when that is not known. */
function isMissing({ items, list, set }: Found, orEmpty: boolean): boolean | undefined {
  if (!orEmpty) return set === undefined ? undefined : !set;
  if (list && items.length > 1) return items.some((item) => item.known && item.text !== "") ? false : undefined;
  const pieces = piecesOf(items[0] ?? EMPTY);
  if (pieces.length === 0) return true;
  return pieces.some((piece) => typeof piece === "string" || piece.kind === "temporary") ? false : undefined;
}

export function operandText(operand: Word | null, quoting: Quoting, expander: Expander): Value {
  const fields = new Fields("text", false);
  addParts(operand?.parts ?? [], quoting, fields, expander);
  return fields.text;
}

interface Choice {
  readonly action: "default" | "assign" | "require" | "alternative";
  /** An empty value counts as missing. */
  readonly orEmpty: boolean;
}

/** The operators whose operand is expanded only if it is needed. */
export const CHOICES: Readonly<Partial<Record<ParameterOperator, Choice>>> = {
  "-": { action: "default", orEmpty: false },
  ":-": { action: "default", orEmpty: true },
  "=": { action: "assign", orEmpty: false },
  ":=": { action: "assign", orEmpty: true },
  "?": { action: "require", orEmpty: false },
  ":?": { action: "require", orEmpty: true },
  "+": { action: "alternative", orEmpty: false },
  ":+": { action: "alternative", orEmpty: true },
};

/** Undefined when that is not known. */
export function needsOperand({ action, orEmpty }: Choice, found: Found): boolean | undefined {
  const missing = isMissing(found, orEmpty);
  if (missing === undefined) return undefined;
  return action === "alternative" ? !missing : missing;
}

function mayBeList(operand: Word | null): boolean {
  return operand?.parts.some((item) => item.kind === "parameter" && (item.name === "@" || item.subscript)) === true;
}

/** What the parameter stands for after a choice, or "operand" when its operand stands in its place as written. */
function choose(
  choice: Choice,
  part: Parameter,
  found: Found,
  subscript: Value | undefined,
  quoting: Quoting,
  expander: Expander,
): Found | "operand" {
  const { action } = choice;
  const assign = (value: Value): void => {
    if (part.prefix) expander.shell.variables = expander.shell.variables.forgotten("an assignment through ${!name}");
    else if (subscript) assignElement(part.name, { subscript, value }, expander, part);
    else assignText(part.name, value, expander, part);
  };
  const needed = needsOperand(choice, found);
  const own = join(found.items, known(" "));
  const nothing = { ...found, items: found.list ? [] : [EMPTY] };
  const withoutOperand = action === "alternative" ? nothing : found;

  // `${a:?}` ends the shell unless it has its value.
  if (needed === false || action === "require") {
    // If an earlier command fails, the operand may be needed after all.
    const mayBeExpanded = needed !== false || isAssumed(own);
    if (mayBeExpanded) expander.perhaps((inner) => operandText(part.operand, quoting, inner), true);
    return withoutOperand;
  }
  if (needed) {
    if (action !== "assign") return "operand";
    assign(operandText(part.operand, quoting, expander));
    return lookUp(part.name, subscript, expander, part);
  }

  const operand = expander.perhaps((inner) => operandText(part.operand, quoting, inner));
  const options = [action === "alternative" ? EMPTY : own, operand];
  const hole = expander.frame.run.once(part.operator ?? "", [own, operand], () =>
    unknown({ kind: "branches", options }),
  );
  if (action !== "alternative") expander.frame.run.precautions.noteDefault(hole);
  const value = withMarks(hole, [...marksOf(own), ...marksOf(operand)]);
  if (action === "assign") assign(value);
  return one(found.list || mayBeList(part.operand) ? splitting(value) : value, true);
}

export function noteExpansion(
  { name, operator }: { readonly name: string; readonly operator: string | null },
  found: Pick<Found, "items" | "set">,
  { shell, frame }: Expander,
): void {
  frame.run.precautions.noteExpansion(name, operator, found, (shell.options & OPTIONS.nounset) !== 0);
}

export function addParameter(part: Parameter, quoting: Quoting, fields: Fields, expander: Expander): void {
  const { operator, prefix } = part;
  if (operator === "invalid") mayAbort(expander.shell, expander.frame);
  const subscript = subscriptOf(part, expander);
  let found = lookUp(part.name, subscript, expander, part);
  if (prefix === "!") found = indirect(part, found, expander);
  noteExpansion(part, found, expander);
  const choice = operator === null ? undefined : CHOICES[operator];
  if (choice) {
    const inner = quoting === "word" ? "operand" : quoting;
    const index = typeof subscript === "object" ? subscript : undefined;
    const chosen = choose(choice, part, found, index, inner, expander);
    if (chosen === "operand") return addParts(part.operand?.parts ?? [], inner, fields, expander);
    found = chosen;
  } else if (operator === null) {
    if (prefix === "#") found = one(lengthOfFound(found), true);
  } else if (!listsNames(part)) found = applyOperator(part, found, expander);
  addFound(found, part, quoting, fields, expander);
}
