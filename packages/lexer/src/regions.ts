// Bash finds the end of some constructs first and parses their text only when it runs them: backticks, heredoc bodies,
// arithmetic. Such a region goes through the same parser, but a fault in it is a warning.

import { Fault, isLimit, type Mutable, Scanner } from "./scanner.js";
import type { Diagnostic, Node, Span } from "./tree.js";
import { walk } from "./walk.js";

/** Runs `read` on the text from `start` to `end`, and returns whether it met no fault. */
export function readRegion(scanner: Scanner, start: number, end: number, read: (scanner: Scanner) => void): boolean {
  const { source, position, depth, tokens, pendingHeredocs, inSubstitution } = scanner;
  scanner.source = source.slice(0, end);
  scanner.position = start;
  scanner.tokens = scanner.pendingHeredocs = null;
  scanner.inSubstitution = false;
  try {
    read(scanner);
    return true;
  } catch (fault) {
    if (!(fault instanceof Fault) || isLimit(fault)) throw fault;
    scanner.warnings.push(fault.diagnostic);
    return false;
  } finally {
    scanner.source = source;
    scanner.position = position;
    scanner.depth = depth;
    scanner.tokens = tokens;
    scanner.pendingHeredocs = pendingHeredocs;
    scanner.inSubstitution = inSubstitution;
  }
}

/** Characters that bash removes from a region before it parses it. */
export interface Cut extends Span {
  /** A backslash that quotes the next character counts as a part of that character. */
  readonly quotesNext: boolean;
}

export function textWithout(source: string, start: number, end: number, cuts: readonly Cut[]): string {
  let text = "";
  for (const cut of cuts) {
    text += source.slice(start, cut.start);
    start = cut.end;
  }
  return text + source.slice(start, end);
}

/** Runs `read` on the region without its cuts, and moves the spans of what it adds to `nodes` back to the source. */
export function readCutRegion<Result>(
  scanner: Scanner,
  { start, end }: Span,
  cuts: readonly Cut[],
  nodes: readonly Node[],
  read: (scanner: Scanner, start: number, end: number) => Result,
): Result {
  if (cuts.length === 0) return read(scanner, start, end);
  const inner = new Scanner(textWithout(scanner.source, start, end, cuts), null, scanner.dialect, scanner.sizeLimit);
  inner.depth = scanner.depth;
  inner.size = scanner.size;
  const offsets = sourceOffsets(start, inner.source.length, cuts);
  const move = (span: Mutable<Span>): void => {
    span.start = offsets[span.start]!;
    span.end = offsets[span.end]!;
  };
  const moved = (diagnostic: Diagnostic): Diagnostic => {
    const copy = { ...diagnostic };
    move(copy);
    return copy;
  };
  try {
    const result = read(inner, 0, inner.source.length);
    scanner.size = inner.size;
    for (const node of nodes) walk(node, move);
    for (const warning of inner.warnings) scanner.warnings.push(moved(warning));
    return result;
  } catch (fault) {
    if (fault instanceof Fault) fault.diagnostic = moved(fault.diagnostic);
    throw fault;
  }
}

function sourceOffsets(start: number, length: number, cuts: readonly Cut[]): Int32Array {
  const offsets = new Int32Array(length + 1);
  for (let index = 0, at = start, next = 0; index <= length; index++, at++) {
    offsets[index] = at;
    for (let cut = cuts[next]; cut?.start === at; cut = cuts[++next]) {
      at = cut.end;
      if (!cut.quotesNext) offsets[index] = at;
    }
  }
  return offsets;
}
