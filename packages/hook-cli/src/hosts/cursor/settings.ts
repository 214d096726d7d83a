// From Cursor's documentation; it has not been run.
import { join } from "node:path";
import { TIMEOUT_SECONDS, type HostSettings } from "../settings.js";

const UNTRIED = "This follows Cursor's documentation and has not been tried in Cursor.";

export const CURSOR_PASS = {
  sh: 'echo "{\\"permission\\":\\"allow\\"}"',
  powerShell: '"{""permission"":""allow""}"',
};

export const cursorSettings: HostSettings = {
  programs: ["cursor", "cursor-agent"],
  folder: (home) => join(home(), ".cursor"),
  files: { user: "hooks.json", project: ".cursor/hooks.json" },
  format: {
    kind: "table",
    events: [
      { name: "beforeShellExecution" },
      { name: "postToolUse", matcher: "Shell" },
      { name: "postToolUseFailure", matcher: "Shell", optional: true },
      { name: "stop" },
    ],
    grouped: false,
    commandKey: "command",
    entry: { timeout: TIMEOUT_SECONDS },
    version: 1,
    pass: CURSOR_PASS,
    payload: (command, cwd) => ({ hook_event_name: "beforeShellExecution", cursor_version: "probe", command, cwd }),
  },
  needsAnswer: true,
  notes: { user: UNTRIED, project: UNTRIED },
};
