// What `doctor` says of the resident hook.
import type { Host } from "../../hosts/host.js";
import type { HookTable } from "../../hosts/settings.js";
import { isObject } from "../../system/json.js";
import { readSettingsFile } from "../../system/settings-file.js";
import type { Diagnosis } from "../diagnose.js";
import { projectRoot, requiredHome } from "../places.js";
import { probeServer } from "../probe.js";
import { residentOf, SERVER } from "./entry.js";
import { ownServerIn } from "./server.js";

/** The projects in which the user has turned the server off, with `/mcp`. */
function projectsWithout(settings: unknown): string[] {
  const projects = isObject(settings) && isObject(settings.projects) ? Object.entries(settings.projects) : [];
  const disables = (project: unknown): boolean =>
    isObject(project) && Array.isArray(project.disabledMcpServers) && project.disabledMcpServers.includes(SERVER);
  return projects.filter(([, project]) => disables(project)).map(([folder]) => folder);
}

/** For a host whose hooks ask the server. */
export async function diagnoseServer(host: Host, format: HookTable): Promise<Diagnosis[]> {
  const path = residentOf(host)?.serversFile(requiredHome);
  if (path === undefined) return [];
  const remedy = `Run "foreshell install ${host.name} --resident", or leave out --resident for the process hook.`;
  const file = await readSettingsFile(path).catch(() => undefined);
  const server = ownServerIn(file);
  if (!server)
    return [{ level: "fault", text: `${path}: every command passes, since the hook's server is not listed`, remedy }];
  const wrong = probeServer([server.command, ...server.args], format, projectRoot() ?? process.cwd());
  if (wrong) return [{ level: "fault", text: `${path}: ${wrong}`, remedy }];
  return [
    { level: "ok", text: `${path}: the resident hook refuses a bad command and passes a good one` },
    ...projectsWithout(file?.value).map((folder): Diagnosis => ({
      level: "fault",
      text: `${path}: every command passes in ${folder}, where the hook's server is disabled`,
      remedy: `Start ${host.title} there, and enable "${SERVER}" in /mcp.`,
    })),
  ];
}
