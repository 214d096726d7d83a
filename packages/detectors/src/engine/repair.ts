// Applies the findings' edits and checks the outcome, in rounds, since one repair may uncover the need for another.
import { watchIn } from "@foreshell/analysis/internal";
import { parse } from "@foreshell/lexer";
import { check } from "./check.js";
import { keyOf } from "./edits.js";
import { applyEdits } from "../shared/correction.js";
import type { CheckOptions, CheckResult, Edit, Finding } from "../types.js";

const MOST_ROUNDS = 4;
/** A check may take 6 seconds, and a host runs the command unchecked after 15. No round starts later than this. */
export const LAST_START_MILLISECONDS = 5000;

/** A finding whose edits were applied. */
export interface Cure {
  readonly finding: Finding;
  readonly edits: readonly Edit[];
  /** The command as it stood in that round, which is what the offsets refer to. */
  readonly source: string;
}

export interface Repair {
  readonly command: string;
  readonly cures: readonly Cure[];
  /** What every detector says of the repaired command. It may still be a refusal. */
  readonly result: CheckResult;
}

/**
 * The findings whose edits can be applied together. Two may ask for the very same edits. One whose edits otherwise
 * overlap or touch another's waits for the next round: a closing and an opening quote at one place are not one quote.
 */
function curesFor(source: string, findings: readonly Finding[]): Cure[] {
  const cures: Cure[] = [];
  const accepted = new Set<string>();
  const isTaken = new Uint8Array(source.length + 1);
  for (const finding of findings) {
    const edits = finding.edits?.filter(({ start, end, text }) => source.slice(start, end) !== text) ?? [];
    if (edits.length === 0) continue;
    const key = edits.map(keyOf).join();
    const collides = edits.some(({ start, end }) => isTaken.subarray(start, end + 1).includes(1));
    if (collides && !accepted.has(key)) continue;
    for (const { start, end } of edits) isTaken.fill(1, start, end + 1);
    accepted.add(key);
    cures.push({ finding, edits, source });
  }
  return cures;
}

function parses(command: string, options: CheckOptions): boolean {
  return parse(command, { shell: options.shell, sizeLimit: watchIn(options)?.sizeLimit }).errors.length === 0;
}

export function skippedIn({ gaps }: CheckResult): number {
  return gaps.filter(({ kind }) => kind === "syntax" || kind === "limit").length;
}

/**
 * `first` is the result of checking `source`, which began at the time `started`. Undefined when there are no edits,
 * when they never come to an end, and when they leave text that cannot be analysed, of which no detector would speak.
 */
export async function repair(
  source: string,
  first: CheckResult,
  options: CheckOptions,
  started = Date.now(),
): Promise<Repair | undefined> {
  let latest: Repair = { command: source, cures: [], result: first };
  for (let round = 0; ; round++) {
    const cures = curesFor(latest.command, latest.result.findings);
    if (cures.length === 0) return latest.command === source ? undefined : latest;
    if (round === MOST_ROUNDS || Date.now() - started > LAST_START_MILLISECONDS) return undefined;
    const edits = cures.flatMap((cure) => cure.edits);
    const command = applyEdits(latest.command, edits);
    const result = await check(command, options);
    if (skippedIn(result) > skippedIn(first)) return undefined;
    // An error in a string of code may have turned into one in the command itself.
    if (skippedIn(result) > 0 && !parses(command, options) && parses(source, options)) return undefined;
    latest = { command, cures: [...latest.cures, ...cures], result };
  }
}
