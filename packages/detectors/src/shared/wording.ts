// How messages and fixes show commands.
import { showValue, type Value } from "@foreshell/analysis";
import { quote } from "@foreshell/lexer";

const LONGEST_EXCERPT = 120;
const MOST_WORDS = 32;
/** The first half of a surrogate pair, at the end. */
const CUT_CHARACTER = /[\ud800-\udbff]$/;

/** The start of a text, on one line. */
export function excerpt(text: string): string {
  const start = text.slice(0, LONGEST_EXCERPT).replaceAll("\n", " ");
  return text.length > LONGEST_EXCERPT ? `${start.replace(CUT_CHARACTER, "")}…` : start;
}

/** A command for a message: short, and in backticks. */
export function mention(...stages: (readonly Value[])[]): string {
  const show = (word: Value): string => (word.known ? quote(excerpt(word.text)) : showValue(word));
  return `\`${excerpt(stages.map((argv) => argv.slice(0, MOST_WORDS).map(show).join(" ")).join(" | "))}\``;
}

/** Shell text on one line that means these words, unless one holds something other than text and variables. */
export function spell(argv: readonly Value[]): string | undefined {
  const words: string[] = [];
  for (const word of argv) {
    let written = "";
    for (const piece of word.known ? [word.text] : word.pieces) {
      if (typeof piece === "string") written += quote(piece);
      else if (piece.kind === "variable") written += `"\${${piece.name}}"`;
      else return undefined;
    }
    words.push(written);
  }
  const line = words.join(" ");
  return line.includes("\n") ? undefined : line;
}

/** One way out, for a fix: a line of prose, then the command to paste. */
export function remedy(prose: string, command: string): string {
  return `${prose}\n  ${command}`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
