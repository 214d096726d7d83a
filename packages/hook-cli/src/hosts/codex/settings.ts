import { movableFolder, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";
import { codexSwitches } from "./switches.js";

const TRUST = "Codex silently skips a hook until you trust it: start Codex, open /hooks and trust Foreshell's entries.";

export const codexSettings: HostSettings = {
  programs: ["codex"],
  folder: (home) => movableFolder("CODEX_HOME", ".codex", home),
  files: { user: "hooks.json", project: ".codex/hooks.json" },
  format: {
    kind: "table",
    events: [{ name: "PreToolUse", matcher: "Bash" }, { name: "Stop" }],
    grouped: true,
    commandKey: "command",
    namesHost: "codex",
    entry: { type: "command", timeout: TIMEOUT_SECONDS },
    payload: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      turn_id: "probe",
      tool_name: "Bash",
      tool_input: { command },
      cwd,
    }),
  },
  resident: "it does not restart a server that has ended, and then runs every command unchecked",
  switchedOff: codexSwitches,
  notes: { user: TRUST, project: TRUST },
};
