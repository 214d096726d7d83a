import type { Analysis, AnalyzeOptions, Gap, Invocation, Wrapper, Write } from "@foreshell/analysis";
import type { Span } from "@foreshell/lexer";

export type Severity = "deny" | "warn" | "off";
export type Verdict = "allow" | "warn" | "deny";
export type HostName = "claude" | "codex" | "gemini" | "copilot" | "opencode" | "cursor";

/** Replaces `source.slice(start, end)` of the whole command with `text`. An insertion has `start` equal to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Finding {
  readonly detector: string;
  readonly severity: "deny" | "warn";
  /** What will go wrong, in this command's own words. */
  readonly message: string;
  /**
   * What to do instead. A command to paste stands on a line of its own, indented by two spaces. A command of several
   * lines is in a fenced `sh` block.
   */
  readonly fix: string;
  readonly start: number;
  readonly end: number;
  /** As the detector reported it. */
  readonly kind?: string;
  /** The edits that cure it, in source order. Absent when there are none. */
  readonly edits?: readonly Edit[];
}

/** A finding that a comment in the command has set aside. */
export interface WaivedFinding extends Finding {
  readonly reason: string;
}

export interface Report {
  readonly message: string;
  readonly fix: string;
  /** Makes this finding a warning even where the detector's severity is "deny". */
  readonly severity?: "warn";
  /**
   * The detector cannot tell, because something that it needs is unknown. Only a fail-closed detector makes a finding
   * of that, and its option `failClosed: false` makes the finding a warning.
   */
  readonly uncertain?: boolean;
  /** The command may well be meant as it stands. A refusal then says how to waive it, if a waiver would work. */
  readonly mayBeMeant?: boolean;
  /**
   * Which of the detector's warnings this is: "long-sleep". The hook gives each kind in full once in a conversation.
   * Unless given, the message stands for it, without its numbers and what it has in backticks.
   */
  readonly kind?: string;
  /** The invocation's span unless given; in `checkCommand`, the whole command's. */
  readonly span?: Span;
  /**
   * Edits that cure the fault, for a command whose meaning is certain: the hook runs the edited command without asking
   * the agent. They are dropped together if one lies outside the command or two overlap.
   */
  readonly edits?: readonly Edit[];
}

