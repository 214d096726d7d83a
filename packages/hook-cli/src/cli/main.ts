import { version } from "../../package.json";
import { UsageError } from "../system/errors.js";
import { print, printError } from "../system/io.js";
import { failWith } from "./failure.js";

export interface Command {
  readonly help: string;
  /** Gives the exit status. */
  run(words: readonly string[]): number | Promise<number>;
}

type Commands = Readonly<Record<string, () => Promise<Command>>>;

// Each command is loaded on use: the hook runs before every shell command, and pays for no other.
const COMMANDS: Commands = {
  check: () => import("./commands/check.js"),
  explain: () => import("./commands/explain.js"),
  hook: () => import("./commands/hook.js"),
  serve: () => import("./commands/serve.js"),
  install: () => import("./commands/install.js"),
  uninstall: () => import("./commands/uninstall.js"),
  doctor: () => import("./commands/doctor.js"),
  detectors: () => import("./commands/detectors.js"),
  log: () => import("./commands/log.js"),
  replay: () => import("./commands/replay.js"),
  "verify-merge": () => import("./commands/verify-merge.js"),
};

const HELP = `Foreshell tells what a shell command will do before it runs. It never runs the command.

Usage: foreshell <command> [options]

Commands:
  check [COMMAND | -]     Report what is wrong with a shell command
  explain [COMMAND | -]   Show what a shell command would run and touch
  replay [PATH...]        Show what the hook would have said to your agents' past commands
  install [HOST...]       Register the hook with the coding agents on this machine
  uninstall [HOST...]     Take the hook out again
  doctor                  Check the config and each registration
  detectors               List the detectors, each with the severity in force
  log                     Show what the hook has refused and warned about
  verify-merge PR         Check that a pull request has reached the trunk
  test-hook               Test any hook on commands in code and data positions
  hook                    Answer a coding agent's hook payload on stdin
  serve                   Answer them as an MCP server that the agent keeps running

Options:
  -h, --help              Show this help, or after a command, its own
  -V, --version           Show the version

Example:
  foreshell check 'until ! pgrep -f job.sh; do sleep 10; done'
`;

function asksForHelp(words: readonly string[]): boolean {
  const end = words.indexOf("--");
  return words.slice(0, end < 0 ? undefined : end).some((word) => word === "--help" || word === "-h");
}

function succeedWith(output: string): number {
  print(output);
  return 0;
}

async function dispatch([name, ...words]: readonly string[], commands: Commands): Promise<number> {
  if (name === undefined) {
    printError(HELP);
    return 2;
  }
  if (name === "help" && words[0] !== undefined) return dispatch([words[0], "--help"], commands);
  if (name === "help" || name === "--help" || name === "-h") return succeedWith(HELP);
  if (name === "--version" || name === "-V") return succeedWith(`${version}\n`);

  const command = Object.hasOwn(commands, name) ? await commands[name]?.() : undefined;
  if (!command) throw new UsageError(`unknown ${name.startsWith("-") ? "option" : "command"} ${name}`);
  return asksForHelp(words) ? succeedWith(command.help) : command.run(words);
}

/** Runs `foreshell` with these arguments on the standard descriptors, and gives its exit status. `more` adds commands. */
export async function runCommandLine(words: readonly string[], more: Commands = {}): Promise<number> {
  const commands = { ...COMMANDS, ...more };
  try {
    return await dispatch(words, commands);
  } catch (error) {
    const command = Object.hasOwn(commands, words[0] ?? "") ? `foreshell ${words[0]}` : "foreshell";
    return failWith(command, error);
  }
}
