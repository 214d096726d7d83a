import { Char, Class, isIn } from "../../characters.js";
import { openHeredoc } from "../../commands/heredoc.js";
import type { Scanner } from "../../scanner.js";
import type { Redirect, RedirectOperator } from "../../tree.js";
import { isAngleInWord } from "../words/unquoted.js";
import { asString, readArgument, readWord } from "../words/word.js";
import { atWord, operatorEnd } from "./tokens.js";

type Spelling = readonly [written: string, operator: RedirectOperator];

/** Longest first. A last `|` or `!` overrides `NO_CLOBBER`; the tree says so only for `>|`. */
// prettier-ignore
const SPELLINGS: readonly Spelling[] = [
  [">>&|", "&>>"], [">>&!", "&>>"], ["&>>|", "&>>"], ["&>>!", "&>>"],
  [">>&", "&>>"], ["&>>", "&>>"], [">>|", ">>"], [">>!", ">>"], ["<<<", "<<<"], ["<<-", "<<-"],
  [">&|", "&>"], [">&!", "&>"], ["&>|", "&>"], ["&>!", "&>"],
  [">>", ">>"], [">&", ">&"], ["&>", "&>"], [">|", ">|"], [">!", ">|"], ["<<", "<<"], ["<&", "<&"], ["<>", "<>"],
  [">", ">"], ["<", "<"],
];

/** `{fd}`, which names the descriptor even with blanks after it. */
const VARIABLE = /\{(\w+)\}[ \t]*/y;

function spellingAt(scanner: Scanner, at: number): Spelling | undefined {
  const code = scanner.at(at);
  const isAngle = code === Char.Less || code === Char.Greater;
  if (isAngle ? isAngleInWord(scanner, at) : code !== Char.Ampersand) return undefined;
  if (!isAngle && scanner.at(scanner.after(at)) !== Char.Greater) return undefined;
  // `>>(a)` is `>` and a process substitution.
  const second = scanner.after(at);
  const isSingle = isAngle && scanner.at(second) === code && scanner.at(scanner.after(second)) === Char.OpenParenthesis;
  return SPELLINGS.find(([text]) => (!isSingle || text.length === 1) && operatorEnd(scanner, at, text) >= 0);
}

// A descriptor is one digit: `12>f` passes the argument 12.
function afterDigit(scanner: Scanner): number {
  return isIn(scanner.peek(), Class.Digit) ? scanner.after(scanner.position) : scanner.position;
}

export function atRedirect(scanner: Scanner): boolean {
  return spellingAt(scanner, afterDigit(scanner)) !== undefined;
}

/** Null, with nothing consumed, unless a redirect starts here. `{fd}>f` is one only among a command's arguments. */
export function readRedirect(scanner: Scanner, amongArguments: boolean): Redirect | null {
  const { source, position: start } = scanner;
  if (scanner.peek() !== Char.OpenBrace && !atRedirect(scanner)) return null;
  VARIABLE.lastIndex = start;
  const variable = amongArguments && scanner.peek() === Char.OpenBrace ? VARIABLE.exec(source) : null;
  const operatorStart = variable === null ? afterDigit(scanner) : VARIABLE.lastIndex;
  const spelling = spellingAt(scanner, operatorStart);
  if (spelling === undefined) return null;
  const [written, operator] = spelling;
  const descriptor = variable?.[1] ?? (operatorStart > start ? Number(source[start]) : null);
  const end = (scanner.position = operatorEnd(scanner, operatorStart, written));
  scanner.tokens?.push({ kind: "redirect", start, end, text: source.slice(start, end), descriptor, operator });
  if (!atWord(scanner)) {
    scanner.fail("missing-redirect-target", `this ${written} needs a word after it`, operatorStart, end);
  }
  if (operator === "<<" || operator === "<<-") {
    const { target, heredoc } = openHeredoc(scanner, start, readWord(scanner), operator === "<<-");
    return { kind: "redirect", start, end: target.end, descriptor, operator, target, heredoc };
  }
  const target = operator === "<<<" ? asString(scanner, readWord(scanner)) : readArgument(scanner);
  return { kind: "redirect", start, end: target.end, descriptor, operator, target, heredoc: null };
}

/** Reads any redirects that come next, and the blanks around them. */
export function readRedirects(scanner: Scanner): Redirect[] {
  const redirects: Redirect[] = [];
  for (;;) {
    scanner.skipBlanks();
    const redirect = readRedirect(scanner, false);
    if (redirect === null) return redirects;
    redirects.push(redirect);
  }
}
