// The `${…}` operators that work on a value: trimming, replacing, slicing and changing case.
import type { Parameter, Word } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import type { Run } from "../run.js";
import { OPTIONS } from "../state/shell.js";
import { computed, EMPTY, known, lengthOf, marksOf, splits, splitting, withMarks } from "../values/value.js";
import { evaluateWord } from "./arithmetic.js";
import { one, type Found } from "./lookup.js";
import { isAscii, matchAtEdge, matchesWhole, replaceMatches } from "./pattern.js";
import { expandPattern, expandText, type Expander } from "./words.js";

/** `${a@U}` is `${a^^}`. */
const CASE_TRANSFORMS: ReadonlyMap<string, string> = new Map([
  ["U", "^^"],
  ["u", "^"],
  ["L", ",,"],
]);
const PRINTABLE_WITHOUT_QUOTE = /^[ -&(-~]+$/;

/** In a replacement, an unquoted `&` stands for the match. Quoted characters arrive with a backslash. */
function replacer(replacement: string): (match: string) => string {
  return (match) => replacement.replace(/\\([^])|&/g, (_, quoted: string | undefined) => quoted ?? match);
}

function changeCase(text: string, operator: string, pattern: string, run: Run): string | undefined {
  if (!isAscii(text)) return undefined;
  let decided = true;
  const changed = text.replace(operator.length === 2 ? /[A-Za-z]/g : /^[A-Za-z]/, (letter) => {
    const matches = pattern === "" || matchesWhole(pattern, letter, run);
    decided &&= matches !== undefined;
    const lower = operator[0] === "," || (operator[0] === "~" && letter < "a");
    return !matches ? letter : lower ? letter.toLowerCase() : letter.toUpperCase();
  });
  return decided ? changed : undefined;
}

export function transform(
  operator: string,
  text: string,
  pattern: string,
  second: string,
  run: Run,
): string | undefined {
  switch (operator) {
    case "#":
    case "##":
    case "/#": {
      const length = matchAtEdge(pattern, text, "start", operator !== "#", run);
      if (length === undefined || length < 0) return length === undefined ? undefined : text;
      return (operator === "/#" ? replacer(second)(text.slice(0, length)) : "") + text.slice(length);
    }
    case "%":
    case "%%":
    case "/%": {
      const length = matchAtEdge(pattern, text, "end", operator !== "%", run);
      if (length === undefined || length < 0) return length === undefined ? undefined : text;
      const cut = text.length - length;
      return text.slice(0, cut) + (operator === "/%" ? replacer(second)(text.slice(cut)) : "");
    }
    case "/":
    case "//":
      return replaceMatches(pattern, text, operator === "//", replacer(second), run);
    case "@": {
      const same = CASE_TRANSFORMS.get(pattern);
      if (same) return changeCase(text, same, "", run);
      return pattern === "Q" && PRINTABLE_WITHOUT_QUOTE.test(text) ? `'${text}'` : undefined;
    }
    default:
      return changeCase(text, operator, pattern, run);
  }
}

function numberOf(word: Word | null, expander: Expander): number | undefined {
  const value = word ? evaluateWord(word, expander) : known("0");
  return value.known ? Number(value.text) : undefined;
}

/** `${a:offset:length}`, of a string or of a list. */
function slice(part: Parameter, found: Found, expander: Expander): Found {
  const offset = numberOf(part.operand, expander);
  const length = part.second ? numberOf(part.second, expander) : Infinity;
  const first = found.items[0] ?? EMPTY;
  const failed = computed(`\${${part.name}:…}`, first);
  if (!found.list) {
    if (offset === undefined || length === undefined || !first.known || !isAscii(first.text)) return one(failed, true);
    const from = offset < 0 ? first.text.length + offset : offset;
    const to = length < 0 ? first.text.length + length : from + length;
    if (from < 0 || from > first.text.length) return one(EMPTY, true);
    return one(to < from ? failed : withMarks(known(first.text.slice(from, to)), marksOf(first)), true);
  }
  const items = part.subscript ? found.items : [expander.shell.name, ...found.items];
  // The offset into an array is an index, which is not a position once elements are missing.
  const { elements } = expander.shell.variables.get(part.name);
  const dense = !part.subscript || (elements.length === items.length && elements.length > 1);
  if (offset === undefined || length === undefined || length < 0 || !dense)
    return { ...found, items: [splitting(failed)] };
  const from = offset < 0 ? items.length + offset : offset;
  const counted = offset < 0 || length < Infinity ? items : items.slice(0, from);
  return {
    ...found,
    items: counted.some(splits) ? [splitting(failed)] : from < 0 ? [] : items.slice(from, from + length),
  };
}

export function applyOperator(part: Parameter, found: Found, expander: Expander): Found {
  const { run, code } = expander.frame;
  const operator = part.operator ?? "invalid";
  if (operator === "invalid" || part.prefix === "#") {
    if (part.operand) expander.perhaps((inner) => expandText(part.operand as Word, inner));
    return one(splitting(computed("a bad substitution")), true);
  }
  if (!run.budget.spend(found.items.reduce((sum, item) => sum + lengthOf(item) + BYTES.listItem, 0))) {
    found = { ...found, items: [splitting(run.tooLarge(code.locate(part)))] };
  }
  const expand = <T>(work: (inner: Expander) => T): T => {
    // bash does not look at the operands when there is nothing to work on.
    const something = found.items.some((item) => item.known && item.text !== "");
    return something ? work(expander) : expander.perhaps(work);
  };
  if (operator === ":") return expand((inner) => slice(part, found, inner));
  const pattern = part.operand ? expand((inner) => expandPattern(part.operand as Word, inner)) : EMPTY;
  const second = part.second ? expand((inner) => expandPattern(part.second as Word, inner)) : EMPTY;
  if (operator === "@" && pattern.known && pattern.text === "P")
    run.gap("unknown-code", "${…@P} runs what the variable holds", code.locate(part));
  // Before 5.2, `&` and a backslash are plain in a replacement.
  const portable = expander.frame.process.dialect.replacesAmpersand || !second.known || !second.text.includes("&");
  const decidable = portable && !(operator[0] === "/" && expander.shell.possibleOptions & OPTIONS.nocasematch);
  const operation = `\${${part.name}${operator}…}`;
  const items = found.items.map((item) => {
    if (found.set === false) return item;
    const text =
      item.known && pattern.known && second.known && decidable
        ? transform(operator, item.text, pattern.text, second.text, run)
        : undefined;
    if (text === undefined && run.budget.outOfBytes) run.tooLarge(code.locate(part));
    const result =
      text === undefined ? run.once(operator, [item, pattern, second], () => computed(operation, item)) : known(text);
    return withMarks(splits(item) ? splitting(result) : result, marksOf(item));
  });
  return { ...found, items };
}
