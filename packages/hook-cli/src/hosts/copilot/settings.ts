import { movableFolder, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";
import { copilotSwitches } from "./switches.js";

export const copilotSettings: HostSettings = {
  programs: ["copilot"],
  folder: (home) => movableFolder("COPILOT_HOME", ".copilot", home),
  files: { user: "hooks/foreshell.json", project: ".github/hooks/foreshell.json" },
  format: {
    kind: "table",
    events: [{ name: "PreToolUse", matcher: "Bash" }, { name: "Stop" }],
    grouped: false,
    commandKey: "bash",
    powerShellKey: "powershell",
    entry: { type: "command", timeoutSec: TIMEOUT_SECONDS },
    version: 1,
    payload: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      timestamp: new Date().toISOString(),
      tool_name: "Bash",
      tool_input: { command },
      cwd,
    }),
  },
  switchedOff: copilotSwitches,
  notes: { project: "Copilot CLI runs a project's hooks only in a folder that you have trusted." },
};
