// Parameter expansion, in the order of zshexpn(1): the name, subscripts, joining inside quotes, the operator, modifiers,
// the length, joining and splitting, and the other flags. The result is neither split nor globbed unless it asks for it.
import type { Parameter, Word, WordPart, ZshParameter } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { abort } from "../execution/aborts.js";
import { assignText } from "../execution/assignment.js";
import { leaveGap } from "../execution/unmodelled.js";
import { Fields } from "../expansion/fields.js";
import { CHOICES, needsOperand, noteExpansion, operandText } from "../expansion/parameter.js";
import { isAscii } from "../expansion/pattern.js";
import { addParts, expandText, type Expander, type Quoting } from "../expansion/words.js";
import { OPTIONS } from "../state/shell.js";
import type { Value } from "../types.js";
import {
  computed,
  EMPTY,
  isAssumed,
  known,
  knownPrefix,
  marksOf,
  splits,
  splitting,
  textOf,
  unknown,
  withMarks,
} from "../values/value.js";
import { spliceArray } from "./assignment.js";
import { applyLateFlags, Flags, joined, split } from "./flags.js";
import { applySubscript, lookUpName, text, unknownWords, type Held } from "./lookup.js";
import { applyModifier } from "./modifiers.js";
import { applyOperator, slice } from "./operators.js";

