// What the command has done to files so far. Each written file has an entry. Anything that may have changed files
// without saying which (an unknown program, a write to "$X") is an event. Both carry a time, and an entry counts only
// while no event that could reach it is newer, so forgetting every file costs as little as writing one.
import { STEPS } from "../budget/costs.js";
import { charge, current } from "../current.js";
import type { HoleCause, Invocation, Value } from "../types.js";
import type { Path } from "../values/path.js";
import { assumed, either, syntaxMarksOf, piecesOf, unknown, withMarks } from "../values/value.js";
import type { Store } from "./store.js";

/** Filled in when the command that a redirect belongs to is listed. */
export interface Author {
  readonly writer: Invocation | undefined;
}

export interface Entry {
  readonly path: Path;
  readonly content: Value;
  readonly kind: "file" | "directory" | "absent" | undefined;
  readonly time: number;
  readonly author: Author;
  /** The open descriptor that wrote last. Any other that is not appending has lost its place in the file. */
  readonly owner: object | undefined;
  /** When the name last came to mean another file, by `rm` or `mv`. */
  readonly replaced: number;
  /** The time of the last event that reached it before it was written. */
  readonly disturbed: number;
  /** When a background job that writes it was started. */
  readonly contested: number;
}

interface How {
  readonly owner?: object;
  readonly replaces?: boolean;
  /** A file unless given. "unsure" is what `mv a b` leaves when `a` may be a directory. */
  readonly kind?: "absent" | "unsure";
}

const REMOVED: How = { replaces: true, kind: "absent" };

interface Event {
  readonly time: number;
  readonly author: Author;
  readonly root: string;
}

interface TreeEvent extends Event {
  readonly path: Path;
}

/** The newest write to a name, and the newest under any other root: one of them is the newest under "not mine". */
type NameLog = readonly [Event, Event | undefined];

interface Fields {
  readonly entries: Store<Entry>;
  readonly names: Store<NameLog>;
  /** Events that reach one path and everything below it. */
  readonly trees: Store<TreeEvent>;
  readonly anything: Event | undefined;
  /** When `wait` last outlived every background job. */
  readonly settled: number;
  /** `ln` has run, so two names may be one file. */
  readonly linked: boolean;
  readonly common: Common;
}

/** One for all the states of a machine's files. */
interface Common {
  readonly holes: Map<string, Value>;
  /** Of the keys that `trees` has had. Looking up each folder above a deep path would cost the square of its length. */
  treeLengths: Set<number> | undefined;
}

export function now(): number {
  return current().clock;
}

function tick(): number {
  return ++current().clock;
}

const REACHED_BY: Record<Path["source"], readonly Path["source"][]> = {
  outside: ["outside", "derived"],
  temporary: ["derived"],
  derived: ["outside", "temporary", "derived"],
};

function newer<T extends Event>(one: T | undefined, other: T | undefined): T | undefined {
  return !one || (other && other.time > one.time) ? other : one;
}

function logOf(...events: (Event | undefined)[]): NameLog | undefined {
  const first = events.reduce(newer);
  return first && [first, events.filter((event) => event?.root !== first.root).reduce(newer, undefined)];
}

// The log of names has these keys beside the names themselves, none of which holds a slash.
const ANY_NAME = "/";
const EVERY_WRITE = { outside: "outside //", temporary: "temporary //", derived: "derived //" } as const;
/** The ending of a file's name: `.md`. */
const EXTENSION = /\.[^./]*$/;

/** The key for writes to names that are not known but end as this path does: `"$a.md"`. */
function anyNameLike(path: Path): string {
  const end = piecesOf(path.value).at(-1);
  const extension = typeof end === "string" ? EXTENSION.exec(end)?.[0] : undefined;
  return ANY_NAME + (extension ?? "");
}

/** The keys of the writes that may have been to this path under another name. */
function aliasesOf(path: Path, source: Path["source"]): string[] {
  return [path.name, ANY_NAME, anyNameLike(path)].map((name) => `${source} ${name}`);
}

function fromOtherRoot(log: NameLog | undefined, { root }: Path): Event | undefined {
  return log?.[0].root === root ? log[1] : log?.[0];
}

function holdsHoleAfter(lastHole: number, path: Path): boolean {
  return piecesOf(path.value).some((piece) => typeof piece !== "string" && Math.abs(piece.id) > lastHole);
}

export class Files {
  private constructor(private readonly fields: Fields) {}

  static untouched(empty: Store<never>): Files {
    return new Files({
      entries: empty,
      names: empty,
      trees: empty,
      anything: undefined,
      settled: 0,
      linked: false,
      common: { holes: new Map(), treeLengths: undefined },
    });
  }

  get hasEntries(): boolean {
    return !this.fields.entries.holdsNothing;
  }

