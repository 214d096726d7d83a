import { existsSync } from "node:fs";
import { argumentsOf } from "../hosts/transcript.js";
import { readRegularFile } from "../system/files.js";
import { ROW_VERSIONS, segmentNumbers, segmentPath } from "./segments.js";
import type { LedgerEntry } from "./write.js";

export type LedgerRow = LedgerEntry & { readonly time: string };

function rowOf(line: string): LedgerRow | undefined {
  const row = argumentsOf(line);
  const texts = [row.host, row.detector, row.command, row.cwd, row.session, row.reason, row.repaired];
  const valid =
    Object.entries(ROW_VERSIONS).some(([kind, version]) => row.kind === kind && row.version === version) &&
    typeof row.time === "string" &&
    !Number.isNaN(Date.parse(row.time)) &&
    typeof row.message === "string" &&
    texts.every((text) => text === undefined || typeof text === "string");
  return valid ? (row as unknown as LedgerRow) : undefined;
}

/** The oldest row first. `skipped` counts the lines that are damaged or of another version. */
export function readLedger(folder: string): { rows: LedgerRow[]; skipped: number } {
  const rows: LedgerRow[] = [];
  let skipped = 0;
  for (const number of existsSync(folder) ? segmentNumbers(folder) : []) {
    for (const line of (readRegularFile(segmentPath(folder, number)) ?? "").toString().split("\n")) {
      if (line.trim() === "") continue;
      const whole = rowOf(line);
      if (!whole) skipped++;
      // A row may have been appended to a torn line at the moment that it tore.
      const row = whole ?? rowOf(line.slice(Math.max(0, line.lastIndexOf('{"version":'))));
      if (row) rows.push(row);
    }
  }
  return { rows: rows.sort((one, other) => Date.parse(one.time) - Date.parse(other.time)), skipped };
}
