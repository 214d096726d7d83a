// A file of known failures. A run fails on one that is not in it, and on an entry that no longer fails.
import { existsSync, writeFileSync } from "node:fs";
import {
  causeOf,
  isObject,
  parseSettings,
  SettingsSyntaxError,
  UsageError,
  type Arguments,
} from "@foreshell/hook-cli/internal";
import { positionsOf, type Group } from "../properties/groups.js";
import type { Failure } from "../properties/types.js";
import { readText } from "./json-file.js";

export interface Known {
  readonly case: string;
  readonly direction: string;
  readonly positions: readonly string[];
  readonly command: string;
}

export interface Baseline {
  readonly file: string;
  /** Undefined if the file is yet to be written. */
  readonly entries: readonly Known[] | undefined;
  readonly update: boolean;
}

export interface Comparison {
  /** The groups, with only their new failures. */
  readonly groups: readonly Group[];
  /** What the file should hold from now on. */
  readonly known: readonly Known[];
  /** Its entries that did not fail. */
  readonly fixed: readonly Known[];
}

const VERSION = 1;

function isKnown(value: unknown): value is Known {
  if (!isObject(value) || !Array.isArray(value.positions)) return false;
  const texts: unknown[] = [value.case, value.direction, value.command, ...(value.positions as unknown[])];
  return texts.every((text) => typeof text === "string");
}

/** Undefined if there is no such file. */
async function readBaseline(file: string): Promise<Known[] | undefined> {
  if (!existsSync(file)) return undefined;
  const value = await parseSettings(readText(file)).catch((error: unknown) => {
    const where = error instanceof SettingsSyntaxError ? `: line ${error.line}` : "";
    throw new Error(`${file}${where}: ${causeOf(error)}`);
  });
  const known: unknown = isObject(value) && value.version === VERSION ? value.known : undefined;
  if (!Array.isArray(known) || !known.every(isKnown)) throw new Error(`${file}: not a baseline that test-hook wrote`);
  return known;
}

export async function loadBaseline(given: Arguments): Promise<Baseline | undefined> {
  const file = given.value("--baseline");
  const update = given.has("--update-baseline");
  if (file === undefined && update) throw new UsageError("--update-baseline needs --baseline FILE");
  if (file === undefined) return undefined;
  const entries = await readBaseline(file);
  if (!entries && !update) throw new Error(`${file} does not exist; write it with --update-baseline`);
  return { file, entries, update };
}

/** Sorted and one to a line, so that a diff shows what got better. */
function writeBaseline(file: string, known: readonly Known[]): void {
  const lines = known.map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
  writeFileSync(file, `{\n  "version": ${VERSION},\n  "known": [${lines.join(",")}\n  ]\n}\n`);
}

function entryOf(failure: Failure): Known {
  return {
    case: failure.command,
    direction: failure.direction,
    positions: positionsOf(failure),
    command: failure.text,
  };
}

export function entriesOf(groups: readonly Group[]): Known[] {
  return groups.flatMap((group) => group.smallest.map(entryOf));
}

function isSame(left: Known, right: Known): boolean {
  return left.case === right.case && left.direction === right.direction && left.command === right.command;
}

/**
 * A case that fails as written is tried in no position, and one that fails in a position hides what fails around it.
 * So what comes to light when such a failure is fixed is not new.
 */
function hid(fixed: Known, found: Known): boolean {
  if (fixed.case !== found.case || fixed.positions.length >= found.positions.length) return false;
  if (fixed.positions.length === 0) return true;
  return fixed.direction === found.direction && fixed.positions.every((name) => found.positions.includes(name));
}

export function compare(baseline: readonly Known[], groups: readonly Group[]): Comparison {
  const found = entriesOf(groups);
  const fixed = baseline.filter((entry) => !found.some((other) => isSame(entry, other)));
  const isOld = (entry: Known): boolean =>
    baseline.some((other) => isSame(entry, other)) || fixed.some((other) => hid(other, entry));
  const withNew = groups.flatMap((group) => {
    const smallest = group.smallest.filter((failure) => !isOld(entryOf(failure)));
    const [example] = smallest;
    return example ? [{ ...group, example, smallest, failures: smallest }] : [];
  });
  return { groups: withNew, known: found.filter(isOld), fixed };
}

/** Compares, and writes the file if that was asked for. */
export function applyBaseline({ file, entries, update }: Baseline, groups: readonly Group[]): Comparison {
  const compared = compare(entries ?? entriesOf(groups), groups);
  if (!update) return compared;
  if (!entries || compared.fixed.length > 0) writeBaseline(file, compared.known);
  return { ...compared, fixed: [] };
}

export function describeFixed(file: string, fixed: readonly Known[]): string {
  const lines = fixed.map(({ direction, positions, case: command }) => {
    return `  ${direction}, ${positions.join(" and ") || "as written"}: ${JSON.stringify(command)}`;
  });
  const advice = "Take them out with --update-baseline, so that they cannot come back.";
  return [`${fixed.length} known failure(s) in ${file} did not occur. ${advice}`, ...lines].join("\n");
}
