// The paths that one word may turn out to be. In `for f in a/* b; do rm "$f"; done`, it is one of two.
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { readingOf } from "../invocation.js";
import type { Hole, Value } from "../types.js";
import { resolvePath, resolveText } from "../values/path.js";
import { onlyHole } from "../values/parts.js";
import { computed, fromPieces, known, piecesOf, splits, splitting, trimNewlines, unknown } from "../values/value.js";

const MOST_ALTERNATIVES = 64;
const MOST_SUBSTITUTIONS = 256;
/** What splitting or globbing would act on. */
const SPECIAL_WHEN_UNQUOTED = /[\s*?[]/;

/** Any one of the paths that `find` or the like printed. */
function listedBy(hole: Hole | undefined): Value | undefined {
  return hole?.kind === "output" && hole.stream === "stdout" ? readingOf(hole.invocation)?.lists : undefined;
}

/** The values that a hole stands for one of, if those are known. */
function optionsOf(hole: Hole): readonly Value[] | undefined {
  if (hole.kind === "branches") return hole.trimmed ? hole.options.map(trimNewlines) : hole.options;
  if (hole.kind === "loop") return hole.oneOfInputs ? hole.inputs : undefined;
  const takesLines = hole.kind === "computed" && hole.operation === "xargs";
  const listed = listedBy(takesLines ? onlyHole(hole.inputs[0]) : hole);
  return listed && [listed];
}

/** With `d="a b"` on one branch, `rm $d` removes neither "a b" nor anything else that the option shows. */
function survivesUnquoted(option: Value): boolean {
  return piecesOf(option).every((piece) => typeof piece !== "string" || !SPECIAL_WHEN_UNQUOTED.test(piece));
}

/** The word with the first hole that has options replaced by each of them. */
function substituted(word: Value): Value[] | undefined {
  const pieces = piecesOf(word);
  for (const hole of pieces) {
    const options = typeof hole === "string" ? undefined : optionsOf(hole);
    if (!options || options.length === 0 || options.length > MOST_ALTERNATIVES) continue;
    if (splits(word) && !options.every(survivesUnquoted)) continue;
    const isSame = (piece: string | Hole): boolean => typeof piece !== "string" && piece.id === (hole as Hole).id;
    return options.map((option) => {
      const filled: (string | Hole)[] = [];
      for (const piece of pieces) {
        if (isSame(piece)) filled.push(...piecesOf(option));
        else filled.push(piece);
      }
      const value = fromPieces(filled);
      return splits(word) || splits(option) ? splitting(value) : value;
    });
  }
  return undefined;
}

/** Undefined when there are too many. */
export function alternativesOf(word: Value): Value[] | undefined {
  const done: Value[] = [];
  const pending = [word];
  for (let count = 0; pending.length > 0; count++) {
    if (count > MOST_SUBSTITUTIONS || done.length + pending.length > MOST_ALTERNATIVES) return undefined;
    const next = pending.pop() as Value;
    charge(STEPS.alternative);
    const values = next.known ? undefined : substituted(next);
    if (values) pending.push(...values.reverse());
    else done.push(next);
  }
  return done;
}

/** The absolute path that a word means. Each alternative is resolved by itself, since some may be relative. */
export function absolutePath(cwd: Value, word: Value): Value {
  const text = resolveText(cwd, word);
  if (text !== undefined) return known(text);
  if (word.known) return resolvePath(cwd, word).value;
  const options = alternativesOf(word)?.map((option) => {
    const { value } = resolvePath(cwd, option);
    return splits(option) ? splitting(value) : value;
  });
  if (!options) return computed("a path with too many alternatives", word);
  return options.length === 1 ? (options[0] as Value) : unknown({ kind: "branches", options });
}
