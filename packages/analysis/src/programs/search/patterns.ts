// What grep, rg, git grep and sed are told to look for, and in which dialect they read it.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { textOf } from "../../values/value.js";
import { strangeOptions } from "../command-line.js";
import type { CommandLine } from "../description.js";
import { readCall, type Reading } from "../reading.js";
import { Marked } from "../text/marked.js";
import { patternsOfSedScript } from "../text/sed-script.js";

/** "basic" and "extended" are those of POSIX. "rust" is ripgrep's own. */
export type RegexDialect = "basic" | "extended" | "perl" | "rust" | "fixed";

export interface PlacedPattern {
  /** A NUL stands for each hole. */
  readonly text: string;
  /** The argument that holds it. */
  readonly word: Value;
  /** That argument with another pattern in this one's place, which has the same holes. */
  replaced(text: string): Value;
}

export interface Search {
  /** Undefined when it depends on something that is not known. */
  readonly dialect: RegexDialect | undefined;
  readonly patterns: readonly PlacedPattern[];
  /** It takes its first operand for the pattern. */
  readonly patternIsOperand: boolean;
  /** The options that its description lacks. */
  readonly strange: readonly ParsedOption[];
}

const GREPS = new Map<string, RegexDialect>([
  ["grep", "basic"],
  ["ggrep", "basic"],
  ["egrep", "extended"],
  ["fgrep", "fixed"],
]);
const DIALECT_OPTIONS = new Map<string, RegexDialect>([
  ["--basic-regexp", "basic"],
  ["--extended-regexp", "extended"],
  ["--perl-regexp", "perl"],
  ["--fixed-strings", "fixed"],
  ["--fixed-regexp", "fixed"],
]);
/** After a backslash, a delimiter such as `|` is not what it is elsewhere: `s|a\|b|c|`. */
const SPECIAL_DELIMITER = /[|(){}[\]*+?.^$\w]/;

function placed(word: Value, from = 0, to?: number): PlacedPattern {
  const marked = new Marked(unglobbed(word));
  const after = to === undefined ? "" : marked.text.slice(to);
  const replaced = (text: string): Value => marked.rewritten(marked.text.slice(0, from) + text + after);
  return { text: marked.text.slice(from, to), word, replaced };
}

function givenPatterns({ options, words }: CommandLine): PlacedPattern[] {
  return options.options.flatMap(({ name, value, index }) => {
    const word = words[index];
    if (!value || !word || (name !== "-e" && name !== "--regexp")) return [];
    if (value === words[index + 1]) return placed(value);
    return placed(word, new Marked(word).text.length - new Marked(value).text.length);
  });
}

function dialectOfGrep({ options }: CommandLine, usual: RegexDialect | undefined): RegexDialect | undefined {
  return options.options.reduce((dialect, { name }) => DIALECT_OPTIONS.get(name) ?? dialect, usual);
}

function dialectOfRg({ options }: CommandLine): RegexDialect {
  if (options.has("-F")) return "fixed";
  const engine = options.last("--engine");
  const mayUsePcre = options.has("-P", "--auto-hybrid-regex") || (engine !== undefined && textOf(engine) !== "default");
  return mayUsePcre ? "perl" : "rust";
}

function patternsOfSed({ options, operands, words }: CommandLine): PlacedPattern[] {
  const scripts = options.has("-e", "-f") ? options.all("-e") : operands.slice(0, 1);
  const patterns: PlacedPattern[] = [];
  for (const script of scripts) {
    if (!words.includes(script)) continue;
    const { text } = new Marked(unglobbed(script));
    for (const { from, to } of patternsOfSedScript(unglobbed(script)))
      if (!SPECIAL_DELIMITER.test(text.charAt(to))) patterns.push(placed(script, from, to));
  }
  return patterns;
}

/** Undefined for any other program, and for a command line that searches nothing. */
export function searchOf({ line, onlyExplains }: Reading): Search | undefined {
  const { program, command, options, operands, parent } = line;
  if (onlyExplains) return undefined;
  const strange = strangeOptions(line);
  if (program === "sed" || program === "gsed") {
    const dialect = options.has("-E") ? "extended" : "basic";
    return { dialect, patterns: patternsOfSed(line), patternIsOperand: false, strange };
  }

  let dialect: RegexDialect | undefined;
  if (program === "rg") dialect = dialectOfRg(line);
  else if (GREPS.has(program)) dialect = dialectOfGrep(line, GREPS.get(program));
  // `git -c grep.patternType=perl grep` changes the usual dialect.
  else if (program === "git" && command === "grep")
    dialect = dialectOfGrep(line, parent?.options.has("-c") ? undefined : "basic");
  else return undefined;
  if (options.has("--files", "--type-list", "--generate", "--pcre2-version", "-V")) return undefined;

  const patternIsOperand = !options.has("-e", "-f");
  const patterns = patternIsOperand ? operands.slice(0, 1).map((word) => placed(word)) : givenPatterns(line);
  return { dialect, patterns, patternIsOperand, strange };
}

/** The options that the program surely rejects, on Linux and on macOS alike. */
export function lackedOptions({ line, understood }: Reading): ParsedOption[] {
  if (understood || !line.described.program.listsAllOptions) return [];
  const other = readCall(line.call, !line.bsd, line.program);
  const lackedThere = other ? strangeOptions(other.line).map(({ name }) => name) : [];
  return strangeOptions(line).filter(({ name }) => lackedThere.includes(name));
}
