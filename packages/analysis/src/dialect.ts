// What differs between the shells. The interpreter reads this record, and never asks which shell it is following.
import { BASH_OPTIONS, type OptionTables } from "./builtins/shell-options.js";
import { zshDialect } from "./zsh/dialect.js";

export type ShellName = "bash" | "zsh" | "sh";

export interface Dialect {
  readonly name: ShellName;
  readonly optionTables: OptionTables;
  /** The bits of `OPTIONS` that are on in a new shell. */
  readonly defaultOptions: number;

  /** `{a,b}` and `$'a'` are surely expanded. sh may be dash, which has neither. */
  readonly hasBraces: boolean;
  readonly hasDollarQuotes: boolean;
  /** `$"a"` is "a". */
  readonly hasTranslatedQuotes: boolean;
  /** `&` in the replacement of `${a/b/&}` is surely the match. */
  readonly replacesAmpersand: boolean;
  /** An unquoted `$a` is split and globbed. */
  readonly splitsParameters: boolean;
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
  /** Outside a function, `return` ends the shell, and `local` declares a variable. bash refuses both. */
  readonly returnExits: boolean;
  readonly allowsLocalAnywhere: boolean;
  /** `cd +1` goes to an entry of the directory stack. */
  readonly cdReadsStack: boolean;
  /** `declare -F` lists functions. */
  readonly listsFunctionNames: boolean;
  /** When `echo` decodes backslashes. */
  readonly echoDecodes: "on-request" | "by-default" | "unknown";
}

function bashDialect(): Dialect {
  return {
    name: "bash",
    optionTables: BASH_OPTIONS,
    defaultOptions: 0,
    hasBraces: true,
    hasDollarQuotes: true,
    hasTranslatedQuotes: true,
    replacesAmpersand: true,
    splitsParameters: true,
    firstIndex: 0,
    statusArray: "PIPESTATUS",
    foreignStatusArray: "pipestatus",
    statusVariable: undefined,
    keepsStatusArray: false,
    keepsLastStage: false,
    inheritsErrexit: false,
    expandsAliases: false,
    returnExits: false,
    allowsLocalAnywhere: false,
    cdReadsStack: false,
    listsFunctionNames: true,
    echoDecodes: "on-request",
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
    echoDecodes: "unknown",
  };
}

const dialects: Partial<Record<ShellName, Dialect>> = {};

// Built on first use, because a dialect and the code that reads it import each other.
export function dialectNamed(name: ShellName): Dialect {
  return (dialects[name] ??= name === "zsh" ? zshDialect() : name === "sh" ? shDialect() : bashDialect());
}
