import type { Host } from "../../hosts/host.js";
import { allHosts, hostNames } from "../../hosts/index.js";
import type { Scope } from "../../hosts/settings.js";
import { applyToHost, readRequest } from "../../install/apply.js";
import { removal } from "../../install/change.js";
import { hookName } from "../../install/custom/file.js";
import { customIdentity, findCustomHooks } from "../../install/custom/registration.js";
import { FORESHELL } from "../../install/registration.js";
import { removeServer } from "../../install/resident/apply.js";
import { visible } from "../../output/visible.js";
import { print } from "../../system/io.js";

export const help = `Usage: foreshell uninstall [HOST...] [--hook FILE] [--project] [--dry-run]

Removes the entries that "foreshell install" wrote, from every agent or from those named.
Hooks of your own stay, and are listed.
Hosts: ${hostNames().join(", ")}

Options:
  --hook FILE   Remove this hook of your own, and nothing else. The file stays, and need not exist
  --project     Change the project's settings in place of your own
  --dry-run     Show the change and write nothing

Exit status: 0 on success, 1 if a file could not be read or changed, 2 on misuse.
`;

async function listCustomHooks(hosts: readonly Host[], scope: Scope): Promise<void> {
  // A file that cannot be read has been reported already.
  const found = await Promise.all(hosts.map((host) => findCustomHooks(host, scope).catch(() => [])));
  const names = new Set(found.flat().map(({ name }) => name));
  if (names.size === 0) return;
  const command = `foreshell uninstall${scope === "project" ? " --project" : ""} --hook FILE`;
  print(`These hooks of your own are registered. "${command}" removes one.\n`);
  for (const name of names) print(`  ${visible(name)}\n`);
}

export async function run(words: readonly string[]): Promise<number> {
  const request = readRequest(words);
  const { scope, file } = request;
  const hook = file === undefined ? FORESHELL : customIdentity(hookName(file, scope));
  const hosts = request.hosts.length > 0 ? request.hosts : allHosts();
  const results = new Set<string>();
  for (const host of hosts) {
    const { result } = await applyToHost(hook, host, request, (path) => removal(hook, host, path), "removed from");
    results.add(result);
    if (result !== "failed") results.add(await removeServer(host, request));
  }
  if (results.has("failed")) return 1;
  if (!results.has("changed"))
    print(
      `Nothing to remove from ${scope === "user" ? "your settings. For a project's, add --project" : "the project's settings"}.\n`,
    );
  else if (request.dryRun) print("Nothing was written.\n");
  if (file === undefined || !results.has("changed")) await listCustomHooks(hosts, scope);
  return 0;
}
