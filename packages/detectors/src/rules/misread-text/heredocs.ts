// The shell ends a heredoc at the first line that is exactly its delimiter. The writer counts otherwise: an opener in
// the body has a closing line of its own, and an indented delimiter closes too. A fault is where the two counts differ.
import type { Redirect, Span } from "@foreshell/lexer";
import { excerpt } from "../../shared/wording.js";
import { insertion, lineAt, lineNumberAt, type Fault, type Line } from "./fault.js";

export interface Opening {
  readonly delimiter: string;
  /** The delimiter as it stands after `<<`. */
  readonly word: Span;
  readonly bodyStart: number;
  readonly stripsTabs: boolean;
}

/** `<<EOF`, `<<- 'EOF'` or `<<\EOF`, but not `<<<EOF`. */
const OPENER = /(?<!<)<<(-?)[ \t]*\\?['"]?([A-Za-z_][\w-]*)/g;
const LEADING_TABS = /^\t+/;
/** What follows the delimiter in `EOF && make` or `EOF | tee log`. */
const GOES_ON = /^[ \t]*(?:&&|[|;>])/;
const MOST_OPENINGS = 32;
const MOST_NAMED_LINES = 5;
/** A line of a document that would not be worth naming as a command: blank, a heading or a fence. */
const NO_COMMAND = /^\s*(#|```|$)/;

export function openingOf({ heredoc, target, operator }: Redirect): Opening | undefined {
  if (!heredoc || heredoc.start <= target.end) return undefined;
  return { delimiter: heredoc.delimiter, word: target, bodyStart: heredoc.start, stripsTabs: operator === "<<-" };
}

/** For a text that has no tree, to find the cause of its syntax error. */
export function apparentOpenings(text: string): Opening[] {
  return [...text.matchAll(OPENER)].slice(0, MOST_OPENINGS).map(({ 0: all, 1: dash, 2: delimiter = "", index }) => {
    const end = index + all.length;
    const word = { start: end - delimiter.length, end };
    return { delimiter, word, bodyStart: lineAt(text, end).end + 1, stripsTabs: dash === "-" };
  });
}

/** The lines from this offset on that hold the delimiter. */
function* mentions(text: string, from: number, delimiter: string): Generator<Line> {
  for (let at = text.indexOf(delimiter, from); at >= 0;) {
    const line = lineAt(text, at);
    yield line;
    at = text.indexOf(delimiter, line.end + 1);
  }
}

function opensAgain(line: Line, delimiter: string): boolean {
  return line.text !== delimiter && [...line.text.matchAll(OPENER)].some((match) => match[2] === delimiter);
}

function closes(line: Line, { delimiter, stripsTabs }: Opening): boolean {
  return (stripsTabs ? line.text.replace(LEADING_TABS, "") : line.text) === delimiter;
}

function endedEarly(text: string, { delimiter, word }: Opening, actual: Line, meant: Line): Fault {
  const rest = text.slice(actual.end, meant.start).split("\n");
  const commands = rest.filter((line) => !NO_COMMAND.test(line));
  const named = commands.slice(0, MOST_NAMED_LINES).map((line) => `\`${excerpt(line.trim())}\``);
  if (commands.length > named.length) named.push(`${commands.length - named.length} more lines`);
  const outcome = named.length > 0 ? `the rest is read as commands: ${named.join(", ")}` : "the rest is lost";
  let suffix = "_OUTER";
  while (text.includes(delimiter + suffix)) suffix += "_";
  const written = text.slice(word.start, word.end).indexOf(delimiter);
  return {
    kind: "heredoc-ends-early",
    span: actual,
    message: `The \`${delimiter}\` on line ${lineNumberAt(text, actual.start)} belongs to a heredoc inside the document, but it ends the outer one. The document is cut off there, and ${outcome}.`,
    advice: "Give the outer heredoc a delimiter that its text does not hold",
    edits:
      written < 0
        ? undefined
        : [insertion(word.start + written + delimiter.length, suffix), insertion(meant.end, suffix)],
  };
}

function notEnded(text: string, { delimiter }: Opening, meant: Line): Fault {
  const swallowed = text.slice(meant.end).trim() === "" ? "It becomes" : "It and the commands after it become";
  return {
    kind: "heredoc-not-ended",
    span: meant,
    message: `The \`${delimiter}\` on line ${lineNumberAt(text, meant.start)} does not end its heredoc, because it has blanks before or after it. ${swallowed} part of the text.`,
    advice: `Put \`${delimiter}\` alone at the start of its line. The body keeps its indentation`,
    edits: [{ start: meant.start, end: meant.end, text: delimiter }],
  };
}

function sharesLine(text: string, { delimiter }: Opening, meant: Line): Fault {
  return {
    kind: "heredoc-not-ended",
    span: meant,
    message: `The \`${delimiter}\` on line ${lineNumberAt(text, meant.start)} does not end its heredoc, because more follows on its line. That line and all after it become part of the text.`,
    advice: `Put \`${delimiter}\` alone on its line, and move the rest to the end of the line that opens the heredoc`,
  };
}

export function heredocFault(text: string, opening: Opening): Fault | undefined {
  const { delimiter, bodyStart } = opening;
  if (delimiter === "") return undefined;
  let open = 1;
  let actual: Line | undefined;
  /** A delimiter with blanks around it that no opener in the body accounts for. */
  let indented: Line | undefined;
  let shared: Line | undefined;
  for (const line of mentions(text, bodyStart, delimiter)) {
    if (opensAgain(line, delimiter)) open++;
    else if (closes(line, opening)) {
      // The closing line of a later heredoc has ended this one.
      if (indented) return open > 1 ? notEnded(text, opening, indented) : undefined;
      if (--open === 0) return actual && endedEarly(text, opening, actual, line);
      actual ??= line;
    } else if (line.text.trim() === delimiter) {
      if (open > 1) open--;
      else if (!actual) indented ??= line;
    } else if (line.text.startsWith(delimiter) && GOES_ON.test(line.text.slice(delimiter.length))) shared ??= line;
  }
  if (indented) return notEnded(text, opening, indented);
  return shared && !actual ? sharesLine(text, opening, shared) : undefined;
}
