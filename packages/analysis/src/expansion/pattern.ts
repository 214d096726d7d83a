// Shell patterns, matched by tracking every position that the pattern can be in, so time is text times pattern at most.
// Each function answers undefined when it cannot tell: an extended glob, the locale's idea of a character, the budget.
import { BYTES } from "../budget/costs.js";
import type { Run } from "../run.js";

type Token = string | RegExp | typeof STAR;
const STAR = Symbol("*");
const ANY = /[^]/;

const EXTENDED_GLOB_OPERATORS = ["?", "*", "+", "@", "!"];
const LONGEST_PATTERN = 1024;
/** Characters that are matched, and that a replacement may build, even when the budget for text is used up. */
const ALWAYS_MATCHED = 64;
const ALWAYS_BUILT = 1024;

const CLASSES: Readonly<Record<string, string>> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\0-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: " \\t-\\r",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Reads `[…]` at `start`. Answers null for a `[` that is never closed, which stands for itself. */
export function readBracket(pattern: string, start: number): { token: RegExp; end: number } | null | undefined {
  const negated = pattern[start + 1] === "!" || pattern[start + 1] === "^";
  const first = start + (negated ? 2 : 1);
  let set = "";
  let at = first;
  const next = (): string => (pattern[at] === "\\" ? pattern[(at += 2) - 1] : pattern[at++]) ?? "";
  while (at < pattern.length && (pattern[at] !== "]" || at === first)) {
    if (pattern[at] === "[" && /[:.=]/.test(pattern[at + 1] ?? "")) {
      const name = /^\[:(\w+):\]/.exec(pattern.slice(at, at + 12))?.[1] ?? "";
      if (!Object.hasOwn(CLASSES, name)) return undefined;
      set += CLASSES[name];
      at += name.length + 4;
      continue;
    }
    const low = next();
    const ranged = pattern[at] === "-" && at + 1 < pattern.length && pattern[at + 1] !== "]";
    if (ranged) at++;
    const high = ranged ? next() : low;
    if (low !== "" && low <= high) set += `${escaped(low)}-${escaped(high)}`;
  }
  return at < pattern.length ? { token: new RegExp(`[${negated ? "^" : ""}${set}]`), end: at } : null;
}

function compile(pattern: string, text: string): Token[] | undefined {
  if (pattern.length > LONGEST_PATTERN) return undefined;
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at] as string;
    const bracket = character === "[" ? readBracket(pattern, at) : null;
    const opensExtendedGlob = pattern[at + 1] === "(" && EXTENDED_GLOB_OPERATORS.includes(character);
    if (bracket === undefined || opensExtendedGlob) return undefined;
    if (bracket) at = bracket.end;
    if (character === "\\" && at + 1 === pattern.length) return undefined;
    if (character === "\\") tokens.push(pattern[++at] as string);
    else tokens.push(bracket?.token ?? (character === "*" ? STAR : character === "?" ? ANY : character));
  }
  return tokens.some((token) => token instanceof RegExp) && !isAscii(text + pattern) ? undefined : tokens;
}

/** The length of the shortest or longest match that starts at `from` and goes in the direction `step`, or -1. */
function matchLength(
  tokens: readonly Token[],
  text: string,
  from: number,
  step: 1 | -1,
  longest: boolean,
  run: Run,
): number | undefined {
  const close = (positions: Set<number>): Set<number> => {
    for (const position of positions) if (tokens[position] === STAR) positions.add(position + 1);
    return positions;
  };
  let found = -1;
  let positions = close(new Set([0]));
  for (let length = 0; positions.size > 0; length++) {
    if (positions.has(tokens.length)) found = length;
    const character = text[from + length * step];
    if (character === undefined || (found >= 0 && !longest)) break;
    run.budget.spend(BYTES.patternStep * positions.size);
    if (run.budget.outOfBytes && text.length > ALWAYS_MATCHED) return undefined;
    const next = new Set<number>();
    for (const position of positions) {
      const token = tokens[position];
      if (token === STAR) next.add(position);
      else if (token instanceof RegExp ? token.test(character) : token === character) next.add(position + 1);
    }
    positions = close(next);
  }
  return found;
}

export function matchesWhole(pattern: string, text: string, run: Run): boolean | undefined {
  const tokens = compile(pattern, text);
  const length = tokens && matchLength(tokens, text, 0, 1, true, run);
  return length === undefined ? undefined : length === text.length;
}

/** How many characters the pattern matches at one end of the text, or -1. */
export function matchAtEdge(
  pattern: string,
  text: string,
  edge: "start" | "end",
  longest: boolean,
  run: Run,
): number | undefined {
  const tokens = compile(pattern, text);
  if (!tokens) return undefined;
  return edge === "start"
    ? matchLength(tokens, text, 0, 1, longest, run)
    : matchLength(tokens.reverse(), text, text.length - 1, -1, longest, run);
}

/** Replaces the first match, or each, taking the longest at the leftmost place. */
export function replaceMatches(
  pattern: string,
  text: string,
  all: boolean,
  replace: (match: string) => string,
  run: Run,
): string | undefined {
  const tokens = compile(pattern, text);
  if (!tokens) return undefined;
  if (tokens.length === 0) return text;
  if (text === "") return tokens.every((token) => token === STAR) ? replace("") : "";
  let result = "";
  let copied = 0;
  for (let at = 0; at < text.length;) {
    const length =
      typeof tokens[0] === "string" && tokens[0] !== text[at] ? -1 : matchLength(tokens, text, at, 1, true, run);
    if (length === undefined) return undefined;
    if (length <= 0) {
      at++;
      continue;
    }
    const replacement = replace(text.slice(at, at + length));
    run.budget.spend(replacement.length);
    if (run.budget.outOfBytes && result.length > ALWAYS_BUILT) return undefined;
    result += text.slice(copied, at) + replacement;
    copied = at += length;
    if (!all) break;
  }
  return result + text.slice(copied);
}
