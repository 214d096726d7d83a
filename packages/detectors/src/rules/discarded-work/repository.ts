// Questions about a repository that are put only once something uncommitted is at stake.
import type { Cleaning } from "@foreshell/analysis/internal";
import { lastName, upward } from "../../shared/checkouts/paths.js";
import { askGit, recordsOf } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";
import { relativeTo, type File } from "./files.js";
import type { Workplace } from "./places.js";

/** Past this, the paths would not fit on a command line. */
const MOST_PATHS = 1000;
const WORKTREE_RECORD = "worktree ";

export interface Stored {
  readonly isFolder: boolean;
  readonly id: string;
}

/** The tree that a word stands for. A branch that only a remote has counts, since a switch to it makes it. */
export async function treeOf(word: string, top: string, context: Context<unknown>): Promise<string | undefined> {
  const own = await askGit(context, top, ["rev-parse", "--verify", "-q", "--end-of-options", `${word}^{tree}`]);
  if (own) return own.trim();
  const remote = await askGit(context, top, [
    "for-each-ref",
    "--count=1",
    "--format=%(tree)",
    `refs/remotes/*/${word}`,
  ]);
  return remote?.trim() || undefined;
}

/** By absolute path, what a tree has at these files and at the folders above them. */
export async function storedIn(
  tree: string,
  files: readonly File[],
  top: string,
  context: Context<unknown>,
): Promise<Map<string, Stored>> {
  const paths = [...new Set(files.flatMap(({ path }) => [...upward(relativeTo(top, path))]))];
  const limits = paths.length > MOST_PATHS ? ["-r", tree] : [tree, "--", ...paths.map((path) => `:(literal)${path}`)];
  const stored = new Map<string, Stored>();
  for (const record of recordsOf((await askGit(context, top, ["ls-tree", "-z", "-t", ...limits])) ?? "")) {
    const tab = record.indexOf("\t");
    const [, kind, id = ""] = record.slice(0, tab).split(" ");
    stored.set(`${top}/${record.slice(tab + 1)}`, { isFolder: kind !== "blob", id });
  }
  return stored;
}

export async function holdsTrackedFile(folder: string, top: string, context: Context<unknown>): Promise<boolean> {
  const pathspec = `:(literal)${relativeTo(top, folder) || "."}`;
  return Boolean(await askGit(context, top, ["ls-files", "-z", "--", pathspec]));
}

export async function isIgnored(path: string, top: string, context: Context<unknown>): Promise<boolean> {
  return (await askGit(context, top, ["check-ignore", "-q", "--", `./${relativeTo(top, path)}`])) !== undefined;
}

/** By absolute path, the untracked files that these patterns of `git clean -e` match. */
export async function excludedBy(
  { excludes }: Cleaning,
  top: string,
  context: Context<unknown>,
): Promise<Set<string> | undefined> {
  if (excludes.length === 0) return new Set();
  if (!excludes.every((pattern) => pattern.known)) return undefined;
  const patterns = excludes.map((pattern) => `--exclude=${pattern.text}`);
  // An earlier step may take a file out of the index.
  const output = await askGit(context, top, ["ls-files", "-z", "--others", "--cached", "--ignored", ...patterns]);
  return output === undefined ? undefined : new Set(recordsOf(output).map((path) => `${top}/${path}`));
}

export async function cleansUnforced(top: string, context: Context<unknown>): Promise<boolean> {
  return (await askGit(context, top, ["config", "--type=bool", "clean.requireForce"])) === "false\n";
}

/** git takes a word for the end of a worktree's path if only one ends so, and otherwise for a path. */
export async function worktreeNamed(
  name: string,
  { top, directory }: Workplace,
  context: Context<unknown>,
): Promise<string | undefined> {
  const lines = (await askGit(context, top, ["worktree", "list", "--porcelain"]))?.split("\n") ?? [];
  const paths = lines
    .filter((line) => line.startsWith(WORKTREE_RECORD))
    .map((line) => line.slice(WORKTREE_RECORD.length));
  const [primary, ...linked] = paths;
  const endingSo = paths.filter((path) => lastName(name) !== "" && path.endsWith(`/${name}`));
  const path = endingSo.length === 1 ? endingSo[0] : undefined;
  const { realPath } = await context.ports.locatePath(path ?? (name.startsWith("/") ? name : `${directory}/${name}`));
  return realPath !== primary && linked.includes(realPath) ? realPath : undefined;
}
