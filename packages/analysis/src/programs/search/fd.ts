import { withNote } from "../../values/notes.js";
import type { Value } from "../../types.js";
import { computed, known, showValue, textOf } from "../../values/value.js";
import { below, oneOf, start, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { manyOf, withoutLastSlash } from "./find.js";
import { substitute } from "./substitute.js";

/** `-x`, or a cluster of flags that ends in it: `-HIx`. */
const STARTS_A_COMMAND = /^(-[HIusigFalLp01q]*[xX]|--exec|--exec-batch)$/;
/** The path without its extension, its last name, its folder, and its last name without the extension. */
const PARTS_OF_A_PATH = ["{.}", "{/}", "{//}", "{/.}"];
const CHANGES_THE_LIST = ["-a", "-l", "--format", "--path-separator", "-C", "-x", "-X", "--hyperlink", "-c"];

interface Command {
  readonly words: Value[];
  readonly batches: boolean;
}

/** A command takes all words up to a `;`, whatever they look like. */
function divide(words: readonly Value[]): { own: Value[]; commands: Command[] } {
  const own: Value[] = [];
  const commands: Command[] = [];
  let command: Command | undefined;
  let optionsEnded = false;
  for (const word of words) {
    const text = textOf(word) ?? "";
    if (command && text === ";") command = undefined;
    else if (command) command.words.push(word);
    else if (!optionsEnded && STARTS_A_COMMAND.test(text)) {
      command = { words: [], batches: text.endsWith("X") || text === "--exec-batch" };
      commands.push(command);
      const otherFlags = text.startsWith("--") ? "-" : text.slice(0, -1);
      if (otherFlags !== "-") own.push(known(otherFlags));
    } else {
      optionsEnded ||= text === "--";
      own.push(word);
    }
  }
  return { own, commands };
}

function rootsOf({ operands, options }: CommandLine): Value[] {
  const given = [...operands.slice(1), ...options.all("--search-path")];
  return given.length > 0 ? given : [known(".")];
}

function anyFound(line: CommandLine): Value {
  const paths = rootsOf(line).map((root) => below(withoutLastSlash(root), "*"));
  const [pattern = known("")] = line.operands;
  const matchesAll = textOf(pattern) === "" || textOf(pattern) === ".";
  const picks = !matchesAll || line.options.has("-e", "-S", "-t", "-o", "--and", "--changed-within");
  return withNote(oneOf(paths), { kind: "found", paths: picks ? [] : paths, extent: "most" });
}

function fill({ words, batches }: Command, line: CommandLine): Value[] {
  const found = anyFound(line);
  const hasMarker = (word: Value): boolean => ["{}", ...PARTS_OF_A_PATH].some((part) => showValue(word).includes(part));
  const marked = words.length === 0 || words.some(hasMarker) ? words : [...words, known("{}")];
  return marked.map((word) => {
    let filled = substitute(word, "{}", found);
    for (const part of PARTS_OF_A_PATH) filled = substitute(filled, part, computed(`fd's ${part}`, found));
    return batches && hasMarker(word) ? manyOf(filled, rootsOf(line)) : filled;
  });
}

function runs(line: CommandLine): Action[] {
  const directory = line.options.last("-C");
  const { commands } = divide(line.call.argv.slice(1));
  const actions = commands.flatMap((command) =>
    start({ command: fill(command, line), directory, repeats: true, prints: true }),
  );
  // `--exec=rm` and `-xrm` take just that one word.
  for (const { name, value } of line.options.options) {
    if (!value || (name !== "--exec" && name !== "--exec-batch")) continue;
    const command = fill({ words: [value], batches: name === "--exec-batch" }, line);
    actions.push(...start({ command, directory, repeats: true, prints: true }));
  }
  return actions;
}

function lists(line: CommandLine): Value | undefined {
  const printsOtherwise = line.options.has(...CHANGES_THE_LIST) || divide(line.call.argv.slice(1)).commands.length > 0;
  return printsOtherwise ? undefined : anyFound(line);
}

export function fd(): Program {
  return {
    flags: `-H --hidden, -I --no-ignore, --no-ignore-vcs, --no-require-git, --no-ignore-parent, -u --unrestricted,
      -s --case-sensitive, -i --ignore-case, -g --glob, --regex, -F --literal --fixed-strings, -a --absolute-path,
      -l --list-details, -L --follow, -p --full-path, -0 --print0, --prune, -1, -q --has-results --quiet, --show-errors,
      --one-file-system, -h, -V`,
    values: `--and, -d --maxdepth --max-depth, --min-depth, --exact-depth, -E --exclude, -t --type, -e --extension,
      -S --size, --change-newer-than --newer --changed-after --changed-within, -o --owner, --format, --batch-size,
      --change-older-than --older --changed-before, -c --color, --ignore-contain, -j --threads, --max-results,
      -C --base-directory, --path-separator, --search-path, -x --exec, -X --exec-batch`,
    optionalValues: "--hyperlink, --strip-cwd-prefix",
    reads: "--ignore-file",
    negations: true,
    shortEquals: true,
    respell: (words) => divide(words).own,
    manner: ({ options }) => ({ ignoresInput: true, asks: options.has("-q") }),
    does: runs,
    lists,
  };
}
