// Where the hosts' files and this package are.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve } from "node:path";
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

export function requiredHome(): string {
  const home = homeDirectory();
  if (!home) throw new Error("HOME is not set");
  return home;
}

/** PATH without what `npx` and `npm run` add for this one process, and an agent will not have. */
export function lastingPath(): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const underNpm = process.env.npm_execpath !== undefined;
  const isAdded = (folder: string): boolean =>
    folder.endsWith("/node_modules/.bin") && (underNpm || folder.includes("/_npx/"));
  return folders.filter((folder) => !isAdded(folder));
}

export function onPath(program: string): string | undefined {
  return lastingPath()
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function folderHolding(name: string, start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, name))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** A worktree's `.git` file: `gitdir: /src/app/.git/worktrees/fix`. */
const WORKTREE_LINK = /^gitdir: (.*)\/\.git\/worktrees\//;

/** The primary checkout, if this folder is the top of one of its worktrees. */
export function primaryCheckout(top: string): string | undefined {
  const git = join(top, ".git");
  if (!statSync(git, { throwIfNoEntry: false })?.isFile()) return undefined;
  const primary = WORKTREE_LINK.exec(readFileSync(git, "utf8"))?.[1];
  return primary && resolve(top, primary);
}

/** The folder whose `node_modules` a project's registration takes the package from, when it starts in `start`. */
export function projectCopy(start: string): string | undefined {
  const entry = `node_modules/foreshell/${ENTRY}`;
  let found = folderHolding(entry, start);
  for (let top = start; found === undefined && top !== dirname(top); top = dirname(top)) {
    const primary = primaryCheckout(top);
    if (primary) found = folderHolding(entry, join(primary, relative(top, start)));
  }
  return found;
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
