import { resolve } from "node:path";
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
  resident: {
    serversFile: (home) => resolve(process.env.CLAUDE_CONFIG_DIR || home(), ".claude.json"),
    fields: ["hook_event_name", "tool_name", "tool_input", "tool_use_id", "cwd", "session_id", "agent_id"],
    prelude: 'export CLAUDE_PID="$PPID"',
    note: "Commands pass unchecked in a session without your MCP servers, as under --strict-mcp-config.",
  },
  switchedOff: claudeSwitches,
  notes: { project: "Copilot CLI and Cursor also run the hooks in this file." },
};
