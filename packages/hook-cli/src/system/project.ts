import { existsSync } from "node:fs";
import type { CheckOptions } from "@foreshell/detectors";

/** Links are not followed, so that it is spelt as the paths of the command's effects are. */
function checkoutAround(start: string): string | undefined {
  for (let folder = start; folder !== ""; folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/")))) {
    if (existsSync(`${folder}/.git`)) return folder;
  }
  return undefined;
}

export type Project = Pick<CheckOptions, "projectRoot" | "checkout">;

/** The project is the folder that the host names, else the checkout around `cwd`, else `cwd`. */
export function projectAround(cwd: string | undefined, named?: string): Project {
  const start = named ?? cwd;
  const checkout = start === undefined ? undefined : checkoutAround(start);
  return { projectRoot: named ?? checkout ?? cwd, checkout };
}
