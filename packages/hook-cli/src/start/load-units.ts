// Runs `hook.code`, which scripts/hook/ makes: the hook's bundle, cut into units that are loaded on first use. Units
// that common commands need lie in chunks, which have a code cache. Every other unit is a part of its own.
import type { Script } from "node:vm";

/** Gives the value of a unit by its number. */
type Lookup = (unit: number) => unknown;
type Opener = (unit: Lookup, module: { exports: unknown }, require: NodeJS.Require) => Lookup;

export interface Code {
  /** How many units each chunk has. Units are numbered in the order of the parts. */
  readonly chunkSizes: readonly number[];
  compile(part: number, isChunk: boolean): Script;
}

/** Gives the bundle's exports. It gets what else it needs through `load`. */
export function loadUnits(code: Code, load: NodeJS.Require): unknown {
  const { chunkSizes } = code;
  const inChunks = chunkSizes.reduce((sum, size) => sum + size, 0);
  const chunkOf = new Uint16Array(inChunks);
  for (let chunk = 0, start = 0; start < inChunks; start += chunkSizes[chunk++] ?? 0) chunkOf.fill(chunk, start);

  const module = { exports: {} };
  const values: unknown[] = new Array(inChunks);
  const opened: Lookup[] = [];
  const open = (part: number, isChunk: boolean): Lookup =>
    (code.compile(part, isChunk).runInThisContext() as Opener)(valueOf, module, load);
  const make = (unit: number): unknown => {
    const chunk = chunkOf[unit];
    if (chunk === undefined) return open(chunkSizes.length + unit - inChunks, false)(unit);
    return (opened[chunk] ??= open(chunk, true))(unit);
  };
  const valueOf: Lookup = (unit) => (values[unit] ??= make(unit));
  valueOf(0);
  return module.exports;
}