/** A program to run for its answer. It must change nothing. */
export interface Query {
  /** Run as it is, never through a shell. The program is looked for on the caller's PATH. */
  readonly argv: readonly string[];
  /** The caller's own directory unless given. */
  readonly cwd?: string;
  /** Laid over the caller's environment. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface QueryResult {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Where a path leads on this machine. */
export interface PathLocation {
  /** Without symbolic links, `.` and `..`. The part that does not exist yet is kept as written. */
  readonly realPath: string;
  readonly exists: boolean;
  /** The real path of the nearest folder, at or above it, that has a `.git` folder or file. */
  readonly checkout: string | undefined;
}

export interface FolderEntry {
  readonly name: string;
  /** A symbolic link is a "link", wherever it leads. */
  readonly kind: "folder" | "link" | "file";
}

type FolderListing = readonly FolderEntry[] | undefined;

export interface ProgramSearch {
  readonly name: string;
  /** Absolute folders, in order. Those of the caller's PATH unless given. */
  readonly folders?: readonly string[];
}

/** How detectors reach the world. All uses in one check share a deadline of 5 seconds, at which `signal` aborts. */
export interface Ports {
  /** The text of a regular file, by absolute path; undefined if nothing is there. Throws on anything else. */
  readFile?(path: string, signal: AbortSignal): string | undefined | Promise<string | undefined>;
  /** Takes an absolute path, which need not exist. A `..` after a symbolic link starts from the link's target. */
  locatePath?(path: string, signal: AbortSignal): PathLocation | Promise<PathLocation>;
  /** What is in a folder, by absolute path; nothing if no folder is there. Undefined if it is too large or unreadable. */
  listFolder?(path: string, signal: AbortSignal): FolderListing | Promise<FolderListing>;
  /** The real path of the first executable file of that name; undefined if there is none. */
  findProgram?(search: ProgramSearch, signal: AbortSignal): string | undefined | Promise<string | undefined>;
  /** Throws when the program cannot be started or does not exit by itself. */
  query?(query: Query, signal: AbortSignal): QueryResult | Promise<QueryResult>;
}

/**
 * The caller's ports, as a detector has them. The same question is put once in a check. Let a rejection pass:
 * `check` tells a port that failed from one that was not supplied.
 */
export interface ContextPorts {
  readFile(path: string): Promise<string | undefined>;
  locatePath(path: string): Promise<PathLocation>;
  query(query: Query): Promise<QueryResult>;
  /** Absent when the caller supplied none. */
  readonly listFolder?: (path: string) => Promise<FolderListing>;
  /** Absent when the caller supplied none. */
  readonly findProgram?: (search: ProgramSearch) => Promise<string | undefined>;
}

export interface Context<Options> {
  readonly options: Options;
  /** The whole config; empty when the caller gave none. */
  readonly config: Config;
  /** The whole command, for quoting it in a message. Decide on invocations, not on this. */
  readonly source: string;
  readonly analysis: Analysis;
  /** Where the command starts. Undefined when the caller does not say. */
  readonly cwd?: string;
  /** The top of the project that the agent works in; `cwd` when the caller names none. */
  readonly projectRoot?: string;
  readonly host: HostName;
  readonly shell: "bash" | "zsh";
  /** False when the host may well run the command in another shell. */
  readonly shellIsSure?: boolean;
  /** True when the host's shell has functions that run ugrep for `grep` and bfs for `find`. */
  readonly replacesGrepAndFind?: boolean;
  /** As Node names it: "linux", "darwin". */
  readonly platform: string;
  /** Undefined when the host does not say. */
  readonly background: boolean | undefined;
  /** The seconds after which the host ends this call, if the agent has asked for a limit. */
  readonly timeLimit?: number;
  /** False when there is reason to think that the host keeps the command out of its shell's command line. */
  readonly commandInArgv?: boolean;
  readonly ports: ContextPorts;
  report(report: Report): void;
}

export interface Detector<Options extends object = object> {
  readonly id: string;
  readonly summary: string;
  readonly severity: Severity;
  /** `check` is called for each invocation of these programs; "*" stands for every invocation. */
  readonly programs: readonly string[];
  /** Refuse the call when the detector cannot do its job. */
  readonly failClosed?: boolean;
  /** It is fail-closed only once the config sets one of these options. It can never be waived. */
  readonly failClosedWith?: readonly string[];
  /**
   * For a fail-closed detector, how text that could not be analysed names its command: any one of these lists of
   * phrases, in order, with anything between them. `[["gh", "pr edit"]]`. The names of its programs unless given.
   */
  readonly namedBy?: readonly (readonly string[])[];
  /** Its options. */
  readonly defaults?: Options;
  /**
   * The options that hold a path or a list of paths. It gets them absolute, unless the caller gave no `cwd`.
   * A relative default starts at the project's root.
   */
  readonly pathOptions?: readonly string[];
  /** Its paths mean one place for all worktrees: in a project's config, they start from the primary checkout. */
  readonly pathsFromPrimaryCheckout?: boolean;
  /** The options that it cannot work without. It is off while one of them is missing or an empty list. */
  readonly requiredOptions?: readonly string[];
  readonly examples: { readonly bad: readonly string[]; readonly good: readonly string[] };
  check(call: Invocation, context: Context<Options>): void | Promise<void>;
  /** Called once for the whole command, after the calls of `check`, whether or not it has invocations. */
  checkCommand?(context: Context<Options>): void | Promise<void>;
  /** Called when the agent ends its turn, with the calls that it made, oldest first. */
  checkTurn?(calls: readonly TurnCall[], context: TurnContext<Options>): void | Promise<void>;
}

/** A call of the shell that was not refused, as a transcript has it. */
export interface RecordedCall {
  readonly command: string;
  readonly cwd?: string;
  /** Undefined while it is still running, or when it was cut short. */
  readonly status?: number;
  /** Both streams. Undefined when the transcript holds no result yet. */
  readonly output?: string;
}

export interface TurnCall extends RecordedCall {
  readonly analysis: Analysis;
}

export type TurnContext<Options> = Pick<Context<Options>, "options" | "config" | "host" | "ports" | "report"> &
  Pick<CheckOptions, "ownCommand">;

/** A detector that threw, did not answer, or has a mistake in its fields or its severity. */
export interface Crash {
  /** "*" when the analysis itself failed, so that no detector ran. */
  readonly detector: string;
  readonly message: string;
}

/** An invocation that a detector could not judge, because the caller supplied no such port. It is no finding. */
export interface Undecided {
  readonly detector: string;
  readonly port: keyof Ports;
  readonly start: number;
  readonly end: number;
}

/** A severity, or a detector's options with or without one. Options turn on a detector that is off by default. */
export type DetectorSetting = Severity | { readonly severity?: Severity; readonly [option: string]: unknown };

/** A command that changes something which others see, or which is hard to undo. A string is its `command`. */
export type Mutation =
  | string
  | {
      /** The program and any subcommands: "flyctl deploy". */
      readonly command: string;
      /** It is a mutation only with one of these options. */
      readonly with?: readonly string[];
      /** The options that make it a dry run. */
      readonly unless?: readonly string[];
      /** Its options that take a value. */
      readonly values?: readonly string[];
    };

export interface Config {
  readonly detectors?: Readonly<Record<string, DetectorSetting>>;
  /** Added to the built-in table. */
  readonly mutations?: readonly Mutation[];
  /** Added to the built-in table. A string is a wrapper's `command`. */
  readonly wrappers?: readonly (string | Wrapper)[];
}

export interface CheckOptions extends Pick<AnalyzeOptions, "cwd" | "env" | "shell"> {
  /** The top of the project that the agent works in, as an absolute path. */
  readonly projectRoot?: string;
  /** As for `analyze`; `projectRoot` unless given. Give it when the project is only a part of its checkout. */
  readonly checkout?: string;
  /** The built-in detectors unless given. */
  readonly detectors?: readonly Detector[];
  readonly config?: Config;
  /** None unless given: nothing is looked up, and what needs a lookup is listed in `undecided`. */
  readonly ports?: Ports;
  /** The agent that runs the command; "claude" unless given. */
  readonly host?: HostName;
  /** False when the host may well run the command in another shell than `shell`. */
  readonly shellIsSure?: boolean;
  /** True when the host's shell has functions that run ugrep for `grep` and bfs for `find`. */
  readonly replacesGrepAndFind?: boolean;
  /** As Node names it; "linux" unless given. */
  readonly platform?: string;
  /** Whether the host runs the call in the background. Leave it out when the host does not say. */
  readonly background?: boolean;
  /** The seconds after which the host ends this call, if the agent has asked for a limit. */
  readonly timeLimit?: number;
  /** The words that start Foreshell in the agent's shell, for the fixes of `checkTurn`; `["foreshell"]` unless given. */
  readonly ownCommand?: readonly string[];
  /** False when there is reason to think that the host keeps the command out of its shell's command line. */
  readonly commandInArgv?: boolean;
}

export interface CheckResult {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** Absent when nothing was waived. These are not among `findings`, and have no part in the verdict. */
  readonly waived?: readonly WaivedFinding[];
  readonly gaps: readonly Gap[];
  readonly crashes: readonly Crash[];
  readonly undecided: readonly Undecided[];
  /** What the command would write, and so what is not there if it is refused. */
  readonly writes: readonly Write[];
}
