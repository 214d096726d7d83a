import type { Invocation } from "@foreshell/analysis";
import type { Site, Surprise, WordSite } from "@foreshell/analysis/internal";
import { walk, type Span } from "@foreshell/lexer";
import { insertion, outlineOf } from "../../shared/outline.js";
import { excerpt } from "../../shared/wording.js";
import type { Context, Edit } from "../../types.js";

/** A surprise that changes the outcome. */
export interface Fault {
  /** Names the warning, and the faults that one sentence can stand for. */
  readonly kind: string;
  readonly span: Span;
  readonly refuses: boolean;
  readonly message: string;
  /** What to do, as a sentence without its full stop. */
  readonly advice: string;
  /** Undefined where the command cannot be corrected for certain. */
  readonly edits: readonly Edit[] | undefined;
  /** The edits only add quotes or braces, and give the command the meaning that it has in bash. */
  readonly isRepair?: boolean;
}

export type SurpriseOf<Kind extends Surprise["kind"]> = Extract<Surprise, { kind: Kind }>;

export function shown({ start, end }: Span, { source }: Context<unknown>): string {
  return `\`${excerpt(source.slice(start, end))}\``;
}

/** It stands in the command itself, and not in a string that the command runs. */
export function isAtTop({ code }: Site, { source }: Context<unknown>): boolean {
  return code?.start === 0 && code.end === source.trimEnd().length;
}

/** The quote that can be added at a site: `'`, but `"` inside `zsh -c '…'`. Undefined where nothing can be edited. */
export function quoteAt(site: Site, context: Context<unknown>): string | undefined {
  if (isAtTop(site, context)) return "'";
  const { code, via } = site;
  const readings = via.filter(({ kind }) => kind === "shell" || kind === "eval" || kind === "trap");
  if (!code || readings.length !== 1) return undefined;
  let quote: string | undefined;
  for (const statement of outlineOf(context).statements) {
    walk(statement, ({ kind, start, end }) => {
      const isJustAround = start === code.start - 1 && end === code.end + 1;
      if (isJustAround && kind === "single-quoted") quote = '"';
      if (isJustAround && kind === "double-quoted") quote = "'";
    });
  }
  return quote;
}

/** What would mean something else between quotes of either kind. */
const NOT_PLAIN = /['"\\$`]/;

/** Puts quotes around unquoted stretches of text. */
export function quoting(stretches: readonly Span[], site: Site, context: Context<unknown>): Edit[] | undefined {
  const quote = quoteAt(site, context);
  if (!quote || stretches.some(({ start, end }) => NOT_PLAIN.test(context.source.slice(start, end)))) return undefined;
  // Stretches that touch share one pair of quotes.
  const starts = stretches.map(({ start }) => start);
  const ends = stretches.map(({ end }) => end);
  const places = [...starts.filter((start) => !ends.includes(start)), ...ends.filter((end) => !starts.includes(end))];
  return places.map((place) => insertion(place, quote));
}

/** The invocation that takes the word in the end: `rm`, and not `sudo`. */
export function takerOf({ role, at, values }: WordSite, { analysis }: Context<unknown>): Invocation | undefined {
  let taker = role === "argument" ? analysis.invocations[at] : undefined;
  for (let next; taker && (next = analysis.invocations[taker.index + 1]); taker = next) {
    const step = next.via.at(-1);
    const isStarted = step?.kind === "wrapper" && step.invocation === taker;
    if (!isStarted || !next.argv.some((word) => values.includes(word))) break;
  }
  return taker;
}
