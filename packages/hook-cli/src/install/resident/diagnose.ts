// What `doctor` says of the resident hook.
import { join } from "node:path";
import type { Host } from "../../hosts/host.js";
import type { HookTable } from "../../hosts/settings.js";
import { isObject } from "../../system/json.js";
import { readSettingsFile, type SettingsFile } from "../../system/settings-file.js";
import { showFileFault } from "../apply.js";
import { fault, type Diagnosis } from "../diagnosis.js";
import { projectRoot, requiredHome } from "../places.js";
import { probeServer } from "../probe.js";
import { residentOf, SERVER } from "./entry.js";
import { ownServerIn } from "./server.js";

function field(holder: unknown, key: string): unknown {
  return isObject(holder) ? holder[key] : undefined;
}

function listIn(holder: unknown, key: string): readonly unknown[] {
  const list = field(holder, key);
  return Array.isArray(list) ? list : [];
}

/** A project's server wins over the user's of the same name. */
function diagnoseRival(path: string, holder: unknown): Diagnosis[] {
  if (field(field(holder, "mcpServers"), SERVER) === undefined) return [];
  return [fault(`${path}: a project's server "${SERVER}" may answer in place of the hook's`, "Rename that server.")];
}

/** The user's file has what they have chosen for each project, with `/mcp`. */
function diagnoseProjects({ title }: Host, path: string, { value }: SettingsFile): Diagnosis[] {
  const projects = field(value, "projects");
  return Object.entries(isObject(projects) ? projects : {}).flatMap(([folder, project]) => {
    if (!listIn(project, "disabledMcpServers").includes(SERVER)) return diagnoseRival(path, project);
    const text = `${path}: every command passes in ${folder}, where the hook's server is disabled`;
    return fault(text, `Start ${title} there, and enable "${SERVER}" in /mcp.`);
  });
}

/** For a host whose hooks, in these `settings`, ask the server. */
export async function diagnoseServer(host: Host, format: HookTable, settings: unknown): Promise<Diagnosis[]> {
  const path = residentOf(host)?.serversFile(requiredHome);
  if (path === undefined) return [];
  const remedy = `Run "foreshell install ${host.name} --resident", or leave out --resident for the process hook.`;
  let file: SettingsFile | undefined;
  try {
    file = await readSettingsFile(path);
  } catch (error) {
    return [fault(showFileFault(path, error), "Correct the file. Until then every command may pass.")];
  }
  const server = ownServerIn(file);
  if (!file || !server) return [fault(`${path}: every command passes, since the hook's server is not listed`, remedy)];
  if (listIn(settings, "deniedMcpServers").some((denied) => field(denied, "serverName") === SERVER))
    return [fault("deniedMcpServers names the hook's server", `Take "${SERVER}" out of that list.`)];
  const root = projectRoot() ?? process.cwd();
  const wrong = probeServer([server.command, ...server.args], format, root);
  if (wrong) return [fault(`${path}: ${wrong}`, remedy)];
  const shared = join(root, ".mcp.json");
  return [
    { level: "ok", text: `${path}: the resident hook refuses a bad command and passes a good one` },
    ...diagnoseProjects(host, path, file),
    ...diagnoseRival(shared, (await readSettingsFile(shared).catch(() => undefined))?.value),
  ];
}
