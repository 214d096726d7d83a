import type { Detector, Severity } from "@foreshell/detectors";
import { missingOptionsOf, settingOf } from "@foreshell/detectors/internal";
import { loadConfig, showProblem, type LoadedConfig } from "../../config/load.js";
import { painter } from "../../output/style.js";
import { visible, visibleJson } from "../../output/visible.js";
import { workingDirectory } from "../../system/environment.js";
import { UsageError } from "../../system/errors.js";
import { print, printError } from "../../system/io.js";
import { isObject } from "../../system/json.js";
import { readArguments } from "../arguments.js";

export const help = `Usage: foreshell detectors [--json] [--config FILE]

Lists each detector, with the severity in force here and where that was set.

Options:
  --json          Print [{ id, severity, source, summary, missingOptions }]
  --config FILE   Read this config in place of .foreshell.json and your own

Exit status: 0, or 2 on misuse or if a config cannot be read.
`;

const COLOURS = { deny: "red", warn: "yellow", off: "dim" } as const;

interface Row {
  readonly id: string;
  readonly severity: Severity;
  /** A config file, or "default". */
  readonly source: string;
  readonly summary: string;
  /** It is off until these are set. */
  readonly missingOptions: readonly string[];
}

function rowOf(detector: Detector, { config, setBy }: LoadedConfig): Row {
  const { id, summary } = detector;
  const { severity, options } = settingOf(detector, config);
  const given = config.detectors?.[id];
  const namedInConfig = isObject(given) && given.severity !== undefined;
  const turnedOnByOptions = severity !== settingOf(detector, undefined).severity;
  const file = namedInConfig || turnedOnByOptions ? setBy.get(id) : undefined;
  return { id, severity, source: file ?? "default", summary, missingOptions: missingOptionsOf(detector, options) };
}

function showRows(rows: readonly Row[]): string {
  const paint = painter();
  const width = Math.max(...rows.map(({ id }) => id.length));
  return rows
    .map(({ id, severity, source, summary, missingOptions }) => {
      const needs = missingOptions.length > 0 ? ` (needs the option ${missingOptions.join(", ")})` : "";
      const heading = `${paint("bold", id.padEnd(width))}  ${paint(COLOURS[severity], severity.padEnd(4))}`;
      return `${heading}  ${visible(source)}${needs}\n  ${paint("dim", summary)}\n`;
    })
    .join("");
}

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, { flags: ["--json"], values: ["--config"] });
  if (given.operands.length > 0) throw new UsageError(`unexpected argument ${given.operands[0]}`);
  const loaded = await loadConfig({ cwd: workingDirectory(), file: given.value("--config") });
  for (const problem of loaded.problems) printError(`foreshell: ${visible(showProblem(problem))}\n`);
  if (loaded.problems.some(({ unreadable }) => unreadable)) return 2;
  const rows = loaded.detectors.map((detector) => rowOf(detector, loaded));
  print(given.has("--json") ? visibleJson(rows) : showRows(rows));
  return 0;
}
