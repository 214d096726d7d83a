import { opendirSync, type Dir, type Dirent } from "node:fs";
import type { FolderEntry } from "@foreshell/detectors";

const MOST_ENTRIES = 10_000;
const NO_FOLDER = ["ENOENT", "ENOTDIR"];

function kindOf(entry: Dirent): FolderEntry["kind"] {
  if (entry.isSymbolicLink()) return "link";
  return entry.isDirectory() ? "folder" : "file";
}

/** Read an entry at a time, so that a huge folder costs no more than one at the limit. */
export function listFolder(path: string): FolderEntry[] | undefined {
  let folder: Dir | undefined;
  try {
    folder = opendirSync(path);
    const entries: FolderEntry[] = [];
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
      if (entries.length === MOST_ENTRIES) return undefined;
      entries.push({ name: entry.name, kind: kindOf(entry) });
    }
    return entries;
  } catch (error) {
    return NO_FOLDER.includes((error as NodeJS.ErrnoException).code ?? "") ? [] : undefined;
  } finally {
    folder?.closeSync();
  }
}
