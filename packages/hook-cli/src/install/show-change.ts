// What `--dry-run` prints: only the lines that come or go, since the rest of a settings file may hold secrets.
import { visibleLines } from "../output/visible.js";
import type { Change } from "./change.js";

interface Version {
  readonly lines: readonly string[];
  /** Marks a line that only this version has. */
  readonly sign: "+" | "-";
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.trimEnd().split(/\r?\n/);
}

/** A line that only gains or loses its comma has not changed. */
function withoutComma(line: string): string {
  return line.endsWith(",") ? line.slice(0, -1) : line;
}

/** A change mostly adds or mostly removes, so each line of the shorter version is looked for in the longer one. */
function differences(shorter: Version, longer: Version): string[] {
  const marked = (line: string): string => `${longer.sign} ${line}`;
  const comparable = longer.lines.map(withoutComma);
  const shown: string[] = [];
  let next = 0;
  for (const line of shorter.lines) {
    const match = comparable.indexOf(withoutComma(line), next);
    if (match < 0) {
      shown.push(`${shorter.sign} ${line}`);
      continue;
    }
    shown.push(...longer.lines.slice(next, match).map(marked));
    next = match + 1;
  }
  return [...shown, ...longer.lines.slice(next).map(marked)];
}

export function showChange({ before = "", after = "" }: Change): string {
  const old: Version = { lines: linesOf(before), sign: "-" };
  const fresh: Version = { lines: linesOf(after), sign: "+" };
  const lines = old.lines.length <= fresh.lines.length ? differences(old, fresh) : differences(fresh, old);
  return visibleLines(lines.map((line) => `  ${line}\n`).join(""));
}
