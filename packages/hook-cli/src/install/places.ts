// Which hosts there are, and where their files and this package are.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { nearest } from "../config/nearest.js";
import { homeDirectory } from "../system/environment.js";
import { UsageError } from "../system/errors.js";
import { claude } from "../hosts/claude/settings.js";
import { codex } from "../hosts/codex/settings.js";
import { copilot } from "../hosts/copilot/settings.js";
import { cursor } from "../hosts/cursor/settings.js";
import { gemini } from "../hosts/gemini/settings.js";
import { opencode } from "../hosts/opencode/settings.js";
import type { HostSettings, Scope } from "../hosts/settings.js";

export const HOSTS: readonly HostSettings[] = [claude, codex, gemini, copilot, opencode, cursor];
export const HOST_NAMES = "claude, codex, gemini, copilot, opencode, cursor";
export const ENTRY = "dist/foreshell.cjs";

export function hostsNamed(names: readonly string[]): HostSettings[] {
  return [...new Set(names)].map((name) => {
    const host = HOSTS.find((each) => each.name === name);
    if (host) return host;
    const meant = nearest(
      name,
      HOSTS.map((each) => each.name),
    );
    throw new UsageError(`unknown host "${name}"; did you mean ${meant}? The hosts are ${HOST_NAMES}`);
  });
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

export function settingsPath(host: HostSettings, scope: Scope): string {
  const base = scope === "user" ? host.folder() : projectRoot();
  if (base === undefined)
    throw new Error("the home folder is not a project; run this inside one, or without --project");
  return join(base, host.files[scope]);
}

export function isPresent(host: HostSettings, scope: Scope): boolean {
  if (host.programs.some(onPath) || existsSync(host.folder())) return true;
  return scope === "project" && existsSync(dirname(settingsPath(host, scope)));
}

export function packageRoot(): string {
  const root = folderHolding(ENTRY, dirname(realpathSync(process.argv[1] ?? ".")));
  if (root === undefined) throw new Error(`cannot find ${ENTRY}; run the foreshell package's own command`);
  return root;
}
