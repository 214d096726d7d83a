// The flags of `${(s:,:u)a}` that join, split, change case and sort. Any that is not here makes the value a hole.
import type { ParameterFlag } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { joinItems, joinSeparator } from "../expansion/parameter.js";
import type { Expander } from "../expansion/words.js";
import type { Value } from "../types.js";
import { EMPTY, known, marksOf, textOf, withMarks } from "../values/value.js";
import { text, unknownWords, type Held } from "./lookup.js";
import { changeCase, mapText } from "./modifiers.js";

const MODELLED = ["@", "f", "F", "s", "j", "U", "L", "u", "o", "O", "k", "v", "P"];
/** Each of these gives one word for each that it is given. */
const WORD_FOR_WORD = ["q", "Q", "C", "b", "V", "D", "l", "r", "-"];
/** Every locale sorts these alike. */
const PLAINLY_ORDERED = /^[a-z0-9]*$/;
const BLANKS = " \t\n";

export class Flags {
  private known = true;

  constructor(private readonly flags: readonly ParameterFlag[]) {}

  /** For flags whose arguments are not plain text. */
  forget(): void {
    this.known = false;
  }

  has(letter: string): boolean {
    return this.flags.some((flag) => flag.letter === letter);
  }

  /** What `j` or `F` joins with. */
  get glue(): string | undefined {
    return this.argument("j", "F");
  }

  /** What `s` or `f` splits at. */
  get separator(): string | undefined {
    return this.argument("s", "f");
  }

  get modelled(): boolean {
    return this.known && this.flags.every(({ letter }) => MODELLED.includes(letter));
  }

  get keepsCount(): boolean {
    return this.known && this.flags.every(({ letter }) => MODELLED.includes(letter) || WORD_FOR_WORD.includes(letter));
  }

  private argument(letter: string, withNewline: string): string | undefined {
    const flag = this.flags.filter((each) => each.letter === letter || each.letter === withNewline).at(-1);
    return flag && (flag.arguments[0] ?? "\n");
  }
}

export function joined(held: Held, flags: Flags, expander: Expander): Held {
  if (held.array === false) return held;
  const glue = flags.glue === undefined ? joinSeparator("*", expander) : known(flags.glue);
  return { ...text(joinItems(held.items, glue)), set: held.set };
}

/** An empty word at either end stays, and keeps the others apart from the text around: `x${=a}y`. */
function withoutInnerEmpties(words: readonly string[]): string[] {
  return words.filter((word, index) => word !== "" || index === 0 || index === words.length - 1);
}

function splitAtBlanks(whole: string, separators: string | undefined): string[] | undefined {
  if (separators === undefined) return undefined;
  const found = [...separators].filter((character) => whole.includes(character));
  if (found.some((character) => !BLANKS.includes(character))) return undefined;
  return found.length === 0 ? [whole] : withoutInnerEmpties(whole.split(new RegExp(`[${found.join("")}]`)));
}

export function split(held: Held, flags: Flags, quoted: boolean, expander: Expander): Held {
  const [whole = EMPTY] = joined(held, flags, expander).items;
  const { separator } = flags;
  let words: string[] | undefined;
  if (!whole.known || separator === "" || !expander.frame.run.budget.spend(BYTES.scannedCharacter * whole.text.length))
    words = undefined;
  else if (separator === undefined) words = splitAtBlanks(whole.text, textOf(expander.separators));
  else if (quoted && (flags.has("@") || held.apart)) words = whole.text.split(separator);
  else words = withoutInnerEmpties(whole.text.split(separator));
  if (!words) return unknownWords("splitting", { items: [whole] });
  const items = words.map((word) => withMarks(known(word), marksOf(whole)));
  return { items, array: items.length > 1, set: true, apart: true };
}

function reordered(held: Held, flags: Flags): Held {
  const sorts = flags.has("o") || flags.has("O");
  if (held.array === false || !(sorts || flags.has("u"))) return held;
  let texts = held.items.map(textOf);
  if (texts.some((item) => item === undefined || (sorts && !PLAINLY_ORDERED.test(item))))
    return unknownWords("sorting", held);
  if (flags.has("u")) texts = [...new Set(texts)];
  if (sorts) texts.sort();
  if (flags.has("O")) texts.reverse();
  const marks = held.items.flatMap(marksOf);
  return { ...held, items: texts.map((item) => withMarks(known(item ?? ""), marks)) };
}

/** The flags that apply after splitting. */
export function applyLateFlags(held: Held, flags: Flags, expander: Expander): Held {
  if (!flags.keepsCount) return unknownWords("a flag of a parameter", held);
  const each = (change: (item: string) => string | undefined): Value[] =>
    held.items.map((item) => mapText(item, "a flag of a parameter", expander, change));
  if (!flags.modelled) return reordered({ ...held, items: each(() => undefined) }, flags);
  if (!flags.has("U") && !flags.has("L")) return reordered(held, flags);
  const items = each((item) => (flags.has("U") && flags.has("L") ? undefined : changeCase(item, flags.has("U"))));
  return reordered({ ...held, items }, flags);
}
