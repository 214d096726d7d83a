import type { Protocol, ShellCall, TurnEnd } from "../hosts/protocol.js";
import { workingDirectory } from "../system/environment.js";
import { projectAround, type Project } from "../system/project.js";

export function projectOf(protocol: Protocol, event: ShellCall | TurnEnd): Project {
  const start = protocol.startsHookInProject ? projectAround(workingDirectory(), undefined).projectRoot : undefined;
  const named = event.project ?? start ?? (protocol.projectVariable && process.env[protocol.projectVariable]);
  return projectAround(event.cwd ?? workingDirectory(), named?.startsWith("/") ? named : undefined);
}