  /** The file's text now. */
  read(path: Path): Value {
    const entry = this.entry(path);
    const event = this.eventOver(path, entry);
    if (event) {
      const hole = this.hole(`${event.time} ${path.key}`, {
        kind: "changed",
        path: path.value,
        writer: event.author.writer,
      });
      // Most likely it still holds what was written, so where that came from is kept.
      return entry ? withMarks(hole, syntaxMarksOf(entry.content)) : hole;
    }
    return entry?.content ?? this.hole(`0 ${path.key}`, { kind: "file", path: path.value });
  }

  /** What the command last wrote there, even if something may have changed it since. */
  entry(path: Path): Entry | undefined {
    return this.fields.entries.get(path.key);
  }

  changedSince(path: Path, time: number): boolean {
    return this.lastDisturbed(path) > time;
  }

  private lastDisturbed(path: Path): number {
    const entry = this.entry(path);
    return this.eventOver(path, entry)?.time ?? entry?.disturbed ?? 0;
  }

  /** What the path is known to be now. Nothing is in a directory that `mktemp` made until something is put there. */
  kindOf(path: Path): "file" | "directory" | "absent" | undefined {
    const entry = this.entry(path);
    const isInNewFolder = path.source === "temporary" && path.name !== undefined;
    const kind = entry ? entry.kind : isInNewFolder ? "absent" : undefined;
    return kind === undefined || kind === "directory" || !this.eventOver(path, entry) ? kind : undefined;
  }

  write(path: Path, content: Value, author: Author, how: How = {}): Files {
    const base = this.fields.linked ? this.changeAnything(author) : this;
    const entry = this.newEntry(path, content, author, how, this.lastDisturbed(path));
    const names = base.logged(path, path.name ?? anyNameLike(path), { time: entry.time, author, root: path.root });
    return base.with(base.fields.entries.set(path.key, entry), names, base.fields.trees);
  }

  /** The name now means no file. With `recursive`, anything below it may have gone too. */
  remove(path: Path, author: Author, recursive: boolean): Files {
    if (!recursive || this.kindOf(path) === "file") return this.write(path, changed(path, author), author, REMOVED);
    // The change is logged for every name, so the entry needs no log of its own.
    const { entries, names, trees, anything } = this.change(path, author).fields;
    const entry = this.newEntry(path, changed(path, author), author, REMOVED, now());
    return this.with(entries.set(path.key, entry), names, trees, anything);
  }

  private newEntry(path: Path, content: Value, author: Author, how: How, disturbed: number): Entry {
    charge(STEPS.fileWrite);
    const before = this.entry(path);
    const time = tick();
    const contested = before && before.contested > this.fields.settled ? before.contested : 0;
    return {
      path,
      content: before && contested ? changed(path, before.author) : content,
      kind: contested || how.kind === "unsure" ? undefined : (how.kind ?? "file"),
      time,
      author: before && contested ? before.author : author,
      owner: how.owner,
      replaced: how.replaces ? time : (before?.replaced ?? 0),
      disturbed,
      contested,
    };
  }

  markDirectory(path: Path, author: Author): Files {
    const content = changed(path, author);
    const entry: Entry = {
      path,
      content,
      kind: "directory",
      time: tick(),
      author,
      owner: undefined,
      replaced: 0,
      disturbed: 0,
      contested: 0,
    };
    return new Files({ ...this.fields, entries: this.fields.entries.set(path.key, entry) });
  }

  /** The file, or anything below the directory, may have changed. */
  change(path: Path, author: Author): Files {
    if (this.fields.linked) return this.changeAnything(author);
    const event = { time: tick(), author, root: path.root, path };
    (this.fields.common.treeLengths ??= new Set()).add(path.key.length);
    return this.with(this.fields.entries, this.logged(path, ANY_NAME, event), this.fields.trees.set(path.key, event));
  }

  changeAnything(author: Author): Files {
    const { entries, names, trees } = this.fields;
    return this.with(entries, names, trees, { time: tick(), author, root: "" });
  }

  link(): Files {
    return new Files({ ...this.fields, linked: true });
  }

  /** These files, with whatever differs from `before` being written by a job that is still running. */
  contest(before: Files): Files {
    const entries = this.fields.entries.merge(before.fields.entries, (entry) => {
      return entry && { ...entry, content: changed(entry.path, entry.author), kind: undefined, contested: tick() };
    });
    return new Files({ ...this.fields, entries });
  }

  settle(): Files {
    return new Files({ ...this.fields, settled: tick() });
  }

  /** These files, marked wherever a path on which some command failed has written other text. */
  assumedOver(failed: Files): Files {
    if (this.fields.entries === failed.fields.entries) return this;
    const entries = this.fields.entries.merge(failed.fields.entries, (mine, theirs) =>
      mine && theirs?.content.known ? { ...mine, content: assumed(mine.content) } : mine,
    );
    return new Files({ ...this.fields, entries });
  }

  /** How many files were written between the two, which is what merging them costs. */
  distanceTo(other: Files): number {
    return this.fields.entries.differences(other.fields.entries).length;
  }

