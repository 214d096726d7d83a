// What every host's way of picking a shell has in common.
import { accessSync, constants } from "node:fs";

/** The shell that a host runs its commands in. */
export interface HostShell {
  /** The program's name, such as `zsh`, `dash` or `powershell`. */
  readonly name: string;
  /** What its commands are read as. Undefined for a shell that is not read, such as fish, PowerShell or cmd. */
  readonly dialect: "bash" | "zsh" | undefined;
  /** False when the host may well use another shell, or this one only resembles the dialect. */
  readonly sure: boolean;
}

/** Where the host runs. */
export interface ShellPlace {
  readonly platform: string;
  /** Where the project's settings are looked for. */
  readonly project: string | undefined;
}

export const BASH: HostShell = { name: "bash", dialect: "bash", sure: true };
export const ZSH: HostShell = { name: "zsh", dialect: "zsh", sure: true };
export const POWERSHELL: HostShell = { name: "powershell", dialect: undefined, sure: true };

/** Such as `bash`, and `zsh-5.9` or `bash5`. */
const BASH_OR_ZSH = /^(bash|zsh)[-\d.]*$/;
const RESEMBLES_BASH = /^(sh|ash|dash|ksh|mksh)$/;
const FOLDERS_OR_EXTENSION = /^.*[\\/]|\.exe$/g;
const USUAL_FOLDERS = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

/** The shell with this path or name. */
export function shellAt(path: string): HostShell {
  // Nearly always it is one of these, and compiling the patterns below would cost more than parsing the command.
  if (path.endsWith("/zsh")) return ZSH;
  if (path.endsWith("/bash")) return BASH;
  const name = path.toLowerCase().replace(FOLDERS_OR_EXTENSION, "");
  if (BASH_OR_ZSH.test(name)) return name.startsWith("zsh") ? ZSH : BASH;
  return RESEMBLES_BASH.test(name) ? { name, dialect: "bash", sure: false } : { name, dialect: undefined, sure: true };
}

export function unsure(shell: HostShell): HostShell {
  return { ...shell, sure: false };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A bare name is looked for on PATH, and in the folders where hosts look for a shell. */
export function isInstalled(program: string): boolean {
  if (program.includes("/")) return isExecutable(program);
  const folders = [...USUAL_FOLDERS, ...(process.env.PATH ?? "").split(":")];
  return folders.some((folder) => isExecutable(`${folder}/${program}`));
}

/** For a host that takes no notice of the user's shell. */
export function bashOrPowerShell({ platform }: ShellPlace): HostShell {
  return platform === "win32" ? POWERSHELL : BASH;
}

/** What Codex and OpenCode use in place of a shell that they do not support. */
export function systemShell(platform: string): HostShell {
  if (platform === "win32") return POWERSHELL;
  return platform === "darwin" ? ZSH : BASH;
}
