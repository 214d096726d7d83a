import type { Span } from "@foreshell/lexer";
import { Budget } from "./budget/budget.js";
import type { Watch } from "./budget/watch.js";
import { Counters } from "./current.js";
import type { ArrayItem } from "./execution/assignment.js";
import { FlowGraph } from "./flow/graph.js";
import type { Paths } from "./flow/paths.js";
import { ListedInvocation } from "./invocation.js";
import { SHORT_TEXT } from "./limits.js";
import { Precautions } from "./paths/precautions.js";
import { StatusGraph, statusOf, type StatusNode } from "./status.js";
import type { ParsedText } from "./texts.js";
import type { Analysis, AnalyzeOptions, Effect, Gap, Invocation, Value, Wrapper, Write } from "./types.js";
import { forEachHole, keyOf, lengthOf, sameValue, unknown } from "./values/value.js";
import { rollBackSurprises, SHELL_MARKERS, type Surprise } from "./zsh/surprises.js";

/** How much had been listed at some moment. */
export type Checkpoint = readonly [
  invocations: number,
  writes: number,
  gaps: number,
  effects: number,
  surprises: number,
];

/** What one call of `analyze` collects, and all its state but the shell's. */
export class Run {
  readonly invocations: ListedInvocation[] = [];
  readonly writes: Write[] = [];
  readonly gaps: Gap[] = [];
  readonly effects: Effect[] = [];
  readonly surprises: Surprise[] = [];
  readonly texts: ParsedText[] = [];
  /** The links that the command makes, each as an effect on all that it leads to. */
  readonly links: Effect[] = [];
  /** The directory that the command starts in. */
  start: Value | undefined;
  /** The top of a git checkout, if the caller knows one. */
  checkout: string | undefined;
  /** The source is taken for a script file, whose arguments are not known. */
  hasArguments = false;
  readonly graph = new StatusGraph();
  readonly flow = new FlowGraph();
  readonly budget: Budget;
  readonly counters: Counters;
  /** Commands inside one another, at this moment. */
  depth = 0;
  /** Where the top-level statement now being followed starts. */
  position = 0;
  /** Locals that a function unset for its caller, so that later assignments reached the variable below. */
  uncovered: Set<string> | undefined;
  /** The elements behind an argument such as the `a=(1 2)` of `local a=(1 2)`. */
  arrayArguments: WeakMap<Value, readonly ArrayItem[]> | undefined;
  /** A test has asked which shell this is: `[ -n "$BASH_VERSION" ]`. */
  shellTested = false;
  /** Some value has been marked with an `Insertion`. */
  hasInsertions = false;
  /** The bodies of the functions that have been called. */
  followed: Set<object> | undefined;
  /** For the body of a function that was skipped, the names that it runs. */
  namesRun: Map<object, ReadonlySet<string | undefined>> | undefined;
  /** Arguments that are among the first or last few of their word, in commands that have more arguments than words. */
  spelledOut: Set<Value> | undefined;
  /** The places where a path from the top of a checkout was last found to be. Most steps of git name the same: `.git`. */
  lastInCheckout: { readonly from: string; readonly path: string; readonly places: readonly Value[] } | undefined;
  private ownPrecautions: Precautions | undefined;
  private streams = 0;
  private readonly closedStreams: string[] = [];
  private shared: Map<string, Value> | undefined;
  private statuses: Map<number, StatusNode> | undefined;
  private latestStatus: { readonly value: Value; readonly paths: Paths } | undefined;
  private readers: Map<Invocation, Invocation[]> | undefined;

  constructor(
    readonly source: string,
    readonly wrappers: readonly Wrapper[],
    readonly platform: string,
    readonly environment: AnalyzeOptions["env"],
    readonly watch?: Watch,
  ) {
    this.budget = new Budget(source.length, watch);
    this.counters = new Counters(this.budget);
  }

  get precautions(): Precautions {
    return (this.ownPrecautions ??= new Precautions(this.invocations));
  }

  /** The value, if the budget still covers it. */
  afford(value: Value, span: Span): Value {
    return this.budget.spend(lengthOf(value)) ? value : this.tooLarge(span);
  }

