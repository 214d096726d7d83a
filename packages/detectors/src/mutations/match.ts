// Whether an invocation is a mutation.
import { parseOptions, type Invocation, type OptionSpec, type ParsedOptions, type Value } from "@foreshell/analysis";
import {
  fromPieces,
  known,
  knownPrefix,
  piecesOf,
  readingOf,
  textOf,
  withWords,
  type Step,
} from "@foreshell/analysis/internal";
import { readGh } from "../shared/gh.js";
import { readGit } from "../shared/git.js";
import { toolsOf, type Tool } from "../programs/runners.js";
import type { Config, Mutation } from "../types.js";
import { ghWrite } from "./requests.js";
import { BUILTIN_MUTATIONS, type MutationRow } from "./table.js";

export interface FoundMutation {
  /** It takes something away or stops it. */
  readonly removes: boolean;
}

interface Entry {
  readonly row: MutationRow;
  readonly subcommands: readonly string[];
  /** Options that the row's `command` holds, all of which it needs: "rsync --delete". */
  readonly required: readonly string[];
  readonly spec: OptionSpec;
  /** The row has a long option with one dash, as Go programs do, so `-chdir=x` is no cluster of letters. */
  readonly oneDash: boolean;
}

/** A command line, as one row reads it. */
interface Reading {
  readonly words: readonly (string | undefined)[];
  readonly options: ParsedOptions;
}

type Table = ReadonlyMap<string, readonly Entry[]>;

const ONE_DASH = /^-[^-][^=]/;
const OFF = ["false", "none", "0"];

const builtin = new Map<string, readonly Entry[]>();
const configured = new WeakMap<readonly Mutation[], Table>();

function twoDashes(name: string): string {
  return ONE_DASH.test(name) ? `-${name}` : name;
}

function tableOf(mutations: readonly (string | MutationRow)[]): Table {
  const table = new Map<string, Entry[]>();
  for (const mutation of mutations) {
    const row = typeof mutation === "string" ? { command: mutation } : mutation;
    const [path = "", ...rest] = row.command.trim().split(/\s+/);
    const program = path.slice(path.lastIndexOf("/") + 1);
    const required = rest.filter((word) => word.startsWith("-"));
    const values = (row.values ?? []).map((spellings) => spellings.split(" "));
    const names = [required, row.with ?? [], row.unless ?? [], ...values].flat();
    const entries = table.get(program) ?? [];
    table.set(program, entries);
    entries.push({
      row,
      required,
      subcommands: rest.filter((word) => !word.startsWith("-")),
      spec: { values: values.map((spellings) => spellings.map(twoDashes).join(" ")), shortEquals: true },
      oneDash: names.some((name) => name.split(" ").some((spelling) => ONE_DASH.test(spelling))),
    });
  }
  return table;
}

/** Made for one program at a time, since the hook sees only a few and pays for each at start-up. */
function builtinEntries(program: string): readonly Entry[] {
  const rows = Object.hasOwn(BUILTIN_MUTATIONS, program) ? BUILTIN_MUTATIONS[program] : undefined;
  if (rows && !builtin.has(program)) builtin.set(program, tableOf(rows()).get(program) ?? []);
  return builtin.get(program) ?? [];
}

function entriesOf(program: string, { mutations }: Config): readonly Entry[] {
  const entries = builtinEntries(program);
  if (!mutations) return entries;
  const table = configured.get(mutations) ?? tableOf(mutations);
  configured.set(mutations, table);
  return [...entries, ...(table.get(program) ?? [])];
}

/** The last mention decides: `--dry-run=none` and `--dry-run --no-dry-run` are no dry runs. */
function isOn(options: ParsedOptions, spellings: string): boolean {
  return spellings.split(" ").some((spelling) => {
    const name = twoDashes(spelling);
    if (!options.has(name) || OFF.includes(textOf(options.last(name))?.toLowerCase() ?? "")) return false;
    const lastAt = (wanted: string): number => options.options.findLastIndex((option) => option.name === wanted);
    return lastAt(`--no-${name.slice(2)}`) <= lastAt(name);
  });
}

function matches({ row, subcommands, required }: Entry, { words, options }: Reading, call: Invocation): boolean {
  if (!subcommands.every((name, at) => words[at] === name)) return false;
  if (options.has("--help") || row.except?.includes(words[subcommands.length] ?? "")) return false;
  const on = (name: string): boolean => isOn(options, name);
  if (!required.every(on) || (row.with?.length && !row.with.some(on)) || row.unless?.some(on)) return false;
  const variables = row.dryRunVariable ? [row.dryRunVariable, row.dryRunVariable.toUpperCase()] : [];
  return !variables.some((name) => ["true", "1"].includes(textOf(call.env(name)) ?? ""));
}

function read({ spec, oneDash }: Entry, words: readonly Value[]): Reading {
  const respell = (word: Value): Value =>
    ONE_DASH.test(knownPrefix(word)) ? fromPieces(["-", ...piecesOf(word)]) : word;
  const options = parseOptions(oneDash ? words.map(respell) : words, spec);
  return { words: options.operands.map(textOf), options };
}

function byMethod(method: string | undefined): FoundMutation | undefined {
  return method === undefined ? undefined : { removes: method === "DELETE" };
}

function byStep(step: Step | undefined): FoundMutation | undefined {
  return step === "mutation" || step === "removal" ? { removes: step === "removal" } : undefined;
}

function judge({ program, words }: Tool, call: Invocation, config: Config): FoundMutation | undefined {
  const readFile = (path: Value): Value => call.readFile(textOf(path) === "-" ? "/dev/stdin" : path);
  let shared: Reading | undefined;
  let found = program === "curl" ? byStep(readingOf(withWords(call, [known(program), ...words]))?.step) : undefined;
  if (program === "git" || program === "gh") {
    const line = { argv: [...call.argv.slice(0, 1), ...words], cwd: call.cwd, env: (name: string) => call.env(name) };
    const gh = program === "gh" ? readGh(line) : undefined;
    const { command = "", options } = gh ?? readGit(line);
    shared = { words: [...command.split(" "), ...options.operands.map(textOf)], options };
    if (gh?.request && !options.has("--help")) found = byMethod(ghWrite(gh.request, readFile));
  }
  if (found) return found;
  const entry = entriesOf(program, config).find((each) => matches(each, shared ?? read(each, words), call));
  return entry && { removes: entry.row.removes === true };
}

export function mutationOf(call: Invocation, config: Config): FoundMutation | undefined {
  for (const tool of call.program === undefined ? [] : toolsOf(call.program, call.argv)) {
    const found = judge(tool, call, config);
    if (found) return found;
  }
  return undefined;
}
