// What the descriptions of toolchains share. They run code that is not analysed, so every one has the effect `unknown`,
// and needs only the options that tell its subcommand and its kind of step.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import { start, UNKNOWN, type Launch } from "../actions.js";
import type { Catalogue, CommandLine, Program, Step } from "../description.js";
import { asksForHelp } from "../scripts.js";
import { isOn } from "../switches.js";

export function tool(description?: Program): Program {
  return { does: [UNKNOWN], ...description };
}

/** For a catalogue: nothing more is known of it. */
export function plainTool(): Program {
  return tool();
}

/** For `step`: a check, unless it only explains itself or keeps watching. */
export function verdict({ words, options }: CommandLine): Step | undefined {
  const first = textOf(words[0]);
  if (asksForHelp(words) || first === "help" || first === "version") return undefined;
  return isOn(options, "--watch") || isOn(options, "--watchAll") ? "server" : "check";
}

/** For `step`: a check with any of these options. */
export function verdictWith(...names: string[]): (line: CommandLine) => Step | undefined {
  return (line) => (line.options.has(...names) ? verdict(line) : undefined);
}

/** For a catalogue: its status is a verdict, whatever its arguments. */
export function verifier(): Program {
  return tool({ step: verdict });
}

/** For a catalogue: it runs until it is stopped. */
export function server(): Program {
  return tool({ step: ({ words }) => (asksForHelp(words) ? undefined : "server") });
}

/** Subcommands that are checks, and those that are servers. Spaces divide the names. */
export function steps(checks: string, servers = ""): Catalogue {
  const each = (names: string, describe: () => Program): [string, () => Program][] =>
    names === "" ? [] : names.split(" ").map((name) => [name, describe]);
  return Object.fromEntries([...each(checks, verifier), ...each(servers, server)]);
}

export function withSteps(checks: string, servers?: string, values?: string): Program {
  return tool({ values, subcommands: steps(checks, servers) });
}

/** For `delegates`: the first operand is a script, and the others are its arguments. */
export function scriptOf({ operands: [script, ...words] }: CommandLine): readonly Value[] | undefined {
  return script && [script, ...words.slice(textOf(words[0]) === "--" ? 1 : 0)];
}

/** A program or subcommand that runs the script which it is given. */
export function runsScript(description?: Program): Program {
  return tool({ stopAtOperand: true, delegates: scriptOf, ...description });
}

/** What is started, for a command line whose first operand is a program and no script. */
export type ProgramOf = (line: CommandLine) => Launch | undefined;

/** The same tool, where a name that `programOf` knows is started as a command, which detectors then see. */
export function orStarts(programOf: ProgramOf, description: Program): Program {
  return {
    ...description,
    does: (line) => {
      const launch = programOf(line);
      return launch ? [...start(launch), UNKNOWN] : [UNKNOWN];
    },
    delegates: (line) => (programOf(line) ? undefined : description.delegates?.(line)),
  };
}

export function startsWithOneOf({ operands }: CommandLine, names: string): boolean {
  const first = textOf(operands[0]);
  return first !== undefined && names.split(" ").includes(first);
}

/** An interpreter. With one of the options in `inline`, its code is not in a file. */
export function interpreter(values: string, inline: readonly string[], description?: Program): Program {
  const delegates = (line: CommandLine): readonly Value[] | undefined =>
    line.options.has(...inline) ? undefined : scriptOf(line);
  return runsScript({ values, delegates, ...description });
}
