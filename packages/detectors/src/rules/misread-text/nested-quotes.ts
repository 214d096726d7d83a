// Quotes do not nest. In `"fix the "a b" case"` the second quote closes the first, so `a b` is outside them both: the
// inner quotes vanish and the argument splits. It shows as quoted text that breaks off where a quotation would begin.
import type { SimpleCommand, Span, Word, WordPart } from "@foreshell/lexer";
import { plainText } from "../../shared/written.js";
import { shown, type Fault } from "./fault.js";

/** The last character before an inner opening quote, and the first after an inner closing one. */
const BEFORE_QUOTATION = /[\s([{=,:]/;
const AFTER_QUOTATION = /[\s)\]},.:;'"]/;
/** `print("a")`, `row["a"]` or `{"a":`, in which the quotes matter though nothing splits. */
const CODE_BRACKETS = /^(?:\(["'][A-Za-z_][\w.-]*["'][),]|\[["'][A-Za-z_][\w.-]*["']\]|\{"[A-Za-z_][\w.-]*":)$/;
/** The `t's` of `it's`, with the end of the word. */
const CONTRACTION = /^[A-Za-z]'(?:s|t|d|m|re|ll|ve)$/;
const STARTS_AS_TEXT = /^\w/;

function isQuoted(part: WordPart | undefined): part is WordPart {
  return part?.kind === "double-quoted" || part?.kind === "single-quoted";
}

/** The quoted part after which the word runs out unquoted, as if a quotation had begun. */
function brokenOff(text: string, { parts }: Word): WordPart | undefined {
  const [quoted, last] = [parts.at(-2), parts.at(-1)];
  if (!isQuoted(quoted) || last?.kind !== "literal" || !STARTS_AS_TEXT.test(last.text)) return undefined;
  const before = quoted.end - 2;
  return BEFORE_QUOTATION.test(text.charAt(before)) || CONTRACTION.test(text.slice(before, last.end))
    ? quoted
    : undefined;
}

/** Whether the word starts unquoted and goes back into these quotes, as if a quotation had ended. */
function resumes(text: string, { parts: [first, quoted] }: Word, kind: WordPart["kind"]): boolean {
  if (first?.kind !== "literal" || quoted?.kind !== kind || first.text.endsWith("=")) return false;
  const [contraction = ""] = text.slice(quoted.start - 1, quoted.end - 1).split(" ");
  return AFTER_QUOTATION.test(text.charAt(quoted.start + 1)) || CONTRACTION.test(contraction);
}

/** Escapes every quote of this kind but the outermost two. */
function escaping(words: readonly Word[], kind: WordPart["kind"]): Fault["edits"] {
  const quoted = words.flatMap(({ parts }) => parts.filter((part) => part.kind === kind));
  const text = kind === "double-quoted" ? '\\"' : "'\\''";
  const marks = quoted.flatMap(({ start, end }) => [start, end - 1]).slice(1, -1);
  return marks.map((start) => ({ start, end: start + 1, text }));
}

function splitFault(text: string, words: readonly Word[]): Fault | undefined {
  const from = words.findIndex((word) => brokenOff(text, word));
  const first = words[from];
  const quoted = first && brokenOff(text, first);
  if (!quoted) return undefined;
  const endsText = (word: Word, index: number): boolean =>
    index > from && resumes(text, word, quoted.kind) && word.parts.at(-1)?.kind === quoted.kind;
  const to = words.findIndex(endsText);
  const last = words[to];
  if (!last) return undefined;
  const outside: Span = { start: quoted.end, end: words[from + 1]?.parts[0]?.end ?? first.end };
  return {
    kind: "nested-quotes",
    span: { start: first.start, end: last.end },
    message: `The quote before ${shown(text, outside)} closes the one that is open, since quotes do not nest. One argument becomes ${to - from + 1}, and loses its inner quotes.`,
    advice: "Escape the inner quotes",
    edits: escaping(words.slice(from, to + 1), quoted.kind),
  };
}

function vanishingFault(text: string, word: Word): Fault | undefined {
  const { parts } = word;
  for (const [index, part] of parts.entries()) {
    const before = parts[index - 1];
    if (part.kind !== "literal" || !isQuoted(before) || parts[index + 1]?.kind !== before.kind) continue;
    const span = { start: part.start - 2, end: part.end + 2 };
    if (!CODE_BRACKETS.test(text.slice(span.start, span.end))) continue;
    // Quotes may also be closed on purpose, around a variable or a quote of the other kind.
    const isAllText = parts.every(({ kind }) => kind === "literal" || kind === before.kind);
    return {
      kind: "vanishing-quotes",
      span,
      message: `The quotes in ${shown(text, span)} close and reopen the ones around them, so the program gets \`${part.text}\` without any.`,
      advice: "Escape the inner quotes",
      edits: isAllText ? escaping([word], before.kind) : undefined,
      onlyWarns: true,
    };
  }
  return undefined;
}

/** Only then can its quotes break off. */
export function mayHavePiecedWord({ assignments, words }: SimpleCommand): boolean {
  return assignments.length > 0 || words.some((word) => word.kind !== "word" || word.parts.length > 1);
}

export function nestedQuoteFault(text: string, command: SimpleCommand): Fault | undefined {
  const words = [...command.assignments, ...command.words].flatMap((each) => {
    const word = each.kind === "assignment" ? each.value : each;
    return word.kind === "word" ? word : [];
  });
  const pieced = words.filter(({ parts }) => parts.length > 1);
  // `echo` joins its arguments again.
  if (pieced.length === 0 || plainText(words[0]) === "echo") return undefined;
  return splitFault(text, words) ?? pieced.map((word) => vanishingFault(text, word)).find(Boolean);
}
