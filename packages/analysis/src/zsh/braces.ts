// zsh expands braces after parameters and substitutions, so `{1..$n}` counts, and `{a,b}$((i++))` adds once.
import type { BraceRange, BraceSequence, Word, WordPart } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { product } from "../expansion/braces.js";
import { Fields } from "../expansion/fields.js";
import { addParts, expandText, type Expander } from "../expansion/words.js";
import type { Value } from "../types.js";
import { computed, EMPTY, splits, textOf } from "../values/value.js";

/** The sequences that zsh and bash read alike, as `first last step`: `1 10 2`, `08 10 `, `a e `. */
const PLAIN_SEQUENCE =
  /^((\d{1,18} \d{1,18}|(0|-?[1-9]\d{0,17}) (0|-?[1-9]\d{0,17})) ([1-9]\d{0,17})?|[a-z] [a-z] |[A-Z] [A-Z] )$/;
const EXPANSIONS: readonly WordPart["kind"][] = [
  "parameter",
  "zsh-parameter",
  "substitution",
  "arithmetic",
  "double-quoted",
  "file-substitution",
];

class Braces {
  /** What each expansion gave, for all the words that it ends up in. */
  readonly values = new Map<WordPart, Value>();
  /** False once an expansion may give several words, or a sequence is not known. */
  countable = true;

  constructor(private readonly expander: Expander) {}

  resolve(parts: readonly WordPart[]): WordPart[] {
    return parts.map((part) => {
      if (part.kind === "brace-list")
        return {
          ...part,
          alternatives: part.alternatives.map((word) => ({ ...word, parts: this.resolve(word.parts) })),
        };
      if (part.kind === "brace-range") return this.checked(this.sequenceOf(part));
      if (part.kind === "brace-sequence") return this.checked(part);
      if (EXPANSIONS.includes(part.kind)) this.values.set(part, this.valueOf(part));
      return part;
    });
  }

  private valueOf(part: WordPart): Value {
    const fields = new Fields("fields", true);
    // Text on both sides shows whether the expansion parts it.
    fields.start();
    addParts([part], "word", fields, this.expander);
    fields.start();
    fields.end();
    if (fields.done.length > 1 || fields.done.some(splits)) this.countable = false;
    return fields.done[0] ?? EMPTY;
  }

  private sequenceOf({ start, end, first, last, step }: BraceRange): BraceSequence {
    const textIn = (word: Word): string => textOf(expandText(word, this.expander)) ?? "?";
    return { kind: "brace-sequence", start, end, first: textIn(first), last: textIn(last), step: step && textIn(step) };
  }

  private checked(sequence: BraceSequence): BraceSequence {
    const { first, last, step } = sequence;
    if (step === "" || !PLAIN_SEQUENCE.test(`${first} ${last} ${step ?? ""}`)) this.countable = false;
    return sequence;
  }
}

export function addBraceWord(word: Word, fields: Fields, expander: Expander): void {
  const { run, code } = expander.frame;
  const braces = new Braces(expander);
  const parts = braces.resolve(word.parts);
  const limit = run.budget.limitOnWords();
  const variants = braces.countable && !run.budget.outOfBytes ? product(parts, limit) : undefined;
  const count = variants?.length ?? (braces.countable ? limit : 1);
  run.budget.spend(count * (BYTES.braceWord + word.end - word.start));
  if (!variants) {
    if (braces.countable)
      run.gap("limit", `brace expansion is past the limit of ${limit} words`, code.locate(word), "");
    // The text around the braces is kept if it is all written out. Qualifiers may run code.
    const isWrittenOut = braces.countable && braces.values.size === 0;
    addParts(isWrittenOut ? parts : parts.filter(({ kind }) => kind.startsWith("glob-")), "word", fields, expander);
    if (!isWrittenOut) fields.addUnknownWords(computed("brace expansion"));
    return fields.end();
  }
  for (const variant of variants) {
    // An empty word stays: `{,a}` is two.
    fields.start();
    for (const part of variant) {
      const value = braces.values.get(part);
      if (value) fields.addQuoted(value);
      else addParts([part], "word", fields, expander);
    }
    fields.end();
  }
}
