import type { Value } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";

const FENCE = /^ {0,3}(`{3,}|~{3,})/;
/** A line of an indented code block, and not an item of an inner list. */
const INDENTED = /^ {4,}(?![-*] |\d+\. | )/;

/** The lines of a text outside its code fences and code spans, where a backslash is shown on purpose. */
export function outsideCode(text: Value): string[] {
  const whole = piecesOf(text)
    .map((piece) => (typeof piece === "string" ? piece : "x"))
    .join("");
  return linesOf(whole).flatMap(({ line, isFenced }) => (isFenced ? [] : withoutSpans(line, () => "x")));
}

/** The text with blanks in place of its code, so that everything else keeps its offset. */
export function withCodeBlanked(text: string): string {
  const blank = (length: number): string => " ".repeat(length);
  return linesOf(text)
    .map(({ line, isFenced }) => (isFenced || INDENTED.test(line) ? blank(line.length) : withoutSpans(line, blank)))
    .join("\n");
}

function linesOf(text: string): { readonly line: string; readonly isFenced: boolean }[] {
  let fence: string | undefined;
  return text.split("\n").map((line) => {
    const marker = FENCE.exec(line)?.[1];
    const isFenced = fence !== undefined || marker !== undefined;
    if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence)) fence = undefined;
    return { line, isFenced };
  });
}

/** A span opens with a run of backticks that is not escaped, and closes at the next run of that length. */
function withoutSpans(line: string, standIn: (length: number) => string): string {
  let kept = "";
  let from = 0;
  let open: { run: string; at: number } | undefined;
  for (const { 0: run, index: at } of line.includes("`") ? line.matchAll(/`+/g) : []) {
    if (!open && line[at - 1] !== "\\") open = { run, at };
    else if (open?.run === run) {
      kept += line.slice(from, open.at) + standIn(at + run.length - open.at);
      from = at + run.length;
      open = undefined;
    }
  }
  return kept + line.slice(from);
}
