// `[[ … ]]`. A module may add operators, so any word that starts with a dash parses as one, with any count of operands.

import { Char } from "../../characters.js";
import { failExpecting } from "../../commands/keywords.js";
import { skipNewlines } from "../../commands/lists.js";
import type { Scanner } from "../../scanner.js";
import type { Conditional, Test, Word } from "../../tree.js";
import { literalText, plainText } from "../../words/literals.js";
import { asPattern, asString, readWord } from "../words/word.js";
import { atOperator, atText, atWord, eatKeyword, eatOperator, expectKeyword, takeKeyword } from "./tokens.js";

const MATCHES: readonly (string | null)[] = ["=", "==", "!="];
/** `-f`: as the second word, it takes no third. */
const SHORT_OPTION = /^-.?$/;

export function parseConditional(scanner: Scanner): Conditional {
  const start = scanner.position;
  takeKeyword(scanner);
  const test = parseLogic(scanner, "||", start);
  expectKeyword(scanner, "]]", "[[", start);
  return { kind: "conditional", start, end: scanner.position, test, redirects: [] };
}

function parseLogic(scanner: Scanner, operator: "&&" | "||", opener: number): Test {
  const tests: Test[] = [];
  do {
    tests.push(operator === "||" ? parseLogic(scanner, "&&", opener) : parseTerm(scanner, opener));
    skipNewlines(scanner);
  } while (eatOperator(scanner, operator));
  const first = tests[0]!;
  if (tests.length === 1) return first;
  return { kind: "test-logic", start: first.start, end: tests.at(-1)!.end, operator, tests };
}

function parseTerm(scanner: Scanner, opener: number): Test {
  skipNewlines(scanner);
  const start = scanner.position;
  const operator = eatOperator(scanner, "(") ? "(" : eatKeyword(scanner, "!") ? "!" : null;
  if (operator === null) return parseOperation(scanner, opener);
  scanner.enter(start);
  const test = operator === "(" ? parseLogic(scanner, "||", opener) : parseTerm(scanner, opener);
  if (operator === "(" && !eatOperator(scanner, ")")) failExpecting(scanner, ")", "[[", opener);
  scanner.leave();
  return { kind: "test-logic", start, end: operator === "(" ? scanner.position : test.end, operator, tests: [test] };
}

/** Only the third word of a test may be `!` or start with a parenthesis: `a == (b|c)`. */
function atOperand(scanner: Scanner, isThird: boolean): boolean {
  const code = skipNewlines(scanner);
  if (!atWord(scanner) || atText(scanner, "]]")) return false;
  return isThird || (code !== Char.OpenParenthesis && !atText(scanner, "!"));
}

function expectOperand(scanner: Scanner, opener: number): Word {
  if (!atOperand(scanner, false)) failExpecting(scanner, "an operand", "[[", opener);
  return readWord(scanner);
}

function parseOperation(scanner: Scanner, opener: number): Test {
  const first = expectOperand(scanner, opener);
  const words = [first];
  const finish = (operator: string | null, given: readonly Word[]): Test => {
    const operands = given.map((word, index) =>
      index > 0 && MATCHES.includes(operator) ? asPattern(scanner, word) : asString(scanner, word),
    );
    return { kind: "test", start: first.start, end: words.at(-1)!.end, operator, operands };
  };
  skipNewlines(scanner);
  for (const angle of ["<", ">"]) {
    if (atWord(scanner) || !atOperator(scanner, angle)) continue;
    eatOperator(scanner, angle);
    words.push(expectOperand(scanner, opener));
    return finish(angle, words);
  }
  while (atOperand(scanner, words.length === 2)) {
    if (words.length === 2 && SHORT_OPTION.test(plainText(words[1]!) ?? "")) break;
    words.push(readWord(scanner));
  }
  const [, second, third] = words;
  if (second === undefined) return finish(null, words);
  const infix = plainText(second) ?? "";
  const isInfix = MATCHES.includes(infix) || infix === "=~" || infix.startsWith("-");
  if (third !== undefined && words.length === 3 && isInfix) return finish(infix, [first, third]);
  const prefix = scanner.joined(first.start, first.end);
  if (!literalText(first.parts[0])?.startsWith("-") || prefix === "-") {
    scanner.fail("bad-test-operator", "this is no operator of [[ … ]]", second.start, second.end);
  }
  return finish(prefix, words.slice(1));
}
