// The escapes of `$'…'`. Unlike bash, zsh keeps a NUL, drops the backslash of `\q`, and writes control-A as `\C-a`.

import { characterOf, type Escapes, namedEscape } from "../../words/ansi-c.js";

const ESCAPE =
  /(?:\\[CM]-?){0,2}\\(?:[0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|[^CM])|(?:\\[CM]-?){1,2}.?/gsu;
/** `\C-` or `\M-`, which change the character after them. */
const KEY_PREFIX = /^\\([CM])-?/;
const CONTROL_MASK = 0x9f;
const META_BIT = 0x80;
const DELETE = 0x7f;

export const ZSH_ESCAPES: Escapes = { pattern: ESCAPE, decode, endsAtNul: false };

function decode(escape: string): number | string {
  if (!escape.startsWith("\\")) return escape;
  const prefix = KEY_PREFIX.exec(escape);
  if (prefix !== null) return withKey(prefix[1]!, decode(escape.slice(prefix[0].length)));
  const letter = escape[1] ?? "";
  if (letter >= "0" && letter <= "7") return parseInt(escape.slice(1), 8) & 255;
  if (letter === "x") return parseInt(`0${escape.slice(2)}`, 16);
  if (letter === "u" || letter === "U") return characterOf(parseInt(`0${escape.slice(2)}`, 16));
  return namedEscape(letter) ?? escape.slice(1);
}

function withKey(key: string, value: number | string): number | string {
  if (value === "") return value;
  const byte = typeof value === "number" ? value : value.charCodeAt(0) & 255;
  if (key === "M") return byte | META_BIT;
  return value === "?" ? DELETE : byte & CONTROL_MASK;
}
