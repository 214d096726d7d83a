// When git refuses a step as a whole, so that the step neither discards nor keeps anything.
import type { Value } from "@foreshell/analysis";
import { readingOf, textOf, unglobbed, type Keeping, type Replacement } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { onlyLooks } from "../../shared/changes.js";
import { askGit } from "../../shared/checkouts/status.js";
import { failing } from "./branches.js";
import type { File } from "./files.js";
import { hasConflict, incomingIn } from "./merges.js";
import { expand } from "./pathspecs.js";
import { isExact, type GitCall } from "./places.js";

/** Where git looks for the files that pathspecs name. Unless this says otherwise, in the index. */
interface Source {
  readonly tree?: string | undefined;
  readonly onlyTree?: boolean | undefined;
}

const WILDCARD = /[*?[]/;
/** These make no branch or tag, and put no worktree on another branch. */
const LEAVING_BRANCHES = ["add", "clean", "commit", "mv", "reset", "restore", "rm", "stash"];
const LEAVING_A_MERGE = ["add", "clean", "mv", "restore", "rm"];
/** A revision that is more than the name of a branch or a tag: `HEAD~2`, `stash@{0}`, `ORIG_HEAD`. */
const DERIVED_REVISION = /[~^@:]|HEAD|^stash$/;
/** `:!docs`, `:(exclude)docs`. */
const EXCLUSION = /^:(\/?[!^]|\([^)]*exclude)/;
/** Past these, the pathspecs are taken to match. */
const MOST_PATHSPECS = 1000;
const MOST_ASKED_SINGLY = 24;

/** The subcommands of the steps that may change a repository. That of `gh` is not known. */
const changingSteps = perCheck((context) =>
  context.analysis.invocations
    .filter((call) => ["git", "gh"].includes(call.program ?? "") && !onlyLooks(call, context))
    .map((call) => ({ call, command: call.program === "git" ? readingOf(call)?.line.command : undefined })),
);

/** The repository tells what a step will meet only if the earlier steps leave that as it is. */
function meetsItAsItIs({ call, context }: GitCall, harmless: readonly string[] = []): boolean {
  return changingSteps(context).every(
    (step) => step.call.index >= call.index || harmless.includes(step.command ?? "") || failing(context).has(step.call),
  );
}

/** The words that git is sure to get for a pathspec. A glob may take in a file that git does not know. */
async function wordsOf(word: Value, git: GitCall): Promise<string[]> {
  if (word.known) return [word.text];
  const { call, context } = git;
  const glob = isExact(word) ? textOf(unglobbed(word)) : undefined;
  const mayBeRemoved = context.analysis.effects.some(({ op, by }) => op === "remove" && (by?.index ?? 0) < call.index);
  if (!glob || !WILDCARD.test(glob) || glob.includes("**") || mayBeRemoved || !call.cwd.known) return [];
  return expand(glob, call.cwd.text, context);
}

async function lacksMatchInTree(words: readonly string[], tree: string, git: GitCall): Promise<boolean> {
  const ask = (args: string[]): Promise<string | undefined> => askGit(git.context, git.place.directory, args);
  const emptyTree = (await ask(["hash-object", "-t", "tree", "/dev/null"]))?.trim();
  if (!emptyTree || words.length > MOST_ASKED_SINGLY) return false;
  // It succeeds when there is no difference, and so no such file.
  const answers = await Promise.all(
    words.map((word) => ask(["diff-tree", "--quiet", "-r", emptyTree, tree, "--", word])),
  );
  return answers.some((answer) => answer !== undefined);
}

/** Whether one of several pathspecs matches no file that git knows. A single one that does not takes nothing anyway. */
async function lacksMatch(pathspecs: readonly Value[], source: Source, git: GitCall): Promise<boolean> {
  const isSingle = pathspecs.length === 1 && pathspecs[0]?.known === true;
  if (isSingle || !meetsItAsItIs(git)) return false;
  const words = (await Promise.all(pathspecs.map((word) => wordsOf(word, git)))).flat();
  if (words.length === 0 || words.length > MOST_PATHSPECS) return false;
  const { tree, onlyTree } = source;
  const listing = ["ls-files", "--error-unmatch", ...(tree ? [`--with-tree=${tree}`] : []), "--", ...words];
  if ((await askGit(git.context, git.place.directory, listing)) === undefined) return true;
  return tree !== undefined && onlyTree === true && lacksMatchInTree(words, tree, git);
}

async function isOnOtherWorktree(branch: string, git: GitCall): Promise<boolean> {
  const { place, context } = git;
  if (!meetsItAsItIs(git, LEAVING_BRANCHES)) return false;
  const output = await askGit(context, place.top, [
    "for-each-ref",
    "--format=%(refname) %(worktreepath)",
    `refs/heads/${branch}`,
  ]);
  const start = `refs/heads/${branch} `;
  const holder = output?.startsWith(start) ? output.slice(start.length, -1) : "";
  // In a submodule, git gives the folder of its records for the worktree.
  const own = await askGit(context, place.top, ["symbolic-ref", "-q", "HEAD"]);
  return holder !== "" && own !== `refs/heads/${branch}\n`;
}

/** `tree` is what the source stands for, if the repository has it. */
export async function cannotReplace(handling: Replacement, tree: string | undefined, git: GitCall): Promise<boolean> {
  const { source, pathspecs, needsMatches, overlay, takesBranch, failsInMerge } = handling;
  if (takesBranch && source?.known && (await isOnOtherWorktree(source.text, git))) return true;
  if (source?.known && !tree && meetsItAsItIs(git, DERIVED_REVISION.test(source.text) ? [] : LEAVING_BRANCHES))
    return true;
  if (failsInMerge && meetsItAsItIs(git, LEAVING_A_MERGE) && (await incomingIn(git.place.top, git.context)))
    return true;
  return needsMatches === true && lacksMatch(pathspecs, { tree, onlyTree: overlay }, git);
}

/** Without `-r`, `git rm` refuses a folder. */
export async function cannotUntrack(pathspecs: readonly Value[], recursive: boolean, git: GitCall): Promise<boolean> {
  if (await lacksMatch(pathspecs, {}, git)) return true;
  if (recursive) return false;
  const words = (await Promise.all(pathspecs.map((word) => wordsOf(word, git)))).flat();
  if (words.length > 0 && words.every((word) => EXCLUSION.test(word))) return true;
  const names = words.filter((word) => !WILDCARD.test(word) && !EXCLUSION.test(word)).slice(0, MOST_PATHSPECS);
  const contents = names.map((name) => (name.endsWith("/") ? `${name}*` : `${name}/*`));
  return names.length > 0 && Boolean(await askGit(git.context, git.place.directory, ["ls-files", "--", ...contents]));
}

/** Neither a commit nor a stash is made during a conflict, and no stash after `git add -N`. */
export async function cannotKeep(handling: Keeping, chosen: readonly File[], git: GitCall): Promise<boolean> {
  const { line, place, context } = git;
  if (handling.does === "print" || !meetsItAsItIs(git)) return false;
  if (line.command === "commit") {
    if (handling.pathspecs.length > 0) return (await incomingIn(place.top, context)) !== undefined;
    return !line.options.has("--all", "--include") && hasConflict(place.top, context);
  }
  if (line.command !== "stash") return false;
  if (await hasConflict(place.top, context)) return true;
  // With nothing to save, it succeeds before it meets that file.
  if (handling.pathspecs.length > 0 && !chosen.some(({ tracked }) => tracked || handling.untracked)) return false;
  return Boolean(await askGit(context, place.top, ["diff-files", "--name-only", "--diff-filter=A"]));
}
