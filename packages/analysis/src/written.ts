// How a simple command was written, kept so that an invocation can say which word gave an argument.
import type { SimpleCommand, Span, WordPart } from "@foreshell/lexer";
import type { Variable } from "./state/variables.js";
import type { Value, Via } from "./types.js";

export type GivenVariables = readonly (readonly [name: string, variable: Variable])[];

export interface Written {
  /** Undefined in code that is made at run time, whose words are not those of the source. */
  readonly words: SimpleCommand["words"] | undefined;
  readonly argv: readonly Value[];
  /** The length of `argv` after each word. Undefined when each word gave one argument. */
  readonly ends: readonly number[] | undefined;
  /** What its assignments give to the command alone: `a=1 cmd`. */
  readonly prefixed: GivenVariables | undefined;
}

export function isWrittenOut(part: WordPart): boolean {
  return part.kind === "double-quoted" ? part.parts.every(isWrittenOut) : "text" in part;
}

/** Which word gave this argument and no other. */
function wordIndexOf({ ends }: Written, at: number): number | undefined {
  if (!ends) return at;
  const index = ends.indexOf(at + 1);
  return index >= 0 && (ends[index - 1] ?? 0) === at ? index : undefined;
}

/** `at` is a place in `written.argv`. */
export function spanOfWord(written: Written, at: number, via: readonly Via[]): Span | undefined {
  // Text that is put between backticks loses a level of backslashes.
  if (via.some(({ kind }) => kind === "backticks")) return undefined;
  const index = wordIndexOf(written, at);
  const word = index === undefined ? undefined : written.words?.[index];
  if (!word) return undefined;
  // One word may be another argument each time: `for c in npm yarn; do $c install; done`.
  const mayRunAgain = via.some(({ kind }) => kind === "loop" || kind === "function");
  if (mayRunAgain && !(word.kind === "word" && word.parts.every(isWrittenOut))) return undefined;
  return { start: word.start, end: word.end };
}
