// bash expands a command's words first, then its assignments, then its redirects: `a=1; a=2 echo $a` prints 1.
import type { Assignment, SimpleCommand, Word } from "@foreshell/lexer";
import { builtinNamed } from "../builtins/table.js";
import { Expander, expandText, expandWords, noteUnmatched } from "../expansion/words.js";
import { NOWHERE } from "../flow/points.js";
import { ListedInvocation } from "../invocation.js";
import { descriptorAt, hasSeveralOutputs, type Descriptor } from "../state/descriptors.js";
import { OPTIONS, succeed, type Shell } from "../state/shell.js";
import { send } from "../state/streams.js";
import type { Value } from "../types.js";
import { endsOf } from "../values/ends.js";
import { computed, concat, EMPTY, known, textOf } from "../values/value.js";
import { isWrittenOut, type Written } from "../written.js";
import { noteRole } from "../zsh/surprises.js";
import { expandArray, runAssignment } from "./assignment.js";
import { list, runCommand } from "./dispatch.js";
import { acted, type Frame, type Outcome } from "./frame.js";
import { eachState } from "./outcome.js";
import { prefixVariables, swap, takeBack, type Saved } from "./prefix.js";
import { applyRedirects, withRedirects } from "./redirects.js";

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

function isWord(word: Word | Assignment): word is Word {
  return word.kind === "word";
}

function expandArguments(words: SimpleCommand["words"], expander: Expander, ends: number[]): Value[] {
  if (words.every(isWord)) return expandWords(words, expander, [], ends);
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
  for (const [at, end] of ends.entries())
    for (const value of endsOf(argv.slice(ends[at - 1] ?? 0, end), FEW_ARGUMENTS)) spelledOut.add(value);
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

interface Expanded extends Pick<Written, "argv" | "ends"> {
  readonly command: SimpleCommand;
  readonly name: string | undefined;
  readonly prefixed: Saved | undefined;
}

/** Tells the invocation at `first`, and those that it starts as a wrapper, how they were written. */
function noteWritten({ command, ends, prefixed }: Expanded, first: number, { run, code }: Frame): void {
  const { invocations } = run;
  const argv = invocations[first]?.argv;
  if (!argv) return;
  const words = code.text === run.source ? command.words : undefined;
  const isPlain = words && !ends && !prefixed && invocations.length === first + 1;
  const written = isPlain ? words : { words, argv, ends, prefixed };
  for (let at = first; at < invocations.length; at++)
    ListedInvocation.claim(invocations[at] as ListedInvocation, written);
}

/** `[ 1 ]` or `test yes`: one word that is written out, and so true on every path and in every round. */
function isConstantTest({ command: { words }, argv, name }: Expanded): boolean {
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

function runsInShell(name: string | undefined, shell: Shell, { process }: Frame): boolean {
  return name !== undefined && Boolean(builtinNamed(name, process.dialect) ?? shell.functions.get(name));
}

/** Runs a command whose redirects are in force. */
function runExpanded(expanded: Expanded, shell: Shell, frame: Frame): Outcome {
  const { command, argv, name, prefixed } = expanded;
  const { invocations } = frame.run;
  const saved = prefixed && swap(shell, prefixed);
  const first = invocations.length;
  const isFunction = name !== undefined && shell.functions.get(name) !== undefined;
  let outcome = runCommand(argv, frame.code.locate(command), shell, frame);
  if (!isFunction) {
    noteWritten(expanded, first, frame);
    if (isConstantTest(expanded)) outcome = { ok: outcome.ok, fail: undefined };
    if (invocations.length === first + 1) closeOtherWay(outcome);
  }
  return saved ? eachState(outcome, (state) => takeBack(prefixed, saved, state)) : outcome;
}

/** `variables` are those that the shell keeps if the command is a program. */
function runWithRedirects(expanded: Expanded, variables: Shell["variables"], shell: Shell, frame: Frame): Outcome {
  const { command, name } = expanded;
  return withRedirects(command.redirects, shell, frame, (opened) => {
    // A program's redirects are expanded after the fork: `cat <<< $((n++))` leaves n alone.
    if (shell.variables !== variables && !runsInShell(name, shell, frame))
      shell.variables = name === undefined ? shell.variables.merge(variables) : variables;
    const first = frame.run.invocations.length;
    const { files } = shell;
    const leavesCopier = opened.length > 0 && hasSeveralOutputs(shell.descriptors) && !runsInShell(name, shell, frame);
    const outcome = runExpanded(expanded, shell, frame);
    if (leavesCopier) leaveCopier(outcome, files, opened, frame);
    for (const descriptor of opened)
      if (descriptor.kind === "output") descriptor.write.writer ??= frame.run.invocations[first];
    return outcome;
  });
}

function runBareExec({ command, argv }: Expanded, expander: Expander): Outcome {
  const { shell, frame } = expander;
  for (const descriptor of applyRedirects(command.redirects, expander)) (frame.process.opened ??= []).push(descriptor);
  list(argv, frame.code.locate(command), shell, frame);
  return acted(shell, frame);
}

function givesOneArgumentEach(ends: readonly number[]): boolean {
  for (let at = 0; at < ends.length; at++) if (ends[at] !== at + 1) return false;
  return true;
}

export function runSimpleCommand(command: SimpleCommand, shell: Shell, frame: Frame): Outcome {
  const { words, assignments, redirects } = command;
  const expander = new Expander(shell, frame);
  const { dialect } = frame.process;
  expander.noglob = dialect.own?.hasNoglob(command) === true;
  const ends: number[] = [];
  const argv = expandArguments(words, expander, ends);
  expander.noglob = false;
  if (argv.length > ends.length) noteSpelledOut(argv, ends, frame);
  const onlyRedirects = argv.length === 0 && assignments.length === 0 && redirects.length > 0;
  if (onlyRedirects && dialect.own) argv.push(dialect.own.nullCommand(command));
  if (argv.length === 0) return runAssignments(command, expander.substitutionMayFail, shell, frame);
  const unprefixed = shell.variables;
  const prefixed = assignments.length > 0 ? prefixVariables(assignments, expander) : undefined;
  const name = textOf(argv[0]);
  noteRole(words, name && shell.functions.get(name) ? "function-argument" : "argument", frame);
  if (expander.needsMatch && runsInShell(name, shell, frame)) noteUnmatched(expander);
  trace(shell);

  const expanded: Expanded = { command, argv, name, prefixed, ends: givesOneArgumentEach(ends) ? undefined : ends };
  if (name === "exec" && argv.length === 1 && !shell.functions.get(name)) return runBareExec(expanded, expander);
  if (redirects.length === 0 && !prefixed) return runExpanded(expanded, shell, frame);
  return runWithRedirects(expanded, dialect.forksBeforePrefix ? unprefixed : shell.variables, shell, frame);
}
