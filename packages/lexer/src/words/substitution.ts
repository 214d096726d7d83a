import { Char } from "../characters.js";
import { failExpecting, peekKeyword } from "../commands/keywords.js";
import { parseLines, parseList } from "../commands/lists.js";
import { type Cut, readCutRegion, readRegion } from "../regions.js";
import type { Scanner } from "../scanner.js";
import type { Statement, Substitution, WordPart } from "../tree.js";
import { readDoubleParentheses } from "./arithmetic.js";
import { ARITHMETIC } from "./modes.js";
import { readParts } from "./parts.js";

type Opener = Substitution["opener"];

/** `$(…)`, `<(…)`, `>(…)`, and `$((…))`, which only its end tells apart from them. */
export function readSubstitution(scanner: Scanner, start: number): WordPart {
  const known = scanner.recall(start);
  if (known !== null) return known;
  const code = scanner.at(start);
  const opener = code === Char.Dollar ? "$(" : code === Char.Less ? "<(" : ">(";
  const open = scanner.after(start);
  scanner.enter(start);
  const isDoubled = scanner.at(scanner.after(open)) === Char.OpenParenthesis;
  const part = isDoubled ? readDoubled(scanner, opener, start, open) : readCommands(scanner, opener, start, open);
  scanner.leave();
  return scanner.remember(part);
}

function readCommands(scanner: Scanner, opener: Opener, start: number, open: number): Substitution {
  // A newline in here starts no heredoc that was opened outside: `cat <<A $(⏎)`.
  const { tokens, inSubstitution, pendingHeredocs } = scanner;
  scanner.tokens = scanner.pendingHeredocs = null;
  scanner.inSubstitution = true;
  scanner.position = open + 1;
  scanner.skipBlanks();
  // Bash's parser misses a `time` that comes first, and so rejects `$(time (a))`. It is a keyword when the text runs.
  const startsWithTime = peekKeyword(scanner) === "time";
  if (startsWithTime) {
    scanner.plainTime = scanner.position;
    scanner.startRemembering();
  }
  let body = parseList(scanner);
  let broken = false;
  if (scanner.peek() !== Char.CloseParenthesis) failExpecting(scanner, ")", opener, start);
  if (startsWithTime && scanner.pendingHeredocs === null) {
    scanner.plainTime = -1;
    broken = !readRegion(scanner, open + 1, scanner.position, () => parseLines(scanner, (body = [])));
  }
  scanner.tokens = tokens;
  scanner.inSubstitution = inSubstitution;
  if (pendingHeredocs !== null) {
    for (const pending of scanner.pendingHeredocs ?? []) pendingHeredocs.push(pending);
    scanner.pendingHeredocs = pendingHeredocs;
  }
  return { kind: "substitution", start, end: ++scanner.position, opener, body: scanner.fitted(body), broken };
}

// Bash ends `$((a) | b)` by its parentheses, as if it were arithmetic, and parses the commands only when it runs.
function readDoubled(scanner: Scanner, opener: Opener, start: number, open: number): WordPart {
  const expression = readDoubleParentheses(scanner, start, scanner.after(open));
  if (expression === null) {
    readParts(scanner, ARITHMETIC, []);
    if (scanner.peek() === Char.End) scanner.failUnclosed(opener, start);
    scanner.position++;
  }
  const end = scanner.position;
  if (expression !== null && opener === "$(") return { kind: "arithmetic", start, end, expression };
  const body: Statement[] = [];
  const broken = !readRegion(scanner, open + 1, end - 1, () => parseLines(scanner, body));
  return { kind: "substitution", start, end, opener, body: scanner.fitted(body), broken };
}

/** The next unescaped backtick closes, whatever quotes stand between; one level of backslashes is then removed. */
export function readBackticks(scanner: Scanner, inDoubleQuotes: boolean): WordPart {
  const start = scanner.position;
  const known = scanner.recall(start);
  if (known !== null) return known;
  const cuts: Cut[] = [];
  let at = start + 1;
  for (let code = scanner.at(at); code !== Char.Backtick; code = scanner.at(++at)) {
    if (code === Char.End) scanner.failUnclosed("`", start);
    if (code !== Char.Backslash) continue;
    const next = scanner.at(++at);
    const isActive = next === Char.Dollar || next === Char.Backtick || next === Char.Backslash;
    if (next === Char.Newline) cuts.push({ start: at - 1, end: at + 1, quotesNext: false });
    else if (isActive || (inDoubleQuotes && next === Char.DoubleQuote)) {
      cuts.push({ start: at - 1, end: at, quotesNext: true });
    }
  }
  const body: Statement[] = [];
  scanner.enter(start);
  const broken = !readCutRegion(scanner, { start: start + 1, end: at }, cuts, body, (inner, from, to) =>
    readRegion(inner, from, to, () => inner.dialect.parseText(inner, body)),
  );
  scanner.leave();
  scanner.position = at + 1;
  return scanner.remember({ kind: "substitution", start, end: at + 1, opener: "`", body, broken });
}
