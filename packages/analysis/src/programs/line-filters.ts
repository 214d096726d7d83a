// What the programs of a pipeline do to the lines on their input.
import type { Invocation, Value } from "../types.js";
import { textOf } from "../values/value.js";
import type { CommandLine } from "./description.js";
import type { Pattern } from "./pattern.js";
import type { Reading } from "./reading.js";

/** Keeps the lines that match one of the patterns, or with `inverted` those that match none. */
export interface Selection {
  readonly patterns: readonly Pattern[];
  readonly inverted: boolean;
}

export interface Filter {
  /** A line has to pass each. */
  readonly selections: readonly Selection[];
  /** It prints something made from the lines, such as a field or a count, in place of them. */
  readonly reshapes: boolean;
  /** Its exit status tells whether a line passed. */
  readonly answers: boolean;
}

const GREPS = ["grep", "egrep", "fgrep", "ggrep", "rg"];
const AWKS = ["awk", "gawk", "mawk", "nawk"];
const KEEPING = ["cat", "tee", "sort", "uniq", "tac", "head", "tail", "less", "more", "column", "nl"];
const RESHAPING = ["cut", "tr", "wc", "paste", "xargs", "read", "mapfile", "readarray"];
const KEEPS: Filter = { selections: [], reshapes: false, answers: false };
const RESHAPES: Filter = { selections: [], reshapes: true, answers: false };

/** One pattern of an awk condition, with the `&&` after it: `!/awk/ &&`. */
const AWK_PATTERN = /\s*(!?)\/((?:[^/\\]|\\.){1,1000})\/\s*(?:&&)?/gy;
/** An action with one of these may print only some of its lines. */
const AWK_BRANCH = /\b(?:if|next)\b/;

function syntaxOf({ program, options }: CommandLine): Pattern["syntax"] {
  if (program === "fgrep" || options.has("-F")) return "fixed";
  if (program === "rg" || options.has("-P")) return "perl";
  return program === "egrep" || options.has("-E") ? "extended" : "basic";
}

function extentOf({ options }: CommandLine): Pattern["whole"] {
  if (options.has("-x")) return "line";
  return options.has("-w") ? "word" : undefined;
}

function grepFilter(line: CommandLine): Filter | undefined {
  const { options, operands } = line;
  const words = options.has("-e") ? options.all("-e") : operands.slice(0, 1);
  const files = options.has("-e") ? operands : operands.slice(1);
  const searchesFiles = options.has("--recursive", "-R") || files.some((file) => textOf(file) !== "-");
  if (searchesFiles || options.has("-f")) return undefined;
  const syntax = syntaxOf(line);
  const whole = extentOf(line);
  const ignoresCase = options.has("-i");
  const smartCase = options.has("--smart-case");
  const patterns: Pattern[] = [];
  for (const word of words) {
    if (!word.known) return undefined;
    const ignoreCase = ignoresCase || (smartCase && word.text === word.text.toLowerCase());
    for (const text of word.text.split("\n")) patterns.push({ text, syntax, ignoreCase, whole });
  }
  const reshapes = options.has("-c", "-o", "--replace");
  return { selections: [{ patterns, inverted: options.has("-v") }], reshapes, answers: true };
}

/** Reads one rule whose condition is made of patterns alone: `/job/ && !/awk/ { print $2 }`. */
function awkFilter({ options, operands }: CommandLine): Filter | undefined {
  const code = operands.length === 1 ? textOf(operands[0]) : undefined;
  if (code === undefined || options.has("-f", "-e", "-E")) return undefined;
  const selections: Selection[] = [];
  let conditionLength = 0;
  for (const [written, negation, text = ""] of code.matchAll(AWK_PATTERN)) {
    selections.push({ patterns: [{ text, syntax: "extended" }], inverted: negation === "!" });
    conditionLength += written.length;
  }
  const action = code.slice(conditionLength).trim();
  if (action === "") return { selections, reshapes: false, answers: false };
  const actsOnEveryLine = action.startsWith("{") && !AWK_BRANCH.test(action);
  return actsOnEveryLine ? { selections, reshapes: true, answers: false } : undefined;
}

function isOneSubstitution(script: Value): boolean {
  return script.known && script.text.startsWith("s") && !script.text.includes(";");
}

function sedFilter({ options, operands }: CommandLine): Filter | undefined {
  const substitutes = [...options.all("-e"), ...operands].every(isOneSubstitution);
  return substitutes && !options.has("-n", "-f") ? RESHAPES : undefined;
}

/** Undefined when there is no telling which lines it keeps. A builtin, such as `read`, has no reading. */
export function filterOf({ program = "" }: Invocation, reading: Reading | undefined): Filter | undefined {
  if (KEEPING.includes(program)) return KEEPS;
  if (RESHAPING.includes(program)) return RESHAPES;
  if (!reading?.understood || reading.onlyExplains) return undefined;
  if (GREPS.includes(program)) return grepFilter(reading.line);
  if (AWKS.includes(program)) return awkFilter(reading.line);
  return program === "sed" || program === "gsed" ? sedFilter(reading.line) : undefined;
}

/** A filter that may exit before its input ends, so that the writer dies of SIGPIPE: `head`, `grep -q`. */
export function stopsEarly({ program = "" }: Invocation, reading: Reading | undefined): boolean {
  if (program === "head") return true;
  return GREPS.includes(program) && (reading?.line.options.has("--quiet", "--max-count") ?? false);
}

/** A filter that is run for its exit status, as a question about its input: `grep -q`, `grep >/dev/null`, `jq -e`. */
export function asksAboutInput({ program = "", stdout }: Invocation, reading: Reading | undefined): boolean {
  if (!reading) return false;
  const { options } = reading.line;
  if (program === "jq") return options.has("--exit-status");
  return GREPS.includes(program) && (stdout.kind === "discarded" || options.has("--quiet"));
}
