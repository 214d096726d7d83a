// Which checkouts an invocation of git acts on.
import type { Invocation, Value } from "@foreshell/analysis";
import { keyOf, known, piecesOf } from "@foreshell/analysis/internal";
import type { GitCommand } from "../../programs/git.js";
import type { Context } from "../../types.js";
import { createdIn, madeAbove } from "../../shared/checkouts/created.js";
import { alternativesOf, causeOfUnknown, isWithin } from "../../shared/checkouts/paths.js";

type World = Pick<Context<object>, "analysis" | "ports">;

/** A place that git works in, or why it is not known. */
export type Touched = { readonly path: string; readonly checkout: string | undefined } | { readonly unknown: string };

async function placeOf(path: Value, call: Invocation, { analysis, ports }: World): Promise<Touched[]> {
  const created = await createdIn(analysis, ports);
  if (!path.known) {
    const key = keyOf(call.resolve(path));
    const [first] = piecesOf(path);
    const temporary =
      typeof first === "object" && first.kind === "temporary" ? key.slice(0, key.indexOf("\0", 1) + 1) : undefined;
    const fresh = madeAbove(created.checkouts, key, call) ?? temporary;
    const below = fresh === undefined ? undefined : key.slice(fresh.length);
    const own = below !== undefined && !/\0|\/\.\.(?:\/|$)/.test(below) && fresh?.includes("\0");
    return own ? [] : [{ unknown: causeOfUnknown(path) }];
  }
  const { realPath, checkout } = await ports.locatePath(path.text);
  const link = madeAbove(created.links, realPath, call);
  if (link !== undefined) return [{ unknown: `the link ${link}, which this command makes` }];
  const fresh = madeAbove(created.checkouts, realPath, call);
  const nearest = fresh !== undefined && (checkout === undefined || isWithin(fresh, checkout)) ? fresh : checkout;
  return [{ path: realPath, checkout: nearest }];
}

/** The checkout whose HEAD and index a git directory holds. */
async function ownerOf(gitDirectory: Value, call: Invocation, world: World): Promise<Touched[]> {
  if (!gitDirectory.known) return placeOf(gitDirectory, call, world);
  const { realPath } = await world.ports.locatePath(gitDirectory.text);
  if (realPath.endsWith("/.git")) return placeOf(known(realPath), call, world);
  if (!/\/worktrees\/[^/]+$/.test(realPath)) return [];
  // The directory of a linked worktree has a file that names the worktree's `.git`.
  const back = (await world.ports.readFile(`${realPath}/gitdir`))?.trimEnd();
  return back ? placeOf(known(back.startsWith("/") ? back : `${realPath}/${back}`), call, world) : [];
}

/**
 * `--work-tree` moves only the files: HEAD and the index are still found from the directory. `--git-dir` moves only
 * those two: the files are then the directory's.
 */
export async function touchedBy(call: Invocation, git: GitCommand, world: World): Promise<Touched[]> {
  const { directory, gitDirectory, workTree } = git;
  const touched: Touched[] = [];
  const add = async (path: Value, find: typeof placeOf): Promise<void> => {
    for (const value of await alternativesOf(path, world.ports)) touched.push(...(await find(value, call, world)));
  };
  if (gitDirectory) await add(gitDirectory, ownerOf);
  if (workTree) await add(workTree, placeOf);
  if (!gitDirectory || !workTree) await add(directory, placeOf);
  return touched;
}
