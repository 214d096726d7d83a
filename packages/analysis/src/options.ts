// The one option parser, in the manner of getopt_long and Go's pflag: `-abc`, `-ofile`, `--name=value`, `--`.
import type { Value } from "./types.js";
import { endOfDigits } from "./values/characters.js";
import { dropPrefix, known, knownPrefix } from "./values/value.js";

/** Each entry is one option with all its spellings: "-b --body". */
export interface OptionSpec {
  readonly flags?: readonly string[];
  /** Options whose value is attached or is the next word. */
  readonly values?: readonly string[];
  /** Options that take a value only when it is attached: `-i.bak`, `--color=auto`. */
  readonly optionalValues?: readonly string[];
  /** The first operand ends the options, as with `sudo`. */
  readonly stopAtOperand?: boolean;
  /** An unambiguous start of a long option will do, as with GNU tools and git. */
  readonly abbreviations?: boolean;
  /** `-b=text` means `-b text`, as with gh, docker and kubectl. */
  readonly shortEquals?: boolean;
  /** `--no-force` takes back an earlier `--force`, as with git. Both are still listed in `options`. */
  readonly negations?: boolean;
}

export interface ParsedOption {
  /** The last spelling in its entry of the spec; for an option that the spec lacks, as written. */
  readonly name: string;
  readonly value: Value | undefined;
  /** Which of the words holds the option's name. */
  readonly index: number;
  readonly recognized: boolean;
}

/** The methods take any spelling of an option. */
export interface ParsedOptions {
  readonly options: readonly ParsedOption[];
  readonly operands: readonly Value[];
  /** How many operands stand before `--`, if there is one. */
  readonly separator: number | undefined;
  has(...names: string[]): boolean;
  /** The value given last. */
  last(name: string): Value | undefined;
  all(name: string): Value[];
}

/** How a program writes its options. */
export interface OptionSyntax extends Pick<
  OptionSpec,
  "stopAtOperand" | "abbreviations" | "shortEquals" | "negations"
> {
  /** Digits after a dash are an option, which is named NUMBER: `head -5`. */
  readonly numbers?: boolean;
  /** Long options have one dash or two, and letters do not cluster, as in Go: `-chdir=x`. List them with one. */
  readonly oneDash?: boolean;
}

export const NUMBER = "-NUMBER";

export type Takes = "flags" | "values" | "optionalValues" | "pairs";

export interface Entry {
  readonly name: string;
  readonly takes: Takes;
}

/** The options of one program. */
export interface OptionTable {
  find(spelling: string): Entry | undefined;
  /** The name of the option that code asks about. */
  nameOf(spelling: string): string;
  spellings(): Iterable<string>;
}

const tables = new WeakMap<OptionSpec, OptionTable>();

function tableOf(spec: OptionSpec): OptionTable {
  const cached = tables.get(spec);
  if (cached) return cached;
  const entries = new Map<string, Entry>();
  for (const takes of ["flags", "values", "optionalValues"] as const) {
    for (const row of spec[takes] ?? []) {
      const spellings = row.split(" ");
      const entry = { name: spellings.at(-1) ?? row, takes };
      for (const spelling of spellings) entries.set(spelling, entry);
    }
  }
  const table: OptionTable = {
    find: (spelling) => entries.get(spelling),
    nameOf: (spelling) => entries.get(spelling)?.name ?? spelling,
    spellings: () => entries.keys(),
  };
  tables.set(spec, table);
  return table;
}

/** The one option that starts like this. */
function complete(start: string, table: OptionTable): Entry | undefined {
  let found: Entry | undefined;
  for (const spelling of table.spellings()) {
    if (!spelling.startsWith(start)) continue;
    const entry = table.find(spelling);
    if (found && found.name !== entry?.name) return undefined;
    found = entry;
  }
  return found;
}

/** A literal has just the room that it needs, while a first push reserves room for 17. */
function appended<Item>(items: Item[] | undefined, item: Item): Item[] {
  if (!items) return [item];
  items.push(item);
  return items;
}

/** Every invocation keeps one, so the spare room goes. */
function trimmed<Item>(items: Item[] | undefined): readonly Item[] {
  return items && items.length > 1 ? items.slice() : (items ?? []);
}

class Parsed implements ParsedOptions {
  constructor(
    readonly options: readonly ParsedOption[],
    readonly operands: readonly Value[],
    readonly separator: number | undefined,
    private readonly table: OptionTable,
    private readonly negations: boolean,
  ) {}

  has(...names: string[]): boolean {
    if (this.options.length === 0) return false;
    for (const spelling of names) if (this.firstOf(this.table.nameOf(spelling)) >= 0) return true;
    return false;
  }

