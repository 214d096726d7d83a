import type { Arbitrary } from "fast-check";
import { fc } from "./fast-check.js";
import { anyOf, repeated } from "./text.js";

export interface HeredocSample {
  /** The redirect, such as `<<-'EOF'`. */
  readonly opener: string;
  /** What follows the opener's line: the body and the closing line, each line with its newline. */
  readonly lines: string;
}

/** A closed heredoc. Its body has stray quotes, parentheses and near-delimiters, and expands nothing. */
export function shellHeredoc(): Arbitrary<HeredocSample> {
  const piece = fc.oneof(anyOf('a \' " ( } # \t \\$a \\\\ \\a \\" \\` \\\nb xEOF é $%'), fc.constantFrom(" ", "x)"));
  const line = repeated(piece, 0, 4).map((text) => `${text}\n`);
  return fc
    .tuple(fc.boolean(), anyOf("EOF EOF 'EOF' \"EOF\" \\EOF E'O'F $'EOF'"), repeated(line, 0, 3), fc.boolean())
    .map(([stripsTabs, delimiter, body, spaced]) => ({
      opener: `${stripsTabs ? "<<-" : "<<"}${spaced ? " " : ""}${delimiter}`,
      lines: `${body}${stripsTabs ? "\t" : ""}EOF\n`,
    }));
}