const BASH_ONLY_OPERATORS = ["^", "^^", ",", ",,", "~", "~~", "@", "*", "invalid"];
const PLAIN_NAME = /^\w+$/;
const PATTERN_CHARACTER = /[*?[(<|^#~=\\]/;

function isQuoted(quoting: Quoting): boolean {
  return quoting === "double-quotes" || quoting === "heredoc";
}

/** The longer form of a node that bash has too. */
function widened(part: Parameter | ZshParameter): ZshParameter {
  if (part.kind === "zsh-parameter") return part;
  const { start, end, braced, name, operand, second, prefix, subscript } = part;
  const isBashOnly = prefix === "!" || BASH_ONLY_OPERATORS.includes(part.operator ?? "");
  const operator = isBashOnly ? "invalid" : (part.operator as ZshParameter["operator"]);
  const prefixes = prefix === "#" ? [prefix] : [];
  const subscripts = subscript ? [subscript] : [];
  return {
    kind: "zsh-parameter",
    start,
    end,
    braced,
    flags: [],
    flagExpansions: [],
    prefixes,
    name,
    inner: null,
    subscripts,
    operator,
    operand,
    second,
    modifiers: [],
  };
}

function unquotedOperand(operand: Word | null, expander: Expander): Value {
  const fields = new Fields("text", false);
  fields.mayDropEmpty = true;
  addParts(operand?.parts ?? [], "word", fields, expander);
  return fields.text;
}

/** What some parts of a word give, when they stand in the place of a variable. */
function heldByParts(parts: readonly WordPart[], quoted: boolean, expander: Expander): Held {
  const fields = new Fields("fields", !quoted && !(expander.shell.options & OPTIONS.noglob));
  addParts(parts, quoted ? "double-quotes" : "word", fields, expander);
  if (quoted && fields.lists === 0) fields.start();
  fields.end();
  const { done } = fields;
  if (done.length > 1 || done.some(splits))
    return { items: done, array: done.length > 1 || undefined, set: true, apart: true };
  // One word may be an array of one element.
  const isText =
    parts.every((part) => "text" in part) || (fields.lists === 0 && (quoted || parts[0]?.kind === "double-quoted"));
  return isText ? text(done[0] ?? EMPTY) : { items: done, array: undefined, set: true, apart: true };
}

function heldByInner(inner: WordPart, quoted: boolean, expander: Expander): Held {
  if (inner.kind !== "parameter" && inner.kind !== "zsh-parameter")
    return { ...heldByParts([inner], quoted, expander), apart: false };
  const { items, array } = expand(widened(inner), quoted ? "double-quotes" : "word", expander);
  // Splitting may drop an empty word even inside quotes.
  const isSplit =
    inner.kind === "zsh-parameter" && (inner.prefixes.includes("=") || new Flags(inner.flags).separator !== undefined);
  if (isSplit && quoted && items.some((item) => textOf(item) === "")) return unknownWords("splitting", { items });
  if (array === false || quoted) return { items, array, set: true };
  // Outside quotes, empty elements are dropped before the outer expansion sees them.
  const kept = items.filter((item) => textOf(item) !== "").map(splitting);
  return { items: kept, array: kept.length > 1 || (kept.length === items.length && array) || undefined, set: true };
}

function source(part: ZshParameter, flags: Flags, quoted: boolean, expander: Expander): Held {
  let held = part.inner ? heldByInner(part.inner, quoted, expander) : lookUpName(part.name, expander, part);
  if (flags.has("@")) held = { ...held, apart: true };
  for (const subscript of part.subscripts) held = applySubscript(held, subscript, expander);
  if (flags.has("P")) {
    const name = held.array === false && part.subscripts.length === 0 ? textOf(held.items[0]) : undefined;
    held = name && PLAIN_NAME.test(name) ? lookUpName(name, expander, part) : unknownWords("${(P)…}", held);
  }
  if (flags.has("k") && held.array !== false) {
    const keys = held.table?.sure && !flags.has("v") ? held.table.keys : undefined;
    const whole = keys?.length === held.items.length && (keys.length <= 1 || flags.has("o") || flags.has("O"));
    const sortedLater = (!quoted || held.apart) && !part.operator && flags.glue === undefined;
    held =
      whole && (keys.length <= 1 || sortedLater)
        ? { ...held, items: keys.map(known) }
        : unknownWords("the keys of an array", held);
  } else if (flags.has("k") && part.subscripts.length > 0) held = unknownWords("a key", held);
  return flags.has("@") ? { ...held, apart: true } : held;
}

function assign(part: ZshParameter, flags: Flags, value: Value, expander: Expander): Held {
  const { shell } = expander;
  if (flags.has("P") || part.inner) shell.variables = shell.variables.forgotten("an assignment through ${(P)name}");
  else if (flags.has("A") || part.subscripts.length > 0) spliceArray(part.name, expander, part);
  else {
    assignText(part.name, value, expander, part);
    return lookUpName(part.name, expander, part);
  }
  return unknownWords("an assignment", { items: [value] });
}

/** `${a:-b}` and its kin. */
function choose(part: ZshParameter, held: Held, flags: Flags, quoting: Quoting, expander: Expander): Held | undefined {
  const quoted = isQuoted(quoting);
  const asText = (inner: Expander): Value =>
    quoted ? operandText(part.operand, quoting, inner) : unquotedOperand(part.operand, inner);
  if (part.operator === "::=") return assign(part, flags, asText(expander), expander);
  const choice = CHOICES[part.operator as keyof typeof CHOICES];
  if (!choice) return undefined;
  const { action, orEmpty } = choice;
  const isList = held.array !== false;
  const own = joined(held, flags, expander).items[0] ?? EMPTY;
  // An array is empty only if it has no element.
  const missing =
    isList && orEmpty && held.items.length > 0 && !held.items.every(splits) && held.array ? false : undefined;
  const needed =
    missing === false
      ? action === "alternative"
      : needsOperand(choice, { items: [own], list: undefined, set: held.set });
  const asWords = (inner: Expander): Held => heldByParts(part.operand?.parts ?? [], quoted, inner);
  if (needed === false || action === "require") {
    if (needed !== false || isAssumed(own)) expander.perhaps(asText, true);
    if (needed) abort(expander.shell, expander.frame);
    return action === "alternative" ? text(EMPTY) : held;
  }
  if (needed) return action === "assign" ? assign(part, flags, asText(expander), expander) : asWords(expander);

  const operand = expander.perhaps((inner) => (action === "assign" ? text(asText(inner)) : asWords(inner)));
  const [word = EMPTY] = operand.items;
  const options = [action === "alternative" ? EMPTY : own, word];
  const hole = expander.frame.run.once(part.operator ?? "", [own, word], () => unknown({ kind: "branches", options }));
  if (action !== "alternative") expander.frame.run.precautions.noteDefault(hole);
  const value = withMarks(hole, [...marksOf(own), ...marksOf(word)]);
  if (action === "assign" && isList) spliceArray(part.name, expander, part);
  else if (action === "assign") assign(part, flags, value, expander);
  if (operand.items.length > 1 || (isList && action !== "alternative"))
    return unknownWords("a default", { items: [value] });
  return splits(word) || operand.items.length === 0
    ? { items: [splitting(value)], array: undefined, set: true, apart: true }
    : text(value);
}

function lengthOf({ items, array }: Held): Value {
  const [first = EMPTY] = items;
  if (array) return items.some(splits) ? computed("arithmetic") : known(String(items.length));
  return array === false && first.known && isAscii(first.text)
    ? known(String(first.text.length))
    : computed("arithmetic", first);
}

function expand(part: ZshParameter, quoting: Quoting, expander: Expander): Held {
  const { shell, frame } = expander;
  const { operator, prefixes } = part;
  const quoted = isQuoted(quoting);
  const flags = new Flags(part.flags);
  if (operator === "invalid") {
    if (part.operand) expander.perhaps((inner) => expandText(part.operand as Word, inner));
    abort(shell, frame);
    return unknownWords("a bad substitution", { items: [] });
  }
  addParts(part.flagExpansions, "double-quotes", new Fields("text", false), expander);
  if (part.flagExpansions.length > 0) flags.forget();
  // zsh reads a `$` after `$#` as the name to measure, even where it seems to start another expansion.
  if (part.name === "#" && !part.braced && frame.code.text[part.end] === "$")
    leaveGap("$#$", frame.code.locate(part), frame);
  let held = source(part, flags, quoted, expander);
  noteExpansion({ name: part.name, operator: prefixes.includes("+") ? "+" : operator }, held, expander);
  if (prefixes.includes("+"))
    return text(held.set === undefined ? computed("arithmetic") : known(held.set ? "1" : "0"));
  if (!frame.run.budget.spend(BYTES.listItem * held.items.length))
    held = unknownWords("a list", { items: [frame.run.tooLarge(frame.code.locate(part))] });
  if (operator === ":") held = slice(part, held, expander);
  const counts = prefixes.includes("#");
  if (quoted && !held.apart && !counts) held = joined(held, flags, expander);
  if (operator !== null && operator !== ":")
    held = choose(part, held, flags, quoting, expander) ?? applyOperator(part, held, quoted, expander);
  // Element 0 is no word, so an unquoted `${l[0]:h}` is none either, though `:h` of an empty string is a dot.
  if (part.modifiers.length > 0 && held.array === false && held.set !== true && textOf(held.items[0]) === "")
    held = { ...held, items: [computed("a modifier")] };
  for (const modifier of part.modifiers) held = { ...held, items: applyModifier(held.items, modifier, expander) };
  if (flags.has("e")) frame.run.gap("unknown-code", "${(e)…} runs what the variable holds", frame.code.locate(part));
  if (counts) {
    // The quotes of an empty default count as a character: `${#u:-""}` is 1.
    const mayCountQuotes = hasQuotes(part.operand) && textOf(held.items[0]) === "";
    return text(flags.modelled && !mayCountQuotes ? lengthOf(held) : computed("arithmetic"));
  }
  // With `=`, the quotes in an operand still hold: `${=a:-"b c"}`.
  if (prefixes.includes("=") && part.operand) return unknownWords("splitting", held);
  if (flags.separator !== undefined || prefixes.includes("=")) held = split(held, flags, quoted, expander);
  else if (flags.glue !== undefined) held = joined(held, flags, expander);
  return applyLateFlags(held, flags, expander);
}

/** `${~a}` is a pattern, whose qualifiers may run code. */
function addAsPattern(held: Held, part: ZshParameter, fields: Fields, { frame }: Expander): void {
  const mayHaveQualifiers = held.items.some((item) => !item.known || item.text.includes("("));
  if (fields.mode === "fields" && mayHaveQualifiers)
    frame.run.gap("unknown-code", "${~…} may run code in a glob qualifier", frame.code.locate(part));
  fields.addUnknownWords(computed("a pattern in a variable", ...held.items.slice(0, 1)));
}

export function addParameter(
  written: Parameter | ZshParameter,
  quoting: Quoting,
  fields: Fields,
  expander: Expander,
): void {
  const part = widened(written);
  const quoted = isQuoted(quoting);
  const held = expand(part, quoting, expander);
  const isPattern =
    part.prefixes.includes("~") && held.items.some((item) => !item.known || PATTERN_CHARACTER.test(item.text));
  if (isPattern && (!quoted || fields.mode === "pattern")) return addAsPattern(held, part, fields, expander);
  if (fields.mode !== "fields") {
    const splitsInVain = part.prefixes.includes("=") || part.flags.some(({ letter }) => "sfuoO".includes(letter));
    const [value = EMPTY] = joined(held, new Flags([]), expander).items;
    // A default in a pattern is a pattern itself: `${a#${b:-*}}`.
    const mayBePattern =
      fields.mode === "pattern" &&
      !quoted &&
      part.operand !== null &&
      part.operator !== null &&
      part.operator in CHOICES;
    const mayLoseItems =
      fields.mayDropEmpty && !quoted && held.items.length > 1 && held.items.some((item) => knownPrefix(item) === "");
    return fields.addQuoted(
      splitsInVain || mayBePattern || mayLoseItems ? computed("a list as one word", value) : value,
    );
  }
  if (part.prefixes.includes("^") && (held.array !== false || part.subscripts.length > 0))
    return fields.addUnknownWords(computed("${^…}", ...held.items.slice(0, 1)));
  if (quoted && held.array !== false) fields.lists++;
  const keepsEmpty =
    quoted ||
    (part.operator !== null && held.items.length === 1 && hasQuotes(part.operand) && part.operator in CHOICES);
  fields.addItems(held.items, (item) => {
    if (quoted) fields.addElement(item);
    else fields.addUnsplit(keepsEmpty && textOf(item) === "" ? computed("an empty default") : item);
  });
}

function hasQuotes(word: Word | null): boolean {
  return word?.parts.some(({ kind }) => kind.endsWith("quoted")) === true;
}
