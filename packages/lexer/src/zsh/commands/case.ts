// `case a in … esac`, or `case a { … }`.

import { Char } from "../../characters.js";
import { failExpecting } from "../../commands/keywords.js";
import type { Scanner } from "../../scanner.js";
import type { Case, CaseClause, Word, WordPart } from "../../tree.js";
import { addParts, isolate, literalText, makeWord } from "../../words/literals.js";
import { asPattern, asString, readWord } from "../words/word.js";
import { parseList } from "./lists.js";
import { atOperator, atText, atWord, eatKeyword, eatOperator, expectKeyword, expectWord } from "./tokens.js";
import { skipSeparators, takeKeyword } from "./tokens.js";

const BLANK = /^[ \t]$/;

export function parseCase(scanner: Scanner): Case {
  const start = scanner.position;
  takeKeyword(scanner);
  expectWord(scanner, "a word");
  const subject = asString(scanner, readWord(scanner));
  skipSeparators(scanner);
  let closer: "}" | "esac" = eatKeyword(scanner, "{") ? "}" : "esac";
  if (closer === "esac" && !eatKeyword(scanner, "in")) failExpecting(scanner, "in", "case", start);
  const clauses: CaseClause[] = [];
  while (skipSeparators(scanner) !== Char.End) {
    // Where a pattern could start, either closer will do.
    const found = (["}", "esac"] as const).find((text) => atText(scanner, text));
    closer = found ?? closer;
    if (found !== undefined) break;
    clauses.push(parseClause(scanner, start));
    if (clauses.at(-1)!.terminator === null) break;
  }
  expectKeyword(scanner, closer, "case", start);
  return { kind: "case", start, end: scanner.position, subject, clauses, redirects: [] };
}

function parseClause(scanner: Scanner, caseStart: number): CaseClause {
  const start = scanner.position;
  const { patterns, end: patternsEnd } = readPatterns(scanner, caseStart);
  const body = parseList(scanner);
  const terminator = eatTerminator(scanner);
  const end = terminator === null ? (body.at(-1)?.end ?? patternsEnd) : scanner.position;
  return { kind: "case-clause", start, end, patterns, body, terminator };
}

function eatTerminator(scanner: Scanner): CaseClause["terminator"] {
  if (eatOperator(scanner, ";;")) return ";;";
  if (eatOperator(scanner, ";&")) return ";&";
  return eatOperator(scanner, ";|") ? ";;&" : null;
}

// Only what follows tells the parentheses of `(a|b) c` from the group in `(a|b)) c`.
function readPatterns(scanner: Scanner, caseStart: number): { patterns: Word[]; end: number } {
  const patterns: Word[] = [];
  do {
    const isEmpty = atOperator(scanner, "|") || (patterns.length > 0 && atOperator(scanner, ")"));
    if (!isEmpty && !atWord(scanner)) failExpecting(scanner, "a pattern", "case", caseStart);
    const { position } = scanner;
    patterns.push(isEmpty ? makeWord(position, position, []) : asPattern(scanner, readWord(scanner)));
  } while (eatOperator(scanner, "|"));
  if (eatOperator(scanner, ")")) return { patterns, end: scanner.position };
  const [group, extra] = patterns.flatMap((pattern) => pattern.parts);
  if (patterns.length > 1 || group?.kind !== "glob-group" || extra) failExpecting(scanner, ")", "case", caseStart);
  return { patterns: alternativesOf(scanner, group.parts, group.start + 1), end: group.end };
}

function alternativesOf(scanner: Scanner, inside: readonly WordPart[], start: number): Word[] {
  const alternatives: WordPart[][] = [[]];
  const starts = [start];
  for (const piece of isolate(scanner, inside, "| \t")) {
    if (literalText(piece) !== "|") alternatives.at(-1)!.push(piece);
    else {
      alternatives.push([]);
      starts.push(piece.end);
    }
  }
  const isText = (piece: WordPart): boolean => !BLANK.test(literalText(piece) ?? "");
  return alternatives.map((pieces, index) => {
    const parts: WordPart[] = [];
    addParts(parts, pieces.slice(Math.max(pieces.findIndex(isText), 0), pieces.findLastIndex(isText) + 1));
    const from = parts[0]?.start ?? starts[index]!;
    return asString(scanner, makeWord(from, parts.at(-1)?.end ?? from, parts));
  });
}
