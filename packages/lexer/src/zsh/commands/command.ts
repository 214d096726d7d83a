// One command of any kind, with its redirects, which may come before a compound command too: `<f while read a; …`.

import { Char } from "../../characters.js";
import { failExpecting, failUnexpected } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Command, CompoundCommand, Redirect, Statement } from "../../tree.js";
import { textWord } from "../words/parameter.js";
import { readDoubleParentheses } from "../words/substitution.js";
import { parseCase } from "./case.js";
import { parseConditional } from "./conditional.js";
import { parseFunction } from "./functions.js";
import { parseIf } from "./if.js";
import { groupOf, parseList, parsePipeline } from "./lists.js";
import { parseFor, parseRepeat, parseWhile } from "./loops.js";
import { readRedirects } from "./redirect.js";
import { parseSimpleCommand } from "./simple.js";
import { atOperator, eatKeyword, eatOperator, expectKeyword, type Keyword, peekKeyword } from "./tokens.js";
import { skipSeparators } from "./tokens.js";

/** After the word that closes one of these, a keyword needs a separator before it: `done; fi`, not `done fi`. */
const NEEDING_SEPARATOR: readonly (Keyword | null)[] = ["if", "for", "foreach", "select", "while", "until", "repeat"];

/** Null, with nothing consumed, if no command starts here. In a `timed` pipeline, `time` is the program. */
export function parseCommand(scanner: Scanner, timed: boolean): Command | null {
  const leading = readRedirects(scanner);
  const keyword = peekKeyword(scanner);
  const isPlainTime = timed && keyword === "time";
  scanner.enter(scanner.position);
  const command = isPlainTime ? null : parseConstruct(scanner, keyword);
  scanner.leave();
  if (command === null) return parseSimpleCommand(scanner, leading, isPlainTime);
  const redirects = leading.concat(readRedirects(scanner));
  if (NEEDING_SEPARATOR.includes(keyword) && hasCloser(command)) rejectKeyword(scanner);
  return withRedirects(command, redirects);
}

function hasCloser(command: Command): boolean {
  const body = command.kind === "if" ? (command.otherwise ?? command.clauses.at(-1)!.body) : bodyOf(command);
  return body.at(-1)?.end !== command.end;
}

function bodyOf(command: Command): readonly Statement[] {
  return "body" in command && Array.isArray(command.body) ? (command.body as readonly Statement[]) : [];
}

function rejectKeyword(scanner: Scanner): void {
  const keyword = peekKeyword(scanner);
  if (keyword !== null && keyword !== "}") failUnexpected(scanner, "; or a newline");
}

/** Those of a definition belong to its body, and apply at each call. */
export function withRedirects<Node extends Command>(command: Node, more: readonly Redirect[]): Node {
  const [first] = more;
  if (first === undefined) return command;
  const start = Math.min(command.start, first.start);
  const end = Math.max(command.end, more.at(-1)!.end);
  if (!("redirects" in command)) return { ...command, start, end, body: withRedirects(command.body, more) };
  const redirects = [...command.redirects, ...more].sort((left, right) => left.start - right.start);
  return { ...command, start, end, redirects };
}

function parseConstruct(scanner: Scanner, keyword: Keyword | null): Command | null {
  switch (keyword) {
    case "{":
      return parseGroup(scanner);
    case "if":
      return parseIf(scanner);
    case "while":
    case "until":
      return parseWhile(scanner, keyword);
    case "for":
    case "foreach":
    case "select":
      return parseFor(scanner, keyword);
    case "repeat":
      return parseRepeat(scanner);
    case "case":
      return parseCase(scanner);
    case "[[":
      return parseConditional(scanner);
    case "function":
      return parseFunction(scanner);
    case "time":
      // It times the rest of the pipeline: `a | time b | c`.
      return groupOf([parsePipeline(scanner)!], scanner.position);
    default:
      if (scanner.peek() !== Char.OpenParenthesis || atOperator(scanner, "()")) return null;
      return parseArithmeticCommand(scanner) ?? parseSubshell(scanner);
  }
}

/** The statements of `{ … }`, or null, with nothing consumed, if no brace comes next. */
export function parseBraces(scanner: Scanner): Statement[] | null {
  if (!eatKeyword(scanner, "{")) return null;
  const start = scanner.position - 1;
  const body = parseList(scanner);
  expectKeyword(scanner, "}", "{", start);
  return body;
}

function parseGroup(scanner: Scanner): CompoundCommand {
  const start = scanner.position;
  const body = parseBraces(scanner)!;
  const end = scanner.position;
  if (!eatKeyword(scanner, "always")) return { kind: "group", start, end, body, redirects: [] };
  skipSeparators(scanner);
  const cleanup = parseBraces(scanner) ?? failUnexpected(scanner, "{");
  return { kind: "always", start, end: scanner.position, body, cleanup, redirects: [] };
}

function parseArithmeticCommand(scanner: Scanner): CompoundCommand | null {
  const start = scanner.position;
  const raw = readDoubleParentheses(scanner, start);
  if (raw === null) return null;
  scanner.note("arithmetic", start);
  const expression = textWord(scanner, raw.parts, raw.start, raw.end);
  return { kind: "arithmetic-command", start, end: scanner.position, expression, redirects: [] };
}

function parseSubshell(scanner: Scanner): CompoundCommand {
  const start = scanner.position;
  eatOperator(scanner, "(");
  const body = parseList(scanner);
  if (!eatOperator(scanner, ")")) failExpecting(scanner, ")", "(", start);
  return { kind: "subshell", start, end: scanner.position, body, redirects: [] };
}
