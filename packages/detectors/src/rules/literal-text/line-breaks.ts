// Whether a backslash and an n in prose were meant as a line break.

const OTHER_ESCAPE = /\\[^n]/;
/** `"\n"`, `(\n)` */
const QUOTED_ESCAPE = /["'(]\\n|\\n["')]/;
/** `C:\new` */
const WINDOWS_DRIVE = /^[A-Z]:\\/;
const LEADING_ESCAPES = /^(\\n)+/;
/** What starts a list item, a quotation or a heading: `-`, `1.`, `>`, `##`. */
const BLOCK_MARKER = /^([-*>]|#+|\d+\.)$/;
const CAPITAL = /^[A-Z]/;
/** What is left of `docs\notes.txt` after its `\n`. */
const REST_OF_FILE_NAME = /^[a-z]\w*\.[a-z]\w*$/;

/** `\n` between two lines' worth of text, rather than a `\n` that is being talked about or starts a Windows name. */
export function breaksLines(line: string, onlyLine: boolean): boolean {
  return line.split(" ").some((word, index, words) => {
    const at = word.indexOf("\\n");
    if (at < 0 || OTHER_ESCAPE.test(word) || QUOTED_ESCAPE.test(word) || WINDOWS_DRIVE.test(word)) return false;
    const startsWord = at === 0;
    const isLastWord = index === words.length - 1;
    const after = word.slice(at).replace(LEADING_ESCAPES, "");
    if (after === "" && (startsWord || isLastWord)) return false;
    if (word.includes("\\n\\n") || BLOCK_MARKER.test(after)) return true;
    // Someone who wrote real line breaks elsewhere knows how to.
    if (!onlyLine || REST_OF_FILE_NAME.test(after)) return false;
    return !startsWord || CAPITAL.test(after);
  });
}
