// Groups units into chunks, each of which is loaded whole. A chunk costs time to open, and so does each byte in it, so
// units belong together if the same commands need them.

/** What opening a chunk costs, as the bytes of code that load in the same time. */
const OPENING = 5000;
/** A chunk is read whole into memory that nothing has touched yet, which is slow. The next one reuses that memory. */
const LARGEST_CHUNK = 45_000;

interface Group {
  readonly units: readonly number[];
  readonly bytes: number;
  /** A bit for each run that needs one of the units. */
  readonly runs: Uint32Array;
}

function bitsIn(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Over all runs, if the two were one chunk. */
function costOf(one: Group, other?: Group): number {
  let runs = 0;
  for (let at = 0; at < one.runs.length; at++) runs += bitsIn((one.runs[at] ?? 0) | (other?.runs[at] ?? 0));
  return runs * (OPENING + one.bytes + (other?.bytes ?? 0));
}

function joined(one: Group, other: Group): Group {
  return {
    units: [...one.units, ...other.units],
    bytes: one.bytes + other.bytes,
    runs: one.runs.map((word, at) => word | (other.runs[at] ?? 0)),
  };
}

/** One group for each set of runs. */
function groupsOf(sizes: readonly number[], runs: readonly ReadonlySet<number>[]): Group[] {
  const groups = new Map<string, Group>();
  for (const [unit, bytes] of sizes.entries()) {
    const bits = new Uint32Array(Math.ceil(runs.length / 32));
    for (const [run, needed] of runs.entries())
      if (needed.has(unit)) bits[run >> 5] = (bits[run >> 5] ?? 0) | (1 << (run & 31));
    if (bits.every((word) => word === 0)) continue;
    const group = { units: [unit], bytes, runs: bits };
    const same = groups.get(bits.join());
    groups.set(bits.join(), same ? joined(same, group) : group);
  }
  return [...groups.values()];
}

interface Merger {
  readonly one: Group;
  readonly other: Group;
  /** The share of their cost that is saved. */
  readonly saving: number;
}

function mergersOf(one: Group, others: Iterable<Group>): Merger[] {
  const mergers: Merger[] = [];
  for (const other of others) {
    const saving = 1 - costOf(one, other) / (costOf(one) + costOf(other));
    if (saving > 0) mergers.push({ one, other, saving });
  }
  return mergers;
}

function inPieces(units: readonly number[], sizes: readonly number[]): number[][] {
  const pieces: number[][] = [];
  let room = 0;
  for (const unit of units.toSorted((left, right) => left - right)) {
    const bytes = sizes[unit] ?? 0;
    if (bytes > room) {
      pieces.push([]);
      room = LARGEST_CHUNK;
    }
    pieces.at(-1)?.push(unit);
    room -= bytes;
  }
  return pieces;
}

/** `sizes` has the bytes of each unit, and `runs` the units that each run needed. A unit that none needed is left out. */
export function chunksFor(sizes: readonly number[], runs: readonly ReadonlySet<number>[]): number[][] {
  const groups = new Set<Group>();
  let mergers: Merger[] = [];
  const add = (group: Group): void => {
    mergers.push(...mergersOf(group, groups));
    groups.add(group);
  };
  groupsOf(sizes, runs).forEach(add);
  while (mergers.length > 0) {
    const { one, other } = mergers.reduce((best, each) => (each.saving > best.saving ? each : best));
    groups.delete(one);
    groups.delete(other);
    mergers = mergers.filter((each) => groups.has(each.one) && groups.has(each.other));
    add(joined(one, other));
  }
  return [...groups].flatMap(({ units }) => inPieces(units, sizes));
}
