// What each thing that git does with uncommitted content makes of the files.
import type { Invocation, Value } from "@foreshell/analysis";
import { knownPrefix, mayMatch, textOf } from "@foreshell/analysis/internal";
import type { Cleaning, Handling, Keeping, Replacement } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { isWithin, upward } from "../../shared/checkouts/paths.js";
import { changesIn } from "../../shared/checkouts/status.js";
import { failing } from "./branches.js";
import { cannotKeep, cannotReplace, cannotUntrack } from "./failures.js";
import { copyTo, relativeTo, takeIndex, takeWork, type File, type Step, type Taken } from "./files.js";
import { outputOf } from "./output.js";
import { selectionOf, type Selection } from "./pathspecs.js";
import { knownPath, parentOf, type GitCall } from "./places.js";
import { cleansUnforced, excludedBy, holdsTrackedFile, isIgnored } from "./repository.js";
import { storedIn, treeOf, worktreeNamed, type Stored } from "./repository.js";

type Of<Kind extends Handling["does"]> = Handling & { readonly does: Kind };

/** No revision is spelled with a wildcard. */
const WILDCARD = /[*?[]/;

/** The stashes that the command has made and not yet popped, the latest last. */
const stashes = perCheck((): Invocation[] => []);

/** Whether it can lose anything. The rest matters only once something else can. */
export function mayDiscard(handling: Handling): boolean {
  if (handling.does === "either") return [...handling.asPath, ...handling.asRevision].some(mayDiscard);
  if (handling.does === "replace" || handling.does === "untrack") return handling.workTree === true;
  return ["clean", "reset-submodules", "remove-worktree"].includes(handling.does);
}

/** A file stands where the source has a folder, or below what it has as a file. */
function isInTheWay({ path }: File, stored: ReadonlyMap<string, Stored>): boolean {
  return stored.has(path) || [...upward(parentOf(path))].some((folder) => stored.get(folder)?.isFolder === false);
}

function replaceFromIndex(files: readonly File[], { onConflict }: Replacement): Taken[] {
  if (onConflict === "fails" && files.some((file) => file.conflicted)) return [];
  return files.flatMap((file) => {
    if (!file.tracked || (file.conflicted && onConflict === "skips")) return [];
    const taken = takeWork(file);
    file.work = file.index;
    return taken;
  });
}

async function replace(handling: Replacement, files: readonly File[], git: GitCall): Promise<Taken[]> {
  const { place, context } = git;
  const { source, workTree, index, overlay } = handling;
  const tree = source?.known ? await treeOf(source.text, place.top, context) : undefined;
  if (await cannotReplace(handling, tree, git)) return [];
  if (!source) return replaceFromIndex(files, handling);

  const own = files.filter((file) => file.top === place.top);
  const stored = tree ? await storedIn(tree, own, place.top, context) : undefined;
  const blocks = (file: File): boolean =>
    !file.tracked && file.work !== undefined && !!stored && isInTheWay(file, stored);
  if (handling.sparesUntracked && own.some(blocks)) return [];
  return files.flatMap((file) => {
    const isListed = stored !== undefined && file.top === place.top;
    const isInSource = isListed ? isInTheWay(file, stored) : file.headId !== undefined;
    if (!isInSource && (overlay || !file.tracked)) return [];
    const id = stored?.get(file.path)?.id;
    const taken = [...(workTree ? takeWork(file, id) : []), ...(index ? takeIndex(file, id) : [])];
    if (index) Object.assign(file, { tracked: isInSource, conflicted: false });
    // Unstaging is not discarding, although it drops what only the index had.
    return workTree ? taken : [];
  });
}

function changesIgnoreRules({ call, context }: GitCall): boolean {
  return context.analysis.effects.some((effect) => {
    const isEarlier =
      effect.op === "write" && effect.path?.known && !effect.inside && (effect.by?.index ?? 0) < call.index;
    return isEarlier && !effect.recursive && mayMatch(effect, "{.gitignore,info/exclude}");
  });
}

async function clean(handling: Cleaning, files: readonly File[], git: GitCall): Promise<Taken[]> {
  const { line, place, context } = git;
  const { top, directory } = place;
  const isAllowed = line.parent?.options
    .all("-c")
    .some((word) => textOf(word)?.toLowerCase() === "clean.requireforce=false");
  if (!handling.forced && !isAllowed && !(await cleansUnforced(top, context))) return [];
  const excluded = await excludedBy(handling, top, context);
  if (!excluded || (handling.ignored !== "too" && changesIgnoreRules(git))) return [];

  const isRemoved = async (file: File): Promise<boolean> => {
    if (file.top !== top) return file.top !== undefined && !(await holdsTrackedFile(file.top, top, context));
    if (file.tracked) return false;
    const isIgnoredCopy = file.madeBy && handling.ignored !== "too" && (await isIgnored(file.path, top, context));
    if ((excluded.has(file.path) || isIgnoredCopy === true) !== (handling.ignored === "only")) return false;
    const folder = parentOf(file.path);
    return handling.folders || folder === directory || holdsTrackedFile(folder, top, context);
  };
  const removed = await Promise.all(files.map(isRemoved));
  const remove = (file: File): Taken[] => [...takeWork(file), ...(file.top === top ? [] : takeIndex(file))];
  return files.filter((_, at) => removed[at]).flatMap(remove);
}

function takeBoth(file: File): Taken[] {
  return [...takeWork(file), ...takeIndex(file)];
}

async function untrack(handling: Of<"untrack">, files: readonly File[], git: GitCall): Promise<Taken[]> {
  const { place } = git;
  if (await cannotUntrack(handling.pathspecs, handling.recursive, git)) return [];
  return files.flatMap((file) => {
    if (!file.tracked && file.top === place.top) return [];
    file.tracked = false;
    if (handling.workTree) return takeBoth(file);
    takeIndex(file);
    return [];
  });
}

async function keep(handling: Keeping, chosen: File[], git: GitCall): Promise<File[]> {
  const { call, context } = git;
  if (await cannotKeep(handling, chosen, git)) {
    failing(context).add(call);
    return [];
  }
  const isLeftOut = (file: File): boolean =>
    file.tracked ? handling.onlyUnstaged === true && file.work === file.index : !handling.untracked;
  const sides = (file: File): File["work"][] => [
    handling.workTree && !isLeftOut(file) ? file.work : undefined,
    handling.index ? file.index : undefined,
  ];
  const contents = [...new Set(chosen.flatMap(sides))].filter((content) => content !== undefined);
  if (handling.onlyUnstaged && handling.workTree) for (const { index } of chosen) if (index) index.isBaseOfPatch = true;
  if (handling.does === "stash") stashes(context).push(call);
  const places = handling.does === "print" ? await outputOf(call, context) : [undefined];
  return places.flatMap((place) => contents.flatMap((content) => copyTo(content, place, call)));
}

/** A stash of some paths records the whole index too, if those paths give it anything to save. */
async function stashRestOfIndex(
  { untracked }: Keeping,
  files: readonly File[],
  selection: Selection,
  { call, place: { top }, context }: GitCall,
): Promise<void> {
  const staged = files.flatMap((file) => (file.top === top && !selection.has(file.path) && file.index) || []);
  if (staged.length === 0 || failing(context).has(call)) return;
  const pathspecs = selection.paths.map((path) => `:(literal)${relativeTo(top, path) || "."}`);
  const changes = await changesIn(context, top, pathspecs, { untracked: untracked ? "all" : "no", submodules: false });
  if (changes?.some(({ path }) => selection.has(`${top}/${path}`)))
    for (const content of staged) content.keptBy.push(call);
}

function unstash(files: readonly File[], { context }: GitCall): void {
  const stash = stashes(context).pop();
  for (const content of files.flatMap(({ work, index }) => [work, index]))
    if (content) content.keptBy = content.keptBy.filter((call) => call !== stash);
}

function reachesOtherCheckouts(handling: Handling): boolean {
  if (handling.does === "replace") return handling.submodules === true;
  if (handling.does === "clean") return handling.repositories;
  return handling.does === "untrack" ? handling.workTree : handling.does === "reset-submodules";
}

async function stepOnPaths(handling: Extract<Handling, { pathspecs: unknown }>, git: GitCall): Promise<Step> {
  const { call, line, place, context } = git;
  const { top } = place;
  const selection = await selectionOf(handling.pathspecs, line, place, call, context);
  const deep = reachesOtherCheckouts(handling);
  // In doubt, a step keeps everything and discards nothing.
  const takesAll = selection.isPartial && !mayDiscard(handling) && handling.does !== "replace";
  const isReached = async (file: File): Promise<boolean> => {
    if (!isWithin(file.path, top) || !(takesAll || selection.has(file.path))) return false;
    if (file.top === top || !deep || file.top === undefined) return file.top === top;
    return handling.does === "clean" || holdsTrackedFile(file.top, top, context);
  };

  const run = async (files: File[]): Promise<Taken[]> => {
    const reached = await Promise.all(files.map(isReached));
    const chosen = files.filter((_, at) => reached[at]);
    if (chosen.length === 0 && handling.does !== "stash") return [];
    switch (handling.does) {
      case "replace":
        return replace(handling, chosen, git);
      case "clean":
        return clean(handling, chosen, git);
      case "untrack":
        return untrack(handling, chosen, git);
      case "reset-submodules":
        return chosen.filter((file) => file.top !== top && (file.tracked || handling.empties)).flatMap(takeBoth);
      case "stage":
        for (const file of chosen.filter(({ tracked }) => tracked || handling.untracked))
          Object.assign(file, { index: file.work, tracked: true, conflicted: false });
        return [];
      case "commit":
      case "stash":
      case "print":
        for (const copy of await keep(handling, chosen, git)) files.push(copy);
        if (handling.does === "stash") await stashRestOfIndex(handling, files, selection, git);
        return [];
    }
  };
  return { call, run, concerns: mayDiscard(handling) ? selection.paths.map((path) => ({ top, path, deep })) : [] };
}

/** `git checkout main` is common, so git is asked only if the word can be a path too. */
async function isRevision(word: Value, { place, context }: GitCall): Promise<boolean> {
  if (!word.known) return true;
  if (knownPrefix(word).startsWith(":") || WILDCARD.test(word.text)) return false;
  const { exists } = await context.ports.locatePath(`${place.directory}/${word.text}`);
  return !exists || (await treeOf(word.text, place.top, context)) !== undefined;
}

async function removalOfWorktree(name: Value, { call, place, context }: GitCall): Promise<Step[]> {
  const text = textOf(name) ?? (await knownPath(name, context));
  const top = text === undefined ? undefined : await worktreeNamed(text, place, context);
  if (top === undefined) return [];
  const run = (files: File[]): Taken[] => files.filter(({ path }) => isWithin(path, top)).flatMap(takeBoth);
  return [{ call, concerns: [{ top, path: top, deep: true }], run }];
}

export async function stepsOfGit(handlings: readonly Handling[], git: GitCall): Promise<Step[]> {
  const stepsOf = async (handling: Handling): Promise<Step[]> => {
    if (handling.does === "either")
      return stepsOfGit((await isRevision(handling.word, git)) ? handling.asRevision : handling.asPath, git);
    if (handling.does === "remove-worktree") return removalOfWorktree(handling.name, git);
    if (handling.does !== "unstash") return [await stepOnPaths(handling, git)];
    const run = (files: File[]): Taken[] => {
      unstash(files, git);
      return [];
    };
    return [{ call: git.call, concerns: [], run }];
  };
  return (await Promise.all(handlings.map(stepsOf))).flat();
}
