// The checks that `doctor` makes.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { loadConfig, showProblem } from "../config/load.js";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { stateDirectory, workingDirectory } from "../system/environment.js";
import { readRegularFile } from "../system/files.js";
import { isObject } from "../system/json.js";
import { readSettingsFile } from "../system/settings-file.js";
import { showFileFault } from "./apply.js";
import { hookCommand, isOwnPlugin, pluginText } from "./launcher.js";
import { isPresent, projectRoot, settingsPath } from "./places.js";
import { probeCommand, probePlugin } from "./probe.js";
import { ownEntries, readTable } from "./table.js";

export type Diagnosis =
  | { readonly level: "ok"; readonly text: string }
  | { readonly level: "note" | "fault"; readonly text: string; readonly remedy: string };

const OLDEST_GH = "2.82.1";

function fault(text: string, remedy: string): Diagnosis {
  return { level: "fault", text, remedy };
}

export async function diagnoseConfig(file: string | undefined): Promise<Diagnosis[]> {
  const { sources, problems } = await loadConfig({ cwd: workingDirectory(), file });
  if (sources.length === 0) return [{ level: "ok", text: "no config file; the defaults apply" }];
  const sound = sources.filter(({ path }) => !problems.some((problem) => problem.file === path));
  return [
    ...sound.map(({ path }): Diagnosis => ({ level: "ok", text: path })),
    ...problems.map((problem) =>
      fault(showProblem(problem), `Correct ${problem.line === undefined ? "the file" : "that line"}, or remove it.`),
    ),
  ];
}

/** Empty if there is no registration. */
async function diagnoseRegistration(host: Host, scope: Scope, path: string): Promise<Diagnosis[]> {
  const { format } = host.settings;
  const install = `"foreshell install ${host.name}${scope === "project" ? " --project" : ""}"`;
  const cwd = projectRoot() ?? process.cwd();
  const verdict = (wrong: string | undefined): Diagnosis =>
    wrong === undefined
      ? { level: "ok", text: `${path}: refuses a bad command and passes a good one` }
      : fault(
          `${path}: ${wrong}`,
          `Run ${scope === "project" ? '"npm install --save-dev" on Foreshell\'s tarball or git URL, then ' : ""}${install}.`,
        );
  // A project's file comes with whatever was cloned, so only the text that this release writes is run from it.
  const untried: Diagnosis = {
    level: "note",
    text: `${path}: not tried, since it differs from what this release writes`,
    remedy: `Run ${install}.`,
  };

  if (format.kind === "plugin") {
    const source = readRegularFile(path)?.toString().replaceAll("\r\n", "\n");
    if (source === undefined || !isOwnPlugin(source)) return [];
    return [scope === "project" && source !== pluginText(scope) ? untried : verdict(probePlugin(source, cwd))];
  }
  const entries = ownEntries((await readTable(path, format))?.value, format);
  if (entries.length === 0) return [];
  const missing = format.events.filter(
    ({ name, optional }) => !optional && !entries.some(({ event }) => event === name),
  );
  return [
    ...[...new Set(entries.map(({ command }) => command))].map((command) =>
      scope === "project" && command !== hookCommand(format, scope)
        ? untried
        : verdict(probeCommand(command, format, cwd)),
    ),
    ...missing.map(({ name }) => fault(`${path}: not registered for ${name}`, `Run ${install}.`)),
  ];
}

async function diagnoseSwitches(host: Host, paths: readonly string[]): Promise<Diagnosis[]> {
  const { format } = host.settings;
  let found: Diagnosis[] = [];
  for (const path of paths) {
    const settings = (await readSettingsFile(path).catch(() => undefined))?.value;
    if (format.kind !== "table" || !isObject(settings)) continue;
    const key = format.disabledBy?.(settings);
    if (key) found.push(fault(`${path}: ${key} turns the hook off`, `Remove ${key} from that file.`));
    // The later file wins.
    else if (settings.disableAllHooks === false) found = [];
  }
  return found;
}

function diagnoseLastRun({ name, title, settings }: Host): Diagnosis {
  const time = statSync(`${stateDirectory()}/last-run/${name}`, { throwIfNoEntry: false })?.mtime;
  if (time) return { level: "ok", text: `last ran at ${time.toISOString().replace(/\.\d+Z$/, "Z")}` };
  const remedy = `Restart ${title} and have it run a command. ${settings.notes?.user ?? ""}`.trim();
  return { level: "note", text: "the hook has never run in this agent", remedy };
}

export async function diagnoseHost(host: Host): Promise<{ registered: boolean; diagnoses: Diagnosis[] }> {
  const root = projectRoot();
  const scopes: Scope[] = root === undefined ? ["user"] : ["user", "project"];
  const diagnoses: Diagnosis[] = [];
  let registered = false;
  for (const scope of scopes) {
    const path = settingsPath(host, scope);
    try {
      const found = await diagnoseRegistration(host, scope, path);
      registered ||= found.length > 0;
      diagnoses.push(...found);
    } catch (error) {
      diagnoses.push(fault(showFileFault(path, error), `Correct the file, then run "foreshell install ${host.name}".`));
    }
  }
  if (registered) {
    const { localFile } = host.settings;
    const local = root && localFile ? [join(root, localFile)] : [];
    diagnoses.push(...(await diagnoseSwitches(host, [...scopes.map((scope) => settingsPath(host, scope)), ...local])));
    diagnoses.push(diagnoseLastRun(host));
  } else if (diagnoses.length === 0 && isPresent(host, "user")) {
    diagnoses.push({
      level: "note",
      text: "present, but the hook is not registered",
      remedy: `Run "foreshell install ${host.name}".`,
    });
  }
  return { registered, diagnoses };
}

export function diagnoseGh(): Diagnosis {
  const { stdout, error } = spawnSync("gh", ["--version"], { encoding: "utf8", timeout: 10_000 });
  const remedy = `Install gh ${OLDEST_GH} or later from https://cli.github.com.`;
  const version = error ? undefined : /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (version === undefined)
    return {
      level: "note",
      text: "gh was not found or gave no version; only the checks on pull requests need it",
      remedy,
    };
  const old = version.localeCompare(OLDEST_GH, "en", { numeric: true }) < 0;
  if (!old) return { level: "ok", text: `gh ${version}` };
  const text = `gh ${version} is older than ${OLDEST_GH}, so "gh pr edit" can fail`;
  return { level: "note", text, remedy: `${remedy} Until then, set the detector broken-pr-edit to "deny".` };
}
