// Hides secrets in commands, in messages that quote them, and in what they printed. It reads text and not syntax, since
// a message is no command and a stored command may have been cut short.
import type { Span } from "@foreshell/lexer";
import { namedSecrets } from "./names.js";
import { shapedSecrets } from "./shapes.js";

const MASK = "***";
/** A shorter secret, such as `test`, would be found in ordinary words. */
const SHORTEST_SOUGHT = 6;
const MOST_SOUGHT = 32;
/** What stands for a secret and is none: `$TOKEN`, `${TOKEN}`, `$(cat key)`, `<token>`, `{{ token }}`, `%s`, `...`. */
const STAND_IN = /^(?:\$(?:[({]|[A-Za-z_]\w*$|\d$)|[<{`]|%s$|[.*…]*$)/;

export interface Masked {
  readonly text: string;
  readonly secrets: readonly string[];
  /** Where an offset of the original text is now. */
  offsetOf(offset: number): number;
}

function* occurrences(text: string, secrets: readonly string[]): Generator<Span> {
  for (const secret of secrets) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
      yield { start: at, end: at + secret.length };
    }
  }
}

/** In order, and none overlaps another. */
function merged(spans: Span[]): Span[] {
  const result: { start: number; end: number }[] = [];
  for (const { start, end } of spans.sort((one, other) => one.start - other.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/**
 * `known` are the secrets of a related text. They are masked wherever they stand, since a message shows the value of
 * `$PASSWORD` without its name.
 */
export function mask(text: string, known: readonly string[] = []): Masked {
  const found = [...shapedSecrets(text), ...namedSecrets(text)].filter(
    ({ start, end }) => !STAND_IN.test(text.slice(start, end)),
  );
  const values = new Set(found.map(({ start, end }) => text.slice(start, end)));
  const secrets = [...values].filter(({ length }) => length >= SHORTEST_SOUGHT).slice(0, MOST_SOUGHT);
  // In its own text a word is left alone: `PGPASSWORD=postgres psql -U postgres`.
  const unlikeWords = secrets.filter((secret) => /\d/.test(secret));
  const spans = merged([...found, ...occurrences(text, [...known, ...unlikeWords])]);

  const kept = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  return {
    text: [...kept, text.slice(spans.at(-1)?.end ?? 0)].join(MASK),
    secrets,
    offsetOf(offset) {
      let shift = 0;
      for (const { start, end } of spans) {
        if (offset <= start) break;
        shift += MASK.length - (Math.min(end, offset) - start);
      }
      return offset + shift;
    },
  };
}
