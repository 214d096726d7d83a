// `$'…'`, decoded as in a UTF-8 locale, and the escapes that bash has in it.

import { Char } from "../characters.js";
import type { Scanner } from "../scanner.js";
import type { Text } from "../tree.js";

const ESCAPE = /\\(?:[0-7]{1,3}|x\{[\da-fA-F]*\}?|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|c\\\\|c.|.)/gsu;
const NAMES = "abeEfnrtv\\'\"?";
const NAMED = "\x07\b\x1b\x1b\f\n\r\t\v\\'\"?";

export interface Escapes {
  /** Matches each escape. */
  readonly pattern: RegExp;
  /** Gives a byte, or text. */
  readonly decode: (escape: string) => number | string;
  /** Whether a NUL ends the text, as it does a C string. */
  readonly endsAtNul: boolean;
}

export const BASH_ESCAPES: Escapes = { pattern: ESCAPE, decode: decodeEscape, endsAtNul: true };

export function readAnsiC(scanner: Scanner, start: number, quote: number): Text {
  let at = quote + 1;
  for (let code = scanner.at(at); code !== Char.SingleQuote; code = scanner.at(at)) {
    if (code === Char.End) scanner.failUnclosed("$'", start);
    at += code === Char.Backslash ? 2 : 1;
  }
  scanner.position = at + 1;
  return {
    kind: "ansi-c-quoted",
    start,
    end: at + 1,
    text: decode(scanner.source.slice(quote + 1, at), scanner.dialect.escapes),
  };
}

function decode(body: string, escapes: Escapes): string {
  let text = "";
  let at = 0;
  // Neighbouring bytes may spell one character: `\xc3\xa9`.
  let bytes: number[] = [];
  const add = (more: string): void => {
    if (bytes.length > 0) text += new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
    bytes = [];
    text += more;
  };
  for (const { 0: escape, index } of body.matchAll(escapes.pattern)) {
    if (index > at) add(body.slice(at, index));
    at = index + escape.length;
    const value = escapes.decode(escape);
    if (escapes.endsAtNul && (value === 0 || value === "\0")) {
      at = body.length;
      break;
    }
    if (typeof value === "string") add(value);
    else if (value < 128) add(String.fromCharCode(value));
    else bytes.push(value);
  }
  add(body.slice(at));
  return text;
}

function decodeEscape(escape: string): number | string {
  const letter = escape[1]!;
  if (letter >= "0" && letter <= "7") return parseInt(escape.slice(1), 8) & 255;
  if (escape.length === 2) return namedEscape(letter) ?? escape;
  if (letter === "c") return escape[2] === "?" ? 127 : escape.charCodeAt(2) & 31;
  if (letter === "x") return parseInt(`0${escape.slice(2).replace(/[{}]/g, "").slice(-2)}`, 16);
  if (letter !== "u" && letter !== "U") return escape;
  return characterOf(parseInt(escape.slice(2), 16));
}

/** A newline for the `n` of `\n`. */
export function namedEscape(letter: string): string | undefined {
  return NAMED[NAMES.indexOf(letter)];
}

export function characterOf(code: number): string {
  if (code > 0x7fffffff) return "";
  return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? "\ufffd" : String.fromCodePoint(code);
}
