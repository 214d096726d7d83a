// The ways in which a loop's counter is tested and stepped. Each is first spelt as bare arithmetic, so that
// `[ "$i" -lt 5 ]` and `(( i < 5 ))` both read `i<5`.
import type { Assignment, Node, Word, WordPart } from "@foreshell/lexer";

const OPERATORS = [
  { operator: "<", test: "-lt", opposite: ">=" },
  { operator: "<=", test: "-le", opposite: ">" },
  { operator: ">", test: "-gt", opposite: "<=" },
  { operator: ">=", test: "-ge", opposite: "<" },
  { operator: "==", test: "-eq", opposite: "!=" },
  { operator: "!=", test: "-ne", opposite: "==" },
] as const;

export interface Comparison {
  readonly name: string;
  readonly operator: (typeof OPERATORS)[number]["operator"];
  /** A number, or the name of a variable. */
  readonly limit: string;
  /** The test moves the counter itself: before it compares in `++i<5`, and afterwards in `i++<5`. */
  readonly ownStep: { readonly by: number; readonly before: boolean } | undefined;
}

/** Stands for a part of a word that is no plain text, variable or arithmetic. */
const OTHER = "?";
/** `i<5`, `++i>=max`, `i--`. A number with a leading zero may be octal. */
const COMPARISON = /^(\+\+|--)?([A-Za-z_]\w*)(\+\+|--)?(?:([<>]=?|[=!]=)(0|-?[1-9]\d*|[A-Za-z_]\w*))?$/;
/** `i++`, `--i`. */
const STEP_BY_ONE = /^(?:(\+\+|--)(\w+)|(\w+)(\+\+|--))$/;
/** `i+=2`, `i=i-2`. */
const STEP_BY_NUMBER = /^(\w+)(?:([+-])=|=\1([+-]))([1-9]\d*)$/;
/** The name in `++i`, `i--`, `i=0` or `i*=2`. */
const SET_NAME = /(?:\+\+|--)([A-Za-z_]\w*)|\b([A-Za-z_]\w*)(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/g;
/** They set the variables that their arguments name. */
const SETTING_BY_NAME = ["read", "unset", "printf", "getopts", "mapfile", "readarray"];

function spellPart(part: WordPart): string {
  if (part.kind === "literal" || part.kind === "single-quoted") return part.text.replace(/\s/g, "");
  if (part.kind === "double-quoted") return part.parts.map(spellPart).join("");
  if (part.kind === "arithmetic") return spell(part.expression);
  const isPlainVariable = part.kind === "parameter" && !part.prefix && !part.subscript && !part.operator;
  return isPlainVariable ? part.name : OTHER;
}

function spell(word: Word | Assignment): string {
  return word.kind === "word" ? word.parts.map(spellPart).join("") : OTHER;
}

/** Outside `$((…))` the shell does not add: `i=$i+1` and `i+=1` join texts. */
function spellAssignment({ name, append, subscript, value }: Assignment): string {
  if (append || subscript || value.kind !== "word") return OTHER;
  const [only, ...rest] = value.parts.flatMap((part) => (part.kind === "double-quoted" ? part.parts : [part]));
  return only?.kind === "arithmetic" && rest.length === 0 ? `${name}=${spell(value)}` : OTHER;
}

function spellTest([left, test, right, ...rest]: readonly (string | null | undefined)[]): string {
  const operator = OPERATORS.find((row) => row.test === test)?.operator;
  return operator && rest.length === 0 ? `${left}${operator}${right}` : OTHER;
}

/** A word is taken for a part of the header of `for ((…))`. */
function asArithmetic(node: Node): string {
  if (node.kind === "word") return spell(node);
  if (node.kind === "arithmetic-command") return spell(node.expression);
  if (node.kind === "conditional" && node.test.kind === "test") {
    const [left, right] = node.test.operands.map(spell);
    return spellTest([left, node.test.operator, right]);
  }
  if (node.kind !== "simple") return OTHER;
  const [program, ...operands] = node.words.map(spell);
  if (program === "[") return spellTest(operands.slice(0, -1));
  if (program === "test") return spellTest(operands);
  if (program === "let") return operands.join(",");
  const [assignment] = node.assignments;
  return assignment && program === undefined ? spellAssignment(assignment) : OTHER;
}

export function comparisonIn(node: Node): Comparison | undefined {
  // Arithmetic with no comparison is true unless it is 0.
  const [, before, name, after, written = "!=", limit = "0"] = COMPARISON.exec(asArithmetic(node)) ?? [];
  const operator = OPERATORS.find((row) => row.operator === written)?.operator;
  if (name === undefined || !operator) return undefined;
  const step = before ?? after;
  const ownStep = step === undefined ? undefined : { by: step === "++" ? 1 : -1, before: before !== undefined };
  return { name, operator, limit, ownStep };
}

export function opposite(comparison: Comparison): Comparison {
  const row = OPERATORS.find(({ operator }) => operator === comparison.operator);
  return row ? { ...comparison, operator: row.opposite } : comparison;
}

export function stepIn(node: Node): { readonly name: string; readonly by: number } | undefined {
  const text = asArithmetic(node);
  const [, prefix, prefixed, suffixed, suffix] = STEP_BY_ONE.exec(text) ?? [];
  const stepped = prefixed ?? suffixed;
  if (stepped) return { name: stepped, by: (prefix ?? suffix) === "++" ? 1 : -1 };
  const [, name, compound, plain, size] = STEP_BY_NUMBER.exec(text) ?? [];
  return name === undefined ? undefined : { name, by: Number(`${compound ?? plain}${size}`) };
}

function namesSetInArithmetic(text: string): string[] {
  return [...text.matchAll(SET_NAME)].flatMap(([, prefixed, suffixed]) => prefixed ?? suffixed ?? []);
}

/** The variables that a node sets by itself, leaving aside the nodes in it. */
export function namesSetBy(node: Node, isTopLevel: boolean): string[] {
  if (node.kind === "assignment" || node.kind === "for" || node.kind === "select") return [node.name];
  if (node.kind === "word") return isTopLevel ? namesSetInArithmetic(spell(node)) : [];
  if (node.kind === "arithmetic" || node.kind === "arithmetic-command")
    return namesSetInArithmetic(spell(node.expression));
  if (node.kind === "arithmetic-for")
    return namesSetInArithmetic([node.initial, node.condition, node.step].map(spell).join(","));
  if (node.kind !== "simple") return [];
  const [program = "", ...operands] = node.words.map(spell);
  if (program === "let") return namesSetInArithmetic(operands.join(","));
  return SETTING_BY_NAME.includes(program) ? operands : [];
}
