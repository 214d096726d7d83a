// What the hook keeps between runs, besides the ledger. None of it is needed, so a failure to write is passed over.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, unlinkSync, utimesSync, writeFileSync } from "node:fs";
import { stateDirectory } from "../system/environment.js";
import { codeOf } from "../system/io.js";

const DAY = 86_400_000;
/** By folder, how long its files are kept, and how many. */
const LIMITS = {
  /** What waits for the event after a command. One that the user turned down has no such event. */
  warnings: { age: DAY, files: 200 },
  /** The calls that a registration has spoken for. */
  calls: { age: DAY, files: 200 },
  /** The kinds of warning that a conversation has had. */
  given: { age: 7 * DAY, files: 1000 },
};
const MOST_RENEWALS = 50;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** `doctor` tries the hook with this set, and must leave no trace. */
export function isProbe(): boolean {
  return process.env.FORESHELL_PROBE === "1";
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function create(folder: string, name: string, text: string): void {
  mkdirSync(`${stateDirectory()}/${folder}`, { recursive: true, mode: 0o700 });
  writeFileSync(`${stateDirectory()}/${folder}/${name}`, text, { mode: 0o600, flag: "wx" });
}

/** The file's time is when the hook last ran for this host. */
export function noteRun(host: string): void {
  if (isProbe()) return;
  const now = Date.now() / 1000;
  try {
    utimesSync(`${stateDirectory()}/last-run/${host}`, now, now);
  } catch {
    attempt(() => create("last-run", host, ""));
  }
}

/** A file name for the key, from its 32-bit FNV-1a hash: node:crypto is slow to load. */
function nameOf(key: readonly unknown[]): string {
  const text = JSON.stringify(key);
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return `${(hash >>> 0).toString(36)}-${text.length}`;
}

function ageOf(path: string): number {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

function prune(folder: keyof typeof LIMITS): void {
  const limit = LIMITS[folder];
  const base = `${stateDirectory()}/${folder}`;
  const files = readdirSync(base).map((name) => ({ path: `${base}/${name}`, age: ageOf(`${base}/${name}`) }));
  files.sort((one, other) => one.age - other.age);
  for (const [newer, { path, age }] of files.entries()) {
    if (age > limit.age || newer >= limit.files) attempt(() => rmSync(path));
  }
}

/**
 * True for the first to ask about a key, however many ask at once: only one can create its file. After `lifetime`
 * milliseconds the key is free again. Where nothing can be written, everyone is the first.
 */
export function claim(folder: "calls" | "given", key: readonly unknown[], lifetime = Infinity): boolean {
  if (isProbe()) return true;
  const name = nameOf(key);
  // Two hooks could both replace a file that has expired, so they compete for the next number instead.
  for (let renewal = 0; renewal < MOST_RENEWALS; renewal++) {
    try {
      create(folder, `${name}.${renewal}`, "");
      attempt(() => prune(folder));
      return true;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") return true;
      const age = attempt(() => ageOf(`${stateDirectory()}/${folder}/${name}.${renewal}`));
      if (age === undefined) return true;
      if (age < lifetime) return false;
    }
  }
  return true;
}

/** Keeps a text for the event after the command, by when the world that it was judged in has changed. */
export function keep(key: readonly unknown[], text: string): void {
  if (isProbe()) return;
  attempt(() => create("warnings", nameOf(key), text));
  attempt(() => prune("warnings"));
}

export function take(key: readonly unknown[]): string | undefined {
  return attempt(() => {
    const path = `${stateDirectory()}/warnings/${nameOf(key)}`;
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const text = readFileSync(path, "utf8");
    attempt(() => unlinkSync(path));
    return text;
  });
}
