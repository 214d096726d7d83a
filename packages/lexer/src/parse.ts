import { SILENT_STOP } from "./commands/silent-stop.js";
import { BASH, type Dialect } from "./dialect.js";
import { Fault, Scanner } from "./scanner.js";
import type { PlainTokenKind, Token } from "./token.js";
import type { Diagnostic, ParseOptions, ParseResult, Statement } from "./tree.js";
import { ZSH } from "./zsh/dialect.js";

/** Parses a script as bash 5.2 does with `extglob` on, or as zsh 5.9 does with its default options. It never throws. */
export function parse(source: string, options?: ParseOptions): ParseResult {
  return parseScript(new Scanner(source, null, dialectOf(options), options?.sizeLimit));
}

/**
 * As `parse`, in half the memory. The tree is only for reading: its empty lists may be one list, and a word's `parts`
 * may be made anew each time.
 */
export function parseLean(source: string, options?: ParseOptions): ParseResult {
  const scanner = new Scanner(source, null, dialectOf(options), options?.sizeLimit);
  scanner.lean = true;
  return parseScript(scanner);
}

/** Splits a script into tokens that add up to it. What cannot be read after an error is one "invalid" token. */
export function tokenize(source: string, options?: ParseOptions): Token[] {
  const noted: Token[] = [];
  parseScript(new Scanner(source, noted, dialectOf(options), options?.sizeLimit));
  const tokens: Token[] = [];
  let at = 0;
  const fill = (kind: PlainTokenKind, end: number): void => {
    if (end > at) tokens.push({ kind, start: at, end, text: source.slice(at, end) });
    at = end;
  };
  for (const token of noted) {
    fill("space", token.start);
    tokens.push(token);
    at = token.end;
  }
  const rest = new Scanner(source, null, dialectOf(options));
  rest.position = at;
  rest.skipSpaces();
  fill("space", rest.position);
  fill("invalid", source.length);
  return tokens;
}

function dialectOf(options: ParseOptions | undefined): Dialect {
  return options?.shell === "zsh" ? ZSH : BASH;
}

function parseScript(scanner: Scanner): ParseResult {
  const end = scanner.source.length;
  const statements: Statement[] = [];
  const errors: Diagnostic[] = [];
  try {
    scanner.dialect.parseText(scanner, statements);
  } catch (fault) {
    if (fault instanceof Fault)
      (fault.diagnostic.code === SILENT_STOP ? scanner.warnings : errors).push(fault.diagnostic);
    else if (fault instanceof RangeError) errors.push(outOfStack(end));
    else throw fault;
  }
  return { script: { kind: "script", start: 0, end, statements }, errors, warnings: distinct(scanner.warnings) };
}

// The limit fits the default stack many times over, but a caller may have used most of it up.
function outOfStack(end: number): Diagnostic {
  return { code: "nesting-limit", message: "this is nested too deeply for the stack that is left", start: 0, end };
}

// Text that is read twice warns twice.
function distinct(warnings: Diagnostic[]): Diagnostic[] {
  if (warnings.length < 2) return warnings;
  const byPlace = new Map(warnings.map((warning) => [`${warning.start} ${warning.code}`, warning]));
  return [...byPlace.values()].sort((left, right) => left.start - right.start);
}
