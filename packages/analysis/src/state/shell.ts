import type { CompoundCommand } from "@foreshell/lexer";
import { STEPS } from "../budget/costs.js";
import { charge, current } from "../current.js";
import type { Code } from "../execution/frame.js";
import type { Paths } from "../flow/paths.js";
import { MOST_MEANINGS } from "../limits.js";
import type { StatusGraph, StatusNode } from "../status.js";
import type { Value } from "../types.js";
import { computed, either, EMPTY, splitting } from "../values/value.js";
import { mergeDescriptors, type Descriptors } from "./descriptors.js";
import type { Files } from "./files.js";
import type { Store } from "./store.js";
import { mergeVariable, type Variable, type Variables } from "./variables.js";

/** The options of `set -o` and `shopt` that change what the analysis works out, as bits. */
export const OPTIONS = {
  errexit: 1,
  pipefail: 2,
  noglob: 4,
  allexport: 8,
  xtrace: 16,
  lastpipe: 32,
  inherit_errexit: 64,
  xpg_echo: 128,
  nocasematch: 256,
  expand_aliases: 512,
  noexec: 1024,
  verbose: 2048,
  nomatch: 4096,
  nullglob: 8192,
  equals: 16384,
  bareglobqual: 32768,
  extendedglob: 65536,
  nounset: 131072,
} as const;

/** One thing that a name may mean. Without a body, it is no function on that path. */
export interface Meaning {
  readonly body: CompoundCommand | undefined;
  readonly code: Code | undefined;
  readonly unlikely: boolean;
}

/** What `local` hid. It is `sure` unless only some paths declared the local. */
export interface Hidden {
  readonly variable: Variable;
  readonly sure: boolean;
}

export interface Trap {
  readonly run: (shell: Shell) => Shell | undefined;
}

/** The state of one shell on one path. Every field is persistent, so `fork` is a shallow copy. */
export interface Shell {
  variables: Variables;
  hidden: Store<Hidden>;
  functions: Store<readonly Meaning[]>;
  exportedFunctions: readonly string[];
  /** `$0`, then the positional parameters. */
  name: Value;
  positional: readonly Value[];
  cwd: Value;
  /** The stack of `pushd`; undefined when it is not known. */
  directories: readonly Value[] | undefined;
  /** The options that are on, and those that are on or may be. */
  options: number;
  possibleOptions: number;
  descriptors: Descriptors;
  streams: Store<Value>;
  files: Files;
  paths: Paths;
  /** Whose status `$?` holds, whose the status array holds, and whose `wait` would return. */
  last: StatusNode | undefined;
  stages: StatusNode | undefined;
  jobs: StatusNode | undefined;
  /** What may run at exit; undefined stands for a path without a trap. */
  exitTraps: readonly (Trap | undefined)[];
  /** This path is taken only if a command that acts fails. What it runs is listed, but its values are dropped. */
  unlikely: boolean;
}

export const NO_TRAP: Shell["exitTraps"] = [undefined];
const NO_FUNCTION: readonly Meaning[] = [{ body: undefined, code: undefined, unlikely: false }];

export function fork(shell: Shell): Shell {
  charge(STEPS.shellCopy);
  return copyOf(shell);
}

/** A spread would give the copy another layout, which slows down every reader of shells. */
export function shellWith(shell: Shell, changes: Partial<Shell>): Shell {
  return Object.assign(copyOf(shell), changes);
}

function copyOf(shell: Shell): Shell {
  // Written out, since V8 copies slowly by a spread once it has seen several shapes.
  return {
    variables: shell.variables,
    hidden: shell.hidden,
    functions: shell.functions,
    exportedFunctions: shell.exportedFunctions,
    name: shell.name,
    positional: shell.positional,
    cwd: shell.cwd,
    directories: shell.directories,
    options: shell.options,
    possibleOptions: shell.possibleOptions,
    descriptors: shell.descriptors,
    streams: shell.streams,
    files: shell.files,
    paths: shell.paths,
    last: shell.last,
    stages: shell.stages,
    jobs: shell.jobs,
    exitTraps: shell.exitTraps,
    unlikely: shell.unlikely,
  };
}

/** Sets `$?` to a 0 that is no command's status, as `a=1` does. */
export function succeed(shell: Shell): Shell {
  shell.last = undefined;
  shell.paths = shell.paths.succeed();
  return shell;
}

/** Takes over what a subshell or child process leaves behind. */
export function adopt(parent: Shell, child: Shell): Shell {
  parent.files = child.files;
  parent.streams = child.streams;
  parent.paths = child.paths;
  parent.last = parent.stages = child.last;
  return parent;
}

