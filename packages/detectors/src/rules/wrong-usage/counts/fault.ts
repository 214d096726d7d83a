import type { Invocation } from "@foreshell/analysis";
import type { Edit } from "../../../shared/correction.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";

export interface Fault {
  readonly kind: string;
  readonly message: string;
  /** One sentence, without its last mark, that is enough without the edits. */
  readonly advice: string;
  /** Undefined when the command cannot be corrected with certainty. */
  readonly edits: readonly Edit[] | undefined;
}

/** Adds options after the last word of an invocation, or before its `--`. */
export function addOptions(call: Invocation, options: string, context: Context<unknown>): Edit[] | undefined {
  const words = wordsOf(commandOf(call, context)).filter(({ start }) => start >= call.span.start);
  const separator = words.findIndex((word) => plainText(word) === "--");
  const last = separator < 0 ? words.at(-1) : words[separator - 1];
  return last && [{ start: last.end, end: last.end, text: ` ${options}` }];
}
