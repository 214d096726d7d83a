import type { Span } from "@foreshell/lexer";
import { excerpt } from "../../shared/wording.js";
import type { Edit } from "../../types.js";

export type ShellName = "bash" | "zsh";

/** A place where the shell reads a text otherwise than it was meant. Offsets are into that text. */
export interface Fault {
  readonly kind: string;
  readonly span: Span;
  readonly message: string;
  /** One sentence, without its full stop. */
  readonly advice: string;
  readonly edits?: readonly Edit[];
  /** The edits only add quotes, and the meaning is certain. */
  readonly isRepair?: boolean;
  readonly onlyWarns?: boolean;
}

export interface Line extends Span {
  readonly text: string;
}

/** The line that holds this offset, without its line break. */
export function lineAt(text: string, offset: number): Line {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const lineBreak = text.indexOf("\n", offset);
  const end = lineBreak < 0 ? text.length : lineBreak;
  return { start, end, text: text.slice(start, end) };
}

export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function shown(text: string, { start, end }: Span): string {
  return `\`${excerpt(text.slice(start, end))}\``;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/**
 * Puts a span that has no quotes of its own into those that keep its variables working. The edit covers the span, so
 * that no other repair adds quotes inside it in the same round.
 */
export function quoting(text: string, { start, end }: Span): Edit[] {
  const mark = text.slice(start, end).includes("$") ? '"' : "'";
  return [{ start, end, text: mark + text.slice(start, end) + mark }];
}

/** What `pattern`, which must be sticky, matches at this offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  const matcher = new RegExp(pattern);
  matcher.lastIndex = offset;
  return matcher.exec(text)?.[0];
}
