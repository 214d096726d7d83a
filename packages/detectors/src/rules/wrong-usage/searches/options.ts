// Words that start with a dash, and are none of the program's options.
import type { ParsedOption, Value } from "@foreshell/analysis";
import { known, lackedOptions, textOf, type CommandLine } from "@foreshell/analysis/internal";
import { excerpt } from "../../../shared/wording.js";
import { cure, looksLikePath, writtenText, type Fault, type Subject } from "./fault.js";

/** `-n`, `-A3`, `--type=go`; but not `->`, `---` or `--force|--yes`. */
const OPTION_SHAPE = /^--?[\w.][\w-]*(?:=|$)/;
const GIVES_PATTERN = ["-e", "--regexp", "-f", "--file"];
const LONG_FLAG = /^--[\w-]+$/;

/** The words that say the same, given the option's value. */
type Respelling = { readonly flag: readonly string[] } | { readonly withValue: (value: string) => string[] };

const NEEDLESS: Respelling = { flag: [] };
const GREP_TO_RG: Readonly<Record<string, Respelling>> = {
  "--include": { withValue: (glob) => ["-g", glob] },
  "--exclude": { withValue: (glob) => ["-g", `!${glob}`] },
  "--exclude-dir": { withValue: (glob) => ["-g", `!${glob}/`] },
  "--colour": { withValue: (when) => [`--color=${when}`] },
  "--perl-regexp": { flag: ["-P"] },
  "--silent": { flag: ["-q"] },
  "--recursive": NEEDLESS,
  "--extended-regexp": NEEDLESS,
  "-R": NEEDLESS,
};
/** To grep, a glob is no more than a pattern for a file's own name: `*.go`. */
const NAME_GLOB = /^[^!/{]+$/;

function respellingOf({ program, words }: CommandLine, { name, value, index }: ParsedOption): Respelling | undefined {
  if (program === "rg") return Object.hasOwn(GREP_TO_RG, name) ? GREP_TO_RG[name] : undefined;
  const isGlob = name === "--glob" || textOf(words[index]) === "-g";
  if (!isGlob || !NAME_GLOB.test(writtenText(value ?? words[index + 1]) ?? "")) return undefined;
  return { withValue: (glob) => [`--include=${glob}`] };
}

function cureOfLacked(line: CommandLine, option: ParsedOption): Fault["cure"] {
  const respelling = respellingOf(line, option);
  const word = line.words[option.index];
  const text = writtenText(word);
  if (!respelling || !word || text === undefined) return undefined;
  if ("flag" in respelling) {
    const standsAlone = text === option.name || text.startsWith("--");
    const words = standsAlone ? respelling.flag : [text.replace(option.name.slice(1), "")];
    return cure(word, ...words.map(known));
  }
  if (text.includes("=")) return cure(word, ...respelling.withValue(text.slice(text.indexOf("=") + 1)).map(known));
  const next = line.words[option.index + 1];
  const value = writtenText(next);
  if (!next || value === undefined) return undefined;
  return new Map([
    [word, respelling.withValue(value).map(known)],
    [next, []],
  ]);
}

/** Where its error is seen, the program says all that there is to say. */
export function lackedOption({ reading, silenced }: Subject): Fault | undefined {
  const [option] = silenced ? lackedOptions(reading) : [];
  if (!option) return undefined;
  const { program } = reading.line;
  const respelled = cureOfLacked(reading.line, option);
  return {
    kind: "lacked-option",
    problem: `fails: ${program} has no option \`${excerpt(option.name)}\``,
    advice: respelled
      ? `Spell it as ${program} does`
      : `Look the option up in \`${program} --help\`, and keep the errors`,
    // A release that is yet to come may have an option that is unknown today.
    outcome: respelled ? "fails" : "doubtful",
    cure: respelled,
  };
}

function isMeantAsPattern(subject: Subject, option: ParsedOption, word: Value): boolean {
  const { reading, search } = subject;
  const { line } = reading;
  const text = textOf(word);
  if (text === undefined || respellingOf(line, option)) return false;
  const isStrange = search.strange.includes(option);
  if (isStrange && !OPTION_SHAPE.test(text)) return true;

  const [first] = line.operands;
  const next = line.words[option.index + 1];
  if (!isStrange && (next !== first || !subject.isQuoted(word))) return false;
  const leavesNoPattern = line.operands.every(looksLikePath);
  if (!subject.isQuoted(word))
    return leavesNoPattern && LONG_FLAG.test(text) && lackedOptions(reading).includes(option);
  if (isStrange) return leavesNoPattern || (next === first && !text.includes("="));
  const othersQuoted = line.options.options.some(({ index }) => {
    const other = line.words[index];
    return other !== undefined && other !== word && subject.isQuoted(other);
  });
  return leavesNoPattern && !othersQuoted && !text.includes("=");
}

export function patternAsOption(subject: Subject): Fault | undefined {
  const { options, operands, words } = subject.reading.line;
  const givers = options.options.filter(({ name }) => GIVES_PATTERN.includes(name));
  const firstOperandAt = operands[0] ? words.indexOf(operands[0]) : words.length;
  for (const option of options.options) {
    const word = words[option.index];
    // The pattern may itself hold such a letter: `- item` has `-e m`.
    const isGivenElsewhere = givers.some(({ index }) => index !== option.index);
    if (isGivenElsewhere) continue;
    if (!word || option.index > firstOperandAt || !isMeantAsPattern(subject, option, word)) continue;
    return {
      kind: "pattern-as-option",
      problem: `takes \`${excerpt(textOf(word) ?? "")}\` for an option, since it starts with a dash`,
      advice: "Put `-e` before the pattern",
      outcome: option.recognized ? "doubtful" : "fails",
      cure: cure(word, known("-e"), word),
    };
  }
  return undefined;
}
