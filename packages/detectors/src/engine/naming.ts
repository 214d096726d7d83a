// Whether text that could not be analysed names a detector's command. Nothing else looks at raw text.
import { programsOf } from "./define.js";
import type { Detector } from "../types.js";

/** A run of characters that no blank, quote or operator of the shell divides. */
const WORD = /[^\s"'`\\;&|()<>{}=$]+/g;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function holds(words: readonly string[], phrases: readonly string[]): boolean {
  let next = 0;
  return phrases.every((phrase, position) => {
    const wanted = phrase.split(" ");
    const matches = (word: string, offset: number): boolean => {
      const found = words[next + offset];
      // The program may be given by its path.
      return found === word || (position === 0 && offset === 0 && found?.endsWith(`/${word}`) === true);
    };
    while (next < words.length && !wanted.every(matches)) next++;
    next += wanted.length;
    return next <= words.length;
  });
}

/** The detector's command that the words name, if any: "gh pr edit". */
export function commandNamed(words: readonly string[], detector: Detector): string | undefined {
  if (!detector.namedBy && programsOf(detector).includes("*")) return words[0];
  const lists = detector.namedBy ?? programsOf(detector).map((program) => [program]);
  return lists.find((phrases) => holds(words, phrases))?.join(" ");
}
