import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import type { HostName } from "@foreshell/detectors";
import { stateDirectory } from "../system/environment.js";
import { entryMasker } from "./secrets/entries.js";
import { ROW_VERSIONS, segmentNumbers, segmentPath } from "./segments.js";

export interface LedgerEntry {
  readonly kind: keyof typeof ROW_VERSIONS;
  readonly host?: HostName;
  readonly detector?: string;
  readonly message: string;
  /** Of a waiver. */
  readonly reason?: string;
  readonly command?: string;
  /** Of a repair: what was passed on in place of `command`. */
  readonly repaired?: string;
  readonly cwd?: string;
  readonly session?: string;
}

const SEGMENT_BYTES = 1 << 20;
const SEGMENTS_KEPT = 4;
/** One command with thousands of findings must not push out all the others. */
const MOST_ROWS_AT_ONCE = 32;
const NEWLINE = 10;

/** Cut so that it takes at most this many bytes as JSON. */
function clip(text: string | undefined, bytes: number): string | undefined {
  if (text === undefined) return undefined;
  let kept = text.slice(0, bytes);
  while (Buffer.byteLength(JSON.stringify(kept)) > bytes) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return kept.length === text.length ? text : `${kept.replace(/[\ud800-\udbff]$/, "")}…`;
}

function lineOf(entry: LedgerEntry, time: string): string {
  const row = {
    version: ROW_VERSIONS[entry.kind],
    time,
    kind: entry.kind,
    host: entry.host,
    detector: clip(entry.detector, 200),
    message: clip(entry.message, 2000),
    reason: clip(entry.reason, 1000),
    command: clip(entry.command, 4000),
    repaired: clip(entry.repaired, 4000),
    cwd: clip(entry.cwd, 1000),
    session: clip(entry.session, 200),
  };
  return `${JSON.stringify(row)}\n`;
}

function append(path: string, lines: string): void {
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDWR } = constants;
  const descriptor = openSync(path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0o600);
  try {
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error(`${path} is not a regular file`);
    if (status.mode & 0o077) fchmodSync(descriptor, 0o600);
    const last = Buffer.of(NEWLINE);
    if (status.size > 0) readSync(descriptor, last, 0, 1, status.size - 1);
    // One write with O_APPEND is not interleaved with another process's.
    const bytes = Buffer.from(last[0] === NEWLINE ? lines : `\n${lines}`);
    if (writeSync(descriptor, bytes) < bytes.length) throw new Error(`no room left for ${path}`);
  } finally {
    closeSync(descriptor);
  }
}

function isSame(entry: LedgerEntry, other: LedgerEntry | undefined): boolean {
  const keys = Object.keys({ ...entry, ...other }) as (keyof LedgerEntry)[];
  return keys.every((key) => entry[key] === other?.[key]);
}

/** Throws, with the cause, when the ledger cannot be written. */
export function record(entries: readonly LedgerEntry[]): void {
  if (entries.length === 0) return;
  const time = new Date().toISOString();
  const lines = new Set<string>();
  const masked = entryMasker();
  // Making a line is slow, and a command may have one finding hundreds of times over.
  const fresh = entries.filter((entry, at) => !isSame(entry, entries[at - 1]));
  for (const kind of ["deny", "failure", "repair", "waived", "warn"]) {
    for (const entry of fresh) {
      if (entry.kind === kind && lines.size < MOST_ROWS_AT_ONCE) lines.add(lineOf(masked(entry), time));
    }
  }

  const folder = stateDirectory();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (statSync(folder).mode & 0o077) chmodSync(folder, 0o700);
  const numbers = segmentNumbers(folder);
  const newest = numbers.at(-1) ?? 1;
  const status = lstatSync(segmentPath(folder, newest), { throwIfNoEntry: false });
  if (status && !status.isFile()) throw new Error(`${segmentPath(folder, newest)} is not a regular file`);
  const current = status && status.size >= SEGMENT_BYTES ? newest + 1 : newest;
  append(segmentPath(folder, current), [...lines].join(""));
  for (const number of numbers) {
    if (number <= current - SEGMENTS_KEPT) rmSync(segmentPath(folder, number), { force: true });
  }
}
