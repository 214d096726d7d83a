import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { homeDirectory } from "../../system/environment.js";
import { isObject } from "../../system/json.js";
import { parseSettings, readSettingsFile } from "../../system/settings-file.js";
import { isInstalled, shellAt, systemShell, unsure, type HostShell, type ShellPlace } from "../shell.js";

/** OpenCode will not run an agent's commands in these. */
const REJECTED = ["fish", "nu"];
/** Such as `{env:MY_SHELL}`. */
const VARIABLE = /\{env:([^}]+)\}/g;

/** From the project's folder up to the root of its checkout. */
function foldersUp(project: string): string[] {
  const isTop = existsSync(join(project, ".git")) || dirname(project) === project;
  return isTop ? [project] : [project, ...foldersUp(dirname(project))];
}

function filesIn(folder: string | undefined): string[] {
  return folder ? [join(folder, "opencode.jsonc"), join(folder, "opencode.json")] : [];
}

/** The strongest first. */
function userAndProjectFiles(project: string | undefined): string[] {
  const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR, OPENCODE_DISABLE_PROJECT_CONFIG, XDG_CONFIG_HOME } = process.env;
  const home = homeDirectory();
  const base = XDG_CONFIG_HOME || (home && join(home, ".config"));
  const user = base && join(base, "opencode");
  const ignoresProject = ["1", "true"].includes(OPENCODE_DISABLE_PROJECT_CONFIG ?? "");
  const folders = project === undefined || ignoresProject ? [] : foldersUp(project);
  return [
    ...filesIn(OPENCODE_CONFIG_DIR),
    ...filesIn(home && join(home, ".opencode")),
    // Of the `.opencode` folders the outermost wins, and of the plain files the innermost.
    ...folders.toReversed().flatMap((folder) => filesIn(join(folder, ".opencode"))),
    ...folders.flatMap(filesIn),
    ...(OPENCODE_CONFIG ? [OPENCODE_CONFIG] : []),
    ...(user ? [...filesIn(user), join(user, "config.json")] : []),
  ];
}

function shellIn(config: unknown): string | undefined {
  if (!isObject(config) || typeof config.shell !== "string") return undefined;
  return config.shell.replace(VARIABLE, (_, name: string) => process.env[name] ?? "");
}

async function firstShellIn(files: readonly string[]): Promise<string | undefined> {
  for (const file of files) {
    const shell = shellIn((await readSettingsFile(file))?.value);
    if (shell !== undefined) return shell;
  }
  return undefined;
}

/** Throws if a config cannot be read. */
async function configuredShell({ platform, project }: ShellPlace): Promise<string | undefined> {
  const managed = platform === "darwin" ? "/Library/Application Support/opencode" : "/etc/opencode";
  return (
    (await firstShellIn(filesIn(managed))) ??
    shellIn(await parseSettings(process.env.OPENCODE_CONFIG_CONTENT || "{}")) ??
    (await firstShellIn(userAndProjectFiles(project)))
  );
}

function shellOrFallback(path: string | undefined, platform: string): HostShell {
  if (!path) return systemShell(platform);
  const shell = shellAt(path);
  if (REJECTED.includes(shell.name)) return systemShell(platform);
  // On Windows it maps a path such as `/usr/bin/bash` to Git Bash, if that is there.
  if (platform === "win32") return unsure(shell);
  return isInstalled(path) ? shell : systemShell(platform);
}

export async function opencodeShell(place: ShellPlace): Promise<HostShell> {
  try {
    return shellOrFallback((await configuredShell(place)) || process.env.SHELL, place.platform);
  } catch {
    return unsure(shellOrFallback(process.env.SHELL, place.platform));
  }
}
