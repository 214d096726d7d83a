// `\|` is "or" only in grep's basic syntax. In every other it is a bar, which is sometimes what is meant.
import { cure, type Fault, type Subject } from "./fault.js";
import { pairsOf, tokensOf } from "./tokens.js";

const ESCAPED_BAR = "\\|";
/** What stands before the bar of a table or a record: nothing, padding, or a field such as `[0-9]+`. */
const BEFORE_A_BAR = /^\^?\s*$|(?:\\[sSdw]|[\] ])[*+?]$|\\s$|^\^?\.[*+]$/;
/** What stands after one: nothing, padding, a repeat of the bar, any field, or the rest of `|=` or `|>`. */
const AFTER_A_BAR = /^\$?$|^[\s*+?]|^\{\d|^\\[sdw]|^\.[*+]\$?$|^[=>]\s/;

function alternativesOf(tokens: readonly string[]): string[][] {
  const alternatives: string[][] = [[]];
  for (const token of tokens) {
    if (token === ESCAPED_BAR) alternatives.push([]);
    else alternatives.at(-1)?.push(token);
  }
  return alternatives;
}

/** An anchor beside a bar can never match: `^func\|^type`. */
function hasInnerAnchor(tokens: readonly string[]): boolean {
  return tokens.some((token, at) => token === ESCAPED_BAR && (tokens[at + 1] === "^" || tokens[at - 1] === "$"));
}

function meansOr(tokens: readonly string[]): boolean {
  // Whoever writes `a|b` or `[^|]` too knows what a bar is.
  const hasOtherBar = tokens.some((token) => token !== ESCAPED_BAR && token.includes("|"));
  if (hasOtherBar || !tokens.includes(ESCAPED_BAR)) return false;
  const texts = alternativesOf(tokens).map((alternative) => alternative.join(""));
  if (texts.some((text) => ["", "^", "$"].includes(text))) return false;
  if (hasInnerAnchor(tokens)) return true;
  const followsField = texts.slice(0, -1).some((text) => BEFORE_A_BAR.test(text));
  return !followsField && !texts.slice(1).some((text) => AFTER_A_BAR.test(text));
}

/** The parentheses of `\(a\|b\)` are the basic syntax too. Those of `open\(\|close\(\)` are text. */
function withPlainBars(tokens: readonly string[]): string {
  const written = tokens.map((token) => (token === ESCAPED_BAR ? "|" : token));
  for (const { open, close } of pairsOf(tokens, "\\(", "\\)").pairs) {
    const inside = alternativesOf(tokens.slice(open + 1, close));
    if (inside.length < 2 || inside.some((alternative) => alternative.length === 0)) continue;
    written[open] = "(";
    written[close] = ")";
  }
  return written.join("");
}

export function escapedBar({ search: { dialect, patterns } }: Subject): Fault | undefined {
  if (dialect === undefined || dialect === "basic" || dialect === "fixed") return undefined;
  for (const pattern of patterns) {
    const tokens = pattern.text.includes(ESCAPED_BAR) ? tokensOf(pattern.text, dialect) : undefined;
    if (!tokens || !meansOr(tokens)) continue;
    return {
      kind: "escaped-bar",
      problem: 'looks for a bar between the words, not for either of them: in this syntax `\\|` is not "or"',
      advice: 'For "or", write `|` without the backslash',
      outcome: hasInnerAnchor(tokens) ? "misleads" : "doubtful",
      cure: cure(pattern.word, pattern.replaced(withPlainBars(tokens))),
    };
  }
  return undefined;
}
