import type { Span } from "@foreshell/lexer";

/** Text that is known in full, or known pieces around holes. */
export type Value = KnownValue | UnknownValue;

export interface KnownValue {
  readonly known: true;
  readonly text: string;
}

export interface UnknownValue {
  readonly known: false;
  readonly pieces: readonly (string | Hole)[];
  /** Set on an argument that may turn out to be no word or several: `$FLAGS`, `*.md`. */
  readonly splits?: true;
}

/** Why a piece is unknown. */
export type Hole = HoleCause & {
  /** Within one analysis, holes with one id stand for the same text. */
  readonly id: number;
  /** Trailing newlines were removed from it, as `$(…)` does; if that leaves nothing, from the text before it too. */
  readonly trimmed: boolean;
};

export type HoleCause =
  /** A variable from outside the command, or one that the shell sets (`$$`, `$RANDOM`). */
  | { readonly kind: "variable"; readonly name: string }
  /** What an invocation prints. */
  | { readonly kind: "output"; readonly invocation: Invocation; readonly stream: "stdout" | "stderr" | "both" }
  /** A file as it stood before the call. */
  | { readonly kind: "file"; readonly path: Value }
  /** A file that the writer may have changed or removed. A bare redirect (`> "$x"`) has no writer. */
  | { readonly kind: "changed"; readonly path: Value; readonly writer: Invocation | undefined }
  /** The names that a pattern matches. With `dotFiles` a wildcard matches a leading dot too, as it does for `find`. */
  | { readonly kind: "glob"; readonly pattern: string; readonly dotFiles?: true }
  /** The path that `mktemp` makes: a file unlike any other. */
  | { readonly kind: "temporary" }
  /** One of these, depending on which way a test goes. */
  | { readonly kind: "branches"; readonly options: readonly Value[] }
  /** Differs from one round of a loop to the next. The variable of a `for` is one of its inputs. */
  | { readonly kind: "loop"; readonly inputs: readonly Value[]; readonly oneOfInputs?: true }
  /** Worked out from other values by `operation`, such as "${x%…}", "arithmetic", "read" or "source". */
  | { readonly kind: "computed"; readonly operation: string; readonly inputs: readonly Value[] }
  /** `$?` or an element of `PIPESTATUS`. */
  | { readonly kind: "status" }
  /** Too large to keep track of. */
  | { readonly kind: "limit" };

/** Syntax that a value's text came through, which the text alone no longer shows. */
export type Origin =
  | { readonly kind: "heredoc"; readonly quoted: boolean; readonly span: Span }
  | {
      readonly kind: "backticks";
      readonly span: Span;
      /** What stands between them. */
      readonly command: string;
      readonly within: "word" | "double-quotes" | "heredoc";
      /** They are all there is of the word or heredoc, as in `` today=`date` ``. */
      readonly alone: boolean;
    };

/** Where an output stream ends up. A closed descriptor counts as discarded. */
export type Sink =
  | { readonly kind: "caller" | "discarded" | "pipe" | "captured" }
  | { readonly kind: "file"; readonly path: Value; readonly append: boolean };

/** The invocations whose `index` is at least `from` and less than `to`. */
export interface InvocationRange {
  readonly from: number;
  readonly to: number;
}

/** Who sees an exit status. It passes up through wrappers, functions, groups and `x=$(…)`. */
export type Status = SeenStatus | HiddenStatus;

export interface SeenStatus {
  /**
   * The first that applies. "test": `&&`, `||`, `if` or `while` decides on it (`|| true` decides nothing).
   * "read": `$?` or the status array is expanded. "errexit": `set -e` acts on it. "caller": it ends the whole command.
   */
  readonly kind: "test" | "read" | "errexit" | "caller" | "nobody";
  readonly gates: Gates;
  /** `set -e` is on and would act on it, but for the option `errexitIgnored`. */
  readonly errexitIgnored?: true;
  /** It is seen through `pipefail`, from a stage that is not the last of this pipeline. */
  readonly pipefail?: { readonly span: Span; readonly stages: InvocationRange };
}

