// No payload names the shell. A hook works it out from what its host goes by, so that is what has to be set.
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { basename, delimiter, join } from "node:path";
import type { Shell } from "../positions/text.js";
import { HOSTS } from "./hosts.js";

function pathOf(shell: Shell): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/bin", "/usr/bin"];
  const path = folders.map((folder) => join(folder, shell)).find((file) => existsSync(file));
  if (!path) throw new Error(`${shell} is not installed, so a hook would not take it for the agent's shell`);
  return path;
}

/** The variables under which this host runs its commands in this shell. Throws if there are none. */
export function variablesFor(host: keyof typeof HOSTS, shell: Shell): Record<string, string> {
  const { shellFrom } = HOSTS[host];
  if (shellFrom === "bash") {
    if (shell !== "bash") throw new Error(`${host} runs every command in bash`);
    return {};
  }
  if (shellFrom === "passwd") {
    const login = userInfo().shell ?? "none";
    if (basename(login) !== shell)
      throw new Error(
        `${host} takes its shell from your passwd entry (${login}), so a hook cannot be told that it is ${shell}`,
      );
    return {};
  }
  const path = pathOf(shell);
  return Object.fromEntries(shellFrom.map((name) => [name, path]));
}
