// The checks that `doctor` makes.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { loadConfig, showProblem } from "../config/load.js";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import type { Switch } from "../hosts/switches.js";
import { stateDirectory, workingDirectory } from "../system/environment.js";
import { causeOf } from "../system/errors.js";
import { readRegularFile } from "../system/files.js";
import { showFileFault } from "./apply.js";
import { diagnoseCustomHooks } from "./custom/diagnose.js";
import { fault, type Diagnosis } from "./diagnosis.js";
import { isEarlierProjectText } from "./earlier.js";
import { hookCommand, isOwnCommand, isOwnPlugin, pluginText } from "./launcher.js";
import { isPresent, onPath, primaryCheckout, projectCopy, projectRoot, requiredHome, settingsPath } from "./places.js";
import { probeCommand, probePlugin } from "./probe.js";
import { diagnoseServer } from "./resident/diagnose.js";
import { residentEntries } from "./resident/entry.js";
import { stateObstacle } from "./state-folder.js";
import { ownEntries, readTable } from "./table.js";

const OLDEST_GH = "2.82.1";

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

function installCommand(host: Host, scope: Scope): string {
  return `"foreshell install ${host.name}${scope === "project" ? " --project" : ""}"`;
}

function missingPackage(path: string, root: string): Diagnosis {
  const primary = primaryCheckout(root);
  const places = primary ? `this worktree, in its primary checkout ${primary}` : "the project";
  return fault(
    `${path}: every command passes, since Foreshell is not in ${places} or on PATH`,
    `Run "npm install"${primary ? " in either checkout" : ""}, or "npm install --save-dev" on Foreshell's tarball or git URL.`,
  );
}

/** One command or plugin, as it stands in a host's file. */
interface Registered {
  readonly text: string;
  /** What this release would write into a project in its place. */
  readonly projectText: string;
  /** Runs it, and gives what is wrong. */
  probe(cwd: string): string | undefined;
}

function tryRegistered(host: Host, scope: Scope, path: string, registered: Registered): Diagnosis[] {
  const remedy = `Run ${installCommand(host, scope)}.`;
  const cwd = projectRoot() ?? process.cwd();
  const differs = scope === "project" && registered.text !== registered.projectText;
  // A project's file comes with whatever was cloned, so only a text that a release has written is run from it.
  if (differs && !isEarlierProjectText(registered.text))
    return [{ level: "note", text: `${path}: not tried, since it differs from what this release writes`, remedy }];

  const wrong = registered.probe(cwd);
  if (wrong !== undefined) {
    const hasNoPackage = scope === "project" && !projectCopy(cwd) && !onPath("foreshell");
    if (hasNoPackage) return [missingPackage(path, cwd)];
    const mayBeBroken = scope === "project" && !differs;
    return [fault(`${path}: ${wrong}`, mayBeBroken ? 'Run "npm install", and see that node is on PATH.' : remedy)];
  }
  const works: Diagnosis = { level: "ok", text: `${path}: refuses a bad command and passes a good one` };
  if (!differs) return [works];
  return [
    works,
    { level: "note", text: `${path}: an earlier release wrote it, for neither Windows nor worktrees`, remedy },
  ];
}

/** Empty if there is no registration. */
async function diagnoseRegistration(host: Host, scope: Scope, path: string): Promise<Diagnosis[]> {
  const { format } = host.settings;
  if (format.kind === "plugin") {
    const text = readRegularFile(path)?.toString().replaceAll("\r\n", "\n");
    if (text === undefined || !isOwnPlugin(text)) return [];
    const projectText = pluginText("project");
    return tryRegistered(host, scope, path, { text, projectText, probe: (cwd) => probePlugin(text, cwd) });
  }
  const settings = (await readTable(path, format))?.value;
  const entries = ownEntries(settings, format, isOwnCommand);
  const resident = residentEntries(settings, format);
  if (entries.length === 0 && resident.length === 0) return [];
  const projectText = hookCommand(format, "project");
  const missing = format.events.filter(
    ({ name, optional }) => !optional && ![...entries, ...resident].some(({ event }) => event === name),
  );
  return [
    ...[...new Set(entries.map(({ command }) => command))].flatMap((text) =>
      tryRegistered(host, scope, path, { text, projectText, probe: (cwd) => probeCommand(text, format, cwd) }),
    ),
    ...(resident.length > 0 ? await diagnoseServer(host, format, settings) : []),
    ...missing.map(({ name }) => fault(`${path}: not registered for ${name}`, `Run ${installCommand(host, scope)}.`)),
  ];
}

function diagnoseSwitch({ key, layer }: Switch): Diagnosis {
  if (!layer) return fault(`${key} in the environment turns the hook off`, `Unset ${key} before you start the agent.`);
  const remove = layer.managed ? "Ask your administrator to remove" : "Remove";
  return fault(`${layer.path}: ${key} turns the hook off`, `${remove} ${key} from that file.`);
}

export function diagnoseState(): Diagnosis {
  const remedy =
    "Make it writable, or set XDG_STATE_HOME. Until then no ledger is kept, and some warnings are lost or repeated.";
  try {
    const folder = stateDirectory();
    const obstacle = stateObstacle(folder);
    return obstacle ? fault(`${folder} cannot be written: ${obstacle}`, remedy) : { level: "ok", text: folder };
  } catch (error) {
    return fault(`the state folder cannot be written: ${causeOf(error)}`, remedy);
  }
}

/** Undefined too when the state folder cannot be read, which `diagnoseState` reports. */
function lastRun(host: string): Date | undefined {
  try {
    return statSync(`${stateDirectory()}/last-run/${host}`).mtime;
  } catch {
    return undefined;
  }
}

function diagnoseLastRun({ name, title, settings }: Host): Diagnosis {
  const time = lastRun(name);
  if (time) return { level: "ok", text: `last ran at ${time.toISOString().replace(/\.\d+Z$/, "Z")}` };
  const remedy = `Restart ${title} and have it run a command. ${settings.notes?.user ?? ""}`.trim();
  return { level: "note", text: "the hook has never run in this agent", remedy };
}

export async function diagnoseHost(host: Host): Promise<{ registered: boolean; diagnoses: Diagnosis[] }> {
  const root = projectRoot();
  const scopes: Scope[] = root === undefined ? ["user"] : ["user", "project"];
  const diagnoses: Diagnosis[] = [];
  const registrations: string[] = [];
  let hasForeshell = false;
  for (const scope of scopes) {
    const path = settingsPath(host, scope);
    try {
      const found = await diagnoseRegistration(host, scope, path);
      const custom = await diagnoseCustomHooks(host, scope);
      hasForeshell ||= found.length > 0;
      if (found.length > 0 || custom.length > 0) registrations.push(path);
      diagnoses.push(...found, ...custom);
    } catch (error) {
      diagnoses.push(fault(showFileFault(path, error), `Correct the file, then run "foreshell install ${host.name}".`));
    }
  }
  const registered = registrations.length > 0;
  if (registered) {
    const folder = host.settings.folder(requiredHome);
    const switches = (await host.settings.switchedOff?.({ folder, root, registrations })) ?? [];
    diagnoses.push(...switches.map(diagnoseSwitch));
    if (hasForeshell) diagnoses.push(diagnoseLastRun(host));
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
