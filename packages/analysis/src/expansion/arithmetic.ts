// Evaluates arithmetic as it is parsed, by precedence climbing, on 64-bit integers. Undefined stands for a number that
// is not known. Operators of one level are taken in a loop, so a sum of any length needs no stack.
import type { Span, Word } from "@foreshell/lexer";
import { BYTES } from "../budget/costs.js";
import { mayAbort } from "../execution/aborts.js";
import { assignElement, assignText } from "../execution/assignment.js";
import { MOST_INPUTS, SHORT_TEXT } from "../limits.js";
import { ATTRIBUTES, has, mayConvert } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, EMPTY, known, piecesOf } from "../values/value.js";
import { calculate, parseInteger, type Integer, levelOf } from "./integers.js";
import { lookUp, subscriptFromText } from "./lookup.js";
import { expandText, type Expander } from "./words.js";

interface Place {
  readonly name: string;
  readonly subscript: Value | undefined;
}

/** Stands in the text for a hole, and makes whatever name or number it touches unknown. */
const HOLE = "\uE000";
const TOKEN = /\s*(?:([\w#@\uE000]+)|(<<=|>>=|\*\*|\+\+|--|<<|>>|&&|\|\||[-+*/%&^|<>=!]=|[^]))?/y;
/** A number that stands for itself and fits 64 bits: `0`, `42`. */
export const DECIMAL = /^(0|[1-9]\d{0,17})$/;
const LEADING_ZEROS = /^0+(?=\d)/;
/** An integer that zsh creates from such a number is shown in its base: `16#FF`. */
export const NUMBER_WITH_BASE = /0[xXbB]|#/;
const NUMBER_START = /^\d/;
const NAME = /^[\w\uE000]+$/;
const NAME_AHEAD = /\s*[A-Za-z_\uE000]/y;
/** `=`, `+=`, `<<=`. */
const ASSIGNMENT_OPERATOR = /^(<<|>>|[-+*/%&^|])?=$/;
/** An assignment somewhere in the text: `a=1`, `a++`. */
const ANY_ASSIGNMENT = /[^=!<>]=[^=]|\+\+|--/;
const COMMAND_SUBSTITUTION = /\$\(|`/;

/** Levels of parentheses and operators in one expression. */
const DEEPEST = 300;
/** The levels that a variable counts for, when its text is an expression. */
const LEVELS_PER_VARIABLE = 8;
/** Looking up `a[i]` evaluates `i`, which takes the stack of this many nested commands. */
const DEPTH_PER_LOOKUP = 16;
/** Commands and look-ups inside one another. */
const DEEPEST_LOOKUP = 1000;

/** The unknown operands that a result records. */
const MOST_OPERANDS = 16;

const UNARY: Readonly<Record<string, (value: Integer) => Integer>> = {
  "+": (value) => value,
  "-": (value) => calculate("-", 0n, value),
  "!": (value) => calculate("==", value, 0n),
  "~": (value) => calculate("^", value, -1n),
};

class Malformed extends Error {}

class Evaluation {
  private token = "";
  private isWord = false;
  private at = 0;
  /** False in an operand that is skipped, undefined in one that may be: `0 && a++`. */
  private live: boolean | undefined = true;

  constructor(
    private readonly text: string,
    private readonly expander: Expander,
    private readonly span: Span,
    readonly inputs: Value[],
    private depth = 0,
  ) {}

  whole(): Integer {
    this.advance();
    const value = this.token === "" ? 0n : this.list();
    if (this.token !== "") throw new Malformed();
    return value;
  }

  private advance(): void {
    TOKEN.lastIndex = this.at;
    const [, word, operator] = TOKEN.exec(this.text) ?? [];
    this.at = TOKEN.lastIndex;
    this.isWord = word !== undefined;
    this.token = word ?? operator ?? "";
  }

  private eat(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  /** `++` that touches no variable is two signs: `1++2`. */
  private splitSigns(): void {
    this.at--;
    this.token = this.token.slice(1);
  }

  private nested(parse: () => Integer): Integer {
    if (++this.depth > DEEPEST) throw new Malformed();
    const value = parse();
    this.depth--;
    return value;
  }

  /** Undefined if it assigns, in a shell where that may change the left operand. */
  private rightOperand(parse: () => Integer): Integer {
    const { shell, frame } = this.expander;
    const { variables } = shell;
    const value = this.nested(parse);
    return frame.process.dialect.readsOperandsLate && shell.variables !== variables ? undefined : value;
  }

  private list(): Integer {
    let value = this.conditional();
    while (this.eat(",")) value = this.conditional();
    return value;
  }

  private conditional(): Integer {
    const test = this.binary(1);
    if (!this.eat("?")) return test;
    const truth = test === undefined ? undefined : test !== 0n;
    const yes = this.guarded(() => this.list(), truth);
    if (!this.eat(":")) throw new Malformed();
    const no = this.guarded(() => this.conditional(), truth === undefined ? undefined : !truth);
    return truth === undefined ? undefined : truth ? yes : no;
  }

  private guarded(parse: () => Integer, live: boolean | undefined): Integer {
    const before = this.live;
    if (before !== false && live !== true) this.live = live;
    const value = this.nested(parse);
    this.live = before;
    return value;
  }

  private binary(lowest: number): Integer {
    let left = this.unary();
    for (;;) {
      if (this.token === "++" || this.token === "--") this.splitSigns();
      const operator = this.token;
      const level = this.isWord ? 0 : levelOf(operator, this.expander.frame.process.dialect.precedence);
      if (level < lowest) return left;
      this.advance();
      const next = (): Integer => this.binary(operator === "**" ? level : level + 1);
      if (operator === "&&" || operator === "||") {
        const goesOn: boolean | undefined = left === undefined ? undefined : (left !== 0n) === (operator === "&&");
        const right = this.guarded(next, goesOn);
        const deciding: Integer = goesOn ? right : left;
        left = calculate("!=", deciding, 0n);
      } else left = calculate(operator, left, this.rightOperand(next));
    }
  }

  private unary(): Integer {
    const { token } = this;
    if (this.isWord) return this.operand();
    NAME_AHEAD.lastIndex = this.at;
    if ((token === "++" || token === "--") && NAME_AHEAD.test(this.text)) {
      this.advance();
      const place = this.place();
      return this.store(place, calculate(token.slice(1), this.load(place), 1n));
    }
    if (token === "++" || token === "--") this.splitSigns();
    const operator = this.token;
    this.advance();
    if (operator === "(") {
      const value = this.nested(() => this.list());
      if (!this.eat(")")) throw new Malformed();
      return value;
    }
    const apply = UNARY[operator];
    if (!apply) throw new Malformed();
    return apply(this.nested(() => this.unary()));
  }

  private operand(): Integer {
    if (NUMBER_START.test(this.token)) {
      const { hasOctal } = this.expander.frame.process.dialect;
      const value = parseInteger(hasOctal ? this.token : this.token.replace(LEADING_ZEROS, ""));
      this.advance();
      return value;
    }
    const place = this.place();
    const operator = this.token;
    if (operator === "++" || operator === "--") {
      this.advance();
      const value = this.load(place);
      this.store(place, calculate(operator.slice(1), value, 1n));
      return value;
    }
    if (!ASSIGNMENT_OPERATOR.test(operator)) return this.load(place);
    this.advance();
    const before = operator === "=" ? 0n : this.load(place);
    const parse = (): Integer => this.conditional();
    const right = operator === "=" ? this.nested(parse) : this.rightOperand(parse);
    return this.store(place, operator === "=" ? right : calculate(operator.slice(0, -1), before, right));
  }

  private place(): Place {
    const name = this.token;
    if (!NAME.test(name)) throw new Malformed();
    let subscript: Value | undefined;
    if (this.text[this.at] === "[") {
      const start = this.at + 1;
      for (let open = 0; this.at === start - 1 || open > 0; this.at++) {
        if (this.at >= this.text.length) throw new Malformed();
        open += this.text[this.at] === "[" ? 1 : this.text[this.at] === "]" ? -1 : 0;
      }
      const text = this.text.slice(start, this.at - 1);
      subscript = text.includes(HOLE) || text.includes("[") ? computed("arithmetic") : subscriptFromText(text);
    }
    this.advance();
    return { name, subscript };
  }

  // A variable's text is itself an expression: `a=1+2; echo $((a * 2))` prints 6.
  private load({ name, subscript }: Place): Integer {
    if (this.live === false) return 0n;
    const { run } = this.expander.frame;
    if (name.includes(HOLE) || run.depth >= DEEPEST_LOOKUP) return undefined;
    run.depth += DEPTH_PER_LOOKUP;
    const { items, list } = lookUp(name, subscript, this.expander, this.span);
    const value = list ? computed("an array as a number") : (items[0] ?? EMPTY);
    run.depth -= DEPTH_PER_LOOKUP;
    if (!value.known) return void this.inputs.push(value);
    if (DECIMAL.test(value.text)) return BigInt(value.text);
    run.budget.spend(BYTES.nestedExpression + value.text.length);
    if (run.budget.outOfBytes || this.depth > DEEPEST) throw new Malformed();
    const inner = new Evaluation(
      checked(value.text, this.expander, this.span),
      this.expander,
      this.span,
      this.inputs,
      this.depth + LEVELS_PER_VARIABLE,
    );
    inner.live = this.live;
    return inner.whole();
  }

  private store({ name, subscript }: Place, value: Integer): Integer {
    if (this.live === false) return value;
    const { expander, span } = this;
    const text =
      this.live && value !== undefined
        ? known(String(value))
        : computed("arithmetic", ...this.inputs.slice(-MOST_INPUTS));
    if (name.includes(HOLE)) expander.shell.variables = expander.shell.variables.forgotten("arithmetic");
    else if (subscript) assignElement(name, { subscript, value: text }, expander, span);
    else if (expander.frame.process.dialect.createsIntegers) this.storeInteger(name, text);
    else assignText(name, text, expander, span);
    return value;
  }

  private storeInteger(name: string, text: Value): void {
    const { expander, span } = this;
    const { shell } = expander;
    const before = shell.variables.get(name);
    const mayBeNew = !before.sure || before.elements.length === 0;
    const mayShowBase = (mayBeNew || mayConvert(before)) && NUMBER_WITH_BASE.test(this.text);
    assignText(name, mayShowBase ? computed("arithmetic") : text, expander, span);
    if (!mayBeNew || has(before, "integer")) return;
    const attributes = before.sure && this.live ? ATTRIBUTES.integer : ATTRIBUTES.unknown;
    shell.variables = shell.variables.set(name, { ...shell.variables.get(name), attributes });
  }
}

/** A subscript is expanded again when it is evaluated: `a='b[$(cmd)]'; echo $((a))` runs cmd. */
function checked(text: string, { frame }: Expander, span: Span): string {
  if (text.includes("[") && COMMAND_SUBSTITUTION.test(text))
    frame.run.gap("unknown-code", "arithmetic runs a command in a subscript", frame.code.locate(span), text);
  return text;
}

export function evaluate(expression: Value, expander: Expander, span: Span): Value {
  if (expression.known && DECIMAL.test(expression.text)) return expression;
  const text = piecesOf(expression)
    .map((piece) => (typeof piece === "string" ? piece : HOLE))
    .join("");
  const inputs = expression.known ? [] : [expression as Value];
  try {
    const affordable =
      expander.frame.run.budget.spend(BYTES.scannedCharacter * text.length) || text.length < SHORT_TEXT;
    if (!affordable) return expander.frame.run.tooLarge(expander.frame.code.locate(span));
    const value = new Evaluation(checked(text, expander, span), expander, span, inputs).whole();
    if (value !== undefined) return known(String(value));
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    // A hole may hold an operator, and then bash goes on to assignments that were not reached here.
    if (ANY_ASSIGNMENT.test(text)) expander.shell.variables = expander.shell.variables.forgotten("arithmetic");
  }
  // In bash, known operands without a result are an error: `1/0`.
  if (inputs.length === 0 && expander.frame.process.dialect.name === "bash") mayAbort(expander.shell, expander.frame);
  return computed("arithmetic", ...inputs.slice(0, MOST_OPERANDS));
}

export function evaluateWord(word: Word, expander: Expander): Value {
  return evaluate(expandText(word, expander), expander, word);
}
