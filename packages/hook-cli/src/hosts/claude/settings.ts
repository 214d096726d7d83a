import { allHooksDisabled, movableFolder, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";

export const claudeSettings: HostSettings = {
  programs: ["claude"],
  folder: (home) => movableFolder("CLAUDE_CONFIG_DIR", ".claude", home),
  files: { user: "settings.json", project: ".claude/settings.json" },
  localFile: ".claude/settings.local.json",
  format: {
    kind: "table",
    events: [
      { name: "PreToolUse", matcher: "Bash|Monitor" },
      { name: "Stop" },
      { name: "SubagentStop", optional: true },
    ],
    grouped: true,
    commandKey: "command",
    entry: { type: "command", timeout: TIMEOUT_SECONDS },
    // Cursor runs these hooks too, and sets this variable for them.
    pass: '[ -z "${CURSOR_VERSION-}" ] || echo "{\\"permission\\":\\"allow\\"}"',
    disabledBy: allHooksDisabled,
    payload: (command, cwd) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd }),
  },
  notes: { project: "Copilot CLI and Cursor also run the hooks in this file." },
};