  last(name: string): Value | undefined {
    return this.options.length > 0 ? this.all(name).at(-1) : undefined;
  }

  all(spelling: string): Value[] {
    const { options } = this;
    const values: Value[] = [];
    if (options.length === 0) return values;
    const name = this.table.nameOf(spelling);
    for (let at = this.firstOf(name); at >= 0; at = this.nextOf(name, at + 1)) {
      const { value } = options[at] as ParsedOption;
      if (value) values.push(value);
    }
    return values;
  }

  /** The place of the first such option that is not taken back, or -1. */
  private firstOf(name: string): number {
    const first = this.nextOf(name, 0);
    if (first < 0 || !this.negations || !name.startsWith("--")) return first;
    const opposite = `--no-${name.slice(2)}`;
    return this.nextOf(name, this.options.findLastIndex((option) => option.name === opposite) + 1);
  }

  private nextOf(name: string, from: number): number {
    for (let at = from; at < this.options.length; at++) if (this.options[at]?.name === name) return at;
    return -1;
  }
}

class Parser {
  private options: ParsedOption[] | undefined = undefined;
  private next = 0;

  constructor(
    private readonly words: readonly Value[],
    private readonly table: OptionTable,
    private readonly syntax: OptionSyntax,
  ) {}

  parse(): ParsedOptions {
    const { words, syntax } = this;
    let operands: Value[] | undefined;
    let separator: number | undefined;
    let open = true;
    while (this.next < words.length) {
      const index = this.next++;
      const word = words[index] as Value;
      const text = open ? knownPrefix(word) : "";
      if (text.length < 2 || text[0] !== "-") {
        operands = appended(operands, word);
        if (syntax.stopAtOperand) open = false;
      } else if (text === "--" && word.known) {
        separator = operands?.length ?? 0;
        open = false;
      } else if (text[1] === "-" || syntax.oneDash) this.readLong(word, text, index);
      else this.readCluster(word, text, index);
    }
    return new Parsed(trimmed(this.options), trimmed(operands), separator, this.table, syntax.negations === true);
  }

  private readLong(word: Value, text: string, index: number): void {
    const { table, syntax } = this;
    const equals = text.indexOf("=");
    const start = syntax.oneDash && text[1] === "-" ? 1 : 0;
    const written = text.slice(start, equals < 0 ? undefined : equals);
    const nameIsWhole = word.known || equals >= 0;
    let entry = nameIsWhole ? table.find(written) : undefined;
    if (nameIsWhole && !entry && syntax.abbreviations) entry = complete(written, table);
    this.add(entry, written, equals < 0 ? this.valueAfter(entry) : dropPrefix(word, equals + 1), index);
  }

  private readCluster(word: Value, text: string, index: number): void {
    for (let at = 1; at < text.length; at++) {
      const written = `-${text[at]}`;
      const entry = this.table.find(written);
      const digits = !entry && this.syntax.numbers ? text.slice(at, endOfDigits(text, at)) : "";
      if (digits) {
        this.add({ name: NUMBER, takes: "values" }, written, known(digits), index);
        at += digits.length - 1;
        continue;
      }
      const equals = this.syntax.shortEquals === true && text[at + 1] === "=";
      const takesValue = equals || (entry !== undefined && entry.takes !== "flags");
      if (!takesValue) {
        this.add(entry, written, undefined, index);
        continue;
      }
      const attached = at + 1 < text.length || !word.known;
      return this.add(
        entry,
        written,
        attached ? dropPrefix(word, at + (equals ? 2 : 1)) : this.valueAfter(entry),
        index,
      );
    }
  }

  private valueAfter(entry: Entry | undefined): Value | undefined {
    if (entry?.takes === "pairs") this.next++;
    return entry?.takes === "values" || entry?.takes === "pairs" ? this.words[this.next++] : undefined;
  }

  private add(entry: Entry | undefined, written: string, value: Value | undefined, index: number): void {
    const option = { name: entry?.name ?? written, value, index, recognized: entry !== undefined };
    this.options = appended(this.options, option);
  }
}

export function parseWithTable(words: readonly Value[], table: OptionTable, syntax: OptionSyntax): ParsedOptions {
  return new Parser(words, table, syntax).parse();
}

/**
 * Sorts arguments (without the program's name) into options and operands. An option that the spec lacks is taken for
 * a flag. An unknown word is an operand, unless its known start shows an option: `--body=$TEXT`.
 */
export function parseOptions(words: readonly Value[], spec: OptionSpec): ParsedOptions {
  return parseWithTable(words, tableOf(spec), spec);
}
