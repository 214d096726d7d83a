import { withNote, type Extent } from "../../values/notes.js";
import type { Hole, Value } from "../../types.js";
import { baseName, resolvePath } from "../../values/path.js";
import { computed, concat, known, knownPrefix, piecesOf, splitting, textOf, unknown } from "../../values/value.js";
import { below, oneOf, read, remove, start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { findMisfit } from "../porting/files.js";
import type { Misfit } from "../porting/porting.js";
import { FindExpression, type FindAction, type Names } from "./find-expression.js";
import { substitute } from "./substitute.js";

/** The options that stand before the roots: GNU's `-L` and `-O2`, and BSD's `-E` and `-x`. */
const LEADING_OPTION = /^-([HLPEXdsx]+|O\d*|-)$/;
const STARTS_THE_EXPRESSION = /^(-.|[(!]$)/;
/** What stands before a pattern's first wildcard, and after its last. */
const FIXED_START = /^[^*?[]*/;
const FIXED_END = /(?<=^|[*?\]])[^*?\]]*$/;
/** `[aA]`, once it is in lower case. */
const EITHER_CASE = /\[([a-z])\1\]/g;
const SPLITS_OR_GLOBS = /[\s*?[]/;

interface Search {
  readonly roots: readonly Value[];
  readonly expression: FindExpression;
  readonly cwd: Value;
  /** How many words stand before the expression. */
  readonly start: number;
}

function searchOf({ operands: words, call }: CommandLine): Search {
  const roots: Value[] = [];
  let at = 0;
  for (; at < words.length; at++) {
    const text = textOf(words[at]) ?? "";
    const next = words[at + 1];
    if (text === "-f" && next) roots.push(next);
    if (text === "-f" || text === "-D") at++;
    else if (!LEADING_OPTION.test(text)) break;
  }
  for (; at < words.length && !STARTS_THE_EXPRESSION.test(knownPrefix(words[at] as Value)); at++)
    roots.push(words[at] as Value);
  const expression = new FindExpression(words.slice(at));
  const listed = !expression.understood && words.some((word) => textOf(word) === "-files0-from");
  if (roots.length === 0) roots.push(listed ? computed("find") : known("."));
  return { roots, expression, cwd: call.cwd, start: at };
}

/** Goes by the two ends of the pattern, in either case. */
function mayBeNamed(name: string, pattern: string): boolean {
  const folded = pattern.toLowerCase().replace(EITHER_CASE, "$1");
  const [start = "", end = ""] = [FIXED_START.exec(folded)?.[0], FIXED_END.exec(folded)?.[0]];
  return name.toLowerCase().startsWith(start) && name.toLowerCase().endsWith(end);
}

/** find tests the root itself too, before what is in it. */
function mayFindRoot(root: Value, names: Names, { leastDepth }: FindExpression): boolean {
  if (leastDepth > 0) return false;
  const name = baseName(withoutLastSlash(root));
  return !names || !name || names.some((pattern) => mayBeNamed(name, pattern));
}

function anyName(pattern: string): Value {
  return unknown({ kind: "glob", pattern, dotFiles: true });
}

/** find prints `src/a` for the root `src/`. */
export function withoutLastSlash(root: Value): Value {
  return root.known && root.text.endsWith("/") ? known(root.text.slice(0, -1)) : root;
}

function namesAt({ names }: FindAction, { understood }: FindExpression): Names {
  return understood ? names : undefined;
}

/** Every form that a path may have when it reaches the action. */
function pathsAt(action: FindAction, { roots, expression }: Search): Value[] {
  const names = namesAt(action, expression);
  return roots.flatMap((root) => {
    const folder = withoutLastSlash(root);
    const inside = (names ?? ["*"]).map((name) =>
      expression.mostDepth === 1 ? concat(concat(folder, known("/")), anyName(name)) : below(folder, name),
    );
    return mayFindRoot(root, names, expression) ? [root, ...inside] : inside;
  });
}

/** Undefined if tests pick what reaches the action. A command before it is a test too: `-exec grep -q x {} ; -delete`. */
function extentAt(action: FindAction, { understood, picks, spares, actions }: FindExpression): Extent | undefined {
  const followsCommand = actions.slice(0, actions.indexOf(action)).some(({ batches }) => batches === false);
  if (!understood || picks || followsCommand) return undefined;
  return spares ? "most" : "all";
}

function takesAnyName({ names }: FindAction): boolean {
  return !names || names.includes("*");
}

/** Any one of the paths that reach these actions. */
function foundAt(actions: readonly FindAction[], search: Search): Value {
  const { expression, roots } = search;
  const paths = actions.map((action) => pathsAt(action, search));
  const likely = actions.flatMap((action, at) => {
    const onlyFiles = expression.type === "f";
    if (!extentAt(action, expression) || (onlyFiles && !takesAnyName(action))) return [];
    const takesRoot = takesAnyName(action) && !onlyFiles && !expression.spares;
    return (paths[at] ?? []).filter((path) => takesRoot || !roots.includes(path));
  });
  const spares = expression.spares || (expression.type === "f" && expression.mostDepth < Infinity);
  return withNote(oneOf(paths.flat()), { kind: "found", paths: likely, extent: spares ? "most" : "all" });
}

/** `-execdir` runs in the folder that holds the path, and names it `./name`. */
function placeOfExecdir(action: FindAction, search: Search): { directory: Value; found: Value } {
  const { roots, expression, cwd } = search;
  const names = namesAt(action, expression);
  const found = oneOf((names ?? ["*"]).map((name) => concat(known("./"), anyName(name))));
  const folders = roots.flatMap((root) => {
    const inParent = textOf(root) !== "." && mayFindRoot(root, names, expression);
    return [below(withoutLastSlash(root)), ...(inParent ? [concat(root, known("/.."))] : [])];
  });
  const fromCwd = roots.map((root) => resolvePath(cwd, root).value);
  return {
    directory: oneOf(folders.map((folder) => resolvePath(cwd, folder).value)),
    found: withNote(found, { kind: "found", paths: [foundAt([action], { ...search, roots: fromCwd })], extent: "all" }),
  };
}

/** Several paths as one word. Such a word counts as unquoted, so a root like `My Files` could not be told from two. */
export function manyOf(found: Value, roots: readonly Value[]): Value {
  const isPlain = (piece: string | Hole): boolean => typeof piece !== "string" || !SPLITS_OR_GLOBS.test(piece);
  return splitting(roots.flatMap(piecesOf).every(isPlain) ? found : computed("find", found));
}

function runs(action: FindAction, search: Search): Action[] {
  const { directory, found } = action.name.endsWith("dir")
    ? placeOfExecdir(action, search)
    : { directory: undefined, found: foundAt([action], search) };
  const command = action.words.map((word) =>
    action.batches && textOf(word) === "{}" ? manyOf(found, search.roots) : substitute(word, "{}", found),
  );
  const noInput = action.name.startsWith("-ok");
  return start({ command, directory, repeats: true, prints: true, noInput, ignoresFailure: !action.batches });
}

function deletes(action: FindAction, { roots, expression }: Search): Action[] {
  // It removes a folder only once that is empty.
  const extent = takesAnyName(action) && expression.type !== "d" ? extentAt(action, expression) : undefined;
  const deletes = extent && expression.mostDepth < Infinity ? "most" : extent;
  return roots.flatMap((root) => {
    const itself = textOf(root) !== "." && mayFindRoot(root, namesAt(action, expression), expression);
    return [remove(root, { inside: true, deletes }), ...(itself ? [remove(root)] : [])];
  });
}

function finds(line: CommandLine): Action[] {
  const search = searchOf(line);
  const actions = search.expression.actions.flatMap((action) => {
    if (action.name === "-delete") return deletes(action, search);
    if (action.name.startsWith("-f")) return action.words.slice(0, 1).map((path) => write(path));
    return action.batches === undefined ? [] : runs(action, search);
  });
  return search.expression.understood ? actions : [...actions, UNKNOWN];
}

function lists(line: CommandLine): Value | undefined {
  const search = searchOf(line);
  const { actions, understood } = search.expression;
  const onlyPrints = understood && actions.every(({ name }) => name === "-print" || name === "-print0");
  return onlyPrints ? foundAt(actions, search) : undefined;
}

/**
 * The words of a find that changes nothing, and prints with `-print0` each path that this one deletes, hands to a
 * command or prints. Undefined unless it does just one of those, and every word is known.
 */
export function previewOf(line: CommandLine): string[] | undefined {
  if (line.program !== "find" || !line.operands.every((word) => word.known)) return undefined;
  const { expression, start } = searchOf(line);
  const isPrint = ({ name }: FindAction): boolean => name === "-print" || name === "-print0";
  const others = expression.actions.filter((action) => !isPrint(action));
  const [chosen, another] = others.length > 0 ? others : expression.actions;
  if (!expression.understood || !chosen || another || chosen.name.startsWith("-ok")) return undefined;

  const words = line.operands.map((word) => word.text);
  if (chosen.at === undefined) {
    const tests = words.splice(start);
    return tests.length > 0 ? [...words, "(", ...tests, ")", "-print0"] : [...words, "-print0"];
  }
  for (const action of expression.actions.toReversed()) {
    const length = 1 + action.words.length + (action.batches === undefined ? 0 : 1);
    // `-delete` implies `-depth`, under which `-prune` does nothing.
    const printing = action.name === "-delete" ? ["-depth", "-print0"] : ["-print0"];
    words.splice(start + (action.at ?? 0), length, ...(action === chosen ? printing : ["-true"]));
  }
  return words;
}

function misfit(line: CommandLine): Misfit | undefined {
  const { expression, start } = searchOf(line);
  return findMisfit(line, expression.primaries, start);
}

export function find(): Program {
  return { ownSyntax: true, manner: { ignoresInput: true }, porting: { misfit }, does: finds, lists };
}

export function locate(): Program {
  return {
    flags: `-A --all, -b --basename, -c --count, -e --existing, -i --ignore-case, -0 --null, -q --quiet, --regex,
      -r --regexp, -S --statistics, -w --wholename`,
    values: "-d --database, -n -l --limit",
    manner: { ignoresInput: true, asks: true },
    // The databases are divided by colons.
    does: ({ options }) =>
      options.all("-d").flatMap(
        (list) =>
          textOf(list)
            ?.split(":")
            .map((path) => read(known(path))) ?? read(list),
      ),
  };
}
