// What the programs of a pipeline do to the lines on their input.
import { parseOptions, type Invocation, type OptionSpec, type ParsedOptions } from "@foreshell/analysis";
import type { Pattern } from "@foreshell/analysis/internal";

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

const SHARED_FLAGS = [
  "-F --fixed-strings",
  "-i --ignore-case",
  "-v --invert-match",
  "-w --word-regexp",
  "-x --line-regexp",
  "-c --count",
  "-o --only-matching",
];
const SHARED_VALUES = [
  "-e --regexp",
  "-f --file",
  "-m --max-count",
  "-A --after-context",
  "-B --before-context",
  "-C --context",
];
const GREP: OptionSpec = {
  flags: [...SHARED_FLAGS, "-E --extended-regexp", "-G --basic-regexp", "-P --perl-regexp", "-r -R --recursive"],
  values: [...SHARED_VALUES, "-d --directories", "-D --devices", "--label", "--include", "--exclude", "--exclude-dir"],
  optionalValues: ["--colour --color"],
  abbreviations: true,
};
const RIPGREP: OptionSpec = {
  flags: [...SHARED_FLAGS, "-S --smart-case"],
  values: [...SHARED_VALUES, "-g --glob", "-t --type", "-T --type-not", "-r --replace", "-M --max-columns", "--color"],
};
const AWK: OptionSpec = { values: ["-F", "-v", "-f"], stopAtOperand: true };
const SED: OptionSpec = { flags: ["-n --quiet"], values: ["-e --expression", "-f --file"] };

const KEEPING = ["cat", "tee", "sort", "uniq", "tac", "head", "tail", "less", "more", "column", "nl"];
const RESHAPING = ["cut", "tr", "wc", "paste", "xargs", "read", "mapfile", "readarray"];
const RESHAPES: Filter = { selections: [], reshapes: true, answers: false };

function syntaxOf(program: string, parsed: ParsedOptions): Pattern["syntax"] {
  if (program === "fgrep" || parsed.has("-F")) return "fixed";
  if (program === "rg" || parsed.has("-P")) return "perl";
  return program === "egrep" || parsed.has("-E") ? "extended" : "basic";
}

function readGrep(call: Invocation, program: string): Filter | undefined {
  const parsed = parseOptions(call.argv.slice(1), program === "rg" ? RIPGREP : GREP);
  const operands = [...parsed.operands];
  const words = parsed.has("-e") ? parsed.all("-e") : operands.splice(0, 1);
  if (parsed.has("-f", "--recursive") || operands.some((file) => !file.known || file.text !== "-")) return undefined;
  const syntax = syntaxOf(program, parsed);
  const whole = parsed.has("-x") ? "line" : parsed.has("-w") ? "word" : undefined;
  const [ignoresCase, smartCase] = [parsed.has("-i"), parsed.has("--smart-case")];
  const patterns: Pattern[] = [];
  for (const word of words) {
    if (!word.known) return undefined;
    const ignoreCase = ignoresCase || (smartCase && word.text === word.text.toLowerCase());
    for (const text of word.text.split("\n")) patterns.push({ text, syntax, ignoreCase, whole });
  }
  return { selections: [{ patterns, inverted: parsed.has("-v") }], reshapes: parsed.has("-c", "-o"), answers: true };
}

/** Reads one rule whose condition is made of patterns alone: `/job/ && !/awk/ { print $2 }`. */
function readAwk(call: Invocation): Filter | undefined {
  const parsed = parseOptions(call.argv.slice(1), AWK);
  const [code] = parsed.operands;
  if (parsed.has("-f") || parsed.operands.length !== 1 || !code?.known) return undefined;
  const selections: Selection[] = [];
  const condition = /\s*(!?)\/((?:[^/\\]|\\.){1,1000})\/\s*(?:&&)?/y;
  let at = 0;
  for (let match; (match = condition.exec(code.text)); at = condition.lastIndex) {
    selections.push({ patterns: [{ text: match[2] as string, syntax: "extended" }], inverted: match[1] === "!" });
  }
  const action = code.text.slice(at).trim();
  if (action !== "" && (!action.startsWith("{") || /\b(?:if|next)\b/.test(action))) return undefined;
  return { selections, reshapes: action !== "", answers: false };
}

function readSed(call: Invocation): Filter | undefined {
  const parsed = parseOptions(call.argv.slice(1), SED);
  const scripts = [...parsed.all("-e"), ...parsed.operands];
  const substitutes = scripts.every((script) => script.known && script.text[0] === "s" && !script.text.includes(";"));
  return substitutes && !parsed.has("-n", "-f") ? RESHAPES : undefined;
}

/** Undefined when there is no telling which lines it keeps. */
export function readFilter(call: Invocation): Filter | undefined {
  const program = call.program ?? "";
  if (["grep", "egrep", "fgrep", "ggrep", "rg"].includes(program)) return readGrep(call, program);
  if (["awk", "gawk", "mawk"].includes(program)) return readAwk(call);
  if (program === "sed") return readSed(call);
  if (KEEPING.includes(program)) return { selections: [], reshapes: false, answers: false };
  return RESHAPING.includes(program) ? RESHAPES : undefined;
}
