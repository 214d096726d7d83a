// What a command has made sure of, and what it has left to chance: the values that it tests, the substitutions that may
// print nothing, and each `cd`. A test counts from where it stands, whichever way it goes.
import type { Span } from "@foreshell/lexer";
import type { Hole, Invocation, Value } from "../types.js";
import { noteOf } from "../values/notes.js";
import { onlyHole } from "../values/parts.js";
import { forEachHole, keyOf, marksOf, textOf, withMarks } from "../values/value.js";

/** A `cd` or `pushd`. */
export interface Move {
  readonly by: Invocation;
  readonly target: Value;
  readonly from: Value;
}

/** A substitution, with the last invocation in it. */
export interface Capture {
  readonly span: Span;
  readonly last: Invocation;
}

/** `$(cd "$d" && pwd)` has a `cd` among this many last invocations. */
const LAST_STEPS = 3;
const POSITION = /^[1-9]\d*$/;
/** The operators that deal with a missing value, and so are let through by `set -u`. */
const HANDLES_MISSING = /^:{0,2}[-=?+]$/;
const TESTS_VALUE = /^:?[?+]$/;

export class Precautions {
  /** By the directory that it led to. Each `cd` makes a new value. */
  readonly moves = new Map<Value, Move>();
  /** The holes of `${a:-b}`, whose first option is never empty. */
  readonly defaults = new Set<number>();
  private readonly captures = new Map<number, Capture>();
  /** By a hole's id, a `cd`, or the name of a parameter that is known to be empty: when it was first tested. */
  private readonly tested = new Map<number | Invocation | string, number>();
  /** By the id of a variable that was lost track of: when `set -u` first showed that it is set. */
  private readonly shownSet = new Map<number, number>();
  private readonly testedTexts = new Map<string, number>();
  /** The parameters that were known to be empty in the words of each invocation. */
  private readonly blanks = new Map<number, Set<string>>();

  constructor(private readonly invocations: readonly Invocation[]) {}

  /** `[`, `[[` or `case` looks at these values. `[` is listed by now, and the others never are. */
  noteTest(values: readonly Value[]): void {
    const now = this.invocations.length;
    for (const name of [...this.blanksOf(now - 1), ...this.blanksOf(now)]) this.mark(name);
    for (const value of values) {
      this.vouchFor(value);
      if (!this.testedTexts.has(keyOf(value))) this.testedTexts.set(keyOf(value), now);
    }
  }

  noteExpansion(name: string, operator: string | null, found: Expanded, nounset: boolean): void {
    if (name === "#") return this.mark(name);
    const [value] = found.items;
    const isBlank = textOf(value) === "";
    if (isBlank) this.blanks.set(this.invocations.length, this.blanksOf(this.invocations.length).add(name));
    if (!value || (operator === null && !nounset)) return;
    const stopsIfUnset = nounset && found.set !== true && !HANDLES_MISSING.test(operator ?? "");
    if (TESTS_VALUE.test(operator ?? "")) this.vouchFor(value);
    else if (stopsIfUnset) this.vouchForVariables(value);
    else return;
    if (isBlank) this.mark(name);
  }

  /** Gives the output of a substitution whose invocations start at `from`, marked if it rests on a `cd`. */
  noteCapture(output: Value, span: Span, from: number): Value {
    const steps = this.invocations.slice(Math.max(from, this.invocations.length - LAST_STEPS));
    const last = steps.at(-1);
    const cd = steps.find(({ program }) => program === "cd");
    if (cd && cd !== last) return withMarks(output, [{ kind: "after-cd", cd, span, output }]);
    const hole = onlyHole(output);
    if (hole && last && !this.captures.has(Math.abs(hole.id))) this.captures.set(Math.abs(hole.id), { span, last });
    return output;
  }

  noteDefault(choice: Value): void {
    const hole = onlyHole(choice);
    if (hole) this.defaults.add(hole.id);
  }

  captureOf(hole: Hole): Capture | undefined {
    return this.captures.get(Math.abs(hole.id));
  }

  blanksOf(index: number): Set<string> {
    return this.blanks.get(index) ?? new Set();
  }

  /** Whether it was tested before this invocation ran. A look at `$#` stands for a test of each argument. */
  isTested(subject: Hole | Invocation | string, before: Invocation): boolean {
    const isHole = typeof subject === "object" && "kind" in subject;
    const name = isHole && subject.kind === "variable" ? subject.name : subject;
    const isArgument = typeof name === "string" && POSITION.test(name);
    const keys = [isHole ? Math.abs(subject.id) : subject, ...(isArgument ? ["#"] : [])];
    return keys.some((key) => (this.tested.get(key) ?? Infinity) <= before.index);
  }

  isShownSet(hole: Hole, before: Invocation): boolean {
    return (this.shownSet.get(Math.abs(hole.id)) ?? Infinity) <= before.index;
  }

  /** Whether a test has had this very text for an operand. */
  isTextTested(text: Value, before: Invocation): boolean {
    return (this.testedTexts.get(keyOf(text)) ?? Infinity) <= before.index;
  }

  private vouchFor(value: Value): void {
    forEachHole(value, (hole) => this.mark(Math.abs(hole.id)));
    for (const mark of marksOf(value)) if (mark.kind === "after-cd") this.mark(mark.cd);
  }

  /** `set -u` stops at a variable that is not set, but not at one that a failed substitution has left empty. */
  private vouchForVariables(value: Value): void {
    forEachHole(value, (hole) => {
      const id = Math.abs(hole.id);
      if (hole.kind === "variable") this.mark(id);
      else if (noteOf(hole)?.kind === "earlier" && !this.shownSet.has(id))
        this.shownSet.set(id, this.invocations.length);
    });
  }

  private mark(key: number | Invocation | string): void {
    if (!this.tested.has(key)) this.tested.set(key, this.invocations.length);
  }
}

interface Expanded {
  readonly items: readonly Value[];
  readonly set: boolean | undefined;
}
