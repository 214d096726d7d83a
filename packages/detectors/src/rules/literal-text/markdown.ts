import type { Value } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";

const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** The lines of a text outside its code fences and code spans, where a backslash is shown on purpose. */
export function outsideCode(text: Value): string[] {
  const whole = piecesOf(text)
    .map((piece) => (typeof piece === "string" ? piece : "x"))
    .join("");
  const lines: string[] = [];
  let fence: string | undefined;
  for (const line of whole.split("\n")) {
    const marker = FENCE.exec(line)?.[1];
    if (fence === undefined && marker === undefined) lines.push(withoutSpans(line));
    else if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence)) fence = undefined;
  }
  return lines;
}

/** A span opens with a run of backticks that is not escaped, and closes at the next run of that length. */
function withoutSpans(line: string): string {
  let kept = "";
  let from = 0;
  let open: { run: string; at: number } | undefined;
  for (const { 0: run, index: at } of line.includes("`") ? line.matchAll(/`+/g) : []) {
    if (!open && line[at - 1] !== "\\") open = { run, at };
    else if (open?.run === run) {
      kept += `${line.slice(from, open.at)}x`;
      from = at + run.length;
      open = undefined;
    }
  }
  return kept + line.slice(from);
}
