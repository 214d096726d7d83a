// What an analysis carries for the built-in detectors, beside its public fields. It is not enumerable.
import type { ParsedText } from "./texts.js";
import type { Analysis, AnalyzeOptions } from "./types.js";
import type { Surprise } from "./zsh/surprises.js";

interface Extras {
  readonly options: AnalyzeOptions;
  readonly texts: readonly ParsedText[];
  /** In execution order. */
  readonly surprises: readonly Surprise[];
  readonly hasInsertions: boolean;
  readonly steps: number;
}

const EXTRAS = Symbol.for("foreshell.extras");
const NONE: Extras = { options: {}, texts: [], surprises: [], hasInsertions: true, steps: 0 };

export function withExtras(analysis: Analysis, extras: Extras): Analysis {
  return Object.defineProperty(analysis, EXTRAS, { value: extras });
}

export function extrasOf(analysis: Analysis & { readonly [EXTRAS]?: Extras }): Extras {
  return analysis[EXTRAS] ?? NONE;
}

export function textsOf(analysis: Analysis): readonly ParsedText[] {
  return extrasOf(analysis).texts;
}

/** False if no value has an `Insertion` among its marks. */
export function hasInsertions(analysis: Analysis): boolean {
  return extrasOf(analysis).hasInsertions;
}

/** What the analysis took, at the prices in budget/costs.ts. */
export function stepsTaken(analysis: Analysis): number {
  return extrasOf(analysis).steps;
}

export function surprisesOf(analysis: Analysis): readonly Surprise[] {
  return extrasOf(analysis).surprises;
}
