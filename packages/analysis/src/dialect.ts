// What differs between the shells. The interpreter reads this record, and never asks which shell it is following.
import type { Redirect, SimpleCommand, Word, WordPart } from "@foreshell/lexer";
import { BASH_OPTIONS, type OptionTables } from "./builtins/shell-options.js";
import type { Behaviour, Frame } from "./execution/frame.js";
import type { Fields } from "./expansion/fields.js";
import { PRECEDENCE } from "./expansion/integers.js";
import type { Expander, Quoting } from "./expansion/words.js";
import type { Shell } from "./state/shell.js";
import type { Value } from "./types.js";
import type * as assignments from "./zsh/assignment.js";
import { zshDialect } from "./zsh/dialect.js";
import type { Multios } from "./zsh/multios.js";
import type * as variables from "./zsh/variables.js";

export type ShellName = "bash" | "zsh" | "sh";

export interface Dialect {
  readonly name: ShellName;
  readonly optionTables: () => OptionTables;
  /** The bits of `OPTIONS` that are on in a new shell. */
  readonly defaultOptions: number;

  /** `{a,b}` and `$'a'` are surely expanded. sh may be dash, which has neither. */
  readonly hasBraces: boolean;
  readonly hasDollarQuotes: boolean;
  /** `$"a"` is "a". */
  readonly hasTranslatedQuotes: boolean;
  /** `&` in the replacement of `${a/b/&}` is surely the match. */
  readonly replacesAmpersand: boolean;
  /** The index of an array's first element. */
  readonly firstIndex: 0 | 1;

  /** The name of the array that holds the status of each stage, and the name that the other shell has for it. */
  readonly statusArray: string;
  readonly foreignStatusArray: string;
  /** Another name for `$?`. */
  readonly statusVariable: string | undefined;
  /** An assignment, or the end of a function, leaves the status array as it is. */
  readonly keepsStatusArray: boolean;

  /** The last stage of a pipeline runs in the shell itself. */
  readonly keepsLastStage: boolean;
  /** `set -e` stays on inside `$(…)`. */
  readonly inheritsErrexit: boolean;
  /** Aliases are expanded even though the shell is not interactive. */
  readonly expandsAliases: boolean;
  /** Outside a function, `return` ends the shell. bash refuses it. */
  readonly returnExits: boolean;
  /** `cd +1` goes to an entry of the directory stack. */
  readonly cdReadsStack: boolean;
  /** `echo` surely decodes backslashes only when it is asked to. */
  readonly hasPlainEcho: boolean;
  /** An EXIT trap that a function sets runs when the function returns. */
  readonly trapsEndWithFunction: boolean;
  /** `cd -` prints where it has gone. */
  readonly cdPrints: boolean;
  /** Functions can be passed on in the environment. */
  readonly sharesFunctions: boolean;
  /** The shell that runs a script without a `#!` line. */
  readonly scriptShell: ShellName;
  /** An error in an expansion or an assignment gives up all the code in hand. See execution/aborts.ts. */
  readonly abortsOnError: boolean;
  /** The operators of arithmetic, from those that bind most loosely. */
  readonly precedence: readonly (readonly string[])[];
  /** The assignments before a program are expanded in its own process: `a=$((n++)) ls` leaves n alone. */
  readonly forksBeforePrefix: boolean;
  /** An operand is read when its operator is applied, and not when it is met: `n + (n = 5)`. */
  readonly readsOperandsLate: boolean;
  /** `010` is 8. */
  readonly hasOctal: boolean;
  /** A variable that arithmetic creates is an integer. */
  readonly createsIntegers: boolean;

  /** What the shell does in a way of its own. Without it, bash's way is followed. */
  readonly own: OwnWays | undefined;
}

export interface OwnWays {
  /** These come before bash's builtins. */
  readonly builtinNamed: (name: string) => Behaviour | undefined;
  /** Adds a part of a word, or answers false to leave it to bash's rules. */
  readonly addPart: (part: WordPart, quoting: Quoting, fields: Fields, expander: Expander) => boolean;
  /** Adds the result of an unquoted substitution. */
  readonly addOutput: (value: Value, fields: Fields, expander: Expander) => void;
  readonly addBraceWord: (word: Word, fields: Fields, expander: Expander) => void;
  /** What is expanded only after parameters and quotes, in an argument and in one string: `~$user`. */
  readonly finishField: (word: Word, value: Value, expander: Expander) => Value;
  readonly finishText: (word: Word, value: Value, expander: Expander) => Value;
  readonly expandSubscript: (word: Word, expander: Expander) => Value;
  readonly assignments: Pick<typeof assignments, "assignText" | "assignElement" | "assignArray" | "spliceArray">;
  readonly variables: Pick<typeof variables, "readVariable" | "writeSpecial" | "isSpecial" | "forgetMatches">;
  /** Whether a word before the command's name turns patterns off. */
  readonly hasNoglob: (command: SimpleCommand) => boolean;
  /** The program that runs for redirects without a command. */
  readonly nullCommand: (command: SimpleCommand) => Value;
  readonly multios: (redirects: readonly Redirect[], shell: Shell, frame: Frame) => Multios;
}

function bashDialect(): Dialect {
  return {
    name: "bash",
    optionTables: () => BASH_OPTIONS,
    defaultOptions: 0,
    hasBraces: true,
    hasDollarQuotes: true,
    hasTranslatedQuotes: true,
    replacesAmpersand: true,
    firstIndex: 0,
    statusArray: "PIPESTATUS",
    foreignStatusArray: "pipestatus",
    statusVariable: undefined,
    keepsStatusArray: false,
    keepsLastStage: false,
    inheritsErrexit: false,
    expandsAliases: false,
    returnExits: false,
    cdReadsStack: false,
    hasPlainEcho: true,
    trapsEndWithFunction: false,
    cdPrints: true,
    sharesFunctions: true,
    scriptShell: "bash",
    abortsOnError: false,
    precedence: PRECEDENCE,
    forksBeforePrefix: false,
    readsOperandsLate: false,
    hasOctal: true,
    createsIntegers: false,
    own: undefined,
  };
}

/** sh is bash on one system and dash on another, so only what they agree on is known. */
function shDialect(): Dialect {
  return {
    ...bashDialect(),
    name: "sh",
    hasBraces: false,
    hasDollarQuotes: false,
    hasTranslatedQuotes: false,
    replacesAmpersand: false,
    inheritsErrexit: true,
    expandsAliases: true,
    returnExits: true,
    hasPlainEcho: false,
    scriptShell: "sh",
  };
}

const dialects: Partial<Record<ShellName, Dialect>> = {};

// Built on first use, because a dialect and the code that reads it import each other.
export function dialectNamed(name: ShellName): Dialect {
  return (dialects[name] ??= name === "zsh" ? zshDialect() : name === "sh" ? shDialect() : bashDialect());
}
