import { Char } from "../characters.js";
import { readRegion } from "../regions.js";
import type { Scanner } from "../scanner.js";
import type { Command, Pipeline } from "../tree.js";
import { parseCompound } from "./compound.js";
import { parseCoprocess, parseFunction } from "./definitions.js";
import { failUnexpected, type Keyword, peekKeyword, takeKeyword } from "./keywords.js";
import { atSemicolon, skipToCommand } from "./lists.js";
import { parseSimpleCommand } from "./simple.js";

/** `keyword` is the one that the scanner is on, if any. */
export function parsePipeline(scanner: Scanner, keyword: Keyword | null): Command | Pipeline {
  const start = scanner.position;
  let negated = false;
  let timed = false;
  if (start === scanner.plainTime) keyword = null;
  for (; keyword === "!" || keyword === "time"; keyword = peekKeyword(scanner)) {
    takeKeyword(scanner);
    if (keyword === "!") negated = !negated;
    else timed = true;
    const end = keyword === "time" ? takeTimeOptions(scanner) : scanner.position;
    const code = scanner.skipBlanks();
    if (code === Char.End || code === Char.Newline || atSemicolon(scanner)) {
      return { kind: "pipeline", start, end, negated, timed, commands: [], operators: [] };
    }
  }
  let first = parseCommand(scanner, keyword);
  const subshell = scanner.at(first.start) === Char.Bang ? asNegatedSubshell(scanner, first) : null;
  if (subshell !== null) {
    first = subshell;
    negated = !negated;
  }
  let operator = eatPipe(scanner);
  if (operator === null && first.start === start) return first;
  let commands = [first];
  let operators: ("|" | "|&")[] = [];
  for (; operator !== null; operator = eatPipe(scanner)) {
    operators.push(operator);
    skipToCommand(scanner, operator);
    commands.push(parseCommand(scanner, peekKeyword(scanner)));
  }
  commands = scanner.fitted(commands);
  operators = scanner.fitted(operators);
  return { kind: "pipeline", start, end: commands[commands.length - 1]!.end, negated, timed, commands, operators };
}

function parseCommand(scanner: Scanner, keyword: Keyword | null): Command {
  // After a pipe, `time` is the program of that name.
  if (keyword === "time" || (keyword === null && scanner.peek() !== Char.OpenParenthesis)) {
    return parseSimpleCommand(scanner, null);
  }
  if (keyword === "function") return parseFunction(scanner);
  if (keyword === "coproc") return parseCoprocess(scanner);
  return parseCompound(scanner, keyword) ?? failUnexpected(scanner);
}

/** Returns the end of `time -p --`. */
function takeTimeOptions(scanner: Scanner): number {
  let end = scanner.position;
  for (const option of ["-p", "--"]) {
    if (scanner.skipBlanks() !== Char.Minus) break;
    const second = scanner.after(scanner.position);
    const wordEnd = second + 1;
    if (scanner.source[second] !== option[1] || !scanner.breaksAt(scanner.after(second))) continue;
    scanner.take("keyword", (end = wordEnd));
  }
  return end;
}

function eatPipe(scanner: Scanner): "|" | "|&" | null {
  if (scanner.skipBlanks() !== Char.Bar) return null;
  const next = scanner.after(scanner.position);
  const code = scanner.at(next);
  if (code === Char.Bar) return null;
  scanner.take("operator", code === Char.Ampersand ? next + 1 : scanner.position + 1);
  return code === Char.Ampersand ? "|&" : "|";
}

// `if !(a); then` is a pattern with extglob on, and a negated subshell by default. Only the second is ever meant.
function asNegatedSubshell(scanner: Scanner, command: Command): Command | null {
  const word = command.kind === "simple" && command.words.length === 1 ? command.words[0]! : null;
  if (command.kind !== "simple" || word?.kind !== "word") return null;
  if (word.parts.length !== 1 || word.parts[0]!.kind !== "extended-glob") return null;
  const warningCount = scanner.warnings.length;
  let subshell: Command | null = null;
  readRegion(scanner, scanner.after(word.start), word.end, () => {
    const compound = parseCompound(scanner, null);
    if (compound?.end === word.end) subshell = { ...compound, end: command.end, redirects: command.redirects };
  });
  if (subshell === null) scanner.warnings.length = warningCount;
  return subshell;
}