/**
 * What depends on a status. `from` and `to` span everything that runs, or does not, depending on it. The other fields
 * speak of the case that the command runs at all, and in a loop that is listed once, of the same round. They leave out
 * what depends on it only through a value: `rc=$?; [ $rc = 0 ] && b`.
 */
export interface Gates extends InvocationRange {
  /** What can run after it has succeeded, and cannot after it has failed. In order. */
  readonly onSuccess: readonly InvocationRange[];
  /** What can run after it has failed, and cannot after it has succeeded. In order. */
  readonly onFailure: readonly InvocationRange[];
  /** The whole command ends with status 0 only if this succeeds. */
  readonly decisive: boolean;
}

/** A later stage of a pipeline hides it: there is no `pipefail`, and the status array is not read. */
export interface HiddenStatus {
  readonly kind: "hidden";
  /** The invocations of the pipeline's last stage. */
  readonly by: InvocationRange;
  /** Who sees the status that stands in for it. */
  readonly pipeline: SeenStatus;
  /** The whole pipeline. */
  readonly span: Span;
  /** The command goes on to expand the other shell's status array, which is empty: `PIPESTATUS` in zsh. */
  readonly wrongArray: boolean;
}

/** One step on the way to an invocation. */
export type Via =
  /** `sudo`, `xargs`, `ssh`; a shell that is given `-c`, a script or stdin; `eval`, `source`; `trap`. */
  | { readonly kind: "wrapper" | "shell" | "eval" | "trap"; readonly invocation: Invocation }
  | { readonly kind: "function"; readonly name: string }
  | { readonly kind: "subshell" | "substitution" | "backticks" | "process-substitution" | "background" }
  | { readonly kind: "loop"; readonly part: "condition" | "body"; readonly loop: Loop };

export interface Loop {
  readonly keyword: "for" | "select" | "while" | "until";
  readonly span: Span;
  /** Everything listed for it. A `for` over known words is listed round by round, any other loop once. */
  readonly invocations: InvocationRange;
  /** What a `for … in` or `select` goes through. */
  readonly items: readonly Value[] | undefined;
  /** How many rounds it makes at most, when known. */
  readonly rounds: number | undefined;
  /** Its condition is a `read`, so it goes through lines of input. */
  readonly readsInput: boolean;
  /** `break`, `return` or `exit` can leave it. */
  readonly leavesEarly: boolean;
  /** Nothing can end it: its condition is constant and nothing leaves it early. */
  readonly endless: boolean;
}

/** One run of a program or builtin. A call of a function is not listed; what the function runs is. */
export interface Invocation {
  /** Its place in `Analysis.invocations`. */
  readonly index: number;
  /** The basename of `argv[0]`, when known. */
  readonly program: string | undefined;
  readonly argv: readonly Value[];
  readonly cwd: Value;
  /** Undefined when it inherits the caller's input. */
  readonly stdin: Value | undefined;
  /** In the analysed source. Code that is put together at run time has the span of the command that runs it. */
  readonly span: Span;
  readonly stdout: Sink;
  readonly stderr: Sink;
  readonly status: Status;
  /** How it is reached, outermost step first. */
  readonly via: readonly Via[];
  /** It runs on another machine or in a container, behind `ssh`, `docker exec` or `kubectl exec`. */
  readonly remote: boolean;
  /** `[`, `test`, `[[`, `((` or `case` looks at what it prints. */
  readonly outputTested: boolean;
  /** The invocations that take what it prints, on stdin or in an argument. */
  readers(): readonly Invocation[];
  /** A variable of its environment; empty when not set. */
  env(name: string): Value;
  /**
   * The variables that are set in front of it, or of a wrapper or shell that starts it, and that reach it:
   * `HUSKY=0 git commit`, `env HUSKY=0 git commit`. One from an earlier `export` is only in `env`.
   */
  assignments(): ReadonlyMap<string, Value>;
  /**
   * The word of the source, with its quotes, that gives this element of `argv` and no other, so that an edit can
   * replace it. Takes an index or the element itself. Undefined when there is no such word.
   */
  spanOf(argument: number | Value): Span | undefined;
  /** The file as it will be when this invocation starts. Knows `/dev/stdin` and the path of a `<(…)`. */
  readFile(path: string | Value): Value;
  /** The absolute path, without `.` and `..`, that a path means to this invocation. */
  resolve(path: string | Value): Value;
}

