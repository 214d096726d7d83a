// What the model reads. It costs context, so each thing is said once.
import { showValue } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";
import type { CheckResult, Crash, Finding } from "@foreshell/detectors";
import { remediesOf } from "@foreshell/detectors/internal";
import { visible, visibleLines } from "./visible.js";

const MOST_FINDINGS = 20;
const MOST_FAILURES = 5;
const MOST_FILES = 10;
const LONGEST_NAME = 200;

/** Tabs stay as they are: a corrected command may hold a `<<-` heredoc or a Makefile. */
function pasteable(text: string): string {
  return text.split("\t").map(visibleLines).join("\t");
}

function describe(findings: readonly Finding[]): string {
  const byMessage = new Map(findings.map((finding) => [`${finding.severity} ${finding.message}`, finding]));
  const distinct = [...byMessage.values()];
  const ordered = ["deny", "warn"].flatMap((severity) => distinct.filter((finding) => finding.severity === severity));
  const said = new Set<string>();
  const paragraphs: string[] = [];
  for (const { detector, message, fix } of ordered.slice(0, MOST_FINDINGS)) {
    const lines = [`[${detector}] ${message}`];
    for (const remedy of remediesOf(fix).filter(Boolean)) {
      if (!said.has(remedy)) lines.push(remedy);
      said.add(remedy);
    }
    paragraphs.push(pasteable(lines.join("\n")));
  }
  if (ordered.length > MOST_FINDINGS) paragraphs.push(`There are ${ordered.length - MOST_FINDINGS} more findings.`);
  return paragraphs.join("\n\n");
}

/** Agents otherwise carry on as if these existed. */
function unwritten({ writes }: CheckResult, cwd: string | undefined): string {
  const names = new Set<string>();
  for (const { mode, path } of writes) {
    const name = showValue(path);
    // `git pull` and `tar -x` write files that have no names yet.
    const named = piecesOf(path).every((piece) => typeof piece === "string" || piece.kind !== "glob");
    if (mode !== "remove" && named) names.add(cwd && name.startsWith(`${cwd}/`) ? name.slice(cwd.length + 1) : name);
  }
  const shown = [...names].slice(0, MOST_FILES).map((name) => visible(name.slice(-LONGEST_NAME)));
  if (names.size > MOST_FILES) shown.push(`${names.size - MOST_FILES} more files`);
  return names.size === 0 ? "" : `, so it did not write ${shown.join(", ")}`;
}

export function refusal(result: CheckResult, cwd: string | undefined): string {
  return `Foreshell refused this command.\n\n${describe(result.findings)}\n\nNothing in this call ran${unwritten(result, cwd)}.`;
}

export function unfinished(findings: readonly Finding[]): string {
  return `Foreshell found something unfinished in this turn.\n\n${describe(findings)}`;
}

export function warning(findings: readonly Finding[]): string {
  return `Foreshell has a warning about this command, and did not stop it.\n\n${describe(findings)}`;
}

/** A warning that the agent has had in full before. */
export function reminder({ detector, message }: Finding): string {
  const [firstSentence = message] = message.split(/(?<=\.) (?=[A-Z])/, 1);
  return `Foreshell, as before: [${detector}] ${visible(firstSentence)}`;
}

/** The first few of each detector, and their number. Lookups that time out together would otherwise get a line each. */
export function crashesToTell(crashes: readonly Crash[]): Crash[] {
  const counts = new Map<string, number>();
  const first = crashes.filter(({ detector }) => {
    const count = counts.get(detector) ?? 0;
    counts.set(detector, count + 1);
    return count < MOST_FAILURES;
  });
  const cut = [...counts].filter(([, count]) => count > MOST_FAILURES);
  return [...first, ...cut.map(([detector, count]) => ({ detector, message: `${count} times in all` }))];
}

export function crashNotice({ detector, message }: Crash, refused: boolean): string {
  const subject = detector === "*" ? "the analysis" : `the detector ${detector}`;
  return `${subject} failed (${visible(message)})${refused ? "" : "; allowing the command"}`;
}
