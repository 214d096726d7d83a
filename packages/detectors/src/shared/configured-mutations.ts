// The mutations that a user's config names.
import { parseOptions, type Invocation, type ParsedOptions, type Value } from "@foreshell/analysis";
import {
  baseName,
  fromPieces,
  isOn,
  knownPrefix,
  piecesOf,
  readingOf,
  textOf,
  withWords,
} from "@foreshell/analysis/internal";
import type { Mutation } from "../types.js";

type Row = Exclude<Mutation, string>;

/** A command line, as one row reads it. */
interface Line {
  /** Its subcommands, then its operands. */
  readonly words: readonly (string | undefined)[];
  readonly options: ParsedOptions;
}

/** A long option with one dash, as Go programs have: `-chdir=x`. */
const ONE_DASH = /^-[^-][^=]/;
/** Their descriptions hold every option, so a row needs no `values`. */
const FULLY_DESCRIBED = ["git", "gh"];

function twoDashes(name: string): string {
  return ONE_DASH.test(name) ? `-${name}` : name;
}

function readByDescription(argv: readonly Value[], call: Invocation): Line | undefined {
  const line = readingOf(argv === call.argv ? call : withWords(call, argv))?.line;
  if (!line) return undefined;
  const subcommands = line.command === "" ? [] : line.command.split(" ");
  return { words: [...subcommands, ...line.operands.map(textOf)], options: line.options };
}

function readByRow(words: readonly Value[], row: Row, required: readonly string[]): Line {
  const values = (row.values ?? []).map((spellings) => spellings.split(" "));
  const named = [...required, ...(row.with ?? []), ...(row.unless ?? [])].flatMap((spellings) => spellings.split(" "));
  const hasOneDash = [...named, ...values.flat()].some((spelling) => ONE_DASH.test(spelling));
  const respell = (word: Value): Value =>
    hasOneDash && ONE_DASH.test(knownPrefix(word)) ? fromPieces(["-", ...piecesOf(word)]) : word;
  const spec = { values: values.map((spellings) => spellings.map(twoDashes).join(" ")), shortEquals: true };
  const options = parseOptions(words.map(respell), spec);
  return { words: options.operands.map(textOf), options };
}

function matches(row: Row, argv: readonly Value[], call: Invocation): boolean {
  const [path = "", ...rest] = row.command.trim().split(/\s+/);
  const program = path.slice(path.lastIndexOf("/") + 1);
  if (!argv[0] || baseName(argv[0]) !== program) return false;
  // The row's `command` may hold options, and then needs them all: "rsync --delete".
  const required = rest.filter((word) => word.startsWith("-"));
  const subcommands = rest.filter((word) => !word.startsWith("-"));
  const described = FULLY_DESCRIBED.includes(program) ? readByDescription(argv, call) : undefined;
  const { words, options } = described ?? readByRow(argv.slice(1), row, required);
  if (options.has("--help") || !subcommands.every((name, at) => words[at] === name)) return false;
  const on = (spellings: string): boolean => spellings.split(" ").some((name) => isOn(options, twoDashes(name)));
  if (row.with?.length && !row.with.some(on)) return false;
  return required.every(on) && !row.unless?.some(on);
}

/** A row matches the command, or a script that it runs: `manage.py migrate` in `python manage.py migrate`. */
export function isConfiguredMutation(call: Invocation, mutations: readonly Mutation[]): boolean {
  const commands = [call.argv, ...(readingOf(call)?.delegations ?? [])];
  return mutations.some((mutation) => {
    const row = typeof mutation === "string" ? { command: mutation } : mutation;
    return commands.some((argv) => matches(row, argv, call));
  });
}
