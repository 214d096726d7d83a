// Seeded pieces of command lines. Every method gives shell text, already quoted.
import { describedProgram } from "../../src/programs/catalogue.js";
import { optionIn, type Described, type DescribedOption } from "../../src/programs/described.js";
import { OUTSIDE, PROJECT } from "./fixture.js";

const FILES = [
  ...["a.txt", "b.txt", "notes.md", ".env", "src/main.c", "src/a.txt", "./docs/guide.md", "src/../a.txt", "link.txt"],
  ...["'two words.txt'", "./-dash.txt", "'[id].txt'", "src/deep/é.txt", "../outside/far.txt", "~/own.txt"],
  `${PROJECT}/b.txt`,
];
const FOLDERS = ["src", "src/", "docs", "./docs/", "src/deep", "empty", "../outside", OUTSIDE];
const FRESH = ["new", "new.txt", "'new name'", "src/new.out", "./.new", "../outside/new", "~/new", `${PROJECT}/made`];
const GLOBS = ["./*.txt", "src/*.c", "*/a.txt", "[ab].txt", "?.txt", "docs/*", "../outside/*", "{a,b}.txt", "*.md"];

export interface Draw {
  /** Values that suit an option, by any of its spellings. Others get a number, a file or a new name. */
  readonly values?: Record<string, readonly string[]>;
  /** Options to leave out, by any of their spellings. Those of `unknownWith` are left out anyway. */
  readonly without?: readonly string[];
  /** At most this many, 2 unless given. */
  readonly most?: number;
}

function describedCommand(command: string): Described {
  const [program, ...subcommands] = command.split(" ");
  const described = subcommands.reduce((outer, name) => outer?.subcommand(name), describedProgram(program));
  if (!described) throw new Error(`${command} is not described`);
  return described;
}

function optionsOf(described: Described, without: readonly string[]): DescribedOption[] {
  const left = [...without, "--help", "--version", "-help", "-version"];
  const isLeftOut = (spelling: string) =>
    left.includes(spelling) || described.levels.some(({ unknownWith }) => optionIn(unknownWith, spelling));
  const all = described.spellings().flatMap((spelling) => described.find(spelling) ?? []);
  const byName = new Map(all.map((option) => [option.name, option]));
  return [...byName.values()].filter(({ spellings }) => !spellings.some(isLeftOut));
}

export class Generator {
  private state = 0;
  /** Options are dealt like cards, so that each comes up before any comes twice. */
  private readonly decks = new Map<string, DescribedOption[]>();

  constructor(seed: string) {
    for (const character of seed) this.state = (Math.imul(this.state, 31) + character.charCodeAt(0)) | 0;
  }

  /** A whole number from 0 up to, and without, `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  }

  pick<Item>(...items: Item[]): Item {
    return items[this.below(items.length)];
  }

  /** The text, half of the time. */
  maybe(text: string): string {
    return this.pick(text, "");
  }

  /** From one to `most` results of the function. */
  some(make: () => string, most = 3): string {
    return Array.from({ length: 1 + this.below(most) }, make).join(" ");
  }

  /** A text file that exists. Some have odd names, lie outside the project or are reached through a link. */
  file(): string {
    return this.pick(...FILES);
  }

  folder(): string {
    return this.pick(...FOLDERS);
  }

  /** A name that is free, in a folder that exists. */
  fresh(): string {
    return this.pick(...FRESH);
  }

  /** A pattern that matches files only. */
  glob(): string {
    return this.pick(...GLOBS);
  }

  /** One or two files or globs. */
  files(): string {
    return this.some(() => this.pick(this.file(), this.file(), this.glob()), 2);
  }

  /** One or two files, globs or folders. */
  paths(): string {
    return this.some(() => this.pick(this.file(), this.glob(), this.folder()), 2);
  }

  /** Somewhere to write: mostly a new name, or else a file that exists. */
  output(): string {
    return this.pick(this.fresh(), this.fresh(), this.file());
  }

  /** Options from the description's own lists, for a command such as "cp" or "git stash push". There may be none. */
  options(command: string, { values = {}, without = [], most = 2 }: Draw = {}): string {
    const described = describedCommand(command);
    const key = [command, ...without].join(" ");
    const count = Math.min(most, this.below(2 * most + 1));
    const words = Array.from({ length: count }, () => {
      if (!this.decks.get(key)?.length) this.decks.set(key, optionsOf(described, without));
      const deck = this.decks.get(key);
      const [option] = deck.length > 0 ? deck.splice(this.below(deck.length), 1) : [];
      return option ? this.spell(option, values) : "";
    });
    return words.join(" ");
  }

  private spell({ spellings, list }: DescribedOption, values: Draw["values"]): string {
    const spelling = this.pick(...spellings);
    if (list === "flags") return spelling;
    const suited = spellings.flatMap((one) => values[one] ?? []);
    const value = suited.length > 0 ? this.pick(...suited) : this.valueFor(list);
    if (list === "pairs") return `${spelling} name ${value}`;
    // The shell expands `~` and patterns only in a word of their own.
    const attachable = value.replace(/^~/, "$HOME");
    const attached = spelling.length > 2 ? `${spelling}=${attachable}` : `${spelling}${attachable}`;
    if (list === "optionalValues") return suited.length > 0 ? this.pick(spelling, attached) : spelling;
    return this.pick(`${spelling} ${value}`, `${spelling} ${value}`, attached);
  }

  /** A path among the values shows up an option that is listed as plain, and names a file after all. */
  private valueFor(list: DescribedOption["list"]): string {
    if (list === "reads") return this.file();
    if (list === "writes") return this.output();
    return this.pick("1", "2", this.file(), this.fresh());
  }
}
