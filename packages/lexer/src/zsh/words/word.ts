// Whole words, and what each place in a command makes of one.

import { Class } from "../../characters.js";
import type { Scanner } from "../../scanner.js";
import type { Word, WordPart } from "../../tree.js";
import { addPart, hasLiteral, isolate, literalText, makeWord } from "../../words/literals.js";
import { withLeadingTilde, withValueTildes } from "../../words/tilde.js";
import { readPlainWord } from "../../words/word.js";
import { withBraces } from "./braces.js";
import { withGlobs } from "./globs.js";
import { withParameters } from "./parameter.js";
import { readRawWord } from "./unquoted.js";

/** It holds what starts a brace list, a group, a range, a tilde or `=ls`. */
function mayExpand(text: string): boolean {
  return text[0] === "~" || text[0] === "=" || text.includes("{") || text.includes("(") || text.includes("<");
}

/** A word of bare text, as most are; otherwise null, with nothing consumed. */
export function readBareWord(scanner: Scanner): Word | null {
  return readPlainWord(scanner, Class.CloseBrace | Class.Equals);
}

/** A word as a token. Braces, tildes and patterns stay text. */
export function readWord(scanner: Scanner): Word {
  const start = scanner.position;
  return finishWord(scanner, start, readRawWord(scanner, false).parts);
}

export function finishWord(scanner: Scanner, start: number, raw: readonly WordPart[]): Word {
  scanner.note("word", start);
  return makeWord(start, scanner.position, withParameters(scanner, raw));
}

export function readArgument(scanner: Scanner): Word {
  return readBareWord(scanner) ?? asArgument(scanner, readWord(scanner));
}

/** Where zsh expands braces and generates file names. */
export function asArgument(scanner: Scanner, word: Word): Word {
  const isInert = !word.parts.some((part) => part.kind === "literal" && mayExpand(part.text));
  return isInert ? word : asField(scanner, withBraces(scanner, word), true, true);
}

/** The operand of an unquoted `${a:-b}`, like an argument even inside a word: `--a${b:+=c}` looks for a program `c`. */
export function asDefault(scanner: Scanner, word: Word): Word {
  return withCommandPath(withTilde(scanner, asField(scanner, withBraces(scanner, word), false, true)));
}

/** Where the word stays one string: a here-string, the subject of `case`, an operand in `[[ … ]]`. */
export function asString(scanner: Scanner, word: Word): Word {
  return withCommandPath(withTilde(scanner, word));
}

export function asPattern(scanner: Scanner, word: Word): Word {
  return asString(scanner, withGlobs(scanner, word, false));
}

/** An assigned value, in which `~` and `=ls` expand after each colon too. */
export function asValue(scanner: Scanner, word: Word): Word {
  const value = withValueTildes(scanner, word);
  if (!hasLiteral(value.parts, "=")) return value;
  const parts: WordPart[] = [];
  let item: WordPart[] = [];
  const endItem = (): void => {
    for (const part of commandPathIn(item)) addPart(parts, part);
    item = [];
  };
  for (const piece of isolate(scanner, value.parts, ":")) {
    if (literalText(piece) !== ":") item.push(piece);
    else {
      endItem();
      addPart(parts, piece);
    }
  }
  endItem();
  return makeWord(word.start, word.end, parts);
}

// An alternative of a brace list may start or end the field: `{~,a}/b`, `{*.c(N),*.h(N)}`.
function asField(scanner: Scanner, word: Word, startsField: boolean, endsField: boolean, next = ""): Word {
  const last = word.parts.length - 1;
  const parts = word.parts.map((part, index): WordPart => {
    if (part.kind !== "brace-list") return part;
    const following = index === last ? next : (literalText(word.parts[index + 1]) ?? "?");
    const alternatives = part.alternatives.map((alternative) =>
      asField(scanner, alternative, startsField && index === 0, endsField && index === last, following),
    );
    return { ...part, alternatives };
  });
  const field = withGlobs(scanner, makeWord(word.start, word.end, parts), endsField);
  return startsField ? withCommandPath(withTilde(scanner, field, next === "" || next.startsWith("/"))) : field;
}

/** Outside an assignment a colon does not end a tilde's name. */
export function withTilde(scanner: Scanner, word: Word, isWhole = true): Word {
  const marked = withLeadingTilde(scanner, word, isWhole);
  return marked !== word && literalText(marked.parts[1])?.startsWith(":") ? word : marked;
}

function withCommandPath(word: Word): Word {
  const parts = commandPathIn(word.parts);
  return parts === word.parts ? word : makeWord(word.start, word.end, parts);
}

function commandPathIn(parts: readonly WordPart[]): readonly WordPart[] {
  const first = parts[0];
  if (first?.kind !== "literal" || !first.text.startsWith("=")) return parts;
  const name = parts.slice(1);
  if (first.text !== "=") name.unshift({ ...first, start: first.start + 1, text: first.text.slice(1) });
  if (name.length === 0) return parts;
  return [{ kind: "command-path", start: first.start, end: parts.at(-1)!.end, parts: name }];
}