  /** A merge that costs nothing, after which any file may have changed. */
  mergeRoughly(other: Files): Files {
    return (other.fields.linked ? this.link() : this).changeAnything({ writer: undefined });
  }

  merge(other: Files): Files {
    if (this === other) return this;
    return this.combine(other, (path) => either(this.read(path), other.read(path)));
  }

  /**
   * The files at the top of a loop that began at time `start`, given those after one more round. Answers `this` once
   * a round changes nothing new. A path built from a hole newer than `lastHole` means nothing in another round.
   */
  widen(next: Files, start: number, lastHole: number): Files {
    if (this === next) return this;
    const mine = this.fields;
    const theirs = next.fields;
    const old = (time: number | undefined): boolean => (time ?? 0) <= start;
    const gainsPath = <T extends Entry | TreeEvent>(before: Store<T>, after: Store<T>): boolean =>
      before.differences(after).some((key) => {
        const { path } = (before.get(key) ?? after.get(key)) as T;
        return old(before.get(key)?.time) && !holdsHoleAfter(lastHole, path);
      });
    const grew =
      mine.linked !== theirs.linked ||
      (mine.anything !== theirs.anything && old(mine.anything?.time)) ||
      gainsPath(mine.entries, theirs.entries) ||
      gainsPath(mine.trees, theirs.trees) ||
      mine.names.differences(theirs.names).some((key) => old(mine.names.get(key)?.[0].time));
    return grew ? this.combine(next, changed) : this;
  }

  private combine(other: Files, content: (path: Path, author: Author) => Value): Files {
    const mine = this.fields;
    const theirs = other.fields;
    const entries = mine.entries.merge(theirs.entries, (one, two) => {
      const { path, author } = (two && two.time > (one?.time ?? 0) ? two : one) as Entry;
      const time = tick();
      return {
        path,
        content: content(path, author),
        kind: this.kindOf(path) === other.kindOf(path) ? this.kindOf(path) : undefined,
        time,
        author,
        owner: one?.owner === two?.owner ? one?.owner : undefined,
        replaced: (one?.replaced ?? 0) === (two?.replaced ?? 0) ? (one?.replaced ?? 0) : time,
        disturbed: Math.max(this.lastDisturbed(path), other.lastDisturbed(path)),
        contested: Math.max(one?.contested ?? 0, two?.contested ?? 0),
      };
    });
    return new Files({
      entries,
      names: mine.names.merge(theirs.names, (one, two) => logOf(one?.[0], one?.[1], two?.[0], two?.[1])),
      trees: mine.trees.merge(theirs.trees, newer),
      anything: newer(mine.anything, theirs.anything),
      settled: Math.min(mine.settled, theirs.settled),
      linked: mine.linked || theirs.linked,
      common: mine.common,
    });
  }

  /** Every write and every unknown program comes through here, and a literal is built faster than a spread. */
  private with(
    entries: Store<Entry>,
    names: Store<NameLog>,
    trees: Store<TreeEvent>,
    anything = this.fields.anything,
  ): Files {
    const { settled, linked, common } = this.fields;
    return new Files({ entries, names, trees, anything, settled, linked, common });
  }

  private logged(path: Path, name: string, event: Event): Store<NameLog> {
    let names = this.fields.names;
    for (const key of [`${path.source} ${name}`, EVERY_WRITE[path.source]]) {
      const log = names.get(key);
      names = names.set(key, [event, fromOtherRoot(log, path)]);
    }
    return names;
  }

  private eventOver(path: Path, entry: Entry | undefined): Event | undefined {
    const { names, trees, common } = this.fields;
    let event = this.fields.anything;
    for (const source of names.holdsNothing ? [] : REACHED_BY[path.source]) {
      // If no write at all was under another root, then none to these names was.
      if (!fromOtherRoot(names.get(EVERY_WRITE[source]), path)) continue;
      const keys = path.name === undefined ? [EVERY_WRITE[source]] : aliasesOf(path, source);
      for (const key of keys) event = newer(event, fromOtherRoot(names.get(key), path));
    }
    if (!trees.holdsNothing) {
      for (let end = path.key.length; end > 0; end = path.key.lastIndexOf("/", end - 1)) {
        if (common.treeLengths?.has(end)) event = newer(event, trees.get(path.key.slice(0, end)));
      }
      event = newer(event, trees.get("/"));
    }
    return event && event.time > (entry?.time ?? 0) ? event : undefined;
  }

  // Reading a file twice gives the same hole, so that `> "$(cat where)"` and `< "$(cat where)"` are one file.
  private hole(key: string, cause: HoleCause): Value {
    const { holes } = this.fields.common;
    let value = holes.get(key);
    if (!value) holes.set(key, (value = unknown(cause)));
    return value;
  }
}

export function changed(path: Path, author: Author): Value {
  return unknown({ kind: "changed", path: path.value, writer: author.writer });
}
