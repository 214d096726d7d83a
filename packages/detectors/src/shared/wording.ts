// How messages and fixes show commands.
import { showValue, type Value } from "@foreshell/analysis";
import { quote } from "@foreshell/lexer";

const LONGEST_EXCERPT = 120;
const MOST_WORDS = 32;
/** The first half of a surrogate pair, at the end. */
const CUT_CHARACTER = /[\ud800-\udbff]$/;
const INDENT = "  ";
const SHORTEST_FENCE = 3;
const BACKTICKS = /`+/g;
/** Three backticks or more, and a language. */
const OPENING_FENCE = /^(`{3,})(\w+)$/;

/** The start of a text, on one line. */
export function excerpt(text: string): string {
  const start = text.slice(0, LONGEST_EXCERPT).replaceAll("\n", " ");
  return text.length > LONGEST_EXCERPT ? `${start.replace(CUT_CHARACTER, "")}…` : start;
}

/** A command for a message: short, and in backticks. */
export function mention(...stages: (readonly Value[])[]): string {
  const show = (word: Value): string => (word.known ? quote(excerpt(word.text)) : showValue(word));
  const showAll = (argv: readonly Value[]): string =>
    argv.slice(0, MOST_WORDS).map(show).join(" ") + (argv.length > MOST_WORDS ? " …" : "");
  return `\`${excerpt(stages.map(showAll).join(" | "))}\``;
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

/** A Markdown code block, whose fence is longer than any run of backticks in the text. */
export function fenced(language: string, text: string): string {
  const runs = text.match(BACKTICKS) ?? [];
  const fence = "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), SHORTEST_FENCE));
  return `${fence}${language}\n${text}\n${fence}`;
}

/**
 * One way out, for a fix: a line of prose, then the command to paste. A command of several lines is fenced, since
 * indenting it would change a heredoc or a quoted text.
 */
export function remedy(prose: string, command: string): string {
  return `${prose}\n${command.includes("\n") ? fenced("sh", command) : INDENT + command}`;
}

/** A fix as its lines, except that a fenced block is one item. */
function blocksOf(fix: string): string[] {
  const blocks: string[] = [];
  let fence: string | undefined;
  for (const line of fix.split("\n")) {
    blocks.push(fence === undefined ? line : `${blocks.pop()}\n${line}`);
    if (fence === undefined) fence = OPENING_FENCE.exec(line)?.[1];
    else if (line === fence) fence = undefined;
  }
  return blocks;
}

/** A fix as its remedies: each line of prose with the commands under it. */
export function remediesOf(fix: string): string[] {
  const remedies: string[] = [];
  for (const block of blocksOf(fix)) {
    const continues = remedies.length > 0 && (block.startsWith(INDENT) || block.includes("\n"));
    remedies.push(continues ? `${remedies.pop()}\n${block}` : block);
  }
  return remedies;
}

/** The commands that a fix offers to paste. */
export function commandsIn(fix: string): string[] {
  return blocksOf(fix).flatMap((block) => {
    if (block.startsWith(INDENT)) return block.slice(INDENT.length);
    const [first = "", ...rest] = block.split("\n");
    return OPENING_FENCE.exec(first)?.[2] === "sh" ? rest.slice(0, -1).join("\n") : [];
  });
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
