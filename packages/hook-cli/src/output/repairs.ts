// What the model is told of a repair.
import type { CheckResult, Edit } from "@foreshell/detectors";
import { applyEdits, commandsIn, isRepeatable, remedy, type Cure, type Repair } from "@foreshell/detectors/internal";
import { visible } from "./visible.js";

/** The kind of the finding that stands for a rewrite by a hook's own `decide`. */
export const REWRITE = "rewrite by decide";
const MOST_CHANGES = 6;
/** How far a change is widened on each side, to show whole words. */
const MARGIN = 40;
const LONGEST_SHOWN = 200;
const BLANK = /\s/;
/** Half of a character, left by a cut. */
const LONE_SURROGATE = /\p{Surrogate}/gu;

function shown(text: string): string {
  const half = LONGEST_SHOWN / 2;
  const short = text.length > LONGEST_SHOWN ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `\`${visible(short.replace(LONE_SURROGATE, ""))}\``;
}

/** The words that the edits touch, before and after. */
function changeOf(source: string, edits: readonly Edit[]): string {
  const first = edits[0]?.start ?? 0;
  const last = edits.at(-1)?.end ?? 0;
  const isInWord = (offset: number): boolean => !BLANK.test(source[offset] ?? " ");
  let start = first;
  let end = last;
  while (first - start < MARGIN && isInWord(start - 1)) start--;
  while (end - last < MARGIN && isInWord(end)) end++;
  return `${shown(source.slice(start, end))} to ${shown(applyEdits(source, edits, { start, end }))}`;
}

/** One finding may cover places that lie far apart, and each of those is a change of its own. */
function changesOf({ source, edits }: Cure): string[] {
  const groups: Edit[][] = [];
  let end = -Infinity;
  for (const edit of edits) {
    if (edit.start - end > MARGIN) groups.push([]);
    groups.at(-1)?.push(edit);
    end = edit.end;
  }
  return groups.map((group) => changeOf(source, group));
}

function listed(lines: readonly string[]): string {
  const distinct = [...new Set(lines)];
  const kept = distinct.slice(0, MOST_CHANGES);
  if (distinct.length > MOST_CHANGES) kept.push(`There are ${distinct.length - MOST_CHANGES} more changes.`);
  return kept.join("\n");
}

/** Each change, and the reason for the first of its kind. It does not say that the command ran: the user may stop it. */
export function repairNote(cures: readonly Cure[]): string {
  const explained = new Set<string>();
  const lines = new Map<string, string>();
  for (const cure of cures) {
    const { detector, kind, message } = cure.finding;
    for (const change of changesOf(cure)) {
      if (lines.has(change)) continue;
      const subject = `${detector} ${kind ?? message}`;
      const lead = kind === REWRITE ? "" : " As you wrote it:";
      const reason = explained.has(subject) ? "" : `${lead} ${visible(message)}`;
      explained.add(subject);
      lines.set(change, `[${detector}] Changed ${change}.${reason}`);
    }
  }
  const done = cures.some(({ finding }) => finding.kind === REWRITE)
    ? "rewrote this command, and passed on the new one"
    : "repaired this command, and passed on the repaired one";
  return `Foreshell ${done}.\n${listed([...lines.values()])}`;
}

/** The refusal, for a repair that the hook does not apply: the agent is to make it, or to hear what it would run into. */
export function withRepairOffered(refused: CheckResult, { command, cures, result }: Repair): CheckResult {
  const { findings } = refused;
  if (result.verdict === "deny") {
    const refusing = new Set(findings.filter(({ severity }) => severity === "deny").map(({ detector }) => detector));
    const uncovered = result.findings.filter(
      ({ severity, detector }) => severity === "deny" && !refusing.has(detector),
    );
    return { ...refused, findings: [...findings, ...uncovered] };
  }
  if (findings.some(({ severity, fix }) => severity === "deny" && commandsIn(fix).includes(command))) return refused;
  const fix = isRepeatable(command)
    ? remedy("Run this instead:", command)
    : listed(cures.flatMap(changesOf).map((change) => `Change ${change}.`));
  // A finding's own fix cures only that finding. The same remedy under several is shown once.
  return {
    ...refused,
    findings: findings.map((finding) => (finding.severity === "deny" ? { ...finding, fix } : finding)),
  };
}
