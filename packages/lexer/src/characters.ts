// Character codes, and classes of characters as bits of one table.

export const enum Char {
  End = -1,
  Tab = 9,
  Newline = 10,
  Space = 32,
  Bang = 33,
  DoubleQuote = 34,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  Ampersand = 38,
  SingleQuote = 39,
  OpenParenthesis = 40,
  CloseParenthesis = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Slash = 47,
  Colon = 58,
  Semicolon = 59,
  Less = 60,
  Equals = 61,
  Greater = 62,
  Question = 63,
  At = 64,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  Caret = 94,
  Backtick = 96,
  OpenBrace = 123,
  Bar = 124,
  CloseBrace = 125,
  Tilde = 126,
}

export const enum Class {
  None = 0,
  /** What bash calls a metacharacter: it ends an unquoted word. */
  Break = 1,
  /** Active even between double quotes. */
  Expansion = 2,
  SingleQuote = 4,
  DoubleQuote = 8,
  Parenthesis = 16,
  Bracket = 32,
  CloseBrace = 64,
  Slash = 128,
  Ternary = 256,
  GlobOperator = 512,
  Letter = 1024,
  Digit = 2048,
  SpecialParameter = 4096,
  BraceOrTilde = 8192,
  Keyword = 16384,
  Equals = 32768,
  Name = Letter | Digit,
  Quoting = Expansion | SingleQuote | DoubleQuote,
}

const classes = /* @__PURE__ */ new Uint16Array(/* @__PURE__ */ buildClasses());

function buildClasses(): number[] {
  "use precomputed";
  const table = new Uint16Array(128);
  const add = (bit: Class, members: string): void => {
    for (let index = 0; index < members.length; index++) table[members.charCodeAt(index)]! |= bit;
  };
  add(Class.Break, " \t\n;&|()<>");
  add(Class.Expansion, "$`\\");
  add(Class.SingleQuote, "'");
  add(Class.DoubleQuote, '"');
  add(Class.Parenthesis, "()");
  add(Class.Bracket, "[]");
  add(Class.CloseBrace, "}");
  add(Class.Slash, "/");
  add(Class.Ternary, "?:");
  add(Class.GlobOperator, "?*+@!");
  add(Class.Letter, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  add(Class.Digit, "0123456789");
  add(Class.SpecialParameter, "@*#?-$!");
  add(Class.BraceOrTilde, "{~");
  add(Class.Keyword, "acdefhilmnoprstuw{}[]!");
  add(Class.Equals, "=");
  return [...table];
}

export function isIn(code: number, mask: number): boolean {
  return (code & ~127) === 0 && (classes[code]! & mask) !== 0;
}

/** The offset of the next character in one of the classes, or the length of the text. */
export function findClass(text: string, from: number, mask: number): number {
  let at = from;
  for (const length = text.length; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 && (classes[code]! & mask) !== 0) break;
  }
  return at;
}
