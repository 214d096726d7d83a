import { allHosts, hostNames } from "../../hosts/index.js";
import { applyToHost, readRequest } from "../../install/apply.js";
import { removal } from "../../install/change.js";
import { print } from "../../system/io.js";

export const help = `Usage: foreshell uninstall [HOST...] [--project] [--dry-run]

Removes the entries that "foreshell install" wrote, from every agent or from those named.
Hosts: ${hostNames().join(", ")}

Options:
  --project   Change the project's settings in place of your own
  --dry-run   Show the change and write nothing

Exit status: 0 on success, 1 if a file could not be read or changed, 2 on misuse.
`;

export async function run(words: readonly string[]): Promise<number> {
  const request = readRequest(words);
  const results = new Set<string>();
  for (const host of request.hosts.length > 0 ? request.hosts : allHosts()) {
    results.add((await applyToHost(host, request, removal, "removed from")).result);
  }
  if (results.has("failed")) return 1;
  if (!results.has("changed"))
    print(
      `Nothing to remove from ${request.scope === "user" ? "your settings. For a project's, add --project" : "the project's settings"}.\n`,
    );
  else if (request.dryRun) print("Nothing was written.\n");
  return 0;
}
