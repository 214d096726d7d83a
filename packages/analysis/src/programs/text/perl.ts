// Perl as an editor of files. Its code is not analysed, so only the plainest form is recognized.
import type { Value } from "../../types.js";
import { showValue, textOf } from "../../values/value.js";
import type { CommandLine, Emptying } from "../description.js";

/** Switches without a value, then `i` with its suffix or an `e` whose code is the next word: `-0777ni.bak`, `-lne`. */
const SWITCHES = /^-([\dalnw]*)(?:(i.*)|([eE]))?$/;
/** Code that starts with a substitution or a transliteration: `s/a/b/`, `tr{a}{b}`. */
const STARTS_WITH_EDIT = /^\s*(s|tr|y)[^\w\s]/;
/** A word with which the code may print after all. */
const MAY_PRINT = /print|say|write|dump|eval|require|system|exec|\b(do|use)\b/i;

export function emptiedByPerl({ words }: CommandLine): Emptying | undefined {
  let loop: Value | undefined;
  let inPlace = false;
  const code: string[] = [];
  let at = 0;
  for (; textOf(words[at])?.startsWith("-"); at++) {
    const [, flags, suffix, takesCode] = SWITCHES.exec(textOf(words[at]) ?? "") ?? [];
    if (flags === undefined) return undefined;
    if (flags.includes("n")) loop = words[at];
    inPlace ||= suffix !== undefined;
    const line = takesCode ? words[++at] : undefined;
    if (line) code.push(showValue(line));
  }
  const program = code.join("\n");
  const files = words.slice(at);
  if (!loop?.known || !inPlace || files.length === 0) return undefined;
  if (!STARTS_WITH_EDIT.test(program) || MAY_PRINT.test(program)) return undefined;
  return { files, word: loop, corrected: loop.text.replace("n", "p") };
}
