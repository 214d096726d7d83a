// A committed config is read in each worktree of a repository, and some of its paths have to mean one place in all.
import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { locatePath } from "../ports/location.js";
import { readRegularFile } from "../system/files.js";

const GIT_DIRECTORY = /^gitdir: (.+)/;

function follow(folder: string, path: string): string {
  return realpathSync.native(isAbsolute(path) ? path : `${folder}/${path}`);
}

/** The first that `git worktree list` shows: of a bare repository, its own folder. Undefined unless `checkout` is linked. */
function primaryOf(checkout: string): string | undefined {
  const pointer = join(checkout, ".git");
  if (!statSync(pointer).isFile()) return undefined;
  const named = GIT_DIRECTORY.exec(String(readRegularFile(pointer)))?.[1];
  if (named === undefined) return undefined;
  const gitDirectory = follow(checkout, named);
  // A submodule has a `.git` file too, but no `commondir`.
  const common = readRegularFile(join(gitDirectory, "commondir"))?.toString().trimEnd();
  if (!common) return undefined;
  const repository = follow(gitDirectory, common);
  return basename(repository) === ".git" ? dirname(repository) : repository;
}

/** For a folder of a linked worktree, the same folder of the primary checkout. Any other stays as it is. */
export function inPrimaryCheckout(folder: string): string {
  try {
    const { realPath, checkout } = locatePath(folder);
    if (checkout === undefined) return folder;
    const primary = primaryOf(checkout);
    return primary === undefined ? folder : join(primary, relative(checkout, realPath));
  } catch {
    // git cannot work in a worktree whose repository is gone either.
    return folder;
  }
}
