// What the processes of each host are called. docs/detectors/broad-kill.md says how each row is known.
import type { Context, HostName } from "../../types.js";

export interface AgentProcess {
  /** For a message: "Codex itself". */
  readonly role: string;
  /** The kernel's name for it. */
  readonly name: string;
  /** The file name in its first argument. */
  readonly file: string;
  /** Its command line, with `?` for an unknown folder. The shell has none here: its line is the command's own text. */
  readonly line?: string;
  /** Only some installations have it. */
  readonly depends?: true;
}

function native(role: string, file: string): AgentProcess {
  return { role, name: file, file, line: file };
}

function script(role: string, file: string): AgentProcess {
  return { role, name: "node", file: "node", line: `node ?/${file}`, depends: true };
}

function processesOfHost(host: HostName, platform: string): AgentProcess[] {
  switch (host) {
    case "claude":
      return [
        native("Claude Code itself", "claude"),
        script("Claude Code itself where it runs on Node.js, as its older npm releases do", "claude"),
      ];
    case "codex":
      return [native("Codex itself", "codex"), script("the launcher of Codex, if that came from npm", "codex")];
    case "gemini":
      return [script("Gemini CLI itself, which runs on Node.js", "gemini")];
    case "copilot":
      return [
        { ...native("Copilot CLI itself", "copilot"), name: platform === "linux" ? "MainThread" : "copilot" },
        script("the launcher of Copilot CLI, if that came from npm", "copilot"),
      ];
    case "opencode":
      return [native("OpenCode itself", "opencode")];
    case "cursor":
      return [script("Cursor's agent where it runs on Node.js", "cursor-agent")];
  }
}

/** The host's processes, then the shell that it starts for the command. */
export function agentProcesses({ host, platform, shell }: Context<unknown>): AgentProcess[] {
  return [...processesOfHost(host, platform), { role: "the shell that runs this command", name: shell, file: shell }];
}
