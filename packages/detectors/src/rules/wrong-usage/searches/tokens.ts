// Cuts a regular expression into escapes, bracket expressions and single characters, which add up to its text.
import type { RegexDialect } from "@foreshell/analysis/internal";

/** To POSIX a backslash is an ordinary member, and so is a `]` that comes first: `[]\]`. */
const POSIX_TOKEN = /\[\^?\]?(?:\[:\w*:\]|\[\.[^\]]*\.\]|\[=[^\]]*=\]|[^\]])*\]|\\[^]|[^]/gu;
/** An escape may have braces: `\p{Greek}`, `\x{41}`, `\b{start}`. */
const PERL_TOKEN = /\[\^?\]?(?:\[:\^?\w*:\]|\\[^]|[^\]\\])*\]|\\[pPxuUbB]\{[^}]*\}|\\[^]|[^]/gu;
/** Patterns that people write are far shorter, and the work grows faster than the length. */
const LONGEST_PATTERN = 2000;
/** `[[:a:][:a:]…` without an end can be read in two ways for each class. */
const MOST_CLASSES = 12;
const CLASS_START = /\[[:.=]/g;

/** Undefined for a pattern that is too large to look into. A `[` that is never closed is a token by itself. */
export function tokensOf(text: string, dialect: RegexDialect): string[] | undefined {
  if (text.length > LONGEST_PATTERN || (text.match(CLASS_START)?.length ?? 0) > MOST_CLASSES) return undefined;
  return text.match(dialect === "basic" || dialect === "extended" ? POSIX_TOKEN : PERL_TOKEN) ?? [];
}

/** The places of the openers and closers that pair up, and of those that are left over. */
interface Pairing {
  readonly pairs: readonly { readonly open: number; readonly close: number }[];
  readonly unclosed: readonly number[];
  readonly unopened: readonly number[];
}

export function pairsOf(tokens: readonly string[], opener: string, closer: string): Pairing {
  const pairs: { open: number; close: number }[] = [];
  const unclosed: number[] = [];
  const unopened: number[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token === opener) unclosed.push(at);
    if (token !== closer) continue;
    const open = unclosed.pop();
    if (open === undefined) unopened.push(at);
    else pairs.push({ open, close: at });
  }
  return { pairs, unclosed, unopened };
}
