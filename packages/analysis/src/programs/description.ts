// The one format in which programs are described. A description is pure: from a command line it works out a list of
// actions, and effects/ applies those to the shell's state. docs/programs.md is the guide to writing one.
import type { OptionSyntax, ParsedOptions } from "../options.js";
import type { Invocation, Value } from "../types.js";
import type { Action } from "./actions.js";
import type { Porting } from "./porting/porting.js";

/**
 * Options, divided by commas or line breaks. Spaces divide the spellings of one, and the last spelling is its name:
 * "-a --all, -l, -R -r --recursive".
 */
export type OptionList = string;

/** Programs or subcommands by name. Each is a function, so that only those which a command names are ever built. */
export type Catalogue = Readonly<Record<string, () => Program>>;

/** A fact that holds for every command line, or is worked out from it. */
export type Fact<Answer> = Answer | ((line: CommandLine) => Answer);

/** What kind of step a command is. */
export type Step =
  /** Its exit status is a verdict: a test, a build, a linter. */
  | "check"
  /** It changes something that others see, or that is hard to undo. */
  | "mutation"
  /** A mutation that takes something away or stops it. */
  | "removal"
  /** It puts back what was set aside or tried out: `git stash pop`, `git rebase --abort`. */
  | "restoration"
  /** It runs until it is stopped: a server, or a follower such as `tail -f`. */
  | "server";

/** How a program uses its streams and its exit status. */
export interface Manner {
  readonly ignoresInput?: boolean;
  /** It prints nothing when it succeeds. */
  readonly silent?: boolean;
  /** Its status is an answer, so it may go either way wherever it stands. */
  readonly asks?: boolean;
  readonly neverFails?: boolean;
  /** What it prints holds no slash and no blank, so it stays within one name of a path: `date +%F`. */
  readonly printsName?: boolean;
}

/** An option whose value is published for people to read. */
export interface Prose {
  /** For a message: "commit message", "title". */
  readonly name: string;
  readonly option: string;
  /** The option that takes the same text from a file. */
  readonly fileOption?: string;
}

/** Where a program puts a copy of the files that it reads. */
export interface Delivery {
  /** A folder, a new name or an archive. Undefined when that is on another machine, or is its output. */
  readonly destination: Value | undefined;
  /** It may leave out some of what is below a folder: `--exclude`. */
  readonly partial?: boolean;
}

/** Files that it rewrites with nothing in them, because an option turns its printing off: `sed -n -i s/a/b/`. */
export interface Emptying {
  readonly files: readonly Value[];
  /** The word that holds the option, and what to write for the edit to work. Empty when the word has to go. */
  readonly word: Value;
  readonly corrected: string;
}

/** It opens an editor for a person to use. */
export interface Editing {
  /** For a message: "the commit message". */
  readonly subject: string;
  /** The variable that names the editor, and that goes before every other choice. Absent for an editor itself. */
  readonly variable?: string;
  /** The option that gives it the text instead. */
  readonly textOption?: string;
  /** The text is ready, so an editor that changes nothing will do. */
  readonly isReady?: boolean;
}

/** A program, or one of its subcommands. An option that no list holds gives the effect `unknown`. */
export interface Program extends OptionSyntax {
  readonly flags?: OptionList;
  /** Options whose value is attached or is the next word. */
  readonly values?: OptionList;
  /** Options that take a value only when it is attached: `-i.bak`, `--color=auto`. */
  readonly optionalValues?: OptionList;
  /** Options that take the next two words: `--arg name text`. The value is the second. */
  readonly pairs?: OptionList;
  /** Options whose value is a file that it reads, and one that it writes. "-" is a standard stream. */
  readonly reads?: OptionList;
  readonly writes?: OptionList;
  /** These lists hold every option of its newest release, so it rejects any other. */
  readonly listsAllOptions?: boolean;
  /** Options of the lists above with which it may do anything: `rg --pre`. One spelling of each is enough. */
  readonly unknownWith?: OptionList;
  /** Variables with which it may do anything, if the command sets them: GIT_EXTERNAL_DIFF. */
  readonly unknownWithVariables?: readonly string[];
  /** Its words are no options in the usual sense, as with `find` and `dd`. They are all operands. */
  readonly ownSyntax?: boolean;
  /** Puts its words into the usual form before they are read: `tar xf a` as `tar -x -f a`. */
  readonly respell?: (words: readonly Value[]) => readonly Value[];

  /** One that is not listed has the effect `unknown`, unless `takesOperands` is set. */
  readonly subcommands?: Catalogue;
  /** Other names for subcommands: `{ ls: "list" }`, `{ co: "pr checkout" }`. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Its options may also follow a subcommand, and those of a subcommand may come first, as with gh and kubectl. */
  readonly optionsAnywhere?: boolean;
  /** A first operand that is no subcommand is an ordinary operand: `yarn lint`. */
  readonly takesOperands?: boolean;
  /** What its own options do, before any subcommand acts: `git -C`. */
  readonly first?: (line: CommandLine) => readonly Action[];

  /** What differs on macOS. Each field given here replaces the one above. */
  readonly bsd?: Program;
  /** What else differs between macOS and Linux, and what to write instead. */
  readonly porting?: Porting;

  /** What it does, besides the files of `reads` and `writes`. Not asked when a subcommand is given. */
  readonly does?: Fact<readonly Action[]>;
  readonly manner?: Fact<Manner>;
  /** It is run for one short value that it prints, such as a date, a name or a count. */
  readonly printsValue?: Fact<boolean>;
  readonly step?: Fact<Step | undefined>;
  /**
   * The name and arguments of a script or module that it runs, which is no program on PATH and so no invocation:
   * `npm run lint`, `python -m pytest`. Without a `step` of its own, it is the kind of step that this is.
   */
  readonly delegates?: (line: CommandLine) => readonly Value[] | undefined;
  /** With `optionsAnywhere`, this holds for its subcommands too. */
  readonly publishes?: readonly Prose[];
  /** The absolute path of the checkout that it makes: `git clone`. */
  readonly makesCheckout?: (line: CommandLine) => Value | undefined;
  /** For one that copies or archives. A program whose action is `copy` needs none. */
  readonly delivers?: (line: CommandLine) => Delivery | undefined;
  /** Undefined also when the command chooses the editor, which is then taken to be a script. */
  readonly edits?: (line: CommandLine) => Editing | undefined;
  readonly empties?: (line: CommandLine) => Emptying | undefined;
  /** Any one line of its output, when that is a list of paths: `find`, `fd`. */
  readonly lists?: (line: CommandLine) => Value | undefined;
}

/** What a description may ask about the invocation. */
export type Call = Pick<Invocation, "argv" | "cwd" | "stdin" | "env" | "readFile">;

/** An invocation's arguments, sorted by its program's description. */
export interface CommandLine {
  readonly program: string;
  /** The subcommands that were recognized, with aliases resolved: "pr list". Empty when there is none. */
  readonly command: string;
  /** The words that were read for this command, without those of `command`. */
  readonly words: readonly Value[];
  readonly options: ParsedOptions;
  readonly operands: readonly Value[];
  /** The command that this is a subcommand of, with the options that stood before the subcommand. */
  readonly parent: CommandLine | undefined;
  /** It was read with the options of macOS. */
  readonly bsd: boolean;
  readonly call: Call;
}
