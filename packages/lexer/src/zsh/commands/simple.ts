import { Char } from "../../characters.js";
import { failUnexpected } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Assignment, Command, Redirect, Word } from "../../tree.js";
import { plainText } from "../../words/literals.js";
import { readAssignment } from "../words/assignment.js";
import { readArgument, readBareWord } from "../words/word.js";
import { withRedirects } from "./command.js";
import { parseFunctionAfterNames } from "./functions.js";
import { readRedirect, readRedirects } from "./redirect.js";
import { atOperator, atWord, peekKeyword, takeKeyword } from "./tokens.js";

/** After one of these, a word of the form `a=b` is an assignment. */
const DECLARATIONS: readonly (string | null)[] = [
  "declare",
  "typeset",
  "local",
  "export",
  "readonly",
  "integer",
  "float",
];

/** Null if nothing is there. `redirects` are those that the caller has read already. */
export function parseSimpleCommand(scanner: Scanner, redirects: Redirect[], isPlainTime: boolean): Command | null {
  const start = redirects[0]?.start ?? scanner.position;
  const assignments: Assignment[] = [];
  const words: (Word | Assignment)[] = [];
  let end = redirects.at(-1)?.end ?? start;
  let declares = false;
  let needsCommand = false;
  for (;;) {
    scanner.skipBlanks();
    const isFirst = words.length === 0;
    const keyword = isFirst && !isPlainTime ? peekKeyword(scanner) : null;
    if (keyword === "nocorrect") {
      takeKeyword(scanner);
      needsCommand = true;
      continue;
    }
    if (keyword !== null || (isFirst && scanner.peek() === Char.OpenParenthesis)) break;
    const item = readBareWord(scanner) ?? readRedirect(scanner, !isFirst) ?? readItem(scanner, isFirst || declares);
    if (item === null) break;
    end = item.end;
    if (item.kind === "redirect") redirects.push(item);
    else if (isFirst && item.kind === "assignment") assignments.push(item);
    else words.push(item);
    if (isFirst && item.kind === "word") declares = DECLARATIONS.includes(plainText(item));
  }
  if (atOperator(scanner, "()")) {
    const names = words.filter((word) => word.kind === "word");
    if (assignments.length > 0 || names.length < words.length) failUnexpected(scanner);
    const definition = parseFunctionAfterNames(scanner, names[0]?.start ?? scanner.position, names);
    return withRedirects(definition, [...redirects, ...readRedirects(scanner)]);
  }
  // Without a word there is nothing to put in the background: `a=1 &`.
  const isBackground = scanner.peek() === Char.Ampersand && !atOperator(scanner, "&&");
  const lacksCommand = needsCommand && end === start && scanner.peek() !== Char.End;
  if ((isBackground && words.length === 0) || lacksCommand) failUnexpected(scanner);
  if (end === start) return null;
  return {
    kind: "simple",
    start,
    end,
    assignments: assignments.length > 0 ? scanner.fitted(assignments) : scanner.none(),
    words: scanner.fitted(words),
    redirects: redirects.length > 0 ? scanner.fitted(redirects) : scanner.none(),
  };
}

function readItem(scanner: Scanner, mayAssign: boolean): Word | Assignment | null {
  if (!atWord(scanner)) return null;
  return mayAssign ? readAssignment(scanner) : readArgument(scanner);
}
