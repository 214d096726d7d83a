// Which checkouts an invocation of git acts on.
import type { Invocation, Value } from "@foreshell/analysis";
import { fromPieces, keyOf, known, piecesOf } from "@foreshell/analysis/internal";
import type { GitCommand } from "../../shared/git.js";
import type { Context } from "../../types.js";
import { createdIn, madeAbove, type Created } from "../../shared/checkouts/created.js";
import { alternativesOf, causeOfUnknown, isWithin } from "../../shared/checkouts/paths.js";

/** `.git/worktrees/fix` */
const LINKED_GIT_DIRECTORY = /\/worktrees\/[^/]+$/;

/** A place that git works in, or why it is not known. */
export type Touched = { readonly path: string; readonly checkout: string | undefined } | { readonly unknown: string };

/** The folder that this command makes, with `mktemp` or as a checkout, and that an unknown path starts with. */
function ownFolderAbove(path: Value, call: Invocation, created: Created): string | undefined {
  const checkout = madeAbove(created.checkouts, keyOf(path), call);
  if (checkout !== undefined) return checkout;
  const [first] = piecesOf(path);
  return typeof first === "object" && first.kind === "temporary" ? keyOf(fromPieces([first])) : undefined;
}

/** Whether an unknown path stays in a folder that this command makes: `$(mktemp -d)/app`, but not `$(mktemp -d)/$X`. */
function isOwn(path: Value, call: Invocation, created: Created): boolean {
  const folder = ownFolderAbove(path, call, created);
  if (folder === undefined) return false;
  const tail = piecesOf(path).at(-1);
  const below = keyOf(path).slice(folder.length);
  const knownBelow = below === "" || (typeof tail === "string" && below.length <= tail.length);
  return knownBelow && !below.split("/").includes("..");
}

async function placeOf(path: Value, call: Invocation, context: Context<object>): Promise<Touched[]> {
  const created = await createdIn(context);
  if (!path.known) return isOwn(call.resolve(path), call, created) ? [] : [{ unknown: causeOfUnknown(path) }];
  const { realPath, checkout } = await context.ports.locatePath(path.text);
  const link = madeAbove(created.links, realPath, call);
  if (link !== undefined) return [{ unknown: `the link ${link}, which this command makes` }];
  const fresh = madeAbove(created.checkouts, realPath, call);
  const nearest = fresh !== undefined && (checkout === undefined || isWithin(fresh, checkout)) ? fresh : checkout;
  return [{ path: realPath, checkout: nearest }];
}

/** The checkout whose HEAD and index a git directory holds. */
async function ownerOf(gitDirectory: Value, call: Invocation, context: Context<object>): Promise<Touched[]> {
  if (!gitDirectory.known) return placeOf(gitDirectory, call, context);
  const { realPath } = await context.ports.locatePath(gitDirectory.text);
  if (realPath.endsWith("/.git")) return placeOf(known(realPath), call, context);
  if (!LINKED_GIT_DIRECTORY.test(realPath)) return [];
  // The directory of a linked worktree has a file that names the worktree's `.git`.
  const back = (await context.ports.readFile(`${realPath}/gitdir`))?.trimEnd();
  return back ? placeOf(known(back.startsWith("/") ? back : `${realPath}/${back}`), call, context) : [];
}

/**
 * `--work-tree` moves only the files: HEAD and the index are still found from the directory. `--git-dir` moves only
 * those two: the files are then the directory's.
 */
export async function touchedBy(call: Invocation, git: GitCommand, context: Context<object>): Promise<Touched[]> {
  const { directory, gitDirectory, workTree } = git;
  const touched: Touched[] = [];
  const add = async (path: Value, find: typeof placeOf): Promise<void> => {
    for (const value of await alternativesOf(path, context.ports)) touched.push(...(await find(value, call, context)));
  };
  if (gitDirectory) await add(gitDirectory, ownerOf);
  if (workTree) await add(workTree, placeOf);
  if (!gitDirectory || !workTree) await add(directory, placeOf);
  return touched;
}
