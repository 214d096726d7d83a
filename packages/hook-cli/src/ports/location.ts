import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute } from "node:path";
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

function inside(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** git passes over a `.git` folder that holds no repository. */
function isCheckout(folder: string): boolean {
  const entry = entryAt(inside(folder, ".git"));
  return entry !== undefined && (!entry.isDirectory() || entryAt(inside(folder, ".git/HEAD")) !== undefined);
}

function remembered<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  return (path) => {
    if (!answers.has(path)) answers.set(path, ask(path));
    return answers.get(path) as Answer;
  };
}

/** It looks at each folder once, so it serves only while the disk does not change: for one call of the hook. */
export class Locator {
  private readonly kindAt = remembered((path) => {
    const entry = entryAt(path);
    return entry && (entry.isSymbolicLink() ? "link" : "other");
  });

  /** On a file system that ignores case, this gives the spelling on disk. */
  private readonly spellingOf = remembered((path) => realpathSync.native(path));

  private readonly checkoutOf = remembered((path): string | undefined => {
    if (isCheckout(path)) return path;
    return dirname(path) === path ? undefined : this.checkoutOf(dirname(path));
  });

  locate(path: string): PathLocation {
    const { found, missing } = this.follow(path);
    const real = this.spellingOf(found);
    const exists = missing.length === 0;
    return { realPath: exists ? real : inside(real, missing.join("/")), exists, checkout: this.checkoutOf(real) };
  }

  /** One name at a time, as the kernel does: `link/..` is the parent of the link's target. */
  private follow(path: string): { found: string; missing: string[] } {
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
      const next = inside(found, name);
      const kind = missing.length > 0 ? undefined : this.kindAt(next);
      if (!kind) missing.push(name);
      else if (kind !== "link") found = next;
      else {
        if (++links > MOST_LINKS) throw new Error(`${path} leads through too many symbolic links`);
        const target = readlinkSync(next);
        if (isAbsolute(target)) found = "/";
        ahead.push(...target.split("/").reverse());
      }
    }
    return { found, missing };
  }
}

export function locatePath(path: string): PathLocation {
  return new Locator().locate(path);
}
