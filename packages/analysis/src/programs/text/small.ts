// Pagers, calculators, and programs that touch no file at all.
import { knownPrefix, textOf } from "../../values/value.js";
import { read, UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { filter } from "./filters.js";

/** `+G`, `+100` and `+/text` only move. Other commands for a pager can save a file or start a shell. */
const ONLY_MOVES = /^\+(\d*[gGF]?|[/?][^\n\r]*)$/;

function pages({ operands }: CommandLine): Action[] {
  return operands.flatMap((word) => {
    if (!knownPrefix(word).startsWith("+")) return [read(word)];
    return ONLY_MOVES.test(textOf(word) ?? "") ? [] : [UNKNOWN];
  });
}

function bat(): Program {
  return {
    flags: `-A --show-all, -p --plain, -n --number, -d --diff, -f --force-colorization, -P --no-paging,
      -S --chop-long-lines, -s --squeeze-blank, -u --unbuffered, -L --list-languages, --list-themes, --no-config`,
    values: `-l --language, -H --highlight-line, --file-name, --diff-context, --tabs, --wrap, --terminal-width, --color,
      --italic-text, --decorations, --paging, --pager, -m --map-syntax, --theme, --style, -r --line-range,
      --ignored-suffix`,
    unknownWith: "--pager",
    // `bat cache --build` writes.
    does: ({ operands }) => (textOf(operands[0]) === "cache" ? [UNKNOWN] : operands.map((path) => read(path))),
  };
}

export const SMALL_TOOLS: Catalogue = {
  less: () => ({
    flags: `-e --quit-at-eof, -E --QUIT-AT-EOF, -f --force, -F --quit-if-one-screen, -i --ignore-case, -I --IGNORE-CASE,
      -K --quit-on-intr, -m --long-prompt, -M --LONG-PROMPT, -n --line-numbers, -N --LINE-NUMBERS, -q --quiet,
      -r --raw-control-chars, -R --RAW-CONTROL-CHARS, -s --squeeze-blank-lines, -S --chop-long-lines, -X --no-init,
      -a --search-skip-screen, -c --clear-screen, -d --dumb, -g --hilite-search, -G --HILITE-SEARCH, -J --status-column,
      -L --no-lessopen, -u --underline-special, -U --UNDERLINE-SPECIAL, -w --hilite-unread, --mouse, --use-color`,
    values: "-b --buffers, -j --jump-target, -p --pattern, -P --prompt, -x --tabs, -z --window",
    writes: "-o --log-file, -O --LOG-FILE",
    unknownWithVariables: ["LESS", "LESSOPEN", "LESSCLOSE"],
    does: pages,
  }),
  more: () => ({
    flags: `-d --silent, -f --logical, -l --no-pause, -c --print-over, -p --clean-print, -e --exit-on-eof, -s --squeeze,
      -u --plain`,
    values: "-n --lines",
    numbers: true,
    does: pages,
  }),
  bat,
  batcat: bat,
  bc: () => filter({ flags: "-i --interactive, -l --mathlib, -q --quiet, -s --standard, -w --warn" }),
  expr: () => ({
    printsValue: ({ words }) => words.length > 0,
    ownSyntax: true,
    manner: { asks: true, ignoresInput: true },
  }),
  factor: () => ({ flags: "-h --exponents" }),
  numfmt: () => ({
    flags: "--debug, --grouping, -z --zero-terminated",
    values: `-d --delimiter, --field, --format, --from, --from-unit, --invalid, --padding, --round, --suffix, --to,
      --to-unit, --unit-separator`,
    optionalValues: "--header",
    abbreviations: true,
  }),
  yes: () => ({ manner: { ignoresInput: true } }),
  envsubst: () => ({ flags: "-v --variables" }),
  pbcopy: () => ({ values: "-pboard", oneDash: true }),
  pbpaste: () => ({ values: "-pboard, -Prefer", oneDash: true, manner: { ignoresInput: true } }),
};
