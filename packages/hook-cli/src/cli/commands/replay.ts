import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import { check } from "@foreshell/detectors";
import { readArguments } from "../arguments.js";
import { causeOf } from "../../system/errors.js";
import { shellOf } from "../../hosts/protocols.js";
import { print, printError } from "../../system/io.js";
import { painter } from "../../output/style.js";
import { visible, visibleJson } from "../../output/visible.js";
import { callsIn, filesAt } from "../../replay/calls.js";
import { Report } from "../../replay/report.js";
import { readConfig, readSurroundings, SURROUNDING_OPTIONS } from "../subject.js";
import { transcriptFolders } from "../../transcripts/index.js";

const PLATFORMS = ["linux", "darwin", "freebsd", "win32"];

export const help = `Usage: foreshell replay [options] [PATH...]

Shows what the hook would have said to past commands. It runs nothing and looks nothing up.
A PATH is a transcript, JSON lines with a "command" key, a folder of those, or - for stdin.
With no PATH, it reads your agents' own transcripts.

Options:
  --json            Print { commands, denied, warned, undecided, crashes, skipped, byDetector }
  --compare FILE    List what this config would newly refuse or admit
  --config FILE     Read this config, in place of .foreshell.json and the user's
  --host NAME       claude, codex, gemini, copilot, opencode, cursor (default: the transcript's, else claude)
  --shell NAME      bash or zsh (default: bash; with no PATH, the one that the agent uses here)
  --platform NAME   ${PLATFORMS.join(", ")} (default: this machine's)
  --cwd DIR         Where a command starts if its record does not say (default: here)
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, {
    flags: ["--json"],
    values: [...SURROUNDING_OPTIONS, "--platform", "--compare"],
  });
  const surroundings = readSurroundings(given);
  const platform = given.choice("--platform", PLATFORMS) ?? process.platform;
  const settings = await readConfig(given, surroundings.cwd);
  const compared = given.value("--compare");
  const other =
    compared === undefined ? undefined : await readConfig({ ...given, value: () => compared }, surroundings.cwd);
  const progress = isatty(2) && process.env.TERM !== "dumb";
  const erase = progress ? "\r\x1b[K" : "";
  const complain = (error: unknown): void => printError(`${erase}foreshell replay: ${visible(causeOf(error))}\n`);
  const own = given.operands.length === 0;
  const paths = own
    ? transcriptFolders()
        .map(({ folder }) => folder)
        .filter(existsSync)
    : given.operands;
  const files = [
    ...new Set(paths.flatMap((path) => filesAt(path, own ? /\.jsonl$/ : /\.(?:jsonl?|ndjson)$/, complain))),
  ];
  const report = new Report(compared);
  let shown = Date.now();
  for (const [index, file] of files.entries()) {
    try {
      for await (const call of callsIn(file)) {
        if (progress && Date.now() - shown > 100) {
          shown = Date.now();
          printError(`${erase}File ${index + 1} of ${files.length}: ${report.totals.commands} commands`);
        }
        if (!call) {
          report.totals.skipped++;
          continue;
        }
        const host = given.has("--host") ? surroundings.host : (call.host ?? surroundings.host);
        const shell = own && !given.has("--shell") ? shellOf(host) : surroundings.shell;
        const cwd = call.cwd?.startsWith("/") ? call.cwd : surroundings.cwd;
        const options = { ...surroundings, host, shell, cwd, platform, background: call.background };
        const result = await check(call.command, { ...options, ...settings });
        report.add(call.command, result);
        if (other) report.compare(call.command, result, await check(call.command, { ...options, ...other }));
      }
    } catch (error) {
      if (paths.includes(file)) throw error;
      complain(error);
    }
  }
  printError(erase);
  print(given.has("--json") ? visibleJson(report.json()) : report.text(painter()));
  return 0;
}
