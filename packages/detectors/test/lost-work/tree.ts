// A folder held in memory, so that it can be put back after each command by rewriting only what has changed.
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";

export interface Entry {
  /** Undefined for a folder. */
  readonly bytes: Buffer | undefined;
  readonly mode: number;
  readonly modified: Date;
}

/** By absolute path, each folder before what is in it. */
export type Tree = Map<string, Entry>;

export function readTree(folder: string, tree: Tree = new Map()): Tree {
  for (const name of readdirSync(folder)) {
    const path = `${folder}/${name}`;
    const stats = lstatSync(path);
    const bytes = stats.isDirectory() ? undefined : readFileSync(path);
    tree.set(path, { bytes, mode: stats.mode, modified: new Date(Math.floor(stats.mtimeMs / 1000) * 1000) });
    if (!bytes) readTree(path, tree);
  }
  return tree;
}

function isSame(wanted: Entry | undefined, found: Entry | undefined): boolean {
  if (!wanted || !found || wanted.mode !== found.mode) return false;
  return !wanted.bytes || (wanted.bytes.equals(found.bytes) && +wanted.modified === +found.modified);
}

export function restoreTree(wanted: Tree, found: Tree): void {
  for (const [path, entry] of found) {
    if (!isSame(wanted.get(path), entry)) rmSync(path, { recursive: true, force: true });
  }
  for (const [path, entry] of wanted) {
    if (isSame(entry, found.get(path))) continue;
    if (entry.bytes) writeFileSync(path, entry.bytes);
    else mkdirSync(path);
    chmodSync(path, entry.mode);
    utimesSync(path, entry.modified, entry.modified);
  }
}
