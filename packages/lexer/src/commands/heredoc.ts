// The body starts after the next unquoted newline, not after the delimiter: `cat <<A; echo hi`.
// Bash collects its lines with no regard for quotes, and expands them only when the command runs.

import { Char } from "../characters.js";
import { type Cut, readCutRegion, textWithout } from "../regions.js";
import type { Mutable, PendingHeredoc, Scanner } from "../scanner.js";
import type { Heredoc, Word, WordPart } from "../tree.js";
import { addLiteral, addPart, makeWord } from "../words/literals.js";

/** `word` is the delimiter. The heredoc stays empty until `readHeredocs` reaches its body. */
export function openHeredoc(
  scanner: Scanner,
  start: number,
  word: Word,
  stripsTabs: boolean,
): { target: Word; heredoc: Heredoc } {
  const { end } = word;
  const parts = withoutExpansions(scanner, word.parts);
  const quoted = parts.some((part) => part.kind !== "literal");
  const heredoc: Mutable<Heredoc> = { kind: "heredoc", start: end, end, delimiter: textOf(parts), quoted, parts: [] };
  (scanner.pendingHeredocs ??= []).push({ heredoc, stripsTabs, opener: { start, end } });
  return { target: makeWord(word.start, end, parts), heredoc };
}

// `<<$a` is closed by a line that reads `$a`.
function withoutExpansions(scanner: Scanner, parts: readonly WordPart[]): WordPart[] {
  const result: WordPart[] = [];
  for (const part of parts) {
    if ("text" in part) addPart(result, part);
    else if (part.kind === "double-quoted") result.push({ ...part, parts: withoutExpansions(scanner, part.parts) });
    else addLiteral(result, part.start, part.end, scanner.joined(part.start, part.end));
  }
  return result;
}

function textOf(parts: readonly WordPart[]): string {
  let text = "";
  for (const part of parts) text += "text" in part ? part.text : "parts" in part ? textOf(part.parts) : "";
  return text;
}

/** Reads the bodies of the heredocs that the line just ended has opened. */
export function readHeredocs(scanner: Scanner): void {
  const pending = scanner.pendingHeredocs;
  if (pending === null) return;
  scanner.pendingHeredocs = null;
  for (const heredoc of pending) readHeredoc(scanner, heredoc);
}

function readHeredoc(scanner: Scanner, pending: PendingHeredoc): void {
  const { heredoc, opener } = pending;
  const start = scanner.position;
  const cuts: Cut[] = [];
  let resume = -1;
  if (!pending.stripsTabs) skipPlainLines(scanner, heredoc);
  while (resume < 0 && scanner.peek() !== Char.End) resume = readLine(scanner, pending, cuts);
  const end = scanner.position;
  scanner.note("heredoc-body", start);
  if (resume >= 0) scanner.take("heredoc-end", resume);
  else
    scanner.warn(
      "unclosed-heredoc",
      `no line closes this heredoc: expected ${heredoc.delimiter}`,
      opener.start,
      opener.end,
    );
  if (resume >= 0 && scanner.peek() === Char.Newline) scanner.take("newline", resume + 1);

  const parts: WordPart[] = [];
  if (heredoc.quoted) addLiteral(parts, start, end, textWithout(scanner.source, start, end, cuts));
  else {
    readCutRegion(scanner, { start, end }, cuts, parts, (inner, from, to) =>
      inner.dialect.readHeredocBody(inner, from, to, parts),
    );
  }
  const isCutOff = end > start && scanner.at(end - 1) !== Char.Newline;
  if (isCutOff && scanner.dialect.completesHeredoc) addLiteral(parts, end, end, "\n");
  heredoc.start = start;
  heredoc.end = end;
  heredoc.parts = parts;
}

// No line before the first mention of the delimiter, or the first line continuation, needs a closer look.
function skipPlainLines(scanner: Scanner, { delimiter, quoted }: Heredoc): void {
  const { source, position } = scanner;
  const mention = source.indexOf(delimiter.slice(0, 16), position);
  const before = source.slice(position, mention < 0 ? source.length : mention);
  const continuation = quoted ? -1 : before.indexOf("\\\n");
  scanner.position += before.lastIndexOf("\n", continuation < 0 ? before.length : continuation) + 1;
}

/** Consumes a line of the body and returns -1, or stays before the closing line and returns its delimiter's end. */
function readLine(scanner: Scanner, { heredoc, stripsTabs }: PendingHeredoc, cuts: Cut[]): number {
  const { source, position: start } = scanner;
  const { delimiter, quoted } = heredoc;
  const cutCount = cuts.length;
  let textStart = start;
  while (stripsTabs) {
    const next = quoted ? textStart : scanner.skipContinuations(textStart);
    if (scanner.at(next) !== Char.Tab) break;
    textStart = next + 1;
  }
  if (textStart > start) cuts.push({ start, end: textStart, quotesNext: false });
  const indentCount = cuts.length;
  let end = scanner.lineEnd(textStart);
  while (!quoted && isContinued(scanner, end)) {
    cuts.push({ start: end - 1, end: end + 1, quotesNext: false });
    end = scanner.lineEnd(end + 1);
  }

  const isJoined = cuts.length > indentCount;
  const line = isJoined ? textWithout(source, textStart, end, cuts.slice(indentCount)) : source.slice(textStart, end);
  let resume = -1;
  if (line === delimiter || (textStart > start && source.slice(start, end) === delimiter)) resume = end;
  else if (scanner.inSubstitution && line.startsWith(delimiter) && line.includes(")", delimiter.length)) {
    // `EOF)` closes the heredoc, and the rest of its line is parsed.
    resume = textStart;
    for (let count = 0; count < delimiter.length; count++)
      resume = (isJoined ? scanner.skipContinuations(resume) : resume) + 1;
    scanner.warn("unclosed-heredoc", "this delimiter is not alone on its line", textStart, resume);
  }
  if (resume >= 0) cuts.length = cutCount;
  else scanner.position = Math.min(end + 1, source.length);
  return resume;
}

function isContinued(scanner: Scanner, lineEnd: number): boolean {
  let at = lineEnd;
  while (at > 0 && scanner.at(at - 1) === Char.Backslash) at--;
  return (lineEnd - at) % 2 === 1 && lineEnd < scanner.source.length;
}
