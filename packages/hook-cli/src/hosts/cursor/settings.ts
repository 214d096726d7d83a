// From Cursor's documentation; it has not been run.
import { inHome, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";

const UNTRIED = "This follows Cursor's documentation and has not been tried in Cursor.";

export const cursor: HostSettings = {
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  folder: () => inHome(".cursor"),
  files: { user: "hooks.json", project: ".cursor/hooks.json" },
  format: {
    kind: "table",
    events: [{ name: "beforeShellExecution" }, { name: "postToolUse", matcher: "Shell" }, { name: "stop" }],
    grouped: false,
    commandKey: "command",
    entry: { timeout: TIMEOUT_SECONDS },
    version: 1,
    pass: 'echo "{\\"permission\\":\\"allow\\"}"',
    payload: (command, cwd) => ({ hook_event_name: "beforeShellExecution", cursor_version: "probe", command, cwd }),
  },
  notes: { user: UNTRIED, project: UNTRIED },
};
