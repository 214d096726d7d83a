import type { SimpleCommand, Span } from "@foreshell/lexer";
import { withCounters } from "./current.js";
import type { Frame } from "./execution/frame.js";
import type { FlowGraph } from "./flow/graph.js";
import { includes } from "./flow/ranges.js";
import { invocationJson, isReference, isTooLargeToRepeat } from "./json.js";
import type { Call } from "./programs/description.js";
import { isBsd, readCall, type Reading } from "./programs/reading.js";
import { descriptorAt, sinkOf, sourceOf, type InputSource } from "./state/descriptors.js";
import type { Shell } from "./state/shell.js";
import { readFile, unread, type Inputs } from "./state/streams.js";
import type { Variable, Variables } from "./state/variables.js";
import { newStatus, statusOf, type StatusNode } from "./status.js";
import type { Invocation, Sink, Status, Value, Via } from "./types.js";
import { baseName, resolvePath } from "./values/path.js";
import { computed, EMPTY, known } from "./values/value.js";
import { spanOfWord, type GivenVariables, type Written } from "./written.js";

/** What few invocations need room for. */
interface Rare {
  /** What it sets for the command that it starts: `env a=1 cmd`. */
  passed?: GivenVariables[number][];
  isTooLargeToRepeat?: boolean;
}

/** An invocation, with the state that it started in. */
export class ListedInvocation implements Invocation {
  readonly index: number;
  readonly program: string | undefined;
  readonly argv: readonly Value[];
  readonly cwd: Value;
  readonly stdin: Value | undefined;
  readonly span: Span;
  readonly stdout: Sink;
  readonly stderr: Sink;
  status: Status;
  readonly via: readonly Via[];
  readonly remote: boolean;
  outputTested = false;
  readonly #descriptors: Inputs["descriptors"];
  readonly #streams: Inputs["streams"];
  readonly #files: Inputs["files"];
  readonly #variables: Variables;
  readonly #run: Frame["run"];
  readonly #node = newStatus();
  /** Null until it is asked for. */
  #reading: Reading | undefined | null = null;
  /** The simple command that it comes from, itself or through wrappers. Just its words, if they say all there is. */
  #written: Written | SimpleCommand["words"] | undefined;
  #rare: Rare | undefined;

