// bash expands a command's words first, then its assignments, then its redirects: `a=1; a=2 echo $a` prints 1.
import type { Assignment, SimpleCommand, Word } from "@foreshell/lexer";
import { builtinNamed } from "../builtins/table.js";
import { Expander, expandText, expandWords, noteUnmatched } from "../expansion/words.js";
import { NOWHERE } from "../flow/graph.js";
import { ListedInvocation } from "../invocation.js";
import { MOST_INPUTS } from "../limits.js";
import { descriptorAt, hasSeveralOutputs, type Descriptor } from "../state/descriptors.js";
import { OPTIONS, succeed, type Shell } from "../state/shell.js";
import { send } from "../state/streams.js";
import { ATTRIBUTES, has, mayConvert, scalar, unsure, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, concat, EMPTY, known, textOf } from "../values/value.js";
import { isWrittenOut, type Written } from "../written.js";
import { notePlainAssignment, noteRole } from "../zsh/surprises.js";
import { expandArray, runAssignment } from "./assignment.js";
import { list, runCommand } from "./dispatch.js";
import { acted, type Frame, type Outcome } from "./frame.js";
import { eachState } from "./outcome.js";
import { applyRedirects, withRedirects } from "./redirects.js";
import { leaveGap, noteAssignment } from "./unmodelled.js";

/** Of one word: `{src,lib,test}`. */
const FEW_ARGUMENTS = 8;

function expandDeclaration({ name, subscript, append, value }: Assignment, expander: Expander): Value {
  const index = subscript ? concat(concat(known("["), expandText(subscript, expander)), known("]")) : EMPTY;
  const start = concat(concat(known(name), index), known(append ? "+=" : "="));
  if (value.kind === "word") return concat(start, expandText(value, expander));
  const argument = concat(start, computed("an array"));
  (expander.frame.run.arrayArguments ??= new WeakMap()).set(argument, expandArray(value, expander));
  return argument;
}

function expandArguments(words: SimpleCommand["words"], expander: Expander, ends: number[]): Value[] {
  if (words.every((word) => word.kind === "word")) return expandWords(words as readonly Word[], expander, [], ends);
  const argv: Value[] = [];
  for (const word of words) {
    if (word.kind === "word") expandWords([word], expander, argv);
    else argv.push(expandDeclaration(word, expander));
    ends.push(argv.length);
  }
  return argv;
}

/** So that `rm f{1..999} ~` takes `~`, even when there are no steps for all the names before it. */
function noteSpelledOut(argv: readonly Value[], ends: readonly number[], { run }: Frame): void {
  const spelledOut = (run.spelledOut ??= new Set());
  let start = 0;
  for (const end of ends) {
    for (const value of argv.slice(start, Math.min(end, start + FEW_ARGUMENTS))) spelledOut.add(value);
    start = end;
  }
}

function trace(shell: Shell): void {
  if (shell.possibleOptions & (OPTIONS.xtrace | OPTIONS.verbose))
    send(shell, descriptorAt(shell.descriptors, 2), computed("set -x"), { writer: undefined });
}

function runAssignments(
  command: SimpleCommand,
  wordsMayFail: boolean | undefined,
  shell: Shell,
  frame: Frame,
): Outcome {
  const expander = new Expander(shell, frame, frame.asking);
  expander.substitutionMayFail = wordsMayFail;
  for (const assignment of command.assignments) runAssignment(assignment, expander);
  trace(shell);
  // The status is that of the last substitution, if there is one: `out=$(cmd) || exit`.
  const mayFail = expander.substitutionMayFail;
  if (mayFail === undefined) succeed(shell);
  if (!frame.process.dialect.keepsStatusArray) shell.stages = shell.last;
  if (mayFail === undefined && command.redirects.length === 0) return { ok: shell, fail: undefined, certain: true };
  return withRedirects(command.redirects, shell, frame, () =>
    mayFail ? { ok: shell, fail: shell } : acted(shell, frame),
  );
}

type Saved = [name: string, variable: Variable][];

function swap(shell: Shell, saved: Saved): Saved {
  const replaced = saved.map(([name]): Saved[number] => [name, shell.variables.get(name)]);
  for (const [name, variable] of saved) shell.variables = shell.variables.set(name, variable);
  return replaced;
}

function prefixValue({ value, append }: Assignment, variable: Variable, expander: Expander): Value {
  if (value.kind === "array") {
    const items = expandArray(value, expander).map((item) => item.value);
    return computed("an array", ...items.slice(0, MOST_INPUTS));
  }
  const text = expandText(value, expander);
  const appendsToDeclared = append && variable.attributes !== ATTRIBUTES.none;
  if (appendsToDeclared || mayConvert(variable) || has(variable, "reference")) return computed("declare", text);
  return concat(append ? (variable.elements[0] ?? EMPTY) : EMPTY, text);
}

/** Works out the variables that `a=1 b=$a cmd` gives to cmd alone. */
function prefixVariables(assignments: readonly Assignment[], expander: Expander): Saved {
  const { shell, frame } = expander;
  const before = new Map<string, Variable>();
  for (const assignment of assignments) {
    const { name } = assignment;
    const variable = shell.variables.get(name);
    const value = prefixValue(assignment, variable, expander);
    noteAssignment(name, assignment, frame);
    if (frame.process.dialect.own?.variables.isSpecial(name)) leaveGap(name, frame.code.locate(assignment), frame);
    notePlainAssignment(name, assignment, frame);
    if (!before.has(name)) before.set(name, shell.variables.get(name));
    if (has(variable, "readOnly")) continue;
    shell.variables = shell.variables.set(name, { ...scalar(value, true), prefixed: true });
  }
  return swap(shell, [...before]);
}

