import { Char, Class, findClass, isIn } from "../characters.js";
import type { Scanner } from "../scanner.js";
import type { Redirect, RedirectOperator, Word } from "../tree.js";
import { makeWord } from "../words/literals.js";
import { withLeadingTilde } from "../words/tilde.js";
import { readArgument, readWord } from "../words/word.js";
import { openHeredoc } from "./heredoc.js";

const LARGEST_DESCRIPTOR = 2 ** 31 - 1;

/** Null, with nothing consumed, unless a redirect starts here. */
export function readRedirect(scanner: Scanner): Redirect | null {
  const start = scanner.position;
  const code = scanner.at(start);
  const mayStart = code === Char.Less || code === Char.Greater || code === Char.Ampersand || code === Char.OpenBrace;
  if (!mayStart && !isIn(code, Class.Digit)) return null;
  const operatorStart = descriptorEnd(scanner);
  const operator = peekOperator(scanner, operatorStart);
  if (operator === null) return null;
  let last = operatorStart;
  for (let count = 1; count < operator.length; count++) last = scanner.after(last);
  const end = (scanner.position = last + 1);
  const written = operatorStart === start ? null : scanner.joined(start, operatorStart);
  const descriptor = written === null ? null : code === Char.OpenBrace ? written.slice(1, -1) : Number(written);
  scanner.tokens?.push({ kind: "redirect", start, end, text: scanner.source.slice(start, end), descriptor, operator });

  const duplicates = operator === ">&" || operator === "<&";
  const next = scanner.skipBlanks();
  // In `> 2>f` the 2 belongs to the second redirect; in `>&2>f` to the first.
  if (scanner.breaksAt(duplicates && next !== Char.OpenBrace ? scanner.position : descriptorEnd(scanner))) {
    scanner.fail("missing-redirect-target", `this ${operator} needs a word after it`, operatorStart, end);
  }
  if (operator === "<<" || operator === "<<-") {
    const { target, heredoc } = openHeredoc(scanner, start, readWord(scanner), operator === "<<-");
    return { kind: "redirect", start, end: target.end, descriptor, operator, target, heredoc };
  }
  let target: Word;
  if (duplicates && next === Char.Minus) target = readDash(scanner);
  else target = operator === "<<<" ? withLeadingTilde(scanner, readWord(scanner)) : readArgument(scanner);
  return { kind: "redirect", start, end: target.end, descriptor, operator, target, heredoc: null };
}

/** Where the operator starts if the scanner is on the `2` of `2>` or the `{fd}` of `{fd}>`; else the position. */
export function descriptorEnd(scanner: Scanner): number {
  const start = scanner.position;
  const code = scanner.at(start);
  const isNumber = isIn(code, Class.Digit);
  if (!isNumber && code !== Char.OpenBrace) return start;
  const end = isNumber ? scanner.skipContinuations(scanner.runEnd(start, Class.Digit)) : variableEnd(scanner, start);
  const next = scanner.at(end);
  if ((next !== Char.Less && next !== Char.Greater) || !scanner.breaksAt(end)) return start;
  return isNumber && Number(scanner.joined(start, end)) > LARGEST_DESCRIPTOR ? start : end;
}

/** The end of `{fd}` or `{fds[1]}`, or `start`. */
function variableEnd(scanner: Scanner, start: number): number {
  const name = scanner.after(start);
  if (!isIn(scanner.at(name), Class.Letter)) return start;
  let at = scanner.skipContinuations(scanner.runEnd(name, Class.Name));
  if (scanner.at(at) === Char.OpenBracket) {
    const close = findClass(
      scanner.source,
      at + 1,
      Class.Bracket | Class.Break | Class.SingleQuote | Class.DoubleQuote,
    );
    if (close === at + 1 || scanner.at(close) !== Char.CloseBracket) return start;
    at = scanner.after(close);
  }
  return scanner.at(at) === Char.CloseBrace ? scanner.after(at) : start;
}

function peekOperator(scanner: Scanner, start: number): RedirectOperator | null {
  const first = scanner.at(start);
  const next = scanner.after(start);
  const second = scanner.at(next);
  if (second === Char.OpenParenthesis) return null;
  if (first === Char.Greater) {
    return second === Char.Greater ? ">>" : second === Char.Ampersand ? ">&" : second === Char.Bar ? ">|" : ">";
  }
  const third = scanner.at(scanner.after(next));
  if (first === Char.Ampersand && second === Char.Greater) return third === Char.Greater ? "&>>" : "&>";
  if (first !== Char.Less) return null;
  if (second === Char.Less) return third === Char.Less ? "<<<" : third === Char.Minus ? "<<-" : "<<";
  return second === Char.Ampersand ? "<&" : second === Char.Greater ? "<>" : "<";
}

// The dash is a token of its own: `>&-a` closes the descriptor and passes `a`.
function readDash(scanner: Scanner): Word {
  const start = scanner.position;
  const end = start + 1;
  scanner.take("word", end);
  return makeWord(start, end, [{ kind: "literal", start, end, text: "-" }]);
}
