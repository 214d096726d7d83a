// What all of git's subcommands have in common.
import type { Value } from "../../types.js";
import { known, knownPrefix, textOf } from "../../values/value.js";
import { UNKNOWN, type Action } from "../actions.js";
import { optionIn } from "../described.js";
import type { CommandLine, Program } from "../description.js";
import { HERE, startOfPathspecs } from "./places.js";

export const SIGN = "-S --gpg-sign";
export const HUNKS = "-U --unified, --inter-hunk-context";

/** In a `--work-tree` that is elsewhere, some subcommands look for the file of an option there, and some do not. */
function readsElsewhere(line: CommandLine, { reads }: Program): boolean {
  const { options } = line;
  const readsFile = options.options.some(({ name }) => optionIn(reads, name) && options.has(name));
  return readsFile && startOfPathspecs(line) !== HERE;
}

export function command(program: Program): Program {
  const { flags = "", does = [] } = program;
  return {
    ...program,
    flags: `${flags}, -h --help, --end-of-options`,
    does(line) {
      const actions = typeof does === "function" ? does(line) : does;
      return readsElsewhere(line, program) ? [...actions, UNKNOWN] : actions;
    },
  };
}

type Verbs = Readonly<Record<string, (line: CommandLine) => readonly Action[]>>;

/**
 * For a subcommand whose first operand says what to do: `git stash pop`. A key holds verbs divided by spaces, and ""
 * stands for none.
 */
export function byVerb(verbs: Verbs): (line: CommandLine) => readonly Action[] {
  return (line) => {
    const [first] = line.operands;
    const verb = first && line.options.separator !== 0 ? textOf(first) : "";
    const found = Object.entries(verbs).find(([names]) => verb !== undefined && names.split(" ").includes(verb));
    return found ? found[1](line) : [UNKNOWN];
  };
}

/** For `respell`. After this verb, the first operand starts a command with options of its own: `bisect run make -j`. */
export function commandFollows(verb: string): (words: readonly Value[]) => readonly Value[] {
  return (words) => {
    const isOperand = (word: Value): boolean => !knownPrefix(word).startsWith("-");
    const verbAt = words.findIndex(isOperand);
    if (textOf(words[verbAt]) !== verb) return words;
    const commandAt = words.findIndex((word, at) => at > verbAt && isOperand(word));
    const isDivided = commandAt < 0 || textOf(words[commandAt - 1]) === "--";
    return isDivided ? words : words.toSpliced(commandAt, 0, known("--"));
  };
}

export function nothing(): Action[] {
  return [];
}
