// Secrets that show by the name that they are given: `API_KEY=…`, `--password …`, `"token": "…"`, `X-Api-Key: …`.
import type { Span } from "@foreshell/lexer";

const LONGEST_NAME = 100;
/** The end of a name, once its words are joined by `_`: `PGPASSWORD`, `client_secret`, `secret_access_key`. */
const SECRET_ENDING =
  /(?:password|passwd|passphrase|secret|token|apikey|_(?:pass|pwd|pat|auth)|credentials?|oauth2_bearer|key_base|(?:api|access|secret|private|license|signing|encryption|master|auth|account|subscription)_?key)(?:_\d+)?$/;
/** `STRIPE_KEY`. In lower case such a name is as often a key of a map or a cache. */
const KEY_VARIABLE = /^[A-Z\d_]+_KEY$/;
/** `--no-password`, `--with-token`, `next_token` */
const HOLDS_NO_SECRET = /^_*(?:no|with|ask|show|use|skip|has|is|next|page|max|cache|sort|primary|foreign)_/;
/** In `aws configure set NAME VALUE` and `npm config set NAME VALUE`. */
const SETS_NAME = /\b(?:config|configure) set \S*$/;
/** A value that says how, or where to look: `true`, `~/.config/key.json`. */
const PLAIN_VALUE =
  /^(?:true|false|null|none|nil|undefined|yes|no|on|off|read|write|include|\d{1,2})$|^(?:~|\.{1,2})?\/[\w.-]+\//i;
/** `X-Api-Key`, `PRIVATE-TOKEN`, `api-key` */
const HEADER_NAME = /^(?:x-|(?:private|job|deploy)-token$|api-key$)/i;
/** `token=self.token,` and `token=fetch(` in a program's text. */
const CODE_GOES_ON = /[(,[]/;

function isSecretName(name: string): boolean {
  if (name.length > LONGEST_NAME) return false;
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[.-]/g, "_")
    .toLowerCase();
  return (SECRET_ENDING.test(words) || KEY_VARIABLE.test(name)) && !HOLDS_NO_SECRET.test(words);
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Prose and code put the same names before ordinary words (`token: string`), so there a bare value needs a digit. */
function takesBareValue(name: string, separator: string, value: string): boolean {
  if (separator === "=" || name.startsWith("-")) return true;
  const isHeader = HEADER_NAME.test(name);
  return isHeader || (value.length >= 6 && /\d/.test(value) && !/^\d+[:-]/.test(value));
}

export function* namedSecrets(text: string): Generator<Span> {
  const names = /[\w.-]+/g;
  // `=`, `: `, `": `, ` = ` or the blank after an option; but not `==`, `=>` or `::`.
  const separators = /(?:\\?["'])?(?::(?![:=/]) {0,4}| {0,4}:?=(?![=>~])(?: (?=["']))?)| {1,4}/y;
  // A quote before a blank or an operator closes a string, as in `grep "TOKEN=" file`.
  const quotedValues = /'(?![\s;|&),])([^'\n]*)|"(?![\s;|&),$`])((?:[^"\\\n]|\\.){0,8000})|\\"([^"\\\n]*)/y;
  const bareValues = /(?![-$<{[])[^\s"'`\\;&|<>()[,]+/y;
  for (let found = names.exec(text); found; found = names.exec(text)) {
    const [name] = found;
    const separator = matchAt(separators, text, names.lastIndex)?.[0];
    if (separator === undefined || !isSecretName(name)) continue;
    const before = text.slice(Math.max(0, found.index - LONGEST_NAME), found.index);
    const isOperand = separator.trim() === "";
    if (isOperand && !name.startsWith("-") && !SETS_NAME.test(before)) continue;
    // `${TOKEN:-none}` and `$TOKEN:x` use the name, and do not set it.
    if (before.endsWith("$") || before.endsWith("${")) continue;

    const position = names.lastIndex + separator.length;
    const quoted = matchAt(quotedValues, text, position);
    const match = quoted ?? matchAt(bareValues, text, position);
    if (!match) continue;
    const value = match.findLast((group) => group !== undefined) ?? "";
    const end = (names.lastIndex = position + match[0].length);
    const isCode =
      name !== name.toUpperCase() && !name.startsWith("-") && CODE_GOES_ON.test(text[end] ?? "") && !/\d/.test(value);
    const mayBeSecret = quoted || (!isCode && takesBareValue(name, isOperand ? "=" : separator, value));
    if (mayBeSecret && !PLAIN_VALUE.test(value)) yield { start: end - value.length, end };
  }
}
