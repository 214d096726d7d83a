// The shell command that `check` or `explain` is asked about, and where it would run.
import { resolve } from "node:path";
import { isatty } from "node:tty";
import type { HostName } from "@foreshell/detectors";
import { loadConfig, showProblem, type LoadedConfig } from "../config/load.js";
import { hostNamed, hostNames } from "../hosts/index.js";
import { PROTOCOLS } from "../hosts/protocols.js";
import { visible } from "../output/visible.js";
import { knownVariables, workingDirectory } from "../system/environment.js";
import { UsageError } from "../system/errors.js";
import { printError, readInput } from "../system/io.js";
import type { Arguments } from "./arguments.js";

export interface Surroundings {
  readonly host: HostName;
  readonly shell: "bash" | "zsh";
  readonly shellIsSure?: boolean;
  readonly platform: string;
  readonly cwd: string | undefined;
  readonly projectRoot?: string | undefined;
  readonly env: Readonly<Record<string, string>>;
}

export const PLATFORMS = ["linux", "darwin", "freebsd", "win32"];

export const SURROUNDING_OPTIONS = ["--host", "--shell", "--platform", "--cwd", "--config"];

export const SURROUNDING_HELP = `  --host NAME       The agent that would run it: ${hostNames().join(", ")} (default: claude)
  --shell NAME      bash or zsh (default: the one that the agent would use here)
  --platform NAME   ${PLATFORMS.join(", ")} (default: this machine's)
  --cwd DIR         Where it would start (default: here)
  --config FILE     Read this config, in place of .foreshell.json and the user's`;

export function readSurroundings(given: Arguments): Surroundings {
  const cwd = given.value("--cwd");
  // Listing the hosts compiles all their records, which `explain` has no other use for.
  const host = given.has("--host") ? given.choice("--host", hostNames()) : undefined;
  return {
    host: host ?? "claude",
    shell: given.choice("--shell", ["bash", "zsh"]) ?? "bash",
    platform: given.choice("--platform", PLATFORMS) ?? process.platform,
    cwd: cwd === undefined ? workingDirectory() : resolve(cwd),
    env: knownVariables(),
  };
}

export function unreadShellNotice(host: HostName, shell: string): string {
  return `${hostNamed(host).title} would use ${visible(shell)}, which the hook does not check; reading this as bash`;
}

/** As `readSurroundings`, but without `--shell` the shell is the one that the host would use on this machine. */
export async function surroundingsHere(given: Arguments): Promise<Surroundings> {
  const surroundings = readSurroundings(given);
  if (given.has("--shell")) return surroundings;
  const { host, platform, cwd } = surroundings;
  const { name, dialect, sure } = await PROTOCOLS[host].shell({ platform, project: cwd });
  if (!dialect) printError(`foreshell: ${unreadShellNotice(host, name)}\n`);
  return { ...surroundings, shell: dialect ?? "bash", shellIsSure: sure && dialect !== undefined };
}

/** Prints the config's problems. Throws if the file that was asked for by name cannot be read at all. */
export async function readConfig(
  file: string | undefined,
  cwd: string | undefined,
): Promise<Pick<LoadedConfig, "config" | "detectors" | "repair">> {
  const { config, detectors, repair, problems } = await loadConfig({ cwd, file });
  for (const problem of problems) {
    if (file !== undefined && problem.unreadable) throw new Error(showProblem(problem));
    printError(`foreshell: ${visible(showProblem(problem))}\n`);
  }
  return { config, detectors, repair };
}

export function readSource({ operands }: Arguments): string {
  const [operand] = operands;
  if (operands.length > 1) throw new UsageError("give the shell command as one argument, in quotes");
  if (operand === undefined && isatty(0)) throw new UsageError("give a shell command, or - to read one from stdin");
  return operand === undefined || operand === "-" ? readInput() : operand;
}
