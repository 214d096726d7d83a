// Letters that rg shares with grep, and gives another meaning: `-r`, `-E`, `-h` and `-L`.
import type { ParsedOption, Value } from "@foreshell/analysis";
import { known, showValue, textOf, type CommandLine } from "@foreshell/analysis/internal";
import { excerpt } from "../../../shared/wording.js";
import { cure, isSurelyPath, looksLikePath, writtenText, type Fault, type Subject } from "./fault.js";

/** Flags of grep, then perhaps an option with a value: `-rni`, `-rnA3`, `-rne`. */
const GREP_CLUSTER = /^-([EFHILPRSabchilnoqrsvwx]+)([ABCm]\d*|e)?$/;
/** The flags of grep that rg has no need of. */
const NEEDLESS = /[rREIs]/g;
/** `$1`, `${name}` or `$name`. */
const GROUP_REFERENCE = /\$[\w{]/;
const OPTION = /^--?[a-zA-Z]/;
/** What the name of an encoding is made of: `utf-16le`, `shift_jis`. */
const ENCODING = /^[\w.:-]+$/;
/** `src/*.go`. */
const FILES_OF_A_KIND = /\*.*\.\w+$/;
const PATH_MARKS = /[./]/;

/** The cluster as rg spells it. Undefined if it is no cluster of grep's: `-rbar`. */
function translated(word: Value): Value[] | undefined {
  const [, flags, last = ""] = GREP_CLUSTER.exec(textOf(word) ?? "") ?? [];
  if (flags === undefined || new Set(flags).size < flags.length) return undefined;
  const letters = flags.replace(NEEDLESS, "").replace("h", "I").replace("L", "") + last;
  const words = flags.includes("L") ? ["--files-without-match"] : [];
  if (letters !== "") words.push(`-${letters}`);
  return words.map(known);
}

function holdsValue({ words }: CommandLine, { index, value }: ParsedOption): boolean {
  return value !== words[index + 1];
}

/** How sure it is that the option took a word that was not meant for it. */
function swallowing({ reading: { line }, search }: Subject, option: ParsedOption): "sure" | "likely" | undefined {
  const { value, index } = option;
  const text = textOf(value);
  if (!value || holdsValue(line, option) || OPTION.test(text ?? "")) return "sure";
  if (text === "" || GROUP_REFERENCE.test(text ?? "")) return undefined;
  const [first, second] = line.operands;
  const readsInput = line.call.stdin !== undefined && textOf(line.call.stdin) !== "";
  if (search.patternIsOperand && !first) return "sure";
  if (readsInput) return undefined;

  const followsPattern = !search.patternIsOperand || !first || line.words.indexOf(first) < index;
  const hasPaths = (search.patternIsOperand ? second : first) !== undefined;
  if (followsPattern) return !hasPaths && isSurelyPath(value) ? "likely" : undefined;
  // In `rg -r new/name old/name`, the pattern is as much like a path as its replacement is.
  const isPath = isSurelyPath(first) || (looksLikePath(first) && !PATH_MARKS.test(text ?? "."));
  if (isPath) return "sure";
  return hasPaths || line.options.has("-o", "--passthru") ? undefined : "likely";
}

type Habit = Omit<Fault, "cure">;

function replacing(subject: Subject, option: ParsedOption): Habit | undefined {
  const { options, operands } = subject.reading.line;
  const printsNoMatches = options.has("-l", "-c", "-q", "--files-without-match");
  const certainty = printsNoMatches ? "sure" : swallowing(subject, option);
  if (!certainty) return undefined;
  const kind = "rg-replace";
  const advice = "Leave out the `r`, since rg searches folders by itself";
  if (!option.value || (subject.search.patternIsOperand && operands.length === 0))
    return { kind, advice, outcome: "fails", problem: "fails: to rg, `-r` means `--replace` and takes a value" };
  const problem = `prints \`${excerpt(showValue(option.value))}\` in place of each match: to rg, \`-r\` means \`--replace\` and takes that as its value`;
  return { kind, advice, problem, outcome: certainty === "sure" ? "misleads" : "doubtful" };
}

function encoding(subject: Subject, option: ParsedOption): Habit | undefined {
  const text = textOf(option.value);
  const isNoEncoding = text !== undefined && !ENCODING.test(text);
  if (!isNoEncoding && swallowing(subject, option) !== "sure") return undefined;
  return {
    kind: "rg-encoding",
    problem: "fails: to rg, `-E` means `--encoding` and takes a value",
    advice: "Leave out the `E`, since rg's patterns are extended already",
    outcome: "fails",
  };
}

function help({ search, consumed }: Subject): Habit | undefined {
  if (search.patterns.length === 0) return undefined;
  return {
    kind: "rg-help",
    problem: "searches nothing: to rg, `-h` means `--help`",
    advice: "Use `-I` to leave out the names of files",
    outcome: consumed ? "misleads" : "doubtful",
  };
}

/** `-L` is often meant. It has no use where only files are named, and its lines are of no use to xargs. */
function following({ reading: { line }, search, feedsXargs }: Subject): Habit | undefined {
  const printsOtherwise = ["-l", "-c", "-q", "-n", "-o", "-A", "-B", "-C", "--json", "--files-without-match"];
  if (line.options.has(...printsOtherwise)) return undefined;
  const paths = line.operands.slice(search.patternIsOperand ? 1 : 0);
  const namesFiles = paths.length > 0 && paths.every((path) => FILES_OF_A_KIND.test(writtenText(path) ?? ""));
  if (!namesFiles && !feedsXargs()) return undefined;
  return {
    kind: "rg-follow",
    problem: "prints the lines that match: to rg, `-L` means `--follow`",
    advice: "For the files that have no match, use `--files-without-match`",
    outcome: "doubtful",
  };
}

function habitOf(subject: Subject, option: ParsedOption): Habit | undefined {
  if (option.name === "--replace") return replacing(subject, option);
  if (option.name === "--encoding") return encoding(subject, option);
  if (option.name === "-h") return help(subject);
  return option.name === "--follow" ? following(subject) : undefined;
}

export function grepHabit(subject: Subject): Fault | undefined {
  const { program, options, words } = subject.reading.line;
  if (program !== "rg") return undefined;
  for (const option of options.options) {
    const word = words[option.index];
    const respelled = word && translated(word);
    const habit = respelled && habitOf(subject, option);
    if (habit) return { ...habit, cure: cure(word, ...respelled) };
  }
  return undefined;
}
