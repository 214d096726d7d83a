// How the programs that work on text differ between macOS and Linux.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import { knownPrefix, textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import { change, changeLetter, changeOption, type Misfit, type Porting, type Remedy } from "./porting.js";

const IN_PLACE = "`-i.bak` works on both and leaves a copy; `perl -pi -e` leaves none.";
/** `.bak`, `~`, `_old` */
const BACKUP_SUFFIX = /^(?:[._~][\w.~-]*|[a-z]{3,})$/;
/** One `s` or `d`, perhaps with addresses: `s|a|b|g`, `/^#/d`, `3,$d`. */
const PLAIN_SED_COMMAND =
  /(?:(?:[1-9]\d*|\$|\/(?:\\.|[^\\/])*\/),?){0,2}(?:d|s([/|#,:@])(?:(?:\\.|(?!\1)[^\\\n])*\1){2}[g\d]*)(?:;\s*|$)/g;
/** `\b`, `\s`, `\+`, `\U`: escapes to which only GNU sed gives a meaning. */
const GNU_ESCAPE = /\\[a-zA-Z+?|<>]/;
const LONGEST_READ = 2000;

function isPortableScript(script: Value | undefined): boolean {
  if (!script?.known || script.text.length > LONGEST_READ) return false;
  return !GNU_ESCAPE.test(script.text) && script.text.replace(PLAIN_SED_COMMAND, "") === "";
}

function suffixIsTaken(option: ParsedOption, { words, operands, options }: CommandLine): Misfit | undefined {
  const next = words[option.index + 1];
  const start = next ? knownPrefix(next) : "";
  if (next !== option.value || start === "" || BACKUP_SUFFIX.test(start)) return undefined;
  const word = words[option.index];
  const isOption = start.startsWith("-");
  const scripts = [...options.all("-e"), ...(isOption ? operands.slice(0, 1) : [next])];
  const canBeCured = word?.known && scripts.every(isPortableScript);
  return {
    name: "-i",
    fault: `takes the word after \`-i\` for the suffix of a backup, and not for ${isOption ? "an option" : "the script"}`,
    advice: `${IN_PLACE} This sed takes \`-i ''\`, and none of GNU's additions to scripts, such as \`\\b\` and \`\\s\`.`,
    changes: canBeCured ? change(word, word.text, "") : undefined,
  };
}

function suffixIsNotTaken(option: ParsedOption, { words, operands, options }: CommandLine): Misfit | undefined {
  const [word, next] = words.slice(option.index);
  if (option.value || !word?.known || !next?.known) return undefined;
  // No script starts with a dot, but a file may: `sed -e 1d -i .env`.
  const isSuffix = next === operands[0] && next.text.startsWith(".") && !options.has("-e", "-f");
  if (next.text !== "" && !isSuffix) return undefined;
  return {
    name: "-i",
    fault: "takes the word after `-i` for the script or for a file, and not for a suffix, so it fails",
    advice: `${IN_PLACE} This sed takes \`-i\` alone.`,
    changes: [...change(word, word.text + next.text), ...change(next)],
  };
}

export const SED: Porting = {
  sameLetters: "-n, -E, -e, -f, -u",
  misfit: (line) => {
    const option = line.options.options.find(({ name }) => name === "-i" || name === "--in-place");
    if (!option?.recognized) return undefined;
    return line.bsd ? suffixIsTaken(option, line) : suffixIsNotTaken(option, line);
  },
  instead: {
    "--in-place": () => ({ advice: IN_PLACE }),
    "--null-data": () => ({ advice: "`perl -0777 -pe` edits a whole file at once on both." }),
  },
};

/** An escape, or a bracket expression without one. */
const PATTERN_PART = /\\.|\[\^?[^\]\\]+\]/g;
const EXTENDED_FOR_PERL: Readonly<Record<string, string>> = {
  "\\d": "[0-9]",
  "\\w": "[[:alnum:]_]",
  "\\s": "[[:space:]]",
  "\\S": "[^[:space:]]",
};
const ESCAPED_OPERATOR = /^\\[.*+?()[{|^$\\]$/;
/** A group with `?`, a lazy or possessive count, or what is left of a bracket expression with an escape in it. */
const ONLY_PERL = /\(\?|[*+?}][?+]|\[/;

/** The same pattern for `grep -E`, where there is one. */
function extended(pattern: string): string | undefined {
  if (pattern.length > LONGEST_READ || ONLY_PERL.test(pattern.replace(PATTERN_PART, "x"))) return undefined;
  const isKnown = (part: string): boolean =>
    part[0] === "[" || part in EXTENDED_FOR_PERL || ESCAPED_OPERATOR.test(part);
  if (!(pattern.match(PATTERN_PART) ?? []).every(isKnown)) return undefined;
  return pattern.replace(PATTERN_PART, (part) => EXTENDED_FOR_PERL[part] ?? part);
}

function withoutPerl(option: ParsedOption, { words, operands, options }: CommandLine): Remedy {
  const [word] = operands;
  const pattern = options.has("-e", "-f") ? undefined : textOf(word);
  // Of two alternatives Perl takes the first and `-E` the longest, which shows with `-o`.
  const picksAlternative = options.has("-o") && pattern?.includes("|");
  const translated = pattern === undefined || picksAlternative ? undefined : extended(pattern);
  const letter = changeLetter(words[option.index], "P", "E");
  if (translated !== undefined && letter)
    return {
      advice: "`-E` works on both.",
      changes: [...letter, ...(translated === pattern ? [] : change(word, translated))],
    };
  const script = options.has("-o") ? "print $& while /PATTERN/g" : "print if /PATTERN/";
  return {
    advice: `\`perl -nle '${script}'\` works on both, with \`\\K\` and lookarounds. Its status is 0 without a match too.`,
  };
}

export const GREP: Porting = { instead: { "--perl-regexp": withoutPerl } };

export const CAT: Porting = {
  sameLetters: "-b, -n, -s, -v",
  instead: {
    "--show-all": ({ index }, { words }) => ({
      advice: "`-vet` means the same, and works on both.",
      changes: changeLetter(words[index], "A", "vet"),
    }),
    "--show-ends": () => ({ advice: "`-e` marks the ends of lines on both." }),
    "--show-tabs": () => ({ advice: "`-t` shows tabs on both." }),
  },
};

export const HEAD: Porting = {
  misfit: (line) => {
    const option = line.options.options.find(({ value }) => value && knownPrefix(value).startsWith("-"));
    if (!line.bsd || !option?.recognized) return undefined;
    const fault = "takes no negative count, and fails";
    if (option.name === "--bytes")
      return { name: "-c", fault, advice: "`perl -0777 -pe 'substr($_, -N) = q()'` drops the last N bytes on both." };
    if (textOf(option.value) !== "-1")
      return {
        name: "-n",
        fault,
        advice: "`perl -ne 'push @l, $_; print shift @l if @l > N'` drops the last N lines on both.",
      };
    const isAlone = line.options.options.length === 1 && line.operands.length <= 1;
    const script = isAlone ? changeOption(option, line, "$d") : undefined;
    const changes = script && [...change(line.call.argv[0], "sed"), ...script];
    return { name: "-n", fault, advice: "`sed '$d'` drops the last line on both.", changes };
  },
};

const REVERSE = "`perl -e 'print reverse <>'` reverses lines on both.";

export const TAIL: Porting = { instead: { "-r": () => ({ advice: REVERSE }) } };

export const TAC: Porting = {
  whenMissing: ({ call, operands, options }) => ({
    advice: REVERSE,
    changes:
      operands.length <= 1 && options.options.length === 0
        ? change(call.argv[0], "perl", "-e", "print reverse <>")
        : undefined,
  }),
};

export const SHUF: Porting = {
  whenMissing: () => ({ advice: "`perl -MList::Util=shuffle -e 'print shuffle <>'` shuffles lines on both." }),
};

export const BASE64: Porting = {
  misfit: ({ bsd, operands: [file] }) => {
    if (!bsd || !file || textOf(file) === "-") return undefined;
    return { name: "FILE", fault: "takes no file as an operand, and fails", advice: "`base64 < FILE` works on both." };
  },
  instead: {
    "--decode": ({ index }, { words }) => ({
      advice: "`-d` works on both.",
      changes: changeLetter(words[index], "D", "d"),
    }),
    "--break": () => ({ advice: "`base64 | tr -d '\\n'` gives one line on both." }),
  },
};
