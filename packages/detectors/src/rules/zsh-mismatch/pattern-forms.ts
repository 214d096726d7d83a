// Words that the shell takes for patterns, and that nobody would write as one. A form has `_` for what is quoted.

/** `--include=*.ts`; `https://a/b?c`; `commits?per_page=3`. No file has such a name, so the disk is not asked. */
const OPTION_OR_URL = /^-|^[a-z][a-z0-9+]*:\/\/|\?[\w.[\]-]+=/;
/** `labels[]=a`, `widgets@workspace:*`, `host:logs/*.gz`, `react@*`; `refs/heads/*:refs/heads/*`. */
const SETTING_OR_SPEC = /^[^/]*=[^/]*$|^[^/*?[]+(?<!T\d\d|T\d\d:\d\d):|^(@[\w-]+\/)?[\w.-]+@\*$|\*:.*\*/;
/** `.[]` or `a[b`, which match nothing at all. */
const BROKEN_BRACKET = /\[\](?![^[]*\])|\[[^\]]*$/;
/** `[id]` or `[[...slug]]`, with what stands on each side. */
const BRACKETED_NAME = /(?<=(^|.))\[{1,2}(?:\.\.\.)?([A-Za-z][\w,-]+)\]{1,2}(?=(.|$))/g;
/** `app/(auth)/page.tsx`. */
const FOLDER_IN_PARENTHESES = /(^|\/)\([\w.-]+\)\//;
const RANGES = /^(?:\w-\w)+[\w-]?$/;
/** `main.[ch]`. */
const SHORT_EXTENSIONS = /\w\.\[\w{2,3}\]$/;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
/** No path is longer, and some of the expressions above are quadratic. */
const LONGEST_FORM = 4096;
const WILDCARD = /[*?]/;

/** `[a-z]`, `[abc]` or `[Mm]`. */
function isSetOfCharacters(content: string): boolean {
  const lower = content.toLowerCase();
  return RANGES.test(content) || ALPHABET.includes(lower) || (lower.length === 2 && lower[0] === lower[1]);
}

/** A route, as in `app/[id]/page.tsx` and `pages/[id].tsx`, or a package's extras, as in `httpx[http2]`. */
function hasBracketedName(form: string): boolean {
  for (const [, before, content = "", after] of form.matchAll(BRACKETED_NAME)) {
    if (isSetOfCharacters(content)) continue;
    const isRoute = (before === "" || before === "/") && (after === "" || after === "/" || after === ".");
    const isExtras =
      !WILDCARD.test(form) && !SHORT_EXTENSIONS.test(form) && (after === "" || after === "=" || after === "@");
    if (isRoute || isExtras) return true;
  }
  return false;
}

/** "mixed" has a name in brackets and a real wildcard too, as `app/[id]/*.tsx` does. That fails in bash as well. */
export type Meaning = "never-a-file" | "text" | "mixed" | "pattern";

export function meaningOf(form: string): Meaning {
  if (form.length > LONGEST_FORM) return "pattern";
  if (OPTION_OR_URL.test(form)) return "never-a-file";
  if (SETTING_OR_SPEC.test(form) || BROKEN_BRACKET.test(form)) return "text";
  if (!hasBracketedName(form) && !FOLDER_IN_PARENTHESES.test(form)) return "pattern";
  return WILDCARD.test(form) ? "mixed" : "text";
}
