// What `check` shows a person.
import type { Gap } from "@foreshell/analysis";
import type { CheckResult } from "@foreshell/detectors";
import { excerpter } from "./excerpt.js";
import type { Paint } from "./style.js";
import { visible, visibleLines } from "./visible.js";

type Frame = (start: number, end: number, colour: "red" | "yellow") => string;

function framer(source: string, paint: Paint): Frame {
  const excerptAt = excerpter(source);
  return (start, end, colour) => {
    const { line, column, text, underline } = excerptAt(start, end);
    const place = `${line}:${column}`;
    const gutter = (label: string): string => paint("dim", `  ${label.padStart(place.length)} │`);
    return `${gutter(place)} ${text}\n${gutter("")} ${paint(colour, underline)}`;
  };
}

export function showGaps(source: string, gaps: readonly Gap[], paint: Paint): string[] {
  if (gaps.length === 0) return [];
  const frame = framer(source, paint);
  const blocks = gaps.map(
    ({ message, span }) =>
      `${paint("yellow", "not analysed")}: ${visible(message)}\n${frame(span.start, span.end, "yellow")}`,
  );
  return [...new Set(blocks)];
}

function summary({ verdict, findings, gaps, waived }: CheckResult, paint: Paint): string {
  const count = findings.length === 1 ? "1 finding" : `${findings.length || "no"} findings`;
  const colour = ({ allow: "green", warn: "yellow", deny: "red" } as const)[verdict];
  const edited = findings.filter(({ edits }) => edits).length;
  const fixable = edited > 0 ? `, ${edited} with edits for --fix` : "";
  return `${paint(colour, verdict)}: ${count}${gaps.length > 0 ? " in what was analysed" : ""}${fixable}${waived ? `, ${waived.length} waived` : ""}`;
}

export function showResult(source: string, result: CheckResult, paint: Paint): string {
  const frame = framer(source, paint);
  const blocks = result.findings.map(({ detector, severity, message, fix, start, end }) => {
    const colour = severity === "deny" ? "red" : "yellow";
    const remedies = fix
      .split("\n")
      .map((line) => (line.startsWith("  ") ? paint("cyan", visible(line)) : visible(line)));
    const heading = `${paint(colour, severity)} ${paint("bold", detector)}`;
    return [heading, frame(start, end, colour), visibleLines(message), "", ...remedies].join("\n");
  });
  for (const { detector, message, reason, start, end } of result.waived ?? []) {
    const heading = `${paint("cyan", "waived")} ${paint("bold", detector)}: ${visible(reason)}`;
    blocks.push([heading, frame(start, end, "yellow"), visibleLines(message)].join("\n"));
  }
  return `${[...blocks, ...showGaps(source, result.gaps, paint), summary(result, paint)].join("\n\n")}\n`;
}
