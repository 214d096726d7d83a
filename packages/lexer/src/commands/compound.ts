import { Char } from "../characters.js";
import type { Mutable, Scanner } from "../scanner.js";
import type { ArithmeticCommand, CompoundCommand, Group, If, IfClause, Redirect, Subshell } from "../tree.js";
import { readDoubleParentheses } from "../words/arithmetic.js";
import { parseCase } from "./case.js";
import { parseConditional } from "./conditional.js";
import { eatKeyword, expectKeyword, failExpecting, type Keyword, peekKeyword, takeKeyword } from "./keywords.js";
import { parseBody } from "./lists.js";
import { parseFor, parseWhile } from "./loops.js";
import { readRedirect } from "./redirect.js";

/** A compound command with its redirects, or null if none starts here. `keyword` is the one the scanner is on. */
export function parseCompound(scanner: Scanner, keyword: Keyword | null): CompoundCommand | null {
  scanner.enter(scanner.position);
  const command: Mutable<CompoundCommand> | null = parseConstruct(scanner, keyword);
  scanner.leave();
  if (command === null) return null;
  const redirects: Redirect[] = [];
  for (;;) {
    scanner.skipBlanks();
    const redirect = readRedirect(scanner);
    if (redirect === null) return command;
    redirects.push(redirect);
    command.redirects = redirects;
    command.end = redirect.end;
  }
}

function parseConstruct(scanner: Scanner, keyword: Keyword | null): CompoundCommand | null {
  switch (keyword) {
    case "{":
      return parseGroup(scanner);
    case "if":
      return parseIf(scanner);
    case "while":
    case "until":
      return parseWhile(scanner, keyword);
    case "for":
    case "select":
      return parseFor(scanner, keyword);
    case "case":
      return parseCase(scanner);
    case "[[":
      return parseConditional(scanner);
    default:
      if (scanner.peek() !== Char.OpenParenthesis) return null;
      return parseArithmeticCommand(scanner) ?? parseSubshell(scanner);
  }
}

export function parseGroup(scanner: Scanner): Group {
  const start = scanner.position;
  takeKeyword(scanner);
  const body = parseBody(scanner, "{", start);
  expectKeyword(scanner, "}", "{", start);
  return { kind: "group", start, end: scanner.position, body, redirects: [] };
}

/** Null, with nothing consumed, unless this is `(( … ))`. */
function parseArithmeticCommand(scanner: Scanner): ArithmeticCommand | null {
  const start = scanner.position;
  const second = scanner.after(start);
  if (scanner.at(second) !== Char.OpenParenthesis || scanner.notArithmetic?.has(start)) return null;
  const expression = readDoubleParentheses(scanner, start, second);
  if (expression === null) {
    scanner.position = start;
    return null;
  }
  scanner.note("arithmetic", start);
  return { kind: "arithmetic-command", start, end: scanner.position, expression, redirects: [] };
}

function parseSubshell(scanner: Scanner): Subshell {
  const start = scanner.position;
  scanner.take("operator", start + 1);
  const body = parseBody(scanner, "(", start);
  if (scanner.peek() !== Char.CloseParenthesis) failExpecting(scanner, ")", "(", start);
  scanner.take("operator", scanner.position + 1);
  return { kind: "subshell", start, end: scanner.position, body, redirects: scanner.none() };
}

function parseIf(scanner: Scanner): If {
  const start = scanner.position;
  const clauses: IfClause[] = [];
  do {
    const clauseStart = scanner.position;
    takeKeyword(scanner);
    const condition = parseBody(scanner, "if", start);
    expectKeyword(scanner, "then", "if", start);
    const body = parseBody(scanner, "if", start);
    clauses.push({ kind: "if-clause", start: clauseStart, end: body[body.length - 1]!.end, condition, body });
  } while (peekKeyword(scanner) === "elif");
  const otherwise = eatKeyword(scanner, "else") ? parseBody(scanner, "if", start) : null;
  expectKeyword(scanner, "fi", "if", start);
  return { kind: "if", start, end: scanner.position, clauses, otherwise, redirects: [] };
}
