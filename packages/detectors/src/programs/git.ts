// The one place where git's command line is read.
import { parseOptions, type Invocation, type OptionSpec, type ParsedOptions, type Value } from "@foreshell/analysis";
import { fromPieces, known, knownPrefix, piecesOf, textOf } from "@foreshell/analysis/internal";
import { variableSet } from "./environment.js";
import { gitOptionsOf } from "./git-options.js";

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
}

const GLOBAL: OptionSpec = {
  values: ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--super-prefix", "--config-env", "--attr-source"],
  stopAtOperand: true,
};

/** The path as seen from a directory. One that starts with a hole is taken to be absolute, as in the analysis. */
export function pathFrom(directory: Value, path: Value): Value {
  if (textOf(path) === "") return directory;
  const start = knownPrefix(path);
  return start === "" || start.startsWith("/") ? path : fromPieces([...piecesOf(directory), "/", ...piecesOf(path)]);
}

/** `git -c alias.p='push -f' p` is a push. An alias that starts with `!` or holds quotes is left as it is. */
function withAlias(words: readonly Value[], settings: readonly Value[]): readonly Value[] {
  if (settings.length === 0) return words;
  const start = `alias.${textOf(words[0]) ?? ""}=`;
  const alias = settings
    .map(textOf)
    .findLast((setting) => setting?.startsWith(start))
    ?.slice(start.length);
  if (alias === undefined || /^!|["'\\]/.test(alias)) return words;
  return [...alias.trim().split(/\s+/).map(known), ...words.slice(1)];
}

/** Reads an invocation of git. Aliases in the user's config are not known. */
export function readGit(call: Pick<Invocation, "argv" | "cwd" | "env">): GitCommand {
  const global = parseOptions(call.argv.slice(1), GLOBAL);
  const [name, ...words] = withAlias(global.operands, global.all("-c"));
  const command = global.has("--help", "-h") ? "help" : name ? textOf(name) : "";
  const directory = global.all("-C").reduce(pathFrom, call.cwd);
  const path = (option: string, variable: string): Value | undefined => {
    const value = global.last(option) ?? variableSet(call, variable);
    return value && textOf(value) !== "" ? pathFrom(directory, value) : undefined;
  };
  return {
    command,
    options: parseOptions(words, gitOptionsOf(command ?? "")),
    directory,
    gitDirectory: path("--git-dir", "GIT_DIR"),
    workTree: path("--work-tree", "GIT_WORK_TREE"),
  };
}
