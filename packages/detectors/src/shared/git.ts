// A view of git's command line, as its description reads it.
import { parseOptions, type Invocation, type OptionSpec, type ParsedOptions, type Value } from "@foreshell/analysis";
import { givenSetting, placesOf, readingOf, textOf, type Reading } from "@foreshell/analysis/internal";

export interface GitCommand {
  /** "push", "stash". Empty when there is none, and undefined when it is not known. */
  readonly command: string | undefined;
  /** The options and operands after it. */
  readonly options: ParsedOptions;
  /** Where git works: the invocation's directory, then each `-C`. It keeps `..`, which git takes after symlinks. */
  readonly directory: Value;
  /** From `--git-dir` and `--work-tree`, or GIT_DIR and GIT_WORK_TREE if the command sets them. */
  readonly gitDirectory: Value | undefined;
  readonly workTree: Value | undefined;
  /**
   * What the command sets a key to for this run, by `-c`, `--config-env` or `GIT_CONFIG_COUNT`: "core.hooksPath", in
   * any case that git takes. Undefined if it does not, and an unknown value if it may: `git -c "$x" commit`.
   */
  setting(key: string): Value | undefined;
}

const NO_OPTIONS: OptionSpec = {};

/** Reads an invocation of git. Aliases in the user's config are not known. */
export function readGit(call: Pick<Invocation, "argv" | "cwd" | "env">): GitCommand {
  const { line } = readingOf(call, "git") as Reading;
  const asksForHelp = (line.parent ?? line).options.has("--help");
  const common = { ...placesOf(line), setting: (key: string) => givenSetting(line, key) };
  if (line.parent) return { command: asksForHelp ? "help" : line.command, options: line.options, ...common };

  // A subcommand that is not described is the first operand.
  const [name, ...words] = line.operands;
  const written = name ? textOf(name) : "";
  return { command: asksForHelp ? "help" : written, options: parseOptions(words, NO_OPTIONS), ...common };
}
