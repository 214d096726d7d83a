// Where the hosts' files and this package are.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { nearest } from "../config/nearest.js";
import type { Host } from "../hosts/host.js";
import { allHosts, hostNames } from "../hosts/index.js";
import type { Scope } from "../hosts/settings.js";
import { homeDirectory } from "../system/environment.js";
import { UsageError } from "../system/errors.js";

export const ENTRY = "dist/foreshell.cjs";

export function hostsNamed(given: readonly string[]): Host[] {
  const names = hostNames();
  return [...new Set(given)].map((name) => {
    const host = allHosts().find((each) => each.name === name);
    if (host) return host;
    throw new UsageError(
      `unknown host "${name}"; did you mean ${nearest(name, names)}? The hosts are ${names.join(", ")}`,
    );
  });
}

function requiredHome(): string {
  const home = homeDirectory();
  if (!home) throw new Error("HOME is not set");
  return home;
}

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

export function folderHolding(name: string, start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, name))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** The top of the checkout, or else the current folder. Never the home folder, whose settings are the user's own. */
export function projectRoot(): string | undefined {
  const given = homeDirectory();
  const home = given && existsSync(given) ? realpathSync(given) : undefined;
  return [folderHolding(".git", process.cwd()), process.cwd()].find((folder) => folder && folder !== home);
}

export function settingsPath(host: Host, scope: Scope): string {
  const base = scope === "user" ? host.settings.folder(requiredHome) : projectRoot();
  if (base === undefined)
    throw new Error("the home folder is not a project; run this inside one, or without --project");
  return join(base, host.settings.files[scope]);
}

export function isPresent(host: Host, scope: Scope): boolean {
  if (host.settings.programs.some(onPath) || existsSync(host.settings.folder(requiredHome))) return true;
  return scope === "project" && existsSync(dirname(settingsPath(host, scope)));
}

export function packageRoot(): string {
  const root = folderHolding(ENTRY, dirname(realpathSync(process.argv[1] ?? ".")));
  if (root === undefined) throw new Error(`cannot find ${ENTRY}; run the foreshell package's own command`);
  return root;
}
