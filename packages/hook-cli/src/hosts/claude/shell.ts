import { BASH, isInstalled, shellAt, ZSH, type HostShell, type ShellPlace } from "../shell.js";

/** Claude Code runs only bash and zsh, and passes over a variable that names another shell. */
export function claudeShell({ platform }: ShellPlace): HostShell {
  // Its Bash tool is Git Bash there. PowerShell is a tool of another name.
  if (platform === "win32") return BASH;
  const { CLAUDE_CODE_SHELL: override, SHELL: login = "" } = process.env;
  if (override) {
    const shell = shellAt(override);
    if ((shell === BASH || shell === ZSH) && isInstalled(override)) return shell;
  }
  // If `$SHELL` names a bash that is gone, it finds another bash.
  const preferred = shellAt(login);
  if (preferred === BASH) return BASH;
  const hasZsh = (preferred === ZSH && isInstalled(login)) || isInstalled("zsh");
  return hasZsh ? ZSH : BASH;
}
