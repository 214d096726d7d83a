// An edit in place that prints nothing, and so leaves nothing: `sed -n -i 's/a/b/' f`.
import { readingOf } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { correction } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { replacement } from "./syntax.js";

export function checkEmptied(context: Context<unknown>): void {
  const reported = new Set<number>();
  for (const call of context.analysis.invocations) {
    const emptying = readingOf(call)?.emptying;
    if (!emptying?.word.known || reported.has(call.span.start)) continue;
    reported.add(call.span.start);
    const { files, word, corrected } = emptying;
    const words = wordsOf(commandOf(call, context));
    // The words of a wrapper come first, and may have the same option: `xargs -n 1 sed -n`.
    const at = words.findLastIndex((each) => plainText(each) === word.text);
    const [before, written] = [words[at - 1], words[at]];
    const edit =
      before && written && replacement({ start: before.end, end: written.end }, corrected && ` ${quote(corrected)}`);
    const advice = corrected ? `Write \`${corrected}\` in place of \`${word.text}\`` : `Leave out \`${word.text}\``;
    context.report({
      span: call.span,
      message: `${mention(call.argv)} leaves ${mention(files)} empty: with \`-n\` only what the script prints is kept, and it prints nothing.`,
      fix: edit ? correction(`${advice}:`, context.source, [edit]) : `${advice}.`,
    });
  }
}
