// How detectors put a question to git. A checkout may come from anyone and its config can name programs, so git is
// told to run none of them, to take no lock and to write nothing.
import type { Context, ContextPorts } from "../../types.js";

export type Asker = Pick<Context<unknown>, "ports">;

/** In the hook's environment these would point git elsewhere, change how it reads paths, or make it write a log. */
const REMOVED_VARIABLES = [
  ...["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_CONFIG"],
  ...["GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_ATTR_SOURCE", "GIT_EXTERNAL_DIFF"],
  ...["GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"],
  ...["GIT_TRACE", "GIT_TRACE_SETUP", "GIT_TRACE_PERFORMANCE", "GIT_TRACE2", "GIT_TRACE2_EVENT", "GIT_TRACE2_PERF"],
];

const VARIABLES = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches what it lacks. A git that does not know the first of these is left without a transport.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  LC_ALL: "C",
  FORESHELL_EMPTY: "",
};

const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  // Otherwise `git diff` writes the index, even without optional locks.
  "diff.autoRefreshIndex=false",
  "diff.submodule=short",
  "status.submoduleSummary=false",
  "log.showSignature=false",
  "color.ui=false",
];

/** To look into a submodule git starts itself there, under a config whose filters have not been turned off. */
const NOT_INTO_SUBMODULES = "--ignore-submodules=dirty";
const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv"];

/** The options that keep a subcommand from running programs. */
function guardsOf(subcommand: string): string[] {
  switch (subcommand) {
    case "status":
      return [NOT_INTO_SUBMODULES];
    case "diff":
    case "diff-files":
    case "diff-index":
    case "stash show":
      return [NOT_INTO_SUBMODULES, ...NO_DIFF_PROGRAMS];
    case "log":
    case "show":
    case "stash list":
      return NO_DIFF_PROGRAMS;
    default:
      return [];
  }
}

async function run(
  ports: ContextPorts,
  folder: string,
  args: readonly string[],
  answers: readonly number[],
): Promise<string | undefined> {
  // The port can add variables, but not remove them.
  const removals = REMOVED_VARIABLES.flatMap((name) => ["-u", name]);
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  const argv = ["env", ...removals, "git", "--no-pager", ...settings, ...args];
  const result = await ports.query({ argv, cwd: folder, env: VARIABLES }).catch(() => undefined);
  return result && answers.includes(result.status) ? result.stdout : undefined;
}

/** The records of what git prints under `-z`. */
export function recordsOf(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** The names of the filters that the config defines: "lfs" for `filter.lfs.clean`. */
export async function filtersIn({ ports }: Asker, folder: string): Promise<string[] | undefined> {
  const keys = await run(ports, folder, ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\."], [0, 1]);
  // A name that is not UTF-8 cannot be handed back to git, so its filter cannot be turned off.
  if (keys === undefined || keys.includes("\uFFFD")) return undefined;
  const names = recordsOf(keys).map((key) => key.slice("filter.".length, key.lastIndexOf(".")));
  return [...new Set(names)];
}

/** Unlike `-c`, `--config-env` takes a key that holds `=`. An empty value is no command, and is false. */
function turningOff(filter: string): string[] {
  const keys = ["clean", "smudge", "process", "required"];
  return keys.map((key) => `--config-env=filter.${filter}.${key}=FORESHELL_EMPTY`);
}

/**
 * What `git ARGS` prints in a folder, or undefined if the lookup fails. It never rejects. `args` starts with a
 * subcommand that only reads, and `answers` are the exit statuses that are no failure.
 */
export async function askGit(
  context: Asker,
  folder: string,
  args: readonly string[],
  answers: readonly number[] = [0],
): Promise<string | undefined> {
  const filters = await filtersIn(context, folder);
  if (!filters) return undefined;
  const subcommand = args.slice(0, args[0] === "stash" ? 2 : 1);
  const guarded = [...subcommand, ...guardsOf(subcommand.join(" ")), ...args.slice(subcommand.length)];
  return run(context.ports, folder, [...filters.flatMap(turningOff), ...guarded], answers);
}
