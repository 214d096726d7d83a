// The state of one parse. Shell has no tokens apart from its grammar (`do` is a keyword in one place and an argument
// in the next), so the parser reads characters directly, and notes tokens on the side when `tokenize` asks for them.
// `readX` consumes the characters of a word or a part of one; `parseX` builds a command.

import { Char, Class, isIn } from "./characters.js";
import type { Dialect } from "./dialect.js";
import type { PlainTokenKind, Token } from "./token.js";
import type { Diagnostic, Heredoc, Span, WordPart } from "./tree.js";

export const NESTING_LIMIT = 256;

/** Tokens and parts of words in one parse. Each takes about 200 bytes of the tree. */
export const SIZE_LIMIT = 1_100_000;

/** So many characters that are read again count as one token. */
const REREAD_PER_TOKEN = 8;

/** The tree of a shorter text is too small for its spare room to matter. */
const LONG_TEXT = 4096;

const NO_ITEMS: readonly never[] = [];

export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Thrown to unwind the parser. It is no Error, since a stack trace costs more than most parses. */
export class Fault {
  constructor(public diagnostic: Diagnostic) {}
}

/** Whether the fault is a limit of ours, and not an error that bash would report. */
export function isLimit({ diagnostic }: Fault): boolean {
  return diagnostic.code === "nesting-limit" || diagnostic.code === "size-limit";
}

export interface PendingHeredoc {
  readonly heredoc: Mutable<Heredoc>;
  readonly stripsTabs: boolean;
  readonly opener: Span;
}

export class Scanner {
  position = 0;
  depth = 0;
  size = 0;
  /** The tree is for `parseLean`. */
  lean = false;
  /** Where the keyword that `peekKeyword` last found ends. */
  keywordEnd = 0;
  /** Within `$(…)` or `<(…)`, where `EOF)` closes a heredoc. */
  inSubstitution = false;
  /** Where a `time` stands that the parser takes for an ordinary word. */
  plainTime = -1;
  pendingHeredocs: PendingHeredoc[] | null = null;
  /** Expansions by their start, kept once some text may be read twice, so that nesting does not multiply the work. */
  remembered: Map<number, WordPart> | null = null;
  /** Where a `((` is already known to open two subshells. */
  notArithmetic: Set<number> | null = null;
  readonly warnings: Diagnostic[] = [];

  constructor(
    /** Cut short while a region is read, so that offsets stay the same. */
    public source: string,
    public tokens: Token[] | null,
    readonly dialect: Dialect,
    readonly sizeLimit = SIZE_LIMIT,
  ) {}

  /** A finished list for the tree. One that was pushed to has room for 17 items, and a copy has none to spare. */
  fitted<Item>(items: Item[]): Item[] {
    return this.position > LONG_TEXT ? items.slice() : items;
  }

  /** An empty list for the tree. */
  none(): readonly never[] {
    return this.lean ? NO_ITEMS : [];
  }

  at(offset: number): number {
    return offset < this.source.length ? this.source.charCodeAt(offset) : Char.End;
  }

  peek(): number {
    return this.at(this.position);
  }

  /** Bash drops backslash-newline before it sees anything else, even in the middle of `&&` or `$(`. */
  skipContinuations(offset: number): number {
    while (this.at(offset) === Char.Backslash && this.at(offset + 1) === Char.Newline) offset += 2;
    return offset;
  }

  /** The offset of the character that follows the one at `offset`. */
  after(offset: number): number {
    return this.skipContinuations(offset + 1);
  }

  /** The end of the run of characters in these classes. */
  runEnd(offset: number, mask: number): number {
    for (;;) {
      while (isIn(this.at(offset), mask)) offset++;
      const next = this.skipContinuations(offset);
      if (next === offset || !isIn(this.at(next), mask)) return offset;
      offset = next;
    }
  }

  /** Unquoted source text without its line continuations. */
  joined(start: number, end: number): string {
    const text = this.source.slice(start, end);
    return text.includes("\\") ? text.replaceAll("\\\n", "") : text;
  }

  /** Skips spaces, tabs and line continuations, and returns the character after them. */
  skipSpaces(): number {
    let at = this.position;
    let code = this.at(at);
    for (; ; code = this.at(at)) {
      if (code === Char.Space || code === Char.Tab) at++;
      else if (code === Char.Backslash && this.at(at + 1) === Char.Newline) at += 2;
      else break;
    }
    this.position = at;
    return code;
  }

  /** As `skipSpaces`, but a comment goes too. */
  skipBlanks(): number {
    const code = this.skipSpaces();
    if (code !== Char.Hash) return code;
    this.take("comment", this.lineEnd(this.position));
    return this.peek();
  }

  lineEnd(offset: number): number {
    const newline = this.source.indexOf("\n", offset);
    return newline < 0 ? this.source.length : newline;
  }

  /** Whether no word goes on, or starts, at this offset. `<(` and `>(` belong to words. */
  breaksAt(offset: number): boolean {
    const code = this.at(offset);
    if (code === Char.Less || code === Char.Greater) return this.at(this.after(offset)) !== Char.OpenParenthesis;
    return code === Char.End || isIn(code, Class.Break);
  }

  /** Consumes a token that ends at `end`. */
  take(kind: PlainTokenKind, end: number): void {
    const start = this.position;
    this.position = end;
    this.note(kind, start);
  }

  /** Notes that what was consumed since `start` is a token. */
  note(kind: PlainTokenKind, start: number): void {
    const end = this.position;
    this.grow(1);
    if (this.tokens !== null && end > start)
      this.tokens.push({ kind, start, end, text: this.source.slice(start, end) });
  }

  grow(count: number): void {
    if ((this.size += count) <= this.sizeLimit) return;
    const message = `this holds more than the limit of ${this.sizeLimit} tokens and expansions`;
    this.fail("size-limit", message, this.position, this.position + 1);
  }

  /** Counts text that each level of nesting around it reads again, so that the size limit bounds that work too. */
  reread(characters: number): void {
    this.grow(Math.floor(characters / REREAD_PER_TOKEN));
  }

  enter(start: number): void {
    if (++this.depth > NESTING_LIMIT) this.failTooDeep(start);
  }

  failTooDeep(start: number): never {
    this.fail("nesting-limit", `this is nested more than ${NESTING_LIMIT} levels deep`, start, start + 1);
  }

  leave(): void {
    this.depth--;
  }

  fail(code: string, message: string, start: number, end: number): never {
    throw new Fault({ code, message, start, end: Math.min(end, this.source.length) });
  }

  failUnclosed(opener: string, start: number): never {
    const code = /['"`]/.test(opener) ? "unclosed-quote" : "unclosed-construct";
    this.fail(code, `this ${opener} is never closed`, start, start + opener.length);
  }

  warn(code: string, message: string, start: number, end: number): void {
    this.warnings.push({ code, message, start, end });
  }

  startRemembering(): void {
    this.remembered ??= new Map();
  }

  /** For a place before which nothing will be read again. */
  forget(): void {
    this.remembered = this.notArithmetic = null;
  }

  /** Consumes an expansion if it has been read before. The key is its start, unless it was remembered by another. */
  recall(key: number): WordPart | null {
    const part = this.remembered?.get(key);
    if (part === undefined || part.end > this.source.length) return null;
    this.position = part.end;
    return part;
  }

  remember(part: WordPart, key = part.start): WordPart {
    this.remembered?.set(key, part);
    return part;
  }
}
