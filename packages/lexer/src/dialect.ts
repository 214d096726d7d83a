// What differs between the shells in the code that they share. The scanner carries one of these records, and shared
// code asks it, never the shell's name. Bash's grammar is in commands/ and words/, and zsh's in zsh/.

import { parseLines } from "./commands/lists.js";
import type { Scanner } from "./scanner.js";
import type { Statement, WordPart } from "./tree.js";
import { BASH_ESCAPES, type Escapes } from "./words/ansi-c.js";
import { HEREDOC } from "./words/modes.js";
import { readPartsInRegion } from "./words/parts.js";

export interface Dialect {
  /** Parses to the end of the text. After a fault, `statements` holds what the shell runs all the same. */
  readonly parseText: (scanner: Scanner, statements: Statement[]) => void;
  /** Reads the body of a heredoc whose delimiter is not quoted. */
  readonly readHeredocBody: (scanner: Scanner, start: number, end: number, parts: WordPart[]) => void;
  /** Whether a heredoc that the end of the text cuts off in the middle of a line gets a newline. */
  readonly completesHeredoc: boolean;
  /** The escapes of `$'…'`. */
  readonly escapes: Escapes;
}

export const BASH: Dialect = {
  parseText: parseLines,
  readHeredocBody: (scanner, start, end, parts) => readPartsInRegion(scanner, HEREDOC, start, end, parts),
  completesHeredoc: true,
  escapes: BASH_ESCAPES,
};
