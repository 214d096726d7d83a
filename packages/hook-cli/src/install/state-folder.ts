// Whether the hook can keep its ledger and its other state.
import { accessSync, constants, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { segmentNumbers, segmentPath } from "../ledger/segments.js";
import { withTemporary } from "./temporary.js";

function canWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Gives what stands in the way. It really writes, since permissions do not show a full disk, and leaves nothing. */
export function stateObstacle(folder: string): string | undefined {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) return `${nearest} is not a folder`;
  try {
    withTemporary(nearest, (path) => writeFileSync(path, "\n", { flag: "wx" }));
  } catch (error) {
    return `no file can be made in ${nearest} (${(error as NodeJS.ErrnoException).code})`;
  }
  if (nearest !== folder) return undefined;

  // One run under sudo can leave these to root.
  const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const newestSegment = segmentNumbers(folder).slice(-1);
  const inUse = [
    ...inner.map(({ name }) => join(folder, name)),
    ...newestSegment.map((number) => segmentPath(folder, number)),
  ];
  const locked = inUse.find((path) => !canWrite(path));
  return locked && `${locked} is not writable`;
}
