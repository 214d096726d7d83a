import type { Value } from "@foreshell/analysis";
import { textOf, unglobbed, type Reading, type Search } from "@foreshell/analysis/internal";

/** One command line of a search. */
export interface Subject {
  readonly reading: Reading;
  readonly search: Search;
  /** Its errors are discarded, so that a failure looks like a search without a match. */
  readonly silenced: boolean;
  /** Another command takes what it prints. */
  readonly consumed: boolean;
  feedsXargs(): boolean;
  /** Whether the source has this argument in quotes. */
  isQuoted(word: Value): boolean;
}

export interface Fault {
  readonly kind: string;
  /** Follows the command in the message. */
  readonly problem: string;
  /** Without a full stop. */
  readonly advice: string;
  /** "fails": it stops with an error. "misleads": it gives a wrong answer. "doubtful": it probably does. */
  readonly outcome: "fails" | "misleads" | "doubtful";
  /** Arguments, each with the words to put in its place. Absent when the meaning is not clear. */
  readonly cure?: ReadonlyMap<Value, readonly Value[]>;
}

export function cure(word: Value, ...replacement: Value[]): Fault["cure"] {
  return new Map([[word, replacement]]);
}

/** An argument's text, with any glob as it is written. */
export function writtenText(word: Value | undefined): string | undefined {
  return word && textOf(unglobbed(word));
}

/** `.`, `../lib`, `docs/`, and the usual names of a project's folders. */
const FOLDER =
  /^(?:\.\.?(?:\/.*)?|[\w./@-]*\/|src|lib|app|apps|cmd|pkg|internal|docs|tests|packages|crates|scripts|node_modules)$/;
/** `pkg/server`, `main.go`. */
const PATH = /^[\w./@-]*(?:\/[\w.@-]+|\.[a-z]{1,4})$/;

/** A folder's name or a glob, which hardly anyone searches for. */
export function isSurelyPath(word: Value): boolean {
  if (word.known) return FOLDER.test(word.text);
  return word.pieces.some((piece) => typeof piece !== "string" && piece.kind === "glob");
}

export function looksLikePath(word: Value): boolean {
  return isSurelyPath(word) || PATH.test(textOf(word) ?? "");
}
