// The processes that a command has running while one of its invocations looks at the process table.
import type { Analysis, Invocation, Value } from "@foreshell/analysis";
import { readingOf, type Launch, type Listing, type Pattern } from "@foreshell/analysis/internal";
import type { Span } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import type { Budget } from "../regex/automaton.js";
import { compile } from "../regex/matcher.js";
import type { Context } from "../../types.js";

export interface OwnProcess {
  /** For a message: "the shell that runs this command". */
  readonly name: string;
  /** Its command line, as procps shows it. */
  readonly line: string;
  /** Where the analysed source starts in the line, if it is there. */
  readonly sourceOffset?: number;
}

const BASE_WORK = 4_000_000;
const WORK_PER_CHARACTER = 8;
/** A search is granted this much for each character of its pattern, up to the longest, and for a margin round it. */
const WORK_PER_PATTERN_CHARACTER = 200;
const LONGEST_PATTERN = 1000;
const PATTERN_MARGIN = 32;
const CONTROL_CHARACTER = /[\0-\x1f\x7f-\x9f]/g;

/** procps shows a newline as a space and, in a UTF-8 locale, any other control character as `?`. */
export function displayed(text: string): string {
  return text.replaceAll("\n", " ").replace(CONTROL_CHARACTER, "?");
}

function lineOf(argv: readonly Value[]): string {
  const pieces = (word: Value): string =>
    word.known ? word.text : word.pieces.map((piece) => (typeof piece === "string" ? piece : "?")).join("");
  return displayed(argv.map(pieces).join(" "));
}

function launchOf(call: Invocation): Launch | undefined {
  return readingOf(call)?.actions.find((action) => action.do === "start");
}

/** The text that it has a shell run on another machine, as ssh does. */
function remoteCode(launch: Launch | undefined): Value | undefined {
  return launch?.remote && "known" in launch.command ? launch.command : undefined;
}

/** The launcher keeps a process beside its command's: `sudo` does, and `env` does not. */
function waitsHere(launch: Launch | undefined): boolean {
  return launch !== undefined && !launch.remote && !launch.replaces && !launch.detached;
}

/** Work for scanning a source of this length a few times over. */
export function budgetFor(source: string): Budget {
  return { left: BASE_WORK + WORK_PER_CHARACTER * source.length };
}

export class OwnProcesses {
  private readonly shell: OwnProcess;
  private readonly analysis: Analysis;
  private readonly budget: Budget;
  private readonly processes = new Map<Invocation, OwnProcess>();
  private readonly rows = new Map<OwnProcess, (Listing & { readonly row: OwnProcess })[]>();
  private readonly answers = new WeakMap<OwnProcess, Map<string, boolean | undefined>>();

  constructor({ source, analysis, shell }: Context<unknown>) {
    const prefix = `${shell} -c `;
    this.shell = {
      name: "the shell that runs this command",
      line: prefix + displayed(source),
      sourceOffset: prefix.length,
    };
    this.analysis = analysis;
    this.budget = budgetFor(source);
  }

  /** The process of an invocation; for ssh, the shell that it starts on the other side. */
  of(call: Invocation): OwnProcess {
    let found = this.processes.get(call);
    if (found) return found;
    const code = remoteCode(launchOf(call));
    if (code) found = { name: `the shell that ${call.program} starts`, line: `bash -c ${lineOf([code])}` };
    else found = { name: `this command's own ${call.program ?? "wrapper"}`, line: lineOf(call.argv) };
    this.processes.set(call, found);
    return found;
  }

  /** A process as a row of a listing. The other columns are unknown, so they stand as `?`. */
  rowOf(process: OwnProcess, { indented, width }: Listing): OwnProcess {
    const made = this.rows.get(process) ?? [];
    const earlier = made.find((other) => other.indented === indented && other.width === width);
    if (earlier) return earlier.row;
    const prefix = indented ? "? " : "";
    const holdsSource = process.sourceOffset !== undefined && width === Infinity;
    const row = {
      name: process.name,
      line: prefix + process.line.slice(0, width),
      sourceOffset: holdsSource ? process.sourceOffset + prefix.length : undefined,
    };
    made.push({ indented, width, row });
    this.rows.set(process, made);
    return row;
  }

  /** The processes that wait for an invocation on its own machine, outermost first. */
  ancestors(call: Invocation, commandInArgv: boolean): OwnProcess[] {
    let found = commandInArgv && !call.remote ? [this.shell] : [];
    for (const step of call.via) {
      if (step.kind !== "wrapper" && step.kind !== "shell") continue;
      const { invocation } = step;
      const launch = launchOf(invocation);
      if (launch?.remote) found = [];
      else if (invocation.remote !== call.remote) continue;
      const isShell = launch ? remoteCode(launch) !== undefined : step.kind === "shell";
      const stays = isShell ? !this.replaces(call, invocation) : waitsHere(launch);
      if (stays) found.push(this.of(invocation));
    }
    return found;
  }

  /** A shell replaces itself with its last command, if that is a plain one: `ssh host 'pkill -f job'` is safe. */
  private replaces(call: Invocation, shell: Invocation): boolean {
    const isShell = (step: Invocation["via"][number]): boolean => "invocation" in step && step.invocation === shell;
    const inner = call.via.slice(call.via.findLastIndex(isShell) + 1);
    return (
      inner.every((step) => step.kind === "wrapper" || step.kind === "shell") &&
      call.stdout.kind === shell.stdout.kind &&
      call.stderr.kind === shell.stderr.kind &&
      !this.analysis.invocations[call.index + 1]?.via.some(isShell)
    );
  }

  /**
   * Undefined when the pattern is invalid or too costly. `near` is where the pattern is written: looking there first,
   * with work set aside for it, keeps a command of many searches linear.
   */
  matches(pattern: Pattern, process: OwnProcess, near: Span): boolean | undefined {
    const answers = this.answers.get(process) ?? new Map<string, boolean | undefined>();
    this.answers.set(process, answers);
    const key = `${pattern.syntax} ${pattern.ignoreCase} ${pattern.whole} ${pattern.text}`;
    if (answers.has(key)) return answers.get(key);

    const { line, sourceOffset } = process;
    const reserve = WORK_PER_PATTERN_CHARACTER * (Math.min(pattern.text.length, LONGEST_PATTERN) + PATTERN_MARGIN);
    const spent = this.budget.left < reserve;
    const matcher = compile(pattern, spent ? { left: reserve } : this.budget);
    let answer: boolean | undefined;
    if (sourceOffset !== undefined && matcher?.test(line, sourceOffset + near.start, sourceOffset + near.end))
      answer = true;
    else if (!spent || sourceOffset === undefined) answer = matcher?.test(line);
    answers.set(key, answer);
    return answer;
  }
}

export const ownProcesses = perCheck((context) => new OwnProcesses(context));
