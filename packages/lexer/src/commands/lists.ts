// Lines, lists and chains. Each is a loop over a flat array, so only real nesting uses the stack.

import { Char } from "../characters.js";
import { Fault, isLimit, type Scanner } from "../scanner.js";
import type { Chain, Command, Pipeline, Statement } from "../tree.js";
import { readHeredocs } from "./heredoc.js";
import { failExpecting, failUnexpected, type Keyword, peekKeyword } from "./keywords.js";
import { parsePipeline } from "./pipeline.js";

/** Parses to the end of the text. Bash runs a line only once all of it parses, so a fault drops its line. */
export function parseLines(scanner: Scanner, statements: Statement[]): void {
  let complete = 0;
  try {
    for (let code = scanner.skipBlanks(); code !== Char.End; code = scanner.skipBlanks()) {
      if (code === Char.Newline) {
        takeNewline(scanner);
        complete = statements.length;
        if (scanner.depth === 0) scanner.forget();
      } else if (!parseStatement(scanner, peekKeyword(scanner), statements)) failUnexpected(scanner);
    }
    readHeredocs(scanner);
  } catch (fault) {
    // A limit is ours: bash would run the line.
    if (fault instanceof Fault && !isLimit(fault)) statements.length = complete;
    throw fault;
  }
}

/** Parses statements up to whatever cannot start one, which the caller must recognise. */
export function parseList(scanner: Scanner): Statement[] {
  const statements: Statement[] = [];
  for (;;) {
    const code = skipNewlines(scanner);
    if (code === Char.End || code === Char.CloseParenthesis || code === Char.Semicolon) return statements;
    const keyword = peekKeyword(scanner);
    if (closesList(keyword)) return statements;
    if (parseStatement(scanner, keyword, statements)) continue;
    // A keyword may follow a compound command directly, as in `{ (a) }`, but not a redirect.
    if (!scanner.breaksAt(scanner.position) && endsInRedirect(statements.at(-1))) failUnexpected(scanner);
    return statements;
  }
}

/** A list that may not be empty, in the construct opened at `start`. */
export function parseBody(scanner: Scanner, opener: string, start: number): Statement[] {
  const statements = parseList(scanner);
  if (statements.length === 0) failExpecting(scanner, "a command", opener, start);
  return scanner.fitted(statements);
}

/** Skips blanks, comments and newlines, and returns the character after them. */
export function skipNewlines(scanner: Scanner): number {
  for (;;) {
    const code = scanner.skipBlanks();
    if (code !== Char.Newline) return code;
    takeNewline(scanner);
  }
}

/** Whether the scanner is on a `;` that is no part of `;;` or `;&`. */
export function atSemicolon(scanner: Scanner): boolean {
  if (scanner.peek() !== Char.Semicolon) return false;
  const next = scanner.at(scanner.after(scanner.position));
  return next !== Char.Semicolon && next !== Char.Ampersand;
}

function takeNewline(scanner: Scanner): void {
  scanner.take("newline", scanner.position + 1);
  readHeredocs(scanner);
}

function closesList(keyword: Keyword | null): boolean {
  return keyword !== null && ["then", "elif", "else", "fi", "do", "done", "esac", "}"].includes(keyword);
}

function endsInRedirect(statement: Statement | undefined): boolean {
  if (statement === undefined) return false;
  switch (statement.kind) {
    case "background":
    case "disowned":
      return false;
    case "chain":
      return endsInRedirect(statement.items.at(-1));
    case "pipeline":
      return endsInRedirect(statement.commands.at(-1));
    case "function":
    case "function-list":
    case "coproc":
      return endsInRedirect(statement.body);
    default:
      return statement.redirects.length > 0;
  }
}

/** Adds one statement, and returns whether it was properly ended. A newline is left for the caller. */
function parseStatement(scanner: Scanner, keyword: Keyword | null, statements: Statement[]): boolean {
  const statement = parseChain(scanner, keyword);
  const code = scanner.peek();
  if (code === Char.Ampersand) {
    scanner.take("operator", scanner.position + 1);
    statements.push({ kind: "background", start: statement.start, end: scanner.position, statement });
    return true;
  }
  statements.push(statement);
  if (!atSemicolon(scanner)) return code === Char.Newline || code === Char.End;
  scanner.take("operator", scanner.position + 1);
  return true;
}

function parseChain(scanner: Scanner, keyword: Keyword | null): Command | Pipeline | Chain {
  const first = parsePipeline(scanner, keyword);
  let operator = eatLogicalOperator(scanner);
  if (operator === null) return first;
  const items = [first];
  const operators: ("&&" | "||")[] = [];
  for (; operator !== null; operator = eatLogicalOperator(scanner)) {
    operators.push(operator);
    skipToCommand(scanner, operator);
    items.push(parsePipeline(scanner, peekKeyword(scanner)));
  }
  const { end } = items[items.length - 1]!;
  return { kind: "chain", start: first.start, end, items: scanner.fitted(items), operators: scanner.fitted(operators) };
}

function eatLogicalOperator(scanner: Scanner): "&&" | "||" | null {
  const code = scanner.skipBlanks();
  if (code !== Char.Ampersand && code !== Char.Bar) return null;
  return eatDoubled(scanner, code) ? (code === Char.Bar ? "||" : "&&") : null;
}

/** Consumes `&&` or `||`. */
export function eatDoubled(scanner: Scanner, code: number): boolean {
  const second = scanner.after(scanner.position);
  if (scanner.peek() !== code || scanner.at(second) !== code) return false;
  scanner.take("operator", second + 1);
  return true;
}

/** Moves from the operator just consumed to the command that it needs, which may be on a later line. */
export function skipToCommand(scanner: Scanner, operator: string): void {
  const end = scanner.position;
  if (skipNewlines(scanner) !== Char.End) return;
  scanner.fail("unexpected-end", `no command follows this ${operator}`, end - operator.length, end);
}
