import { passwdShell } from "../../system/environment.js";
import { isInstalled, shellAt, systemShell, unsure, type HostShell, type ShellPlace } from "../shell.js";

const SUPPORTED = ["bash", "zsh", "sh", "pwsh", "powershell"];

/** Codex takes no notice of `$SHELL`. It is never sure: a call can name another shell, and the payload omits that. */
export async function codexShell({ platform }: ShellPlace): Promise<HostShell> {
  const path = platform === "win32" ? undefined : await passwdShell();
  if (path === undefined) return unsure(systemShell(platform));
  const shell = shellAt(path);
  const usable = SUPPORTED.includes(shell.name) && (isInstalled(path) || isInstalled(shell.name));
  return unsure(usable ? shell : systemShell(platform));
}