/** After code that was not analysed and ran in this very shell. */
export function forgetShell(shell: Shell, cause: string): void {
  shell.variables = shell.variables.forgotten(cause);
  shell.cwd = computed(cause);
  shell.directories = undefined;
  shell.paths = shell.paths.eitherWay();
  shell.possibleOptions |= OPTIONS.pipefail;
}

function mergeLists(left: readonly Value[], right: readonly Value[]): readonly Value[] | undefined {
  if (left === right) return left;
  charge(STEPS.mergedListItem * left.length);
  return left.length === right.length ? left.map((item, at) => either(item, right[at] ?? EMPTY)) : undefined;
}

export function mergeFunctions(left: Shell, right: Shell): Shell["functions"] {
  if (left.functions === right.functions) return left.functions;
  return left.functions.merge(right.functions, (mine = NO_FUNCTION, theirs = NO_FUNCTION) => {
    if (mine.length > MOST_MEANINGS) return mine;
    const added = theirs
      .map((meaning) => (right.unlikely && !left.unlikely ? { ...meaning, unlikely: true } : meaning))
      .filter((meaning) => !mine.some((own) => own.body === meaning.body && (meaning.unlikely || !own.unlikely)));
    return added.length === 0 ? mine : [...mine, ...added].slice(0, MOST_MEANINGS + 1);
  });
}

/** After a failure the files hardly matter, and a long `&&` chain has as many such paths as commands. */
const MOST_FILES_AFTER_FAILURE = 3;
/** A chain of `&&` and `||` merges at each item every file that it has written. */
const MOST_FILES_WHEN_OVERDRAWN = 16;

function mergeFiles({ files, unlikely }: Shell, other: Shell): Files {
  if (!unlikely && !current().budget.overdrawn) return files.merge(other.files);
  const most = unlikely ? MOST_FILES_AFTER_FAILURE : MOST_FILES_WHEN_OVERDRAWN;
  return files.distanceTo(other.files) > most ? other.files.mergeRoughly(files) : files.merge(other.files);
}

/** Where two paths meet. Either argument may be changed or returned. */
export function merge(graph: StatusGraph, one: Shell | undefined, other: Shell | undefined): Shell | undefined {
  return !one || !other || one === other ? (one ?? other) : mergeBoth(graph, one, other);
}

function mergeBoth(graph: StatusGraph, one: Shell, other: Shell): Shell {
  const left = one.unlikely && !other.unlikely ? other : one;
  const right = left === one ? other : one;
  left.paths = left.paths.merge(right.paths);
  const last = graph.union(left.last, right.last);
  left.stages =
    left.stages === left.last && right.stages === right.last ? last : graph.union(left.stages, right.stages);
  left.last = last;
  left.jobs = graph.union(left.jobs, right.jobs);
  left.functions = mergeFunctions(left, right);
  if (left.exportedFunctions !== right.exportedFunctions)
    left.exportedFunctions = [...new Set([...left.exportedFunctions, ...right.exportedFunctions])];
  if (left.unlikely !== right.unlikely) {
    left.variables = left.variables.assumedOver(right.variables);
    left.files = left.files.assumedOver(right.files);
    return left;
  }
  left.hidden = left.hidden.merge(right.hidden, (mine, theirs) => {
    const variable = mine && theirs ? mergeVariable(mine.variable, theirs.variable) : (mine ?? theirs)?.variable;
    return variable && { variable, sure: mine?.sure === true && theirs?.sure === true };
  });
  left.variables = left.variables.merge(right.variables);
  left.positional = mergeLists(left.positional, right.positional) ?? [splitting(computed("shift or set in a branch"))];
  left.cwd = either(left.cwd, right.cwd);
  left.directories = left.directories && right.directories && mergeLists(left.directories, right.directories);
  left.options &= right.options;
  left.possibleOptions |= right.possibleOptions;
  left.descriptors = mergeDescriptors(left.descriptors, right.descriptors);
  left.streams = left.streams.merge(right.streams, (mine, theirs) =>
    mine && theirs ? either(mine, theirs) : (mine ?? theirs),
  );
  left.files = mergeFiles(left, right);
  if (left.exitTraps !== right.exitTraps) left.exitTraps = [...new Set([...left.exitTraps, ...right.exitTraps])];
  return left;
}

/** Merges neighbours first: they differ least, which keeps a long `&&` chain or `case` from costing its square. */
export function mergeAll(
  graph: StatusGraph,
  shells: readonly (Shell | undefined)[],
  from = 0,
  to = shells.length,
): Shell | undefined {
  if (to - from <= 1) return shells[from];
  const middle = (from + to) >> 1;
  return merge(graph, mergeAll(graph, shells, from, middle), mergeAll(graph, shells, middle, to));
}
