import { existsSync } from "node:fs";
import type { Protocol, ShellCall, TurnEnd } from "../hosts/protocol.js";
import { workingDirectory } from "../system/environment.js";

/** Links are not followed, so that it is spelt as the paths of the command's effects are. */
function checkoutAround(cwd: string): string | undefined {
  for (let folder = cwd; folder !== ""; folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/")))) {
    if (existsSync(`${folder}/.git`)) return folder;
  }
  return undefined;
}

/** The host's project folder, else the checkout around the command's directory, else that directory. */
export function projectRootOf(protocol: Protocol, event: ShellCall | TurnEnd): string | undefined {
  const named = event.project ?? (protocol.projectVariable && process.env[protocol.projectVariable]);
  if (named?.startsWith("/")) return named;
  const cwd = event.cwd ?? workingDirectory();
  return cwd && (checkoutAround(cwd) ?? cwd);
}