/** A change to a file on this machine, by a redirect or by a program whose behaviour is known. */
export interface Write {
  readonly path: Value;
  readonly mode: "write" | "append" | "remove";
  /** The whole file afterwards. */
  readonly content: Value;
  readonly writer: Invocation | undefined;
  readonly span: Span;
}

/** Something that the command may do outside its own processes. */
export interface Effect {
  /** "unknown" stands for anything at all. */
  readonly op: "read" | "write" | "remove" | "attributes" | "network" | "unknown";
  /** Absolute; it may hold globs and holes. "network" and "unknown" have none. */
  readonly path?: Value;
  /** The effect is on some things inside this folder, as with `find -delete` or `tar -C`. */
  readonly inside?: true;
  /** It reaches everything below the path too. */
  readonly recursive?: true;
  /** Undefined for a bare redirect. */
  readonly by: Invocation | undefined;
  readonly span: Span;
}

/** Text that was not analysed. */
export interface Gap {
  readonly kind: "syntax" | "limit" | "unknown-program" | "unknown-code";
  readonly message: string;
  readonly span: Span;
  /** What was skipped, as far as it is known. */
  readonly text: string;
}

export interface Analysis {
  /** In execution order; a wrapper and what it runs are both listed. */
  readonly invocations: readonly Invocation[];
  readonly writes: readonly Write[];
  readonly gaps: readonly Gap[];
  /** In execution order. What a remote command does on its own machine is not listed. */
  readonly effects: readonly Effect[];
}

/** A program that runs its arguments as a command. */
export interface Wrapper {
  /** The program and any subcommands: "rtk", "mise exec". End with "--" when the command follows the first `--`. */
  readonly command: string;
  /** Its options that take a value, each with all its spellings: "-C --cd". */
  readonly values?: readonly string[];
  /** How many operands of its own stand before the command. */
  readonly operands?: number;
  readonly remote?: boolean;
}

/** The options of zsh that hosts set differently. One that is left out has zsh's default. */
export interface ZshOptions {
  /** A pattern without a match is an error. On by default. */
  readonly nomatch?: boolean;
  /** `=name` is the path of a program. On by default. */
  readonly equals?: boolean;
  /** Parentheses at the end of a pattern hold qualifiers: `*(.)`. On by default. */
  readonly bareglobqual?: boolean;
  /** `^`, `~` and `#` are special in a pattern. Off by default. */
  readonly extendedglob?: boolean;
}

export interface AnalyzeOptions {
  /** The absolute directory that the command starts in. */
  readonly cwd?: string;
  /** The absolute top of a git checkout. Git that runs in or below it then has no effect on the folders above. */
  readonly checkout?: string;
  /** The variables known to be in the environment. Any other is unknown, not unset. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Whose rules apply to word splitting, `echo`, pipelines and the status array. The syntax is always bash's. */
  readonly shell?: "bash" | "zsh";
  /** How the host has set zsh up. A zsh that the command starts has the defaults. */
  readonly zshOptions?: ZshOptions;
  /** The host runs the command where `set -e` does nothing, as Claude Code does. */
  readonly errexitIgnored?: boolean;
  /** As Node names it: it decides between GNU and BSD options. "linux" unless given. */
  readonly platform?: string;
  readonly wrappers?: readonly Wrapper[];
}
