// `hook.cold` holds the functions and constants that few commands need, and the hook reads each on first use. It has
// the hash that `hook.cjs` ends with, then the offset of each unit and of the end, then the units.
import { openSync, readSync } from "node:fs";

const OFFSET_DIGITS = 8;

export function packColdCode(hashLine: string, units: readonly string[]): string {
  const offsets = [hashLine.length + OFFSET_DIGITS * (units.length + 1)];
  for (const unit of units) offsets.push((offsets.at(-1) ?? 0) + unit.length);
  return hashLine + offsets.map((offset) => String(offset).padStart(OFFSET_DIGITS)).join("") + units.join("");
}

function readText(descriptor: number, position: number, length: number): string {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.toString("latin1", 0, readSync(descriptor, buffer, 0, length, position));
}

/** Gives the text of a unit by its number. */
export function coldCodeReader(path: string, hashLine: string): (unit: number) => string {
  let descriptor: number | undefined;
  return (unit) => {
    if (descriptor === undefined) {
      const opened = openSync(path, "r");
      // An upgrade may have replaced the file since the hook started.
      if (readText(opened, 0, hashLine.length) !== hashLine) throw new Error(`${path} is from another build`);
      descriptor = opened;
    }
    const offsets = readText(descriptor, hashLine.length + OFFSET_DIGITS * unit, 2 * OFFSET_DIGITS);
    const start = Number(offsets.slice(0, OFFSET_DIGITS));
    return readText(descriptor, start, Number(offsets.slice(OFFSET_DIGITS)) - start);
  };
}
