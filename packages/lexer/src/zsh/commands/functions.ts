// A definition may have any number of names. With none, the function runs at once.

import { failUnexpected } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Command, Group, Redirect, Word } from "../../tree.js";
import { plainText } from "../../words/literals.js";
import { readArgument } from "../words/word.js";
import { parseBraces, parseCommand } from "./command.js";
import { groupOf, parseShortBody } from "./lists.js";
import { readRedirects } from "./redirect.js";
import { atText, atWord, eatOperator, skipSeparators, takeKeyword } from "./tokens.js";

/** Tracing, and the end of the options. */
const OPTIONS = ["-T", "--"];

/** `function f g { … }`, with or without `()`. */
export function parseFunction(scanner: Scanner): Command {
  const start = scanner.position;
  takeKeyword(scanner);
  let end = scanner.position;
  for (const option of OPTIONS) if (atWord(scanner) && atText(scanner, option)) takeKeyword(scanner);
  const names: Word[] = [];
  while (atWord(scanner) && !atText(scanner, "{")) names.push(readArgument(scanner));
  end = eatOperator(scanner, "()") ? scanner.position : (names.at(-1)?.end ?? end);
  const body = parseBracedBody(scanner) ?? groupOf(parseShortBody(scanner), end);
  return define(scanner, start, names, body);
}

/** From the `()` of `f() { … }`. Any one command may be the body: `f() echo a`. */
export function parseFunctionAfterNames(scanner: Scanner, start: number, names: readonly Word[]): Command {
  scanner.enter(start);
  eatOperator(scanner, "()");
  const body =
    parseBracedBody(scanner) ??
    groupOf([parseCommand(scanner, false) ?? failUnexpected(scanner, "a function body")], start);
  scanner.leave();
  return define(scanner, start, names, body);
}

function parseBracedBody(scanner: Scanner): Group | null {
  skipSeparators(scanner);
  const start = scanner.position;
  const body = parseBraces(scanner);
  return body === null ? null : { kind: "group", start, end: scanner.position, body, redirects: [] };
}

function define(scanner: Scanner, start: number, names: readonly Word[], body: Group): Command {
  const [first, second] = names;
  if (first === undefined) return parseCall(scanner, start, body);
  const name = second === undefined ? plainText(first) : null;
  const { end } = body;
  return name === null
    ? { kind: "function-list", start, end, names, body }
    : { kind: "function", start, end, name, body };
}

function parseCall(scanner: Scanner, start: number, { body, end }: Group): Command {
  const words: Word[] = [];
  const redirects: Redirect[] = [];
  for (;;) {
    for (const redirect of readRedirects(scanner)) redirects.push(redirect);
    if (!atWord(scanner)) break;
    words.push(readArgument(scanner));
  }
  end = Math.max(end, words.at(-1)?.end ?? end, redirects.at(-1)?.end ?? end);
  return { kind: "anonymous-function", start, end, body, words, redirects };
}
