// `$file:t` and its kin, which work on each word of a value.
import type { Modifier } from "@foreshell/lexer";
import { isAscii } from "../expansion/pattern.js";
import { expandText, type Expander } from "../expansion/words.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, known, marksOf, splits, splitting, textOf, withMarks } from "../values/value.js";

const TRAILING_SLASHES = /(?<!\/)\/+$/;
const EXTENSION = /\.([^./]*)$/;
/** In `:s/a/b/` these stand for the match, anchor it or quote. */
const SPECIAL_IN_SUBSTITUTION = /[&\\#%]/;

function head(path: string): string | undefined {
  // zsh keeps two slashes at the start apart from one.
  if (path.startsWith("//")) return undefined;
  const trimmed = path.replace(TRAILING_SLASHES, "");
  const folder = trimmed.slice(0, trimmed.lastIndexOf("/") + 1).replace(TRAILING_SLASHES, "");
  return folder || (path.startsWith("/") ? "/" : ".");
}

export function changeCase(text: string, upper: boolean): string | undefined {
  if (!isAscii(text)) return undefined;
  return upper ? text.toUpperCase() : text.toLowerCase();
}

function substitute(text: string, { prefix }: Modifier, operands: readonly Value[]): string | undefined {
  const [old, replacement = ""] = operands.map((operand) => textOf(operand) ?? "&");
  if (!old || SPECIAL_IN_SUBSTITUTION.test(old + replacement)) return undefined;
  return prefix === "g" ? text.split(old).join(replacement) : text.replace(old, () => replacement);
}

function modified(
  text: string,
  modifier: Modifier,
  operands: readonly Value[],
  { shell }: Expander,
): string | undefined {
  const { letter, prefix, count } = modifier;
  if (count !== null || (prefix !== "" && prefix !== "g")) return undefined;
  switch (letter) {
    case "h":
      return head(text);
    case "t":
      return text.replace(TRAILING_SLASHES, "").split("/").at(-1);
    case "r":
      return text.replace(EXTENSION, "");
    case "e":
      return EXTENSION.exec(text)?.[1] ?? "";
    case "l":
    case "u":
      return changeCase(text, letter === "u");
    case "a":
      return text === "" || text.startsWith("//") ? undefined : textOf(resolvePath(shell.cwd, known(text)).value);
    case "s":
      return substitute(text, modifier, operands);
    default:
      return undefined;
  }
}

/** Changes the text of an item. One that is not known, or that `change` cannot work out, becomes a hole. */
export function mapText(
  item: Value,
  operation: string,
  { frame }: Expander,
  change: (text: string) => string | undefined,
): Value {
  const text = item.known && frame.run.budget.spend(item.text.length) ? change(item.text) : undefined;
  const result = text === undefined ? computed(operation, item) : known(text);
  return withMarks(splits(item) ? splitting(result) : result, marksOf(item));
}

export function applyModifier(items: readonly Value[], modifier: Modifier, expander: Expander): Value[] {
  const operands = modifier.operands.map((word) => {
    const value = expandText(word, expander);
    return word.parts.every((part) => part.kind === "literal") ? value : computed("a modifier", value);
  });
  const growth = textOf(operands[1])?.length ?? 0;
  return items.map((item) =>
    mapText(item, `the modifier :${modifier.letter}`, expander, (text) =>
      expander.frame.run.budget.spend(growth * text.length) ? modified(text, modifier, operands, expander) : undefined,
    ),
  );
}
