import type { Arbitrary } from "fast-check";
import { fc } from "./fast-check.js";
import { anyOf } from "./text.js";

/** The text of `source` after one to three small edits, which leave it broken about half of the time. Never run it. */
export function mutated(source: Arbitrary<string>): Arbitrary<string> {
  const insertion = fc.oneof(
    fc.constantFrom(..." \t\n'\"`\\$#!&|;()<>{}[]=-*@2"),
    anyOf("$( $(( ${ $[ $' (( )) <( @( << <<- <<EOF ;; && || >& \\\n a= a=( a[ () \nEOF\n"),
    anyOf("if then elif else fi for in do done while case esac function coproc time ! { } [[ ]] =~ -f").map(
      (keyword) => ` ${keyword} `,
    ),
    fc.constant(""),
  );
  const edit = fc.record({ place: fc.noBias(fc.nat()), removed: fc.constantFrom(0, 0, 0, 1, 1, 2, 5, 20), insertion });
  return fc.tuple(source, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([original, edits]) =>
    edits.reduce((text, { place, removed, insertion }) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + insertion + text.slice(at + removed);
    }, original),
  );
}
