import { mask } from "../ledger/secrets/mask.js";
import { showTally } from "../ledger/tally.js";
import type { Paint } from "../output/style.js";
import { visible } from "../output/visible.js";
import type { Outcome } from "./outcome.js";
import { findingsOf, labelOf, maskedFinding, showFinding, type ShownFinding } from "./shown.js";

const COLUMNS = ["denied", "repaired", "warned", "undecided", "crashes"] as const;
const EXAMPLES_EACH = 2;
type Counts = Record<(typeof COLUMNS)[number], number>;

interface Example {
  readonly command: string;
  readonly finding: ShownFinding;
}

function showExample({ command, finding }: Example, paint: Paint): string {
  const masked = mask(command);
  return showFinding(masked.text, maskedFinding(finding, masked), paint);
}

/** Every count is one of commands, not of findings. */
export class Report {
  readonly totals = { commands: 0, denied: 0, repaired: 0, warned: 0, undecided: 0, crashes: 0, skipped: 0 };
  private readonly byDetector = new Map<string, Counts>();
  private readonly examples = new Map<string, Example[]>();
  private readonly changes = { newlyRefused: [] as Example[], newlyAdmitted: [] as Example[] };

  constructor(private readonly compared: string | undefined) {}

  add(command: string, outcome: Outcome): void {
    const { verdict, findings, undecided, crashes } = outcome.result;
    this.totals.commands++;
    const denied = findings.filter(({ severity }) => severity === "deny");
    const warned = findings.filter(({ severity }) => severity === "warn");
    const causes = { denied, repaired: outcome.cured, warned, undecided, crashes };
    const isOnlyWarned = verdict === "warn" && outcome.cured.length === 0;
    for (const column of COLUMNS) {
      if (causes[column].length > 0 && (column !== "warned" || isOnlyWarned)) this.totals[column]++;
      for (const id of new Set(causes[column].map(({ detector }) => detector))) {
        const counts = this.byDetector.get(id) ?? { denied: 0, repaired: 0, warned: 0, undecided: 0, crashes: 0 };
        counts[column]++;
        this.byDetector.set(id, counts);
      }
    }
    for (const finding of findingsOf(outcome)) {
      const key = `${labelOf(finding)} ${finding.detector}`;
      const kept = this.examples.get(key) ?? [];
      if (kept.some((each) => each.command === command || each.finding.message === finding.message)) continue;
      kept.push({ command, finding });
      this.examples.set(
        key,
        kept.sort((one, other) => one.command.length - other.command.length).slice(0, EXAMPLES_EACH),
      );
    }
  }

  compare(command: string, before: Outcome, after: Outcome): void {
    const [was, now] = [before, after].map(({ result }) => result.findings.find(({ severity }) => severity === "deny"));
    if (now && !was) this.changes.newlyRefused.push({ command, finding: now });
    if (was && !now) this.changes.newlyAdmitted.push({ command, finding: was });
  }

  json(): object {
    const listed = (examples: Example[]): object[] =>
      examples.map(({ command, finding }) => ({ command: mask(command).text, detector: finding.detector }));
    const { newlyRefused, newlyAdmitted } = this.changes;
    const changes = { newlyRefused: listed(newlyRefused), newlyAdmitted: listed(newlyAdmitted) };
    return {
      ...this.totals,
      byDetector: Object.fromEntries(this.byDetector),
      ...(this.compared !== undefined && changes),
    };
  }

  /** After a listing of every finding, examples would add nothing. */
  text(paint: Paint, listed: boolean): string {
    const { commands, denied, repaired, warned, undecided, crashes, skipped } = this.totals;
    const share = (count: number, label: string): string =>
      `${count.toLocaleString("en-US").padStart(9)} ${((100 * count) / commands).toFixed(2).padStart(7)}%  ${label}`;
    const shares = [
      share(denied, "refused"),
      share(repaired, "repaired, and run"),
      share(warned, "run with a warning"),
      share(commands - denied - repaired - warned, "run without a word"),
    ];
    if (undecided > 0)
      shares.push(share(undecided, "undecided: the hook would look something up, and replay does not"));
    if (crashes > 0) shares.push(share(crashes, "made a detector fail"));
    const heading = `Replayed ${commands.toLocaleString("en-US")} command${commands === 1 ? "" : "s"}. Nothing was run.`;
    const blocks =
      commands === 0
        ? ['No commands found. "foreshell replay --help" says what it reads.']
        : [paint("bold", heading), shares.join("\n")];
    if (skipped > 0) blocks.push(`Lines skipped, being unreadable or too long: ${skipped}`);
    if (this.byDetector.size > 0) blocks.push(showTally(this.byDetector, COLUMNS));
    const section = (title: string, examples: Example[]): string =>
      [paint("bold", title), ...examples.map((example) => showExample(example, paint))].join("\n\n");
    if (this.compared !== undefined) {
      const { newlyRefused, newlyAdmitted } = this.changes;
      blocks.push(section(`Newly refused with ${visible(this.compared)}: ${newlyRefused.length}`, newlyRefused));
      blocks.push(section(`Newly admitted with ${visible(this.compared)}: ${newlyAdmitted.length}`, newlyAdmitted));
    } else if (commands > 0 && !listed) {
      const examples = [...this.examples.keys()].sort().flatMap((key) => this.examples.get(key) ?? []);
      if (examples.length > 0) blocks.push(section("Examples", examples));
      blocks.push(`${paint("bold", "Next")}
  foreshell check 'COMMAND'          See a finding in full, with its fix
  foreshell replay --list            See every finding, with what became of its call
  foreshell replay --compare FILE    Try another config on the same commands
  foreshell install                  Register the hook with your agents`);
    }
    return `${blocks.join("\n\n")}\n`;
  }
}
