import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { PathLocation } from "@foreshell/detectors";

const MOST_LINKS = 40;

function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** git passes over a `.git` folder that holds no repository. */
function isCheckout(folder: string): boolean {
  const entry = entryAt(join(folder, ".git"));
  return entry !== undefined && (!entry.isDirectory() || entryAt(join(folder, ".git", "HEAD")) !== undefined);
}

/** One name at a time, as the kernel does: `link/..` is the parent of the link's target. */
function follow(path: string): { found: string; missing: string[] } {
  const ahead = path.split("/").reverse();
  const missing: string[] = [];
  let found = "/";
  let links = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (missing.length > 0) missing.pop();
      else found = dirname(found);
      continue;
    }
    const next = join(found, name);
    const entry = missing.length > 0 ? undefined : entryAt(next);
    if (!entry) missing.push(name);
    else if (!entry.isSymbolicLink()) found = next;
    else {
      if (++links > MOST_LINKS) throw new Error(`${path} leads through too many symbolic links`);
      const target = readlinkSync(next);
      if (isAbsolute(target)) found = "/";
      ahead.push(...target.split("/").reverse());
    }
  }
  // On a file system that ignores case, this gives the spelling on disk.
  return { found: realpathSync.native(found), missing };
}

export function locatePath(path: string): PathLocation {
  const { found, missing } = follow(path);
  let checkout: string | undefined = found;
  while (checkout !== undefined && !isCheckout(checkout)) {
    checkout = dirname(checkout) === checkout ? undefined : dirname(checkout);
  }
  return { realPath: join(found, missing.join("/")), exists: missing.length === 0, checkout };
}
