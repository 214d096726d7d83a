import { lstatSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { homeDirectory } from "../system/environment.js";

export interface ConfigSource {
  readonly path: string;
  /** A project's file comes with whatever was cloned. The other two are the user's own. */
  readonly scope: "user" | "project" | "explicit";
}

export interface ConfigPlace {
  /** Where the command starts. */
  readonly cwd: string | undefined;
  /** From `--config`: the only file to read. */
  readonly file?: string | undefined;
}

/** A broken link counts, so that it gets reported. A folder that cannot be searched holds nothing. */
function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function userFile(): string | undefined {
  const given = process.env.XDG_CONFIG_HOME;
  const home = homeDirectory();
  // The XDG specification has a relative path ignored.
  const folder = given && isAbsolute(given) ? given : home && `${home}/.config`;
  const path = folder && `${folder}/foreshell/config.json`;
  return path && isPresent(path) ? resolve(path) : undefined;
}

function projectFile(cwd: string): string | undefined {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    // `join` is slow until it has warmed up, which it never does in the hook.
    if (isPresent(`${folder}/.foreshell.json`)) return join(folder, ".foreshell.json");
    if (dirname(folder) === folder) return undefined;
  }
}

/** The files in force, the weakest first. Costs one `lstat` for each folder on the way up, and one more. */
export function discoverConfig({ cwd, file }: ConfigPlace): ConfigSource[] {
  if (file !== undefined) return [{ path: resolve(file), scope: "explicit" }];
  const user = userFile();
  const project = cwd === undefined ? undefined : projectFile(cwd);
  const sources: ConfigSource[] = user ? [{ path: user, scope: "user" }] : [];
  return project ? [...sources, { path: project, scope: "project" }] : sources;
}
