import { isatty } from "node:tty";
import { allHosts, hostNames } from "../../hosts/index.js";
import type { HostShell } from "../../hosts/shell.js";
import { painter } from "../../output/style.js";
import { visible, visibleJson } from "../../output/visible.js";
import { callsIn, filesAt, transcriptFolders } from "../../replay/calls.js";
import { Listing } from "../../replay/listing.js";
import { outcomeOf } from "../../replay/outcome.js";
import { Report } from "../../replay/report.js";
import { causeOf } from "../../system/errors.js";
import { print, printError } from "../../system/io.js";
import { projectAround, type Project } from "../../system/project.js";
import { readArguments } from "../arguments.js";
import { PLATFORMS, readConfig, readSurroundings, SURROUNDING_OPTIONS } from "../subject.js";

const TRANSCRIPT_ENDING = /\.jsonl$/;
const ANY_JSON_ENDING = /\.(?:jsonl?|ndjson)$/;
const PROGRESS_MILLISECONDS = 100;

export const help = `Usage: foreshell replay [options] [PATH...]

Shows what the hook would have said to past commands. It runs nothing and looks nothing up.
A PATH is a transcript, JSON lines with a "command" key, a folder of those, or - for stdin.
With no PATH, it reads your agents' own transcripts.

Options:
  --json            Print { commands, denied, repaired, warned, undecided, crashes, skipped, byDetector }
  --list            List every finding, with its call's recorded result; in JSON, as findings
  --compare FILE    List what this config would newly refuse or admit
  --config FILE     Read this config, in place of .foreshell.json and the user's
  --host NAME       ${hostNames().join(", ")} (default: the transcript's, else claude)
  --shell NAME      bash or zsh (default: the recorded one, else the one that the call's host uses here, else bash)
  --platform NAME   ${PLATFORMS.join(", ")} (default: the recorded one, else this machine's)
  --cwd DIR         Where a command starts if its record does not say (default: here)
`;

export async function run(words: readonly string[]): Promise<number> {
  const given = readArguments(words, {
    flags: ["--json", "--list"],
    values: [...SURROUNDING_OPTIONS, "--compare"],
  });
  const surroundings = readSurroundings(given);
  const settings = await readConfig(given.value("--config"), surroundings.cwd);
  const compared = given.value("--compare");
  const other = compared === undefined ? undefined : await readConfig(compared, surroundings.cwd);
  const progress = isatty(2) && process.env.TERM !== "dumb";
  const erase = progress ? "\r\x1b[K" : "";
  const complain = (error: unknown): void => printError(`${erase}foreshell replay: ${visible(causeOf(error))}\n`);
  const own = given.operands.length === 0;
  const paths = own ? transcriptFolders() : given.operands;
  const endings = own ? TRANSCRIPT_ENDING : ANY_JSON_ENDING;
  const files = [...new Set(paths.flatMap((path) => filesAt(path, endings, complain)))];
  const place = { platform: surroundings.platform, project: surroundings.cwd };
  const shells = new Map<string, HostShell>();
  for (const { name, protocol } of allHosts()) shells.set(name, await protocol.shell(place));
  const projects = new Map<string | undefined, Project>();
  const report = new Report(compared);
  const listing = given.has("--list") ? new Listing() : undefined;
  let shown = Date.now();
  for (const [index, file] of files.entries()) {
    try {
      for await (const call of callsIn(file)) {
        if (progress && Date.now() - shown > PROGRESS_MILLISECONDS) {
          shown = Date.now();
          printError(`${erase}File ${index + 1} of ${files.length}: ${report.totals.commands} commands`);
        }
        if (!call) {
          report.totals.skipped++;
          continue;
        }
        if (call.kind === "result") {
          listing?.addResult(file, call);
          continue;
        }
        const host = given.has("--host") ? surroundings.host : (call.host ?? surroundings.host);
        const ownShell = call.shell ?? (call.host && shells.get(host)?.dialect);
        const shell = given.has("--shell") ? surroundings.shell : (ownShell ?? surroundings.shell);
        const platform = given.has("--platform") ? surroundings.platform : (call.platform ?? surroundings.platform);
        const cwd = call.cwd?.startsWith("/") ? call.cwd : surroundings.cwd;
        const shellIsSure = given.has("--shell") || shells.get(host)?.sure;
        const project = projects.get(cwd) ?? projectAround(cwd);
        projects.set(cwd, project);
        const where = { host, shell, shellIsSure, platform, cwd, ...project };
        const options = { ...surroundings, ...where, background: call.background };
        const outcome = await outcomeOf(call.command, { ...options, ...settings });
        report.add(call.command, outcome);
        listing?.add(file, call, options, outcome);
        if (other) report.compare(call.command, outcome, await outcomeOf(call.command, { ...options, ...other }));
      }
    } catch (error) {
      if (paths.includes(file)) throw error;
      complain(error);
    }
  }
  printError(erase);
  const paint = painter();
  if (given.has("--json")) print(visibleJson({ ...report.json(), findings: listing?.json() }));
  else print((listing?.text(paint) ?? "") + report.text(paint, listing !== undefined));
  return 0;
}
