// Zsh reads a word in two steps, and so does this folder. The first finds where the word ends, and knows only quotes
// and what is bracketed: `${…}`, `$(…)`. It yields raw parts, whose literals are exact slices of the source. The second
// step finds the meaning in those literals: `$a[1]:t`, the operator of a `${…}`, a glob's qualifiers.
// So a form that means nothing, such as `$a[1`, never moves the end of a word, and is no syntax error.

import { NESTING_LIMIT, type Scanner } from "../../scanner.js";
import type { WordPart } from "../../tree.js";

/** A place in raw parts. */
export interface Mark {
  readonly index: number;
  readonly position: number;
}

export function addRaw({ source }: Scanner, parts: WordPart[], start: number, end: number): void {
  if (end > start) parts.push({ kind: "literal", start, end, text: source.slice(start, end) });
}

/** Steps through raw parts: a literal by its characters, and any other part as a whole. */
export class Cursor {
  private index = 0;
  /** Where the next character or part starts. */
  position: number;

  constructor(
    readonly scanner: Scanner,
    private readonly parts: readonly WordPart[],
    private readonly end: number = parts.at(-1)?.end ?? 0,
  ) {
    this.position = parts[0]?.start ?? end;
  }

  get part(): WordPart | undefined {
    return this.parts[this.index];
  }

  get isDone(): boolean {
    return this.index >= this.parts.length;
  }

  /** The next character, or "" before a part that is no literal, and at the end. */
  peek(): string {
    return this.part?.kind === "literal" ? this.scanner.source[this.position]! : "";
  }

  advance(): void {
    const { part } = this;
    if (part === undefined || (part.kind === "literal" && ++this.position < part.end)) return;
    this.position = this.parts[++this.index]?.start ?? this.end;
  }

  mark(): Mark {
    return { index: this.index, position: this.position };
  }

  reset({ index, position }: Mark): void {
    this.index = index;
    this.position = position;
  }

  /** Consumes the text if all of it comes next. */
  eat(text: string): boolean {
    if (this.peek() !== text[0]) return false;
    const before = this.mark();
    for (const character of text) {
      if (this.peek() !== character) {
        this.reset(before);
        return false;
      }
      this.advance();
    }
    return true;
  }

  /** Consumes the characters that each match. */
  takeWhile(pattern: Pick<RegExp, "test">): string {
    let text = "";
    for (; pattern.test(this.peek()); this.advance()) text += this.peek();
    return text;
  }

  /**
   * Moves to the next `closer` that no `opener` pairs with and no backslash hides, or else to the end.
   * Returns the parts on the way.
   */
  takeUntil(closer: string, opener?: string): WordPart[] {
    const from = this.mark();
    for (let depth = 0; !this.isDone; this.advance()) {
      const character = this.peek();
      if (character === closer && depth-- === 0) break;
      if (character === opener && ++depth > NESTING_LIMIT) this.scanner.failTooDeep(this.position);
      if (character === "\\") this.advance();
    }
    this.scanner.reread(this.position - from.position);
    return this.since(from);
  }

  /** Moves to the next such character in a literal, and returns whether there is one. */
  find(character: string): boolean {
    for (let { part } = this; part !== undefined; { part } = this) {
      const found = part.kind === "literal" ? part.text.indexOf(character, this.position - part.start) : -1;
      if (found >= 0) {
        this.position = part.start + found;
        return true;
      }
      this.position = this.parts[++this.index]?.start ?? this.end;
    }
    return false;
  }

  takeRest(): WordPart[] {
    const from = this.mark();
    this.reset({ index: this.parts.length, position: this.end });
    return this.since(from);
  }

  /** The parts from a mark to here. */
  since(from: Mark): WordPart[] {
    const parts: WordPart[] = [];
    for (let index = from.index; index <= this.index && index < this.parts.length; index++) {
      const part = this.parts[index]!;
      if (part.kind === "literal") {
        addRaw(this.scanner, parts, Math.max(part.start, from.position), Math.min(part.end, this.position));
      } else if (index < this.index) parts.push(part);
    }
    return parts;
  }
}
