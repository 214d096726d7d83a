// Whether text that could not be analysed names a detector's command. Nothing else looks at raw text.
import { programsOf } from "./define.js";
import type { Detector } from "../types.js";

/** A run of characters that no blank, quote or operator of the shell divides. */
const WORD = /[^\s"'`\\;&|()<>{}=$]+/g;

/** Takes words up to the end of the phrase. They come one by one, since a text may hold millions. */
function findsPhrase(words: Iterator<RegExpMatchArray>, phrase: string, isProgram: boolean): boolean {
  const wanted = phrase.split(" ");
  const latest: string[] = [];
  // The program may be given by its path.
  const matches = (word: string, at: number): boolean =>
    latest[at] === word || (isProgram && at === 0 && latest[at]?.endsWith(`/${word}`) === true);
  for (let next = words.next(); !next.done; next = words.next()) {
    if (latest.push(next.value[0]) > wanted.length) latest.shift();
    if (wanted.every(matches)) return true;
  }
  return false;
}

function holds(text: string, phrases: readonly string[]): boolean {
  if (!phrases.every((phrase) => phrase.split(" ").every((word) => text.includes(word)))) return false;
  const words = text.matchAll(WORD);
  return phrases.every((phrase, position) => findsPhrase(words, phrase, position === 0));
}

/** The detector's command that the text names, if any: "gh pr edit". */
export function commandNamed(text: string, detector: Detector): string | undefined {
  if (!detector.namedBy && programsOf(detector).includes("*")) return text.matchAll(WORD).next().value?.[0];
  const lists = detector.namedBy ?? programsOf(detector).map((program) => [program]);
  return lists.find((phrases) => holds(text, phrases))?.join(" ");
}
