// What the descriptions of launchers share.
import type { Value } from "../../types.js";
import { computed, join, known, knownPrefix, textOf } from "../../values/value.js";
import { start, type Action, type Launch } from "../actions.js";
import type { CommandLine, Program } from "../description.js";

/** `NAME=value`, of which the name is known. */
const ASSIGNMENT = /^[^=]+=/;

type How = Partial<Launch>;

export interface Launcher extends Omit<Program, "does"> {
  /** How many operands of its own stand before the command: the duration of `timeout`. */
  readonly ownOperands?: number;
  /** With any of these options it starts nothing. */
  readonly inert?: readonly string[];
  readonly how?: How | ((line: CommandLine, command: readonly Value[]) => How);
  /** What else it does. This is listed after the command, which so finds the files as the shell left them. */
  readonly also?: readonly Action[] | ((line: CommandLine) => readonly Action[]);
}

/** A program that takes options, and then a command. */
export function launcher({ ownOperands = 0, inert = [], how, also = [], ...program }: Launcher): Program {
  const does = (line: CommandLine): readonly Action[] => {
    const others = typeof also === "function" ? also(line) : also;
    if (line.options.has(...inert)) return others;
    const command = line.operands.slice(ownOperands);
    return [...start({ command, ...(typeof how === "function" ? how(line, command) : how) }), ...others];
  };
  return { stopAtOperand: true, ...program, does };
}

/** The same, with the option parser of GNU, which takes the start of a long option. */
export function gnuLauncher(description: Launcher): Program {
  return launcher({ abbreviations: true, ...description });
}

/** Takes NAME=value words off the front of a command. */
export function assigning(words: readonly Value[]): { assignments: readonly Value[]; command: readonly Value[] } {
  const found = words.findIndex((word) => !ASSIGNMENT.test(knownPrefix(word)));
  const count = found < 0 ? words.length : found;
  return { assignments: words.slice(0, count), command: words.slice(count) };
}

/** The words as one string for a shell, so that their quotes are gone: `watch`, `ssh`. */
export function joined(words: readonly Value[]): Launch["command"] {
  return words.length === 0 ? words : join(words, known(" "));
}

/** Without a command it starts a shell, which reads its input. */
export function orShell(command: readonly Value[]): readonly Value[] {
  return command.length > 0 ? command : [known("sh")];
}

export function withoutDashes(words: readonly Value[]): readonly Value[] {
  return textOf(words[0]) === "--" ? words.slice(1) : words;
}

/** The operands after `--`. None if there is no `--`. */
export function afterDashes({ operands, options }: CommandLine): readonly Value[] {
  return operands.slice(options.separator ?? operands.length);
}

export function homeOfLogin(): Value {
  return computed("a login");
}

/** `cause` completes "it runs …". */
export function gap(cause: string): Action {
  return { do: "gap", cause };
}
