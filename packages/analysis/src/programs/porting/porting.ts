// What a description says about a command line that was written for the other platform.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import type { CommandLine, OptionList } from "../description.js";

/** Puts these words in place of one word of `argv`. */
export interface Change {
  readonly word: Value;
  readonly to: readonly string[];
}

export interface Remedy {
  /** Whole sentences, which name a spelling that works on both platforms. */
  readonly advice: string;
  /** What makes this command line work on its own platform. Absent unless it then does the same. */
  readonly changes?: readonly Change[] | undefined;
}

export interface Misfit extends Remedy {
  /** The option at fault, or another name for the fault. */
  readonly name: string;
  /** What follows "On macOS, sed": "has no option `-z`, and fails". */
  readonly fault: string;
}

export interface Porting {
  /** A fault that the lists of options do not show: `head -n -1`. The line is read as on the platform it runs on. */
  readonly misfit?: (line: CommandLine) => Misfit | undefined;
  /** For an option that only one platform has, by its name. The line is read as it was meant. */
  readonly instead?: Readonly<Record<string, (option: ParsedOption, line: CommandLine) => Remedy>>;
  /** Letters that mean the same on both, and so can stand for a long option that macOS lacks. */
  readonly sameLetters?: OptionList;
  /** Options of macOS that the program on Linux takes too, although its lists lack them. */
  readonly tolerated?: OptionList;
  /** For a program that macOS may lack altogether. */
  readonly whenMissing?: (line: CommandLine) => Remedy;
}

export function change(word: Value | undefined, ...to: string[]): Change[] {
  return word ? [{ word, to }] : [];
}

/** Puts another text in place of an option's letter, which may stand in a cluster: `-oP` to `-oE`. */
export function changeLetter(word: Value | undefined, letter: string, text: string): Change[] | undefined {
  if (!word?.known) return undefined;
  return change(word, word.text.startsWith("--") ? `-${text}` : word.text.replace(letter, text));
}

/** Puts these words in place of an option and its value. Undefined when it shares a word with other options. */
export function changeOption(option: ParsedOption, line: CommandLine, ...to: string[]): Change[] | undefined {
  if (line.options.options.some((other) => other !== option && other.index === option.index)) return undefined;
  const next = line.words[option.index + 1];
  return [...change(line.words[option.index], ...to), ...change(next === option.value ? next : undefined)];
}