/** Tells the invocation at `first`, and those that it starts as a wrapper, how they were written. */
function noteWritten(
  command: SimpleCommand,
  ends: number[],
  prefixed: Saved | undefined,
  first: number,
  { run, code }: Frame,
): void {
  const { invocations } = run;
  const argv = invocations[first]?.argv;
  if (!argv) return;
  const written: Written = {
    words: code.text === run.source ? command.words : undefined,
    argv,
    ends: ends.every((end, at) => end === at + 1) ? undefined : ends,
    prefixed,
  };
  for (let at = first; at < invocations.length; at++)
    ListedInvocation.claim(invocations[at] as ListedInvocation, written);
}

/** `[ 1 ]` or `test yes`: one word that is written out, and so true on every path and in every round. */
function isConstantTest({ words }: SimpleCommand, argv: readonly Value[]): boolean {
  const name = textOf(argv[0]);
  const hasOneOperand = (name === "[" && argv.length === 3) || (name === "test" && argv.length === 2);
  if (!hasOneOperand || !textOf(argv[1])) return false;
  return words.every((word) => word.kind === "word" && word.parts.every(isWrittenOut));
}

/** A builtin such as `true` or `false` has one way out, so nothing hangs on its status. */
function closeOtherWay({ ok, fail, certain }: Outcome): void {
  const state = certain ? ok : ok ? undefined : fail;
  if (!state) return;
  state.paths = ok ? state.paths.succeed() : state.paths.fail();
  if (state.last) state.last.succeeded = state.last.failed = NOWHERE;
}

/** zsh does not wait for the process that copies a program's output to several files: `cat a >f >g; cat f`. */
function leaveCopier(
  outcome: Outcome,
  before: Shell["files"],
  opened: readonly Descriptor[],
  { process }: Frame,
): void {
  // The program may read what the copier appends, and print it again.
  const appends = opened.some((descriptor) => descriptor.kind === "output" && descriptor.write.mode === "append");
  process.disowned = true;
  eachState(outcome, (state) => {
    if (appends)
      send(state, descriptorAt(state.descriptors, 1), computed("output that may be read again"), { writer: undefined });
    state.files = state.files.contest(before);
  });
}

export function runSimpleCommand(command: SimpleCommand, shell: Shell, frame: Frame): Outcome {
  const expander = new Expander(shell, frame);
  const { dialect } = frame.process;
  expander.noglob = dialect.own?.hasNoglob(command) === true;
  const ends: number[] = [];
  const argv = expandArguments(command.words, expander, ends);
  expander.noglob = false;
  if (argv.length > ends.length) noteSpelledOut(argv, ends, frame);
  const onlyRedirects = argv.length === 0 && command.assignments.length === 0 && command.redirects.length > 0;
  if (onlyRedirects && dialect.own) argv.push(dialect.own.nullCommand(command));
  if (argv.length === 0) return runAssignments(command, expander.substitutionMayFail, shell, frame);
  const unprefixed = shell.variables;
  const prefixed = command.assignments.length > 0 ? prefixVariables(command.assignments, expander) : undefined;
  const span = frame.code.locate(command);
  const name = textOf(argv[0]);
  noteRole(command.words, name && shell.functions.get(name) ? "function-argument" : "argument", frame);
  const runsInShell = (): boolean =>
    name !== undefined && Boolean(builtinNamed(name, dialect) ?? shell.functions.get(name));
  if (expander.needsMatch && runsInShell()) noteUnmatched(expander);
  trace(shell);

  if (name === "exec" && argv.length === 1 && !shell.functions.get(name)) {
    const opened = applyRedirects(command.redirects, expander);
    for (const descriptor of opened) (frame.process.opened ??= []).push(descriptor);
    list(argv, span, shell, frame);
    return acted(shell, frame);
  }
  const variables = dialect.forksBeforePrefix ? unprefixed : shell.variables;
  return withRedirects(command.redirects, shell, frame, (opened) => {
    // A program's redirects are expanded after the fork: `cat <<< $((n++))` leaves n alone.
    if (shell.variables !== variables && !runsInShell()) {
      shell.variables = name === undefined ? shell.variables.merge(variables) : variables;
    }
    const saved = prefixed && swap(shell, prefixed);
    const first = frame.run.invocations.length;
    const isFunction = name !== undefined && shell.functions.get(name) !== undefined;
    const { files } = shell;
    const leavesCopier = opened.length > 0 && hasSeveralOutputs(shell.descriptors) && !runsInShell();
    let outcome = runCommand(argv, span, shell, frame);
    if (!isFunction) noteWritten(command, ends, prefixed, first, frame);
    if (leavesCopier) leaveCopier(outcome, files, opened, frame);
    if (!isFunction && isConstantTest(command, argv)) outcome = { ok: outcome.ok, fail: undefined };
    if (!isFunction && frame.run.invocations.length === first + 1) closeOtherWay(outcome);
    for (const descriptor of opened)
      if (descriptor.kind === "output") descriptor.write.writer ??= frame.run.invocations[first];
    if (!saved) return outcome;
    return eachState(outcome, (state) => {
      // A prefix that the command itself exports or changes may stay: `a=1 export a`.
      const touched = prefixed.filter(([variable, given]) => state.variables.get(variable) !== given);
      swap(state, saved);
      for (const [variable] of touched)
        state.variables = state.variables.set(
          variable,
          unsure(computed("a prefix assignment that the command changes")),
        );
    });
  });
}
