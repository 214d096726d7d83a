// Adds or removes the server in a host's list, as `applyToHost` does a hook.
import type { Host } from "../../hosts/host.js";
import type { ResidentSettings } from "../../hosts/settings.js";
import { applyToHost, type Outcome, type Request } from "../apply.js";
import { requiredHome } from "../places.js";
import { residentOf } from "./entry.js";
import { serverInstallation, serverRemoval } from "./server.js";

export function addServer(host: Host, resident: ResidentSettings, request: Request): Promise<Outcome> {
  const place = { path: () => resident.serversFile(requiredHome) };
  return applyToHost(place, host, request, (path) => serverInstallation(resident, path), "listed as a server in");
}

export async function removeServer(host: Host, request: Request): Promise<Outcome["result"]> {
  const resident = residentOf(host);
  if (!resident || request.scope !== "user" || request.file !== undefined) return "unchanged";
  const place = { path: () => resident.serversFile(requiredHome) };
  return (await applyToHost(place, host, request, serverRemoval, "removed as a server from")).result;
}
