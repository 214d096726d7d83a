// Searches that find something other than what was asked for.
import type { Invocation } from "@foreshell/analysis";
import { readingOf, textOf } from "@foreshell/analysis/internal";
import { correction } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";

/** `-rn`, `-irl`: an `r` among letters that are flags to grep and to rg alike. */
const RECURSIVE_CLUSTER = /^-[FHPacilnoqvwx]*r[FHPacilnoqvwx]+$/;

export function checkSearch(call: Invocation, context: Context<unknown>): void {
  const line = call.program === "rg" ? readingOf(call)?.line : undefined;
  const option = line?.options.options.find(({ name }) => name === "--replace");
  const text = option && textOf(line?.words[option.index]);
  if (!text || !RECURSIVE_CLUSTER.test(text)) return;
  const word = wordsOf(commandOf(call, context)).find((each) => plainText(each) === text);
  const prose = "Leave out the `r`, since rg searches folders by itself";
  const edit = word && { start: word.start, end: word.end, text: text.replace("r", "") };
  context.report({
    message: `To rg, \`-r\` means "replace", so ${mention(call.argv)} prints \`${textOf(option.value)}\` in place of each match.`,
    fix: edit ? correction(`${prose}:`, context.source, [edit]) : `${prose}.`,
  });
}
