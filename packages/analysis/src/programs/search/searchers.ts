// ripgrep and its forerunners, which search whole folders unless their input is a pipe or a file.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import type { Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { readsTrees, searchedPaths } from "./grep.js";

function searches({ call }: CommandLine, paths: readonly Value[]): Action[] {
  // An empty input may be /dev/null, which is neither.
  const hasInput = call.stdin !== undefined && textOf(call.stdin) !== "";
  return paths.length === 0 && hasInput ? [] : readsTrees(paths);
}

function ripgreps(line: CommandLine): Action[] {
  const { options } = line;
  if (options.has("--files", "--type-list", "--generate", "--pcre2-version", "-V", "-h")) return [];
  const paths = searchedPaths(line, options.has("-e", "-f"));
  // With `-f -` the input holds the patterns.
  return options.has("-f") ? readsTrees(paths) : searches(line, paths);
}

export function rg(): Program {
  return {
    flags: `-z --search-zip, -s --case-sensitive, --crlf, -F --fixed-strings, -i --ignore-case, -v --invert-match,
      -x --line-regexp, --mmap, -U --multiline, --multiline-dotall, --no-unicode, --null-data, -P --pcre2,
      -S --smart-case, --stop-on-nonmatch, -a --text, -w --word-regexp, --auto-hybrid-regex, --no-pcre2-unicode,
      --binary, -L --follow, --glob-case-insensitive, -. --hidden, --ignore-file-case-insensitive, --no-ignore,
      --no-ignore-dot, --no-ignore-exclude, --no-ignore-files, --no-ignore-global, --no-ignore-parent, --no-ignore-vcs,
      --no-require-git, --one-file-system, -u --unrestricted, --block-buffered, -b --byte-offset, --column, --heading,
      -h, --include-zero, --line-buffered, -n --line-number, -N --no-line-number, --max-columns-preview, -0 --null,
      -o --only-matching, --passthrough --passthru, -p --pretty, -q --quiet, --trim, --vimgrep, -H --with-filename,
      -I --no-filename, --sort-files, -c --count, --count-matches, -l --files-with-matches, --files-without-match,
      --json, --debug, --no-ignore-messages, --no-messages, --stats, --trace, --files, --no-config, --pcre2-version,
      --type-list, -V`,
    values: `-e --regexp, --pre, --pre-glob, --dfa-size-limit, -E --encoding, --engine, -m --max-count,
      --regex-size-limit, -j --threads, -g --glob, --iglob, -d --maxdepth --max-depth, --max-filesize, -t --type,
      -T --type-not, --type-add, --type-clear, -A --after-context, -B --before-context, --color, --colors, -C --context,
      --context-separator, --field-context-separator, --field-match-separator, --hostname-bin, --hyperlink-format,
      -M --max-columns, --path-separator, -r --replace, --sort, --sortr, --generate`,
    reads: "-f --file, --ignore-file",
    listsAllOptions: true,
    unknownWith: "--pre, --hostname-bin",
    unknownWithVariables: ["RIPGREP_CONFIG_PATH"],
    negations: true,
    shortEquals: true,
    manner: { asks: true },
    does: ripgreps,
  };
}

/** The kinds of file that people ask ag and ack for. Each has many more. */
const FILE_TYPES = `--cc, --cpp, --csharp, --css, --go, --html, --java, --js, --json, --markdown, --php, --python, --ruby,
  --rust, --shell, --sql, --swift, --ts, --xml, --yaml`;

export function ag(): Program {
  return {
    flags: `${FILE_TYPES}, -a --all-types, -A, -B, -C, -c --count, --column, -f --follow, -F -Q --fixed-strings --literal,
      -H --heading, --noheading, --group, --nogroup, --color, --nocolor, --hidden, -i --ignore-case,
      -l --files-with-matches, -L --files-without-matches, -n --norecurse, --numbers, --nonumbers, --filename,
      --nofilename, -o --only-matching, -r -R --recurse, -s --case-sensitive, -S --smart-case, --search-binary,
      --silent, --stats, -t --all-text, -u --unrestricted, -U --skip-vcs-ignores, -v --invert-match, --vimgrep,
      -w --word-regexp, -z --search-zip, -0 --print0 --null, --ackmate, --break, --nobreak, --print-all-files,
      --print-long-lines, --passthrough, --stats-only, -D --debug, --one-device`,
    values:
      "-g --filename-pattern, -G --file-search-regex, --depth, --ignore, --ignore-dir, -m --max-count, --pager, -W --width",
    optionalValues: "--after, --before, --context",
    reads: "-p --path-to-ignore",
    unknownWith: "--pager",
    numbers: true,
    respell: withoutCounts,
    manner: { asks: true },
    does: (line) => (line.options.has("-g") ? [] : searches(line, searchedPaths(line, false))),
  };
}

export function ack(): Program {
  return {
    flags: `${FILE_TYPES}, -A, -B, -C, -i --ignore-case, -I, -S --smart-case, -v --invert-match, -w --word-regexp,
      -Q --literal, -l --files-with-matches, -L --files-without-matches, -o, --passthru, -H --with-filename,
      -h --no-filename, -c --count, --column, --print0, -s, --heading, --noheading, --group, --nogroup, --color,
      --nocolor, -f, -g, --sort-files, -r -R --recurse, -n --no-recurse, --follow, -k --known-types, --noenv`,
    values: "--match, -m --max-count, -t --type, -T, --ignore-dir, --ignore-file, --pager",
    optionalValues: "--after-context, --before-context, --context",
    unknownWith: "--pager",
    numbers: true,
    respell: withoutCounts,
    manner: { asks: true },
    does: (line) =>
      line.options.has("-f", "-g") ? [] : searches(line, searchedPaths(line, line.options.has("--match"))),
  };
}

const COUNT = /^\d+$/;
const CONTEXT_OPTION = /^(-[a-z]*[ABC]|--(after|before)(-context)?|--context)$/;

/** The count after `-C` may be left out. It changes nothing that is read, so one that is there is dropped. */
function withoutCounts(words: readonly Value[]): Value[] {
  const isCount = (word: Value, before: Value | undefined): boolean =>
    COUNT.test(textOf(word) ?? "") && CONTEXT_OPTION.test(textOf(before) ?? "");
  return words.filter((word, at) => !isCount(word, words[at - 1]));
}