  /** Whether a value has outgrown its limits since this was last asked. */
  overflowed(): boolean {
    const { overflowed } = this.counters;
    this.counters.overflowed = false;
    return overflowed;
  }

  tooLarge(span: Span): Value {
    this.gap("limit", "the text that this builds is past the limit on size", span, "");
    return unknown({ kind: "limit" });
  }

  gap(kind: Gap["kind"], message: string, span: Span, text = this.source.slice(span.start, span.end)): void {
    const last = this.gaps.at(-1);
    if (last?.message === message && last.span.start === span.start && last.text === text) return;
    this.gaps.push({ kind, message, span, text });
    this.effects.push({ op: "unknown", by: undefined, span });
  }

  newStream(): string {
    return this.closedStreams.pop() ?? `|${++this.streams}`;
  }

  /** A key for how much of an open file has been read. */
  newPosition(): string {
    return `@${++this.streams}`;
  }

  /** Gives back a key that no descriptor holds any more. Every invocation keeps the streams, so few keys keep it small. */
  closeStream(key: string): void {
    this.closedStreams.push(key);
  }

  /** The same unknown value for the same operation and inputs, so that "${TMPDIR:-/tmp}/a" names one file wherever it stands. */
  once(operation: string, inputs: readonly Value[], make: () => Value): Value {
    if (inputs.some((input) => lengthOf(input) > SHORT_TEXT)) return make();
    const key = JSON.stringify([operation, ...inputs.map(keyOf)]);
    let value = (this.shared ??= new Map()).get(key);
    if (!value) this.shared.set(key, (value = make()));
    return value;
  }

  /** Whether the value is `$?` as it stands on these paths: `exit $?`. */
  isLatestStatus(value: Value, paths: Paths): boolean {
    return this.latestStatus?.paths === paths && sameValue(value, this.latestStatus.value);
  }

  /** A value that remembers whose status it is. `paths` is given for `$?`, and not for the status array. */
  statusValue(node: StatusNode | undefined, paths: Paths | undefined): Value {
    const value = unknown({ kind: "status" });
    if (paths) this.latestStatus = { value, paths };
    if (node) forEachHole(value, (hole) => (this.statuses ??= new Map()).set(hole.id, node));
    return value;
  }

  /** Notes that a test looks at these values, and gives the statuses that they hold: `rc=$?; [ $rc = 0 ]`. */
  examine(values: readonly Value[]): StatusNode | undefined {
    let found: StatusNode | undefined;
    for (const value of values) {
      if (value.known) continue;
      forEachHole(value, (hole) => {
        if (hole.kind === "output") (hole.invocation as ListedInvocation).outputTested = true;
        else if (hole.kind === "status") found = this.graph.union(found, this.statuses?.get(Math.abs(hole.id)));
        else if (hole.kind === "variable") this.shellTested ||= SHELL_MARKERS.includes(hole.name);
      });
    }
    return found;
  }

  readersOf(writer: Invocation): readonly Invocation[] {
    if (!this.readers) {
      const readers = (this.readers = new Map<Invocation, Invocation[]>());
      for (const reader of this.invocations) {
        for (const value of reader.stdin ? [...reader.argv, reader.stdin] : reader.argv) {
          if (value.known) continue;
          forEachHole(value, (hole) => {
            if (hole.kind !== "output" || hole.stream === "stderr") return;
            const list = readers.get(hole.invocation);
            if (!list) readers.set(hole.invocation, [reader]);
            else if (list.at(-1) !== reader) list.push(reader);
          });
        }
      }
    }
    return this.readers.get(writer) ?? [];
  }

  checkpoint(): Checkpoint {
    return [this.invocations.length, this.writes.length, this.gaps.length, this.effects.length, this.surprises.length];
  }

  rollBack(checkpoint: Checkpoint): void {
    [this.invocations.length, this.writes.length, this.gaps.length, this.effects.length] = checkpoint;
    rollBackSurprises(this.surprises, checkpoint[4]);
  }

  finish(): Analysis {
    const { invocations, writes, gaps, effects } = this;
    this.budget.close();
    this.graph.finish();
    for (const invocation of invocations)
      invocation.status = statusOf(ListedInvocation.nodeOf(invocation), invocations.length, this.flow);
    return { invocations, writes, gaps, effects };
  }
}
