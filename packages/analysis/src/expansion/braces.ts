import type { BraceSequence, WordPart } from "@foreshell/lexer";
import { MOST_BRACE_WORDS } from "../limits.js";

/** What a sequence stands for when it is too long to spell out. */
export const BRACE_SEQUENCE = "brace sequence";

function sequence({ first, last, step }: BraceSequence, most: number): string[] | undefined {
  const letters = !/\d/.test(first);
  const from = letters ? BigInt(first.charCodeAt(0)) : BigInt(first.replace("+", ""));
  const to = letters ? BigInt(last.charCodeAt(0)) : BigInt(last.replace("+", ""));
  const stride = BigInt((step ?? "1").replace(/[+-]/, "")) || 1n;
  const count = (from < to ? to - from : from - to) / stride + 1n;
  if (count > most) return undefined;
  // A leading zero on either end pads every number to the longer end's width: {08..10}.
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length: Number(count) }, (_, index) => {
    const number = from + BigInt(index) * (from < to ? stride : -stride);
    if (letters) return String.fromCharCode(Number(number)).replace("\\", "");
    return number < 0 ? `-${String(-number).padStart(width - 1, "0")}` : String(number).padStart(width, "0");
  });
}

/** Braces are expanded on the text, before names are read: `$a{b,c}` is `$ab $ac`. */
function rejoinNames(parts: readonly WordPart[]): WordPart[] {
  const joined: WordPart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const open = last?.kind === "parameter" && !last.braced && /^[A-Za-z_]/.test(last.name);
    const more = open && part.kind === "literal" ? /^\w*/.exec(part.text)?.[0] : undefined;
    if (more && open && part.kind === "literal") {
      joined[joined.length - 1] = { ...last, name: last.name + more };
      if (more !== part.text) joined.push({ ...part, text: part.text.slice(more.length) });
    } else joined.push(part);
  }
  return joined;
}

export function product(parts: readonly WordPart[], most: number): WordPart[][] | undefined {
  let words: WordPart[][] = [[]];
  for (const part of parts) {
    let choices: WordPart[][] | undefined = [[part]];
    if (part.kind === "brace-sequence") {
      choices = sequence(part, most)?.map((text) => [{ kind: "literal", start: part.start, end: part.end, text }]);
    } else if (part.kind === "brace-list") {
      choices = [];
      for (const alternative of part.alternatives) {
        const inner = product(alternative.parts, most);
        if (!inner || choices.length + inner.length > most) return undefined;
        for (const word of inner) choices.push(word);
      }
    }
    if (!choices || words.length * choices.length > most) return undefined;
    if (words.length * choices.length > 1 && words.length * choices.length * parts.length > 32 * MOST_BRACE_WORDS)
      return undefined;
    const only = choices.length === 1 ? choices[0] : undefined;
    if (only) for (const word of words) for (const added of only) word.push(added);
    else words = words.flatMap((word) => choices.map((choice) => word.concat(choice)));
  }
  return words;
}

export function isBrace(part: WordPart): boolean {
  return part.kind === "brace-list" || part.kind === "brace-sequence" || part.kind === "brace-range";
}

/** The words that a word's braces make, or undefined when there are more than `most`. */
export function expandBraces(parts: readonly WordPart[], most = MOST_BRACE_WORDS): WordPart[][] | undefined {
  return product(parts, most)?.map(rejoinNames);
}
