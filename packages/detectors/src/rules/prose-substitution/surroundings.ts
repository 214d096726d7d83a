// What the line around an expansion reads as.
import type { Insertion } from "@foreshell/analysis/internal";
import type { WordPart } from "@foreshell/lexer";

/** The written text on each side, within one line. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
}

/** How far to look on each side. */
const MOST_PARTS = 8;
const MOST_CHARACTERS = 120;
/** Stands for another expansion. It is neither a word nor a sign of code. */
const OTHER = "…";
/** `again`, `don't`, `(see`, `**Note:**` */
const WORD = /^[("'*]*\p{L}[\p{L}'’-]*[)"'*.,:;!?]*$/u;
/** `--flag`, `a=b`, `&&`, `{` */
const CODE = /^--?\w|[={}]|&&|\|\|/;
/** The end of the first line of a shell's `for` or `if`. */
const OPENS_BLOCK = /;\s*(do|then)\b/;
const FREE_BEFORE = /(^|\\n|[\s("'*[~—])$/;
const FREE_AFTER = /^($|\\n|[\s)"'*\],:;!?—]|\.(?!\w))/;
/** `Files: `, `count = `, `"size": "`, `-> ` */
const LABEL = /([:=]|[-=]>|\bis)[\s"'*]*$/;
/** `Try`, `- tried`, `# see` */
const STARTS_SENTENCE = /^\s*(\p{Lu}\p{Ll}|[-*#>]+ )/u;
/** `a|b`, `\.`, `.*`, or the start of `s/a/b/`. */
const PATTERN_SYNTAX = /\S\||\|\S|\\[.bsw(]|\.\*|^s[/|#]/;

function written(parts: readonly WordPart[]): string {
  return parts.map((part) => ("text" in part ? part.text : OTHER)).join("");
}

export function surroundingsOf({ parts, index }: Insertion): Surroundings {
  const before = written(parts.slice(Math.max(0, index - MOST_PARTS), index)).slice(-MOST_CHARACTERS);
  const after = written(parts.slice(index + 1, index + 1 + MOST_PARTS)).slice(0, MOST_CHARACTERS);
  return { before: before.slice(before.lastIndexOf("\n") + 1), after: after.split("\n", 1)[0] ?? "" };
}

/** It is a word of its own, and not a piece of a path or an assignment. */
export function standsFree({ before, after }: Surroundings): boolean {
  return FREE_BEFORE.test(before) && FREE_AFTER.test(after);
}

export function followsLabel({ before }: Surroundings): boolean {
  return LABEL.test(before);
}

/** One word is enough if it starts a sentence or a list item. */
export function readsAsProse({ before, after }: Surroundings, leastWords = 2): boolean {
  if (OPENS_BLOCK.test(after)) return false;
  const tokens = `${before} ${after}`.replaceAll("\\n", " ").split(/\s+/);
  const words = tokens.filter((token) => WORD.test(token)).length;
  const code = tokens.filter((token) => CODE.test(token)).length;
  return words > 2 * code && (words >= leastWords || STARTS_SENTENCE.test(before));
}

export function readsAsPattern({ before, after }: Surroundings): boolean {
  return PATTERN_SYNTAX.test(before + OTHER + after);
}
