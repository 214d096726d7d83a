// From corrected arguments to edits of the source.
import type { Invocation, Value } from "@foreshell/analysis";
import { knownPrefix } from "@foreshell/analysis/internal";
import type { Word } from "@foreshell/lexer";
import type { Edit } from "../../../shared/correction.js";
import { spell } from "../../../shared/wording.js";
import { commandOf, plainStart, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { writtenText } from "./fault.js";

/** The word of the source that is this argument. Undefined if its text came from somewhere else, such as a variable. */
export function wordOf(call: Invocation, argument: Value, context: Context<unknown>): Word | undefined {
  const words = wordsOf(commandOf(call, context)).filter(({ start }) => start >= call.span.start);
  const text = writtenText(argument);
  if (text === undefined) {
    const word = words.length === call.argv.length ? words[call.argv.indexOf(argument)] : undefined;
    return word && plainStart(word).text === knownPrefix(argument) ? word : undefined;
  }
  const alike = call.argv.filter((each) => writtenText(each) === text);
  const written = words.filter((word) => plainText(word) === text);
  return written.length === alike.length ? written[alike.indexOf(argument)] : undefined;
}

/** `corrected` has the words that take the place of each argument. Undefined if one of them cannot be written. */
export function editsFor(
  call: Invocation,
  corrected: readonly (readonly Value[])[],
  context: Context<unknown>,
): Edit[] | undefined {
  const { source } = context;
  const edits: Edit[] = [];
  for (const [at, argument] of call.argv.entries()) {
    const words = corrected[at] ?? [];
    if (words.length === 1 && words[0] === argument) continue;
    const word = wordOf(call, argument, context);
    if (!word) return undefined;
    const spelled = words.map((each) => (each === argument ? source.slice(word.start, word.end) : spell([each])));
    if (spelled.includes(undefined)) return undefined;
    const takesBlank = words.length === 0 && source[word.start - 1] === " ";
    edits.push({ start: takesBlank ? word.start - 1 : word.start, end: word.end, text: spelled.join(" ") });
  }
  return edits;
}
