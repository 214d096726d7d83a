import { Char, Class } from "../characters.js";
import type { Scanner } from "../scanner.js";
import type { Assignment, FunctionDefinition, Redirect, SimpleCommand, Word } from "../tree.js";
import { assignmentAsWord, readAssignment } from "../words/assignment.js";
import { plainText } from "../words/literals.js";
import { asArgument, readPlainWord, readWord } from "../words/word.js";
import { parseFunctionAfterName } from "./definitions.js";
import { failUnexpected } from "./keywords.js";
import { readRedirect } from "./redirect.js";

/** `known` has the command's first words, if the caller has had to read them already. */
export function parseSimpleCommand(
  scanner: Scanner,
  known: (Word | Assignment)[] | null,
): SimpleCommand | FunctionDefinition {
  const start = known?.[0]?.start ?? scanner.position;
  let assignments: Assignment[] | null = null;
  let words: (Word | Assignment)[] | null = null;
  let redirects: Redirect[] | null = null;
  let end = start;
  // Bash's parser forgets at a redirect that an array may follow: `a=1 >f b=(2)` and `local >f b=(2)` are errors.
  let arrays = true;
  let role: Role = "command";
  for (;;) {
    let item = known?.shift() ?? null;
    if (item === null) {
      const code = scanner.skipBlanks();
      if (code === Char.End || code === Char.Newline || code === Char.Semicolon || code === Char.Bar) break;
      item = readPlainWord(scanner, words === null || role !== "command" ? Class.Equals | Class.Bracket : Class.None);
    }
    if (item === null) {
      const redirect = readRedirect(scanner);
      if (redirect !== null) {
        redirects = appended(redirects, redirect);
        end = redirect.end;
        arrays = words === null && assignments === null;
        continue;
      }
      if (scanner.breaksAt(scanner.position)) break;
      if (scanner.peek() === Char.Less || scanner.peek() === Char.Greater) arrays = false;
      if (words === null) item = readAssignment(scanner, { blanksInSubscript: arrays, arrays, isArgument: false });
      else if (role === "command") item = asArgument(scanner, readWord(scanner));
      else item = readAssignment(scanner, { blanksInSubscript: false, arrays, isArgument: true });
    }
    end = item.end;
    if (words !== null) words.push(item.kind === "word" || role === "declaration" ? item : assignmentAsWord(item));
    else if (item.kind === "assignment") assignments = appended(assignments, item);
    else {
      role = roleOf(item);
      words = [item];
    }
  }
  if (end === start) failUnexpected(scanner);
  if (scanner.peek() === Char.OpenParenthesis && words?.length === 1 && assignments === null && redirects === null) {
    return parseFunctionAfterName(scanner, start, scanner.joined(start, end));
  }
  return {
    kind: "simple",
    start,
    end,
    assignments: assignments ?? scanner.none(),
    words: words === null ? scanner.none() : scanner.fitted(words),
    redirects: redirects ?? scanner.none(),
  };
}

// An array literal is made at its exact size, while a first push reserves room for many more.
function appended<Item>(items: Item[] | null, item: Item): Item[] {
  if (items === null) return [item];
  items.push(item);
  return items;
}

type Role = "command" | "declaration" | "takes-arrays";

export function roleOf(name: Word): Role {
  const text = plainText(name);
  // Comparing strings is slow, and the first letter rules out most commands.
  if (text === null || !"adelrt".includes(text[0]!)) return "command";
  switch (text) {
    case "declare":
    case "typeset":
    case "local":
    case "export":
    case "readonly":
      return "declaration";
    case "alias":
    case "eval":
    case "let":
      return "takes-arrays";
    default:
      return "command";
  }
}
