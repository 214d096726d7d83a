// A description, made ready for reading command lines. Its options are looked up in the text of their lists: a command
// uses a few of them, and building a table of curl's 270 would cost the hook more than all its searches.
import {
  parseWithTable,
  type Entry,
  type OptionSyntax,
  type OptionTable,
  type ParsedOptions,
  type Takes,
} from "../options.js";
import type { Catalogue, OptionList, Program, Prose } from "./description.js";

const LISTS = [
  ["flags", "flags"],
  ["values", "values"],
  ["reads", "values"],
  ["writes", "values"],
  ["optionalValues", "optionalValues"],
  ["pairs", "pairs"],
] as const satisfies readonly (readonly [keyof Program, Takes])[];

export type ListName = (typeof LISTS)[number][0];

export interface DescribedOption extends Entry {
  readonly list: ListName;
  readonly spellings: readonly string[];
  /** It is in `unknownWith`. */
  readonly makesUnknown: boolean;
}

/** Commands can hold any number of spellings that no program has. */
const MOST_REMEMBERED = 512;
const LONGEST_REMEMBERED = 12;
const DIVIDERS = " ,\n";
const WHAT_EVERY_PROGRAM_TAKES: Program = { flags: "--help, --version, -help, -version" };

function dividesAt(list: OptionList, at: number): boolean {
  return at < 0 || at >= list.length || DIVIDERS.includes(list.charAt(at));
}

function nextOrEnd(list: OptionList, divider: string, from: number): number {
  const at = list.indexOf(divider, from);
  return at < 0 ? list.length : at;
}

/** All spellings of the option that has this one in the list: "-R -r --recursive". */
export function optionIn(list: OptionList | undefined, spelling: string): string[] | undefined {
  if (list === undefined || spelling === "") return undefined;
  for (let at = list.indexOf(spelling); at >= 0; at = list.indexOf(spelling, at + 1)) {
    if (!dividesAt(list, at - 1) || !dividesAt(list, at + spelling.length)) continue;
    const start = Math.max(list.lastIndexOf(",", at), list.lastIndexOf("\n", at)) + 1;
    const end = Math.min(nextOrEnd(list, ",", start), nextOrEnd(list, "\n", start));
    return list.slice(start, end).trim().split(" ");
  }
  return undefined;
}

export function spellingsIn(list: OptionList | undefined): string[] {
  return list?.match(/[^ ,\n]+/g) ?? [];
}

export function entryOf(catalogue: Catalogue | undefined, name: string): (() => Program) | undefined {
  return catalogue && Object.hasOwn(catalogue, name) ? catalogue[name] : undefined;
}

export class Described implements OptionTable {
  /** Its own description, then those whose options it also takes. */
  readonly levels: readonly Program[];
  readonly publishes: readonly Prose[];
  readonly syntax: OptionSyntax;
  /** Its syntax, for finding a subcommand. */
  readonly upToOperand: OptionSyntax;
  /** Null for a spelling that it lacks. */
  private readonly found = new Map<string, DescribedOption | null>();
  private readonly names = new Map<string, string>();
  private subcommands: Map<string, Described> | undefined;
  private onMac: Described | undefined;
  private ofNoWords: ParsedOptions | undefined;

  constructor(
    readonly program: Program,
    private readonly inherited: readonly Program[] = [WHAT_EVERY_PROGRAM_TAKES],
  ) {
    this.levels = [program, ...inherited];
    this.publishes = this.levels.flatMap((level) => level.publishes ?? []);
    const { abbreviations, shortEquals, negations, numbers, oneDash, stopAtOperand } = program;
    this.syntax = { abbreviations, shortEquals, negations, numbers, oneDash, stopAtOperand };
    this.upToOperand = { abbreviations, shortEquals, negations, numbers, oneDash, stopAtOperand: true };
  }

  /** What it makes of no words, as in front of most subcommands. */
  get noOptions(): ParsedOptions {
    return (this.ofNoWords ??= parseWithTable([], this, this.syntax));
  }

  /** As it is on macOS. */
  get bsd(): Described {
    const { program } = this;
    if (!program.bsd) return this;
    return (this.onMac ??= new Described({ ...program, ...program.bsd, bsd: undefined }, this.inherited));
  }

  find(spelling: string): DescribedOption | undefined {
    const earlier = this.found.get(spelling);
    if (earlier !== undefined) return earlier ?? undefined;
    for (const level of this.levels) {
      for (const [list, takes] of LISTS) {
        const spellings = optionIn(level[list], spelling);
        if (!spellings) continue;
        const makesUnknown = spellings.some((each) =>
          this.levels.some(({ unknownWith }) => optionIn(unknownWith, each)),
        );
        const option = { name: spellings.at(-1) ?? spelling, takes, list, spellings, makesUnknown };
        this.found.set(spelling, option);
        return option;
      }
    }
    if (this.found.size < MOST_REMEMBERED && spelling.length < LONGEST_REMEMBERED) this.found.set(spelling, null);
    return undefined;
  }

  nameOf(spelling: string): string {
    const earlier = this.names.get(spelling);
    if (earlier !== undefined) return earlier;
    const name = this.find(spelling)?.name ?? spelling;
    if (this.names.size < MOST_REMEMBERED) this.names.set(spelling, name);
    return name;
  }

  spellings(): string[] {
    return this.levels.flatMap((level) => LISTS.flatMap(([list]) => spellingsIn(level[list])));
  }

  subcommand(name: string): Described | undefined {
    const earlier = this.subcommands?.get(name);
    if (earlier) return earlier;
    const own = entryOf(this.program.subcommands, name)?.();
    if (!own) return undefined;
    const { optionsAnywhere, abbreviations, shortEquals, negations, oneDash } = this.program;
    const program = { optionsAnywhere, abbreviations, shortEquals, negations, oneDash, ...own };
    const described = new Described(program, optionsAnywhere ? this.levels : undefined);
    (this.subcommands ??= new Map()).set(name, described);
    return described;
  }
}