  constructor(argv: readonly Value[], span: Span, shell: Shell, frame: Frame) {
    const { cwd, descriptors, streams, files } = shell;
    this.index = frame.run.invocations.length;
    this.program = baseName(argv[0] ?? EMPTY);
    // A copy has no spare room, while a list that was pushed to has room for 17.
    this.argv = argv.slice();
    this.cwd = cwd;
    const input = unread(shell, descriptorAt(descriptors, 0));
    this.stdin = input && frame.run.afford(input, span);
    this.span = span;
    this.stdout = sinkOf(descriptorAt(descriptors, 1));
    this.stderr = sinkOf(descriptorAt(descriptors, 2));
    this.status = statusOf(this.#node, 0);
    this.via = frame.via;
    this.remote = frame.remote;
    this.#descriptors = descriptors;
    this.#streams = streams;
    this.#files = files;
    this.#variables = shell.variables;
    this.#run = frame.run;
  }

  static nodeOf(invocation: ListedInvocation): StatusNode {
    return invocation.#node;
  }

  static inputOf(call: ListedInvocation): InputSource {
    return sourceOf(descriptorAt(call.#descriptors, 0));
  }

  static flowOf(call: ListedInvocation): FlowGraph {
    return call.#run.flow;
  }

  /** The interpreter itself knows what a builtin does, so no description is looked for. */
  static markAsBuiltin(call: ListedInvocation): void {
    call.#reading = undefined;
  }

  /** The innermost command claims an invocation first, and keeps it. */
  static claim(call: ListedInvocation, written: Written | SimpleCommand["words"]): void {
    call.#written ??= written;
  }

  static notePassed(wrapper: ListedInvocation, name: string, variable: Variable): void {
    ((wrapper.#rare ??= {}).passed ??= []).push([name, variable]);
  }

  static readingOf(call: ListedInvocation): Reading | undefined {
    if (call.#reading === null)
      call.#reading = call.#inRun(() => readCall(call, isBsd(call.#run.platform, call.remote), call.program));
    return call.#reading;
  }

  readers(): readonly Invocation[] {
    return this.#run.readersOf(this);
  }

  env(name: string): Value {
    return this.#inRun(() => this.#variables.inherited(name).elements[0] ?? EMPTY);
  }

  assignments(): ReadonlyMap<string, Value> {
    const starters = this.via.flatMap((step) => ("invocation" in step ? (step.invocation as ListedInvocation) : []));
    const given = [...starters, this].flatMap((call) => [
      ...(call.#howWritten()?.prefixed ?? []),
      ...(call.#rare?.passed ?? []),
    ]);
    // A later step may have dropped or replaced one: `a=1 env -i cmd`.
    const arrived = given.filter(([name, variable]) => this.#inRun(() => this.#variables.get(name)) === variable);
    return new Map(arrived.map(([name]) => [name, this.env(name)]));
  }

  spanOf(argument: number | Value): Span | undefined {
    const written = this.#howWritten();
    const value = typeof argument === "number" ? this.argv[argument] : argument;
    if (!written || !value || !this.argv.includes(value)) return undefined;
    if (typeof argument === "number" && written.argv === this.argv) return spanOfWord(written, argument, this.via);
    // A wrapper hands on the very values that it was given. One value may stand twice: `cp "$a" "$a"`.
    const at = written.argv.indexOf(value);
    return at >= 0 && at === written.argv.lastIndexOf(value) ? spanOfWord(written, at, this.via) : undefined;
  }

  mayHaveSet(name: string): boolean {
    return this.#variables.mayBeTouched(name) || this.#run.environment?.[name] !== undefined;
  }

  readFile(path: string | Value): Value {
    const inputs = { cwd: this.cwd, descriptors: this.#descriptors, streams: this.#streams, files: this.#files };
    return this.#inRun(() => readFile(inputs, typeof path === "string" ? known(path) : path));
  }

  resolve(path: string | Value): Value {
    return this.#inRun(() => resolvePath(this.cwd, typeof path === "string" ? known(path) : path).value);
  }

  /** `JSON.stringify` passes the key under which it has found the invocation. */
  toJSON(key?: string): object {
    const isOnlyNamed = isReference(key) && ((this.#rare ??= {}).isTooLargeToRepeat ??= isTooLargeToRepeat(this));
    return isOnlyNamed ? { index: this.index, program: this.program } : invocationJson(this);
  }

  #howWritten(): Written | undefined {
    const written = this.#written;
    return !written || "argv" in written
      ? written
      : { words: written, argv: this.argv, ends: undefined, prefixed: undefined };
  }

  /** Holes that are made after the analysis has ended still belong to it. */
  #inRun<T>(work: () => T): T {
    return withCounters(this.#run.counters, work);
  }
}

/**
 * What the invocation's description makes of it, or undefined if its program is not described. An invocation that the
 * analysis listed is read once. Any other object is read afresh, as on Linux, and as `program` if that is given.
 */
export function readingOf(
  call: Pick<Invocation, "argv" | "env"> & Partial<Call>,
  program?: string,
): Reading | undefined {
  if (call instanceof ListedInvocation && (program ?? call.program) === call.program)
    return ListedInvocation.readingOf(call);
  const { argv, stdin, cwd = computed("a directory that is not known") } = call;
  const readFile = (path: string | Value): Value => call.readFile?.(path) ?? computed("a file that is not known");
  return readCall({ argv, cwd, stdin, env: (name) => call.env(name), readFile }, false, program);
}

export function stdinSourceOf(call: Invocation): InputSource {
  return call instanceof ListedInvocation ? ListedInvocation.inputOf(call) : { kind: "unknown" };
}

/** Whether `later` can run when none of `calls` has: `[ -n "$x" ] && call; later`. */
export function mayBeSkipped(calls: readonly Invocation[], later: Invocation): boolean {
  const indexes = new Set(calls.map(({ index }) => index));
  return !(later instanceof ListedInvocation) || ListedInvocation.flowOf(later).hasWayAround(indexes, later.index);
}

/** Whether `later` can run once `call` has ended this way. Unlike the gates, it tells two branches of a `case` apart. */
export function mayFollow(call: Invocation, outcome: "success" | "failure", later: Invocation): boolean {
  if (!(call instanceof ListedInvocation)) return false;
  const { succeeded, failed } = ListedInvocation.nodeOf(call);
  return includes(ListedInvocation.flowOf(call).reachableFrom(outcome === "success" ? succeeded : failed), later.index);
}
