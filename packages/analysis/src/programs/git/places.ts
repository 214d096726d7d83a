// Where git works: its directory, its own records, the work tree, and the parts of that which pathspecs name.
import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { resolvePath } from "../../values/path.js";
import { computed, fromPieces, known, knownPrefix, piecesOf, textOf } from "../../values/value.js";
import { below, touching, write, type Action, type Reach, type Touch } from "../actions.js";
import type { CommandLine } from "../description.js";
import { variableSet } from "../environment.js";

export interface GitPlaces {
  readonly directory: Value;
  readonly gitDirectory: Value | undefined;
  readonly workTree: Value | undefined;
}

type Place = Reach & { readonly path: Value };
type Operation = Touch["do"];

export const HERE = known(".");
export const CHANGE: readonly Operation[] = ["write", "remove"];

const WILDCARD = /[*?[\\]/;
/** `*.ts`: only the end of a name is fixed. */
const ANY_NAME_ENDING = /^\*[^*?[\\/]+$/;
/** `.`, `../`: a folder that stays, whatever happens inside it. */
const DOTS = /(?:^|\/)\.\.?\/*$/;
/** `HEAD`, `main~2`, `@{u}`, `a..b`, `3f2a9c1`. */
const REVISION = /^(?:\w*HEAD|@|[0-9a-f]{7,64})$|.[~^]|@\{|[^./]\.\.|^\.\.\.?[^./]/;

/** The path as seen from a directory. One that starts with a hole is taken to be absolute, as in the analysis. */
export function pathFrom(directory: Value, path: Value): Value {
  if (textOf(path) === "") return directory;
  const start = knownPrefix(path);
  return start === "" || start.startsWith("/") ? path : fromPieces([...piecesOf(directory), "/", ...piecesOf(path)]);
}

export function placesOf(line: CommandLine): GitPlaces {
  const { options, call } = line.parent ?? line;
  const directory = options.all("-C").reduce(pathFrom, call.cwd);
  const place = (option: string, variable: string): Value | undefined => {
    const value = options.last(option) ?? variableSet(call, variable);
    return value && textOf(value) !== "" ? pathFrom(directory, value) : undefined;
  };
  return { directory, gitDirectory: place("--git-dir", "GIT_DIR"), workTree: place("--work-tree", "GIT_WORK_TREE") };
}

export function topOfCheckout(line: CommandLine): Value {
  const { directory, workTree } = placesOf(line);
  return workTree ?? computed("the top of the checkout", directory);
}

const USUAL_RECORDS = [write(known(".git"), { inside: true, fromCheckout: true, internal: true })];

/** Git writes its own records: the index, objects and refs. */
export function records(line: CommandLine): readonly Action[] {
  const gitDirectory = placesOf(line).gitDirectory ?? (line.parent?.options.has("--bare") ? HERE : undefined);
  const own = gitDirectory ? [write(gitDirectory, { inside: true, internal: true })] : USUAL_RECORDS;
  const index = variableSet(line.call, "GIT_INDEX_FILE");
  return index ? [...own, write(index)] : own;
}

/** With `--git-dir` alone, the directory is the top of the work tree. */
function wholeTree(line: CommandLine): Place {
  const { gitDirectory, workTree } = placesOf(line);
  if (workTree ?? gitDirectory) return { path: workTree ?? HERE, inside: true };
  return { path: HERE, inside: true, fromCheckout: true };
}

/**
 * The folder in which pathspecs start: the directory, but the top of a `--work-tree` that the directory is outside of.
 * Undefined if it is not known which.
 */
export function startOfPathspecs(line: CommandLine): Value | undefined {
  const { directory, workTree } = placesOf(line);
  if (!workTree) return HERE;
  const [here, top] = [directory, workTree].map((path) => textOf(resolvePath(directory, path).value));
  if (here === undefined || top === undefined) return undefined;
  return top === "/" || `${here}/`.startsWith(`${top}/`) ? HERE : workTree;
}

export function from(start: Value, path: Value): Value {
  return start === HERE ? path : pathFrom(start, path);
}

/** A wildcard matches slashes too. The shell passes on a glob that matches nothing, so that counts as one. */
function placeOf(pathspec: Value, start: Value): Place {
  const word = unglobbed(pathspec);
  const text = knownPrefix(word);
  const wildcard = text.search(WILDCARD);
  if (wildcard < 0) {
    const path = from(start, word);
    return word.known && DOTS.test(text) ? { path, inside: true } : { path, recursive: true };
  }
  const slash = text.lastIndexOf("/", wildcard);
  const folder = slash < 0 ? start : from(start, known(text.slice(0, slash) || "/"));
  const name = text.slice(slash + 1);
  const endsAlike = word.known && ANY_NAME_ENDING.test(name);
  return endsAlike ? { path: below(folder, name), recursive: true } : { path: folder, inside: true };
}

function touches(operations: readonly Operation[], places: readonly Place[]): Action[] {
  const actions: Action[] = [];
  for (const place of places) for (const operation of operations) actions.push(touching(operation, place.path, place));
  return actions;
}

export function touchesTree(line: CommandLine, operations = CHANGE): Action[] {
  return touches(operations, [wholeTree(line)]);
}

/** Pathspecs with magic (`:/`, `:!docs`), or from a file, may name anything in the checkout. */
export function touchesPaths(line: CommandLine, pathspecs: readonly Value[], operations = CHANGE): Action[] {
  const start = startOfPathspecs(line);
  const hasMagic = pathspecs.some((pathspec) => knownPrefix(pathspec).startsWith(":"));
  if (!start || hasMagic || line.options.has("--pathspec-from-file")) return touchesTree(line, operations);
  const places = pathspecs.map((pathspec) => placeOf(pathspec, start));
  return touches(operations, places);
}

/** It may change any file of the checkout, as a merge does. */
export function changesCheckout(line: CommandLine): Action[] {
  return [...records(line), ...touchesTree(line)];
}

/** The operands that may be paths, where revisions can come first: `git diff HEAD~ src`. */
export function pathsAmong({ operands, options }: CommandLine): readonly Value[] {
  if (options.separator !== undefined) return operands.slice(options.separator);
  return operands.filter((word) => !word.known || !REVISION.test(word.text));
}
