// The `${…}` operators that work on a value, where zsh differs from bash or has more.
import type { Word, ZshParameter } from "@foreshell/lexer";
import { evaluateWord } from "../expansion/arithmetic.js";
import { transform } from "../expansion/operators.js";
import { isAscii, matchesWhole } from "../expansion/pattern.js";
import { expandPattern, expandText, type Expander } from "../expansion/words.js";
import type { Value } from "../types.js";
import { computed, EMPTY, known, knownPrefix, marksOf, splits, splitting, textOf, withMarks } from "../values/value.js";
import { lookUpName, unknownWords, type Held } from "./lookup.js";
import { mapText } from "./modifiers.js";

/** `${a//#b}` */
const ANCHOR = /^[#%]/;
const EDITING = ["#", "##", "%", "%%", "/", "//", "/#", "/%"];

function numberOf(word: Word | null, otherwise: number, expander: Expander): number {
  return word ? Number(textOf(evaluateWord(word, expander)) ?? NaN) : otherwise;
}

/** `${a:offset:length}` counts from 0, as in bash. */
export function slice(part: ZshParameter, held: Held, expander: Expander): Held {
  const offset = numberOf(part.operand, 0, expander);
  const length = numberOf(part.second, Infinity, expander);
  if (part.inner && part.subscripts.length > 0) return unknownWords("a part of a nested expansion", held);
  const cut = <T extends string | readonly Value[]>(whole: T): T | undefined => {
    const from = offset < 0 ? Math.max(whole.length + offset, 0) : offset;
    const to = length < 0 ? whole.length + length : from + length;
    return to >= from ? (whole.slice(from, to) as T) : undefined;
  };
  if (held.array === false)
    return {
      ...held,
      items: held.items.map((item) =>
        mapText(item, "a substring", expander, (text) => (isAscii(text) ? cut(text) : undefined)),
      ),
    };
  const withName = (part.name === "@" || part.name === "*" || part.name === "argv") && offset >= 0;
  const items = withName ? [...lookUpName("0", expander, part).items, ...held.items] : held.items;
  const kept = held.array && !items.some(splits) ? cut(items) : undefined;
  return kept ? { ...held, items: kept } : unknownWords("a part of an array", held);
}

/** Inside double quotes, quotes and most backslashes in a replacement stay. */
function replacementOf(word: Word | null, quoted: boolean, expander: Expander): Value {
  if (!word) return EMPTY;
  const value = expandText(word, expander);
  const hasQuotes = word.parts.some(({ kind }) => kind === "escaped" || kind === "single-quoted" || kind === "tilde");
  return quoted && hasQuotes ? computed("a replacement", value) : value;
}

/** `${a:#pattern}` */
function dropMatches(held: Held, pattern: string | undefined, { frame }: Expander): Held {
  const answers = held.items.map((item) =>
    item.known && pattern !== undefined ? matchesWhole(pattern, item.text, frame.run) : undefined,
  );
  if (answers.includes(undefined) || held.array === undefined) {
    const unsure = unknownWords("a filter", held);
    return held.array === false ? { ...held, items: [computed("a filter", ...held.items)] } : unsure;
  }
  const items = held.items.filter((_, index) => !answers[index]);
  return { ...held, items: held.array || items.length > 0 ? items : [EMPTY] };
}

export function applyOperator(part: ZshParameter, held: Held, quoted: boolean, expander: Expander): Held {
  const { run } = expander.frame;
  const operator = part.operator ?? "";
  const patternValue = part.operand ? expandPattern(part.operand, expander) : EMPTY;
  const mayBeAnchored = operator.startsWith("/") && ANCHOR.test(knownPrefix(patternValue));
  const pattern = mayBeAnchored ? undefined : textOf(patternValue);
  const second = replacementOf(part.second, quoted, expander);
  if (operator === ":#") return dropMatches(held, pattern, expander);
  if (!EDITING.includes(operator)) return unknownWords(`\${…${operator}…}`, held);
  // An empty pattern matches between all characters, and so may an empty value.
  const isPlain = (text: string): boolean =>
    !operator.startsWith("/") || (text !== "" && (pattern !== "" || (operator.length === 2 && operator !== "//")));
  const replacement = textOf(second)?.replace(/[\\&]/g, "\\$&");
  const items = held.items.map((item) => {
    const decidable = item.known && pattern !== undefined && replacement !== undefined && isPlain(item.text);
    const text =
      decidable && run.budget.spend(item.text.length)
        ? transform(operator, item.text, pattern, replacement, run)
        : undefined;
    const result =
      text === undefined
        ? run.once(operator, [item, patternValue, second], () => computed(`\${${part.name}${operator}…}`, item))
        : known(text);
    return withMarks(splits(item) ? splitting(result) : result, marksOf(item));
  });
  return { ...held, items };
}
