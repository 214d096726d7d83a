import { readLedger, type LedgerRow } from "../../ledger/read.js";
import { entryMasker } from "../../ledger/secrets/entries.js";
import { showTally } from "../../ledger/tally.js";
import { readBound, showTime } from "../../ledger/time.js";
import { painter, type Paint } from "../../output/style.js";
import { visible, visibleJson } from "../../output/visible.js";
import { stateDirectory } from "../../system/environment.js";
import { UsageError } from "../../system/errors.js";
import { print } from "../../system/io.js";
import { readArguments } from "../arguments.js";

export const help = `Usage: foreshell log [options]

Shows what the hook has refused, repaired and warned about, what was waived, and its own failures.
Repeats are folded, and secrets are masked.

Options:
  --since TIME      A duration (30m, 2h, 7d, 1w) or a date (2026-01-31, 2026-01-31T14:00)
  --until TIME      The same; a date includes that day
  --detector ID     Only this detector
  --json            Print { entries, byDetector, skipped }
`;

const COLUMNS = { deny: "denied", repair: "repaired", warn: "warned", waived: "waived", failure: "crashes" } as const;
const COLOURS = { deny: "red", repair: "green", warn: "yellow", waived: "cyan", failure: "red" } as const;
const LONGEST_COMMAND = 300;

type Counts = Record<(typeof COLUMNS)[keyof typeof COLUMNS], number>;

type Folded = LedgerRow & { readonly count: number; readonly firstTime: string };

function commandLine(mark: string, command: string | undefined): string {
  if (command === undefined) return "";
  return `\n  ${mark} ${visible(command.slice(0, LONGEST_COMMAND))}${command.length > LONGEST_COMMAND ? "…" : ""}`;
}

function showEntry(entry: Folded, paint: Paint): string {
  const { time, kind, detector, host, cwd, count, command, repaired, message, reason } = entry;
  const label = paint(COLOURS[kind], kind);
  const details = [detector, count > 1 && `×${count}`, host, cwd].filter(Boolean).join("  ");
  const quoted = commandLine("$", command) + commandLine("→", repaired);
  const why = reason === undefined ? "" : `\n  reason: ${visible(reason)}`;
  return `${showTime(time)}  ${label}  ${visible(details)}${quoted}${why}\n  ${paint("dim", visible(message))}`;
}

export function run(words: readonly string[]): number {
  const given = readArguments(words, { flags: ["--json"], values: ["--since", "--until", "--detector"] });
  if (given.operands.length > 0) throw new UsageError(`unexpected argument ${given.operands[0]}`);
  const since = readBound("--since", given.value("--since"));
  const until = readBound("--until", given.value("--until"));
  const wanted = given.value("--detector");
  const { rows, skipped } = readLedger(stateDirectory());
  const folded = new Map<string, Folded>();
  const tally = new Map<string, Counts>();
  const masked = entryMasker();
  for (const stored of rows) {
    const time = Date.parse(stored.time);
    if (time < since || time > until || (wanted !== undefined && stored.detector !== wanted)) continue;
    // An older release wrote its rows unmasked.
    const row = masked(stored);
    const key = JSON.stringify([row.kind, row.detector, row.command, row.message]);
    const earlier = folded.get(key);
    folded.delete(key);
    folded.set(key, { ...row, count: (earlier?.count ?? 0) + 1, firstTime: earlier?.firstTime ?? row.time });
    const counts = tally.get(row.detector ?? "*") ?? { denied: 0, repaired: 0, warned: 0, waived: 0, crashes: 0 };
    counts[COLUMNS[row.kind]]++;
    tally.set(row.detector ?? "*", counts);
  }
  const entries = [...folded.values()];
  if (given.has("--json")) {
    print(visibleJson({ entries, byDetector: Object.fromEntries(tally), skipped }));
    return 0;
  }
  const paint = painter();
  const blocks = entries.map((entry) => showEntry(entry, paint));
  if (entries.length > 0) blocks.push(showTally(tally, Object.values(COLUMNS)));
  else
    blocks.push(
      rows.length > 0
        ? "Nothing in the ledger matches."
        : 'The ledger is empty. "foreshell doctor" shows whether the hook runs.',
    );
  if (skipped > 0) blocks.push(`Lines skipped, being damaged or from a later Foreshell: ${skipped}`);
  print(`${blocks.join("\n\n")}\n`);
  return 0;
}
