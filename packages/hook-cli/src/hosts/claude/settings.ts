import { CURSOR_PASS } from "../cursor/settings.js";
import { movableFolder, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";
import { claudeSwitches } from "./switches.js";

export const claudeSettings: HostSettings = {
  programs: ["claude"],
  folder: (home) => movableFolder("CLAUDE_CONFIG_DIR", ".claude", home),
  files: { user: "settings.json", project: ".claude/settings.json" },
  format: {
    kind: "table",
    events: [
      { name: "PreToolUse", matcher: "Bash|Monitor" },
      { name: "Stop" },
      { name: "SubagentStop", optional: true },
    ],
    grouped: true,
    commandKey: "command",
    refusesWithJson: true,
    entry: { type: "command", timeout: TIMEOUT_SECONDS },
    // Cursor runs these hooks too, and sets this variable for them.
    pass: {
      sh: `[ -z "\${CURSOR_VERSION-}" ] || ${CURSOR_PASS.sh}`,
      powerShell: `if ($env:CURSOR_VERSION) { ${CURSOR_PASS.powerShell} }`,
    },
    payload: (command, cwd) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd }),
  },
  switchedOff: claudeSwitches,
  notes: { project: "Copilot CLI and Cursor also run the hooks in this file." },
};
