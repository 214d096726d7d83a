// The texts that an analysis parsed, for a detector that judges how they are written and need not parse them again.
import type { ParseResult } from "@foreshell/lexer";
import type { Code } from "./execution/frame.js";
import type { Via } from "./types.js";

/** The command itself, which comes first, or a string or script that it runs. */
export interface ParsedText {
  readonly code: Code;
  readonly parsed: ParseResult;
  readonly shell: "bash" | "zsh";
  readonly via: readonly Via[];
  readonly remote: boolean;
  /** The shell leaves before it comes to the text's syntax error, as in a script with data after `exit`. */
  leavesBeforeError: boolean;
}

const MOST_TEXTS = 64;

/** A loop may run one text many times. */
export function noteText(texts: ParsedText[], text: ParsedText): void {
  const isSame = ({ code, shell }: ParsedText): boolean => shell === text.shell && code.text === text.code.text;
  if (texts.length < MOST_TEXTS && !texts.some(isSame)) texts.push(text);
}
