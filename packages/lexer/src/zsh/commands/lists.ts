// Lists, chains and pipelines. Zsh lets nearly every list be empty, and takes a `;` wherever it takes a newline.

import { Char } from "../../characters.js";
import { readHeredocs } from "../../commands/heredoc.js";
import { failUnexpected } from "../../commands/keywords.js";
import { Fault, isLimit, type Scanner } from "../../scanner.js";
import type { Chain, Command, Group, Pipeline, Statement } from "../../tree.js";
import { parseCommand } from "./command.js";
import { atOperator, atSeparator, eatKeyword, eatOperator, skipSeparators } from "./tokens.js";

/** `zsh -c`, `eval` and backticks parse all of their text before they run any, so a fault leaves nothing. */
export function parseText(scanner: Scanner, statements: Statement[]): void {
  try {
    parseList(scanner, statements);
    if (scanner.peek() !== Char.End) failUnexpected(scanner);
    readHeredocs(scanner);
  } catch (fault) {
    // A limit is ours: zsh would run the text.
    if (fault instanceof Fault && !isLimit(fault)) statements.length = 0;
    throw fault;
  }
}

/** Parses statements up to whatever cannot start or follow one, which the caller must recognise. */
export function parseList(scanner: Scanner, statements: Statement[] = []): Statement[] {
  for (;;) {
    skipSeparators(scanner);
    const statement = parseChain(scanner);
    if (statement === null) return statements;
    const { start } = statement;
    if (eatOperator(scanner, "&!") || eatOperator(scanner, "&|")) {
      statements.push({ kind: "disowned", start, end: scanner.position, statement });
    } else if (eatOperator(scanner, "&")) {
      statements.push({ kind: "background", start, end: scanner.position, statement });
    } else {
      statements.push(statement);
      if (!atSeparator(scanner)) return statements;
    }
  }
}

/** The body of a short form, such as `for a (b c) echo $a && d`: one chain, or nothing. */
export function parseShortBody(scanner: Scanner): Statement[] {
  const statement = parseChain(scanner);
  return statement === null ? [] : [statement];
}

function parseChain(scanner: Scanner): Command | Pipeline | Chain | null {
  const first = parsePipeline(scanner);
  if (first === null) return null;
  const items = [first];
  const operators: ("&&" | "||")[] = [];
  for (;;) {
    const operator = eatOperator(scanner, "&&") ? "&&" : eatOperator(scanner, "||") ? "||" : null;
    if (operator === null) break;
    skipSeparators(scanner);
    const item = parsePipeline(scanner);
    // An operator with nothing after it is ignored: `a &&`.
    if (item === null) break;
    operators.push(operator);
    items.push(item);
  }
  return items.length === 1 ? first : { kind: "chain", start: first.start, end: items.at(-1)!.end, items, operators };
}

export function parsePipeline(scanner: Scanner): Command | Pipeline | null {
  scanner.skipBlanks();
  const start = scanner.position;
  if (eatKeyword(scanner, "coproc")) return parseCoprocess(scanner, start);
  let end = start;
  const eatPrefix = (keyword: "!" | "time"): boolean => {
    const isNext = eatKeyword(scanner, keyword);
    if (isNext) end = scanner.position;
    return isNext;
  };
  let negated = eatPrefix("!");
  const timed = eatPrefix("time");
  if (timed && eatPrefix("!")) negated = !negated;
  const stages = parseStages(scanner, timed);
  if (end === start && stages.commands.length < 2) return stages.commands[0] ?? null;
  return { kind: "pipeline", start, end: stages.commands.at(-1)?.end ?? end, negated, timed, ...stages };
}

function parseStages(scanner: Scanner, timed: boolean): Pick<Pipeline, "commands" | "operators"> {
  const first = parseCommand(scanner, timed);
  const commands = first === null ? [] : [first];
  const operators: ("|" | "|&")[] = [];
  while (first !== null && !atOperator(scanner, "||")) {
    const operator = eatOperator(scanner, "|&") ? "|&" : eatOperator(scanner, "|") ? "|" : null;
    if (operator === null) break;
    operators.push(operator);
    skipSeparators(scanner);
    commands.push(parseCommand(scanner, timed) ?? failUnexpected(scanner, "a command"));
  }
  return { commands, operators };
}

// A coprocess has no name, and is a whole pipeline.
function parseCoprocess(scanner: Scanner, start: number): Command {
  const keywordEnd = scanner.position;
  const stages = parseStages(scanner, false);
  const [first, second] = stages.commands;
  const span = { start: first?.start ?? keywordEnd, end: stages.commands.at(-1)?.end ?? keywordEnd };
  const pipeline: Pipeline = { kind: "pipeline", ...span, negated: false, timed: false, ...stages };
  const body = first !== undefined && second === undefined ? first : groupOf([pipeline], keywordEnd);
  return { kind: "coproc", start, end: body.end, name: null, body };
}

/** A group that is not written, for statements in a place where the tree has one command. If empty, it is at `at`. */
export function groupOf(body: readonly Statement[], at: number): Group {
  return { kind: "group", start: body[0]?.start ?? at, end: body.at(-1)?.end ?? at, body, redirects: [] };
}
