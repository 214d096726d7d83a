// A condition ends where no separator follows a command, so one that closes itself needs no `then`:
// `if [[ a ]] { b } else { c }`, `if ((a)) b`.

import { Char } from "../../characters.js";
import { failExpecting } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { If, IfClause, Statement } from "../../tree.js";
import { parseBraces } from "./command.js";
import { parseList, parseShortBody } from "./lists.js";
import { atSeparator, eatKeyword, expectKeyword, peekKeyword, skipSeparators, takeKeyword } from "./tokens.js";

type Form = "then" | "braces" | "short";

export function parseIf(scanner: Scanner): If {
  const start = scanner.position;
  const clauses: IfClause[] = [];
  const finish = (end: number, otherwise: Statement[] | null): If => {
    return { kind: "if", start, end, clauses, otherwise, redirects: [] };
  };
  let form: Form;
  do {
    form = parseClause(scanner, start, clauses);
    if (form === "short" || (form === "braces" && atSeparator(scanner))) return finish(clauses.at(-1)!.end, null);
  } while (peekKeyword(scanner) === "elif");

  let otherwise: Statement[] | null = null;
  if (eatKeyword(scanner, "else")) {
    skipSeparators(scanner);
    otherwise = form === "braces" ? parseBraces(scanner) : null;
    if (otherwise !== null) return finish(scanner.position, otherwise);
    otherwise = parseList(scanner);
  }
  expectKeyword(scanner, "fi", "if", start);
  return finish(scanner.position, otherwise);
}

function parseClause(scanner: Scanner, ifStart: number, clauses: IfClause[]): Form {
  const start = scanner.position;
  takeKeyword(scanner);
  const keywordEnd = scanner.position;
  const condition = parseList(scanner);
  if (scanner.peek() === Char.End) failExpecting(scanner, "then", "if", ifStart);
  const form = eatKeyword(scanner, "then") ? "then" : peekKeyword(scanner) === "{" ? "braces" : "short";
  const headEnd = form === "then" ? scanner.position : (condition.at(-1)?.end ?? keywordEnd);
  const body = form === "then" ? parseList(scanner) : (parseBraces(scanner) ?? parseShortBody(scanner));
  const end = form === "braces" ? scanner.position : (body.at(-1)?.end ?? headEnd);
  clauses.push({ kind: "if-clause", start, end, condition, body });
  return form;
}
