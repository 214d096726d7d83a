// The commands that only zsh has.
import type { Always, FunctionList, Repeat, SimpleCommand, TupleFor, ZshCompoundCommand } from "@foreshell/lexer";
import { unwind } from "../execution/aborts.js";
import { assignText } from "../execution/assignment.js";
import { unasked, type Frame, type Outcome } from "../execution/frame.js";
import { callFunction, defineFunction } from "../execution/functions.js";
import { Looping } from "../execution/loops.js";
import { eachState, settle } from "../execution/outcome.js";
import { repeat } from "../execution/repeat.js";
import { runList } from "../execution/statements.js";
import { evaluateWord } from "../expansion/arithmetic.js";
import { Expander, expandWords, expandWordsInShell } from "../expansion/words.js";
import { MOST_UNROLLED_ROUNDS } from "../limits.js";
import { fork, mergeAll, succeed, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { EMPTY, known, splits, textOf, unknown } from "../values/value.js";

/** Words that may stand before a command's name. */
const PRECOMMAND_MODIFIERS = ["noglob", "nocorrect", "builtin", "command", "exec", "-"];

/** Runs a loop of so many rounds, or of any number. `prepare` is not given the round in a loop that is listed once. */
function runRounds(
  looping: Looping,
  command: Repeat | TupleFor,
  rounds: number | undefined,
  shell: Shell,
  frame: Frame,
  prepare: (state: Shell, round?: number) => void,
): Outcome {
  looping.facts.rounds = rounds;
  const enter = (state: Shell, round?: number): Shell | undefined => {
    prepare(state, round);
    return looping.round(command.body, state);
  };
  let state: Shell | undefined = rounds === 0 ? succeed(shell) : shell;
  if (rounds !== undefined && rounds <= MOST_UNROLLED_ROUNDS) {
    let round = 0;
    for (; state && round < rounds && !frame.run.budget.exhausted; round++) state = enter(state, round);
    if (!state || round === rounds) return looping.finish(state, false);
  }
  const { length } = looping.exits.breaks;
  const top = repeat(state, frame, (start) => {
    looping.exits.breaks.length = length;
    return enter(start);
  });
  const done = fork(top);
  looping.allowMoreRounds(done);
  return looping.finish(done, false);
}

function runRepeat(command: Repeat, shell: Shell, frame: Frame): Outcome {
  const count = textOf(evaluateWord(command.count, new Expander(shell, frame)));
  const rounds = count === undefined ? undefined : Math.max(Number(count), 0);
  return runRounds(new Looping(command, frame), command, rounds, shell, frame, () => undefined);
}

function runTupleFor(command: TupleFor, shell: Shell, frame: Frame): Outcome {
  const { names, words } = command;
  const items = words ? expandWordsInShell(words, new Expander(shell, frame)) : shell.positional;
  const looping = new Looping(command, frame);
  const rounds = items.some(splits) ? undefined : Math.ceil(items.length / names.length);
  return runRounds(looping, command, rounds, shell, frame, (state, round) => {
    names.forEach((name, place) => {
      const value =
        round === undefined ? unknown({ kind: "loop", inputs: items }) : (items[round * names.length + place] ?? EMPTY);
      assignText(name, value, new Expander(state, frame), command);
    });
  });
}

/** The cleanup is listed once, for every way out of the body but `exit`. The status is that of the body. */
function runAlways({ body, cleanup }: Always, shell: Shell, frame: Frame): Outcome {
  const start = fork(shell);
  const aborts = (frame.process.aborts ??= []);
  const lists: Shell[][] = [aborts];
  for (let loop = frame.loop; loop; loop = loop.outer) lists.push(loop.breaks, loop.continues);
  const lengths = lists.map((list) => list.length);
  const returned = frame.returns?.length ?? 0;
  const outcome = runList(body, shell, frame);
  for (const aborted of aborts.slice(lengths[0])) unwind(aborted, start);
  const states = lists.flatMap((list, index) => list.slice(lengths[index]));
  for (const left of [outcome, ...(frame.returns?.slice(returned) ?? [])])
    eachState(left, (state) => states.push(state));
  const entered = mergeAll(frame.run.graph, states.map(fork)) ?? Object.assign(start, { unlikely: true });
  const end = settle(runList(cleanup, entered, unasked(frame)), frame);
  for (const state of states) {
    if (!end) state.unlikely = true;
    else
      Object.assign(state, end, {
        last: state.last,
        unlikely: state.unlikely || end.unlikely,
        paths: end.paths.eitherWay(),
      });
  }
  return outcome;
}

export function runZshCompound(command: ZshCompoundCommand, shell: Shell, frame: Frame): Outcome {
  switch (command.kind) {
    case "repeat":
      return runRepeat(command, shell, frame);
    case "tuple-for":
      return runTupleFor(command, shell, frame);
    case "always":
      return runAlways(command, shell, frame);
    case "anonymous-function": {
      const words = expandWordsInShell(command.words, new Expander(shell, frame));
      const body = {
        kind: "group",
        start: command.start,
        end: command.end,
        body: command.body,
        redirects: [],
      } as const;
      return callFunction(
        "(anon)",
        { body, code: frame.code, unlikely: false },
        words,
        frame.code.locate(command),
        shell,
        frame,
      );
    }
  }
}

export function defineFunctions(command: FunctionList, shell: Shell, frame: Frame): Outcome {
  for (const name of expandWords(command.names, new Expander(shell, frame))) {
    if (name.known) defineFunction({ ...command, kind: "function", name: name.text }, shell, frame);
    else frame.run.gap("unknown-code", "the name of this function is not known", frame.code.locate(command));
  }
  return { ok: succeed(shell), fail: undefined, certain: true };
}

export function hasNoglob({ words }: SimpleCommand): boolean {
  for (const word of words) {
    const only = word.kind === "word" && word.parts.length === 1 ? word.parts[0] : undefined;
    const name = only && "text" in only ? only.text : "";
    if (name === "noglob") return true;
    if (!PRECOMMAND_MODIFIERS.includes(name)) break;
  }
  return false;
}

/** What runs for redirects without a command: `cat`, or for a lone `<` the pager that this zsh was built with. */
export function nullCommand({ redirects }: SimpleCommand): Value {
  const onlyReads = redirects.length === 1 && redirects[0]?.operator === "<";
  return onlyReads ? unknown({ kind: "variable", name: "READNULLCMD" }) : known("cat");
}
