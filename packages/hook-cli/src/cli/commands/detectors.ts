import { type Detector } from "@foreshell/detectors";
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

interface Row {
  readonly id: string;
  readonly severity: string;
  /** A config file, or "default". */
  readonly source: string;
  readonly summary: string;
  /** It is off until these are set. */
  readonly missingOptions: readonly string[];
}

function rowOf(
  { id, summary, severity, defaults, requiredOptions = [] }: Detector,
  { config, setBy }: LoadedConfig,
): Row {
  const setting = config.detectors?.[id];
  const options: Record<string, unknown> = { ...defaults, ...(isObject(setting) ? setting : {}) };
  const missingOptions = requiredOptions.filter((name) => [options[name] ?? []].flat().length === 0);
  const chosen = typeof options.severity === "string" ? options.severity : undefined;
  const decidedByConfig = chosen !== undefined || (requiredOptions.length > 0 && missingOptions.length === 0);
  const source = (decidedByConfig ? setBy.get(id) : undefined) ?? "default";
  return { id, severity: missingOptions.length > 0 ? "off" : (chosen ?? severity), source, summary, missingOptions };
}

function showRows(rows: readonly Row[]): string {
  const paint = painter();
  const width = Math.max(...rows.map(({ id }) => id.length));
  return rows
    .map(({ id, severity, source, summary, missingOptions }) => {
      const colour = severity === "deny" ? "red" : severity === "warn" ? "yellow" : "dim";
      const needs = missingOptions.length > 0 ? ` (needs the option ${missingOptions.join(", ")})` : "";
      return `${paint("bold", id.padEnd(width))}  ${paint(colour, severity.padEnd(4))}  ${visible(source)}${needs}\n  ${paint("dim", summary)}\n`;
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
