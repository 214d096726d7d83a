// Finds the files that an awk program reads and writes. Only a few constructs reach outside awk, so it is enough to cut
// the program into tokens rightly and look at those: `print >`, `getline <`, `|`, `system`, `@` and ARGV.
//
// A hole is taken to stay in the place where it stands, if that is in a string, in a pattern or after a comparison:
// "NR == $n". Anywhere else it makes the program unknown.
import type { Value } from "../../types.js";
import { computed } from "../../values/value.js";
import { read, UNKNOWN, write, type Action } from "../actions.js";
import { HOLE, Marked } from "./marked.js";

interface Token {
  readonly kind: "string" | "pattern" | "word" | "sign";
  readonly text: string;
  readonly from: number;
}

/** Blanks, a continued line or a comment. */
const SPACE = /[ \t\r]+|\\\r?\n|#[^\n]*/y;
const WORD = /\d+\.?\d*(?:[eE][-+]?\d+)?|\.\d+|[A-Za-z_]\w*/y;
const SIGN = /&&|\|\||>>|\+\+|--|[<>=!]=|[-+*/%^<>=!~?:;,(){}[\]$|\n\0]/y;
/** A `]` that comes first is a member: `[]a]`. */
const BRACKET_START = /\[\^?\]?/y;
const CLASS = /\[:\w+:\]/y;

/** After these a slash starts a pattern. After any other word it divides. */
const BEFORE_AN_EXPRESSION = new Set(["print", "printf", "return", "case", "do", "else", "exit", "in"]);
const WITH_A_CONDITION = new Set(["if", "while", "for"]);
const ENDS_A_VALUE = new Set([")", "]", "++", "--", HOLE]);
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);
/** A line break after one of these does not end the statement. */
const CONTINUES = new Set([",", "&&", "||", "?", ":", "\n"]);
const ENDS_A_STATEMENT = new Set([";", "\n", "}"]);
/** These run a command, or can change which files are read. */
const REACHES_OUTSIDE = new Set(["system", "|", "ARGV", "SYMTAB", "extension"]);

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function endOfString(text: string, from: number): number | undefined {
  for (let at = from + 1; at < text.length && text[at] !== "\n"; at += text[at] === "\\" ? 2 : 1) {
    if (text[at] === '"') return at + 1;
  }
  return undefined;
}

function endOfPattern(text: string, from: number): number | undefined {
  let inBrackets = false;
  for (let at = from + 1; at < text.length && text[at] !== "\n";) {
    if (text[at] === "/" && !inBrackets) return at + 1;
    const skipped: number | undefined = endOfMatch(inBrackets ? CLASS : BRACKET_START, text, at);
    if (skipped !== undefined) inBrackets = true;
    else if (text[at] === "]") inBrackets = false;
    at = skipped ?? at + (text[at] === "\\" ? 2 : 1);
  }
  return undefined;
}

function endsValue({ kind, text }: Token): boolean {
  if (kind === "sign") return ENDS_A_VALUE.has(text);
  return kind !== "word" || !BEFORE_AN_EXPRESSION.has(text);
}

function readToken(text: string, from: number, afterValue: boolean): Token | undefined {
  const token = (kind: Token["kind"], to: number | undefined): Token | undefined =>
    to === undefined ? undefined : { kind, text: text.slice(from, to), from };
  if (text[from] === '"') return token("string", endOfString(text, from));
  if (text[from] === "/" && !afterValue) return token("pattern", endOfPattern(text, from));
  return token("word", endOfMatch(WORD, text, from)) ?? token("sign", endOfMatch(SIGN, text, from));
}

/** Undefined if something in the text is no token, such as the `@` of `@load`. */
function tokensOf(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  /** For each open parenthesis, whether it holds a condition. A statement follows that: `if (a) /b/`. */
  const open: boolean[] = [];
  let afterValue = false;
  for (let at = 0; at < text.length;) {
    const afterSpace = endOfMatch(SPACE, text, at);
    if (afterSpace !== undefined) {
      at = afterSpace;
      continue;
    }
    const token = readToken(text, at, afterValue);
    if (!token) return undefined;
    at += token.text.length;
    const previous = tokens.at(-1)?.text ?? "";
    if (token.text === "\n" && CONTINUES.has(previous)) continue;
    if (token.text === "(") open.push(WITH_A_CONDITION.has(previous));
    const endsCondition = token.text === ")" && open.pop() === true;
    afterValue = endsValue(token) && !endsCondition;
    tokens.push(token);
  }
  return tokens;
}

/** The file that the expression at `at` names. It is known if the expression is one string without escapes. */
function fileAt(tokens: readonly Token[], at: number, program: Marked): Value {
  const [name, next] = tokens.slice(at, at + 2);
  const alone = !next || ENDS_A_STATEMENT.has(next.text) || next.text === ")" || COMPARISONS.has(next.text);
  if (name?.kind !== "string" || !alone || name.text.includes("\\")) return computed("awk");
  return program.slice(name.from + 1, name.from + name.text.length - 1);
}

/** gawk opens a connection for a name such as /inet/tcp/0/host/80, and a name that is worked out may be one. */
function opens(touch: (path: Value) => Action, path: Value): Action[] {
  return path.known && !path.text.startsWith("/inet") ? [touch(path)] : [touch(path), UNKNOWN];
}

/** What a program does besides printing. It includes UNKNOWN if the program runs a command or was not understood. */
export function actionsOfAwkProgram(source: Value): Action[] {
  const program = new Marked(source);
  const tokens = tokensOf(program.text);
  if (!tokens) return [UNKNOWN];
  const actions: Action[] = [];
  let depth = 0;
  /** The depth of the `print` of this statement. Only there is `>` a redirect: `print (a > b)` compares. */
  let printDepth: number | undefined;
  /** The depths at which a `getline` may still be followed by its `<`. */
  const getlineDepths = new Set<number>();
  for (const [at, { text }] of tokens.entries()) {
    const strayHole = text === HOLE && !COMPARISONS.has(tokens[at - 1]?.text ?? "");
    if (strayHole || REACHES_OUTSIDE.has(text)) return [...actions, UNKNOWN];
    if (text === "(" || text === "[") depth++;
    else if (text === ")" || text === "]") getlineDepths.delete(depth--);
    else if (text === "print" || text === "printf") printDepth = depth;
    else if (text === "getline") getlineDepths.add(depth);
    else if (text === "<" && getlineDepths.delete(depth)) actions.push(...opens(read, fileAt(tokens, at + 1, program)));
    else if ((text === ">" && depth === printDepth) || text === ">>")
      actions.push(...opens(write, fileAt(tokens, at + 1, program)));
    else if (ENDS_A_STATEMENT.has(text)) {
      printDepth = undefined;
      getlineDepths.clear();
    }
  }
  return depth === 0 ? actions : [...actions, UNKNOWN];
}
