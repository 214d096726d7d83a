import type { ContextPorts } from "../../types.js";
import { lastName } from "./paths.js";

const MOST_TRIES = 100;

/**
 * The first of `path`, `path-2` and so on where a new worktree can go. git refuses a folder that holds something, and
 * one that `repository` still has on record after it was deleted.
 */
export async function vacantPath(path: string, repository: string | undefined, ports: ContextPorts): Promise<string> {
  for (let count = 1; count <= MOST_TRIES; count++) {
    const candidate = count === 1 ? path : `${path}-${count}`;
    const { exists } = await ports.locatePath(candidate);
    if (exists) continue;
    if (repository === undefined) return candidate;
    const record = await ports.locatePath(`${repository}/.git/worktrees/${lastName(candidate)}`);
    if (!record.exists) return candidate;
  }
  return path;
}
