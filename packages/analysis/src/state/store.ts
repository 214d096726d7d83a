// A persistent map. Every invocation keeps the state that it started in and every branch gets a state of its own, so
// a copy has to cost nothing, and comparing two copies has to cost only as much as they differ. Keys are numbered as
// they are first set, and the numbers index a trie whose unchanged branches are shared. A new trie takes several times
// the room of an item in a list, so the newest changes wait in a list, and most commands never come to make a trie.
import { STEPS } from "../budget/costs.js";
import { charge } from "../current.js";

const BITS = 4;
const MASK = (1 << BITS) - 1;

const MOST_WAITING = 16;

type Branch = readonly unknown[];

interface Change {
  readonly number: number;
  readonly value: unknown;
  readonly earlier: Change | undefined;
  /** Of the changes that wait, with this one. */
  readonly count: number;
}

interface Keys {
  readonly numbers: Map<string, number>;
  readonly names: string[];
}

function put(branch: Branch | undefined, shift: number, number: number, value: unknown): Branch {
  const copy = branch ? branch.slice() : [];
  const slot = (number >> shift) & MASK;
  copy[slot] = shift === 0 ? value : put(copy[slot] as Branch | undefined, shift - BITS, number, value);
  return copy;
}

function without(number: number, change: Change | undefined): Change | undefined {
  if (!change) return undefined;
  const earlier = without(number, change.earlier);
  if (change.number === number) return earlier;
  if (earlier === change.earlier) return change;
  return { number: change.number, value: change.value, earlier, count: (earlier?.count ?? 0) + 1 };
}

function compare(
  left: Branch | undefined,
  right: Branch | undefined,
  shift: number,
  base: number,
  found: number[],
): void {
  charge(STEPS.storeBranch);
  for (let slot = 0; slot <= MASK; slot++) {
    const one = left?.[slot];
    const other = right?.[slot];
    if (one === other) continue;
    if (shift === 0) found.push(base + slot);
    else compare(one as Branch | undefined, other as Branch | undefined, shift - BITS, base + (slot << shift), found);
  }
}

export class Store<T> {
  private constructor(
    private readonly keys: Keys,
    private root: Branch | undefined,
    private shift: number,
    private waiting: Change | undefined,
  ) {}

  /** Only stores that descend from one `create()` can be compared. */
  static create(): Store<never> {
    return new Store({ numbers: new Map(), names: [] }, undefined, 0, undefined);
  }

  /** Whether any store that descends from the same `create()` has ever had this key. */
  hasSeen(key: string): boolean {
    return this.keys.numbers.has(key);
  }

  get holdsNothing(): boolean {
    return this.root === undefined && this.waiting === undefined;
  }

  cleared(): Store<never> {
    return new Store(this.keys, undefined, 0, undefined);
  }

  get(key: string): T | undefined {
    const number = this.holdsNothing ? undefined : this.keys.numbers.get(key);
    if (number === undefined) return undefined;
    for (let change = this.waiting; change; change = change.earlier) {
      if (change.number === number) return change.value as T | undefined;
    }
    if (number >> this.shift > MASK) return undefined;
    let branch = this.root;
    for (let shift = this.shift; branch && shift > 0; shift -= BITS) {
      branch = branch[(number >> shift) & MASK] as Branch | undefined;
    }
    return branch?.[number & MASK] as T | undefined;
  }

  set(key: string, value: T | undefined): Store<T> {
    let number = this.keys.numbers.get(key);
    if (number === undefined) this.keys.numbers.set(key, (number = this.keys.names.push(key) - 1));
    charge(STEPS.storeBranch * (1 + this.shift / BITS));
    if (value === undefined && !this.root) return new Store(this.keys, undefined, 0, without(number, this.waiting));
    if (this.waiting?.count === MOST_WAITING) this.flush();
    const earlier = this.waiting?.number === number ? this.waiting.earlier : this.waiting;
    return new Store(this.keys, this.root, this.shift, { number, value, earlier, count: (earlier?.count ?? 0) + 1 });
  }

  /** The keys whose values are not the same object in both. */
  differences(other: Store<T>): string[] {
    if (this.isSameAs(other)) return [];
    this.flush();
    other.flush();
    const shift = Math.max(this.shift, other.shift);
    const found: number[] = [];
    compare(this.rootAt(shift), other.rootAt(shift), shift, 0, found);
    return found.map((number) => this.keys.names[number] as string);
  }

  /** This store, with `combine`'s answer for each key where the other differs. */
  merge(
    other: Store<T>,
    combine: (mine: T | undefined, theirs: T | undefined, key: string) => T | undefined,
  ): Store<T> {
    if (this.isSameAs(other)) return this;
    return this.differences(other).reduce<Store<T>>((merged, key) => {
      const mine = this.get(key);
      const value = combine(mine, other.get(key), key);
      return value === mine ? merged : merged.set(key, value);
    }, this);
  }

  private isSameAs(other: Store<T>): boolean {
    return this.root === other.root && this.waiting === other.waiting;
  }

  /** Moves the changes that wait into the trie. What the store holds stays the same. */
  private flush(): void {
    const done: number[] = [];
    for (let change = this.waiting; change; change = change.earlier) {
      const { number, value } = change;
      if (done.includes(number)) continue;
      done.push(number);
      let { shift } = this;
      while (number >> shift > MASK) shift += BITS;
      this.root = put(this.rootAt(shift), shift, number, value);
      this.shift = shift;
    }
    this.waiting = undefined;
  }

  private rootAt(shift: number): Branch | undefined {
    let root = this.root;
    for (let own = this.shift; root && own < shift; own += BITS) root = [root];
    return root;
  }
}
