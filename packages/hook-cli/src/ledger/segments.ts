// The ledger is a run of numbered files. None is ever renamed, so hooks that start the next one at the same moment
// agree on its name without a lock.
import { readdirSync } from "node:fs";
import { join } from "node:path";

/** By kind, the version of a row. It is the oldest that has the kind, so that an older release reads all that it can. */
export const ROW_VERSIONS = { deny: 1, failure: 1, repair: 2, waived: 2, warn: 1 } as const;

export function segmentPath(folder: string, number: number): string {
  return join(folder, `ledger-${String(number).padStart(6, "0")}.jsonl`);
}

/** The oldest first. */
export function segmentNumbers(folder: string): number[] {
  return readdirSync(folder)
    .flatMap((name) => /^ledger-(\d{6,15})\.jsonl$/.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((one, other) => one - other);
}
