import { join } from "node:path";
import { movableFolder, TIMEOUT_SECONDS, type HostSettings } from "../settings.js";
import { geminiSwitches } from "./switches.js";

const TOOL = "run_shell_command";

export const geminiSettings: HostSettings = {
  programs: ["gemini"],
  folder: (home) => join(movableFolder("GEMINI_CLI_HOME", ".", home), ".gemini"),
  files: { user: "settings.json", project: ".gemini/settings.json" },
  format: {
    kind: "table",
    // A warning can reach the model only after the command.
    events: [{ name: "BeforeTool", matcher: TOOL }, { name: "AfterTool", matcher: TOOL }, { name: "AfterAgent" }],
    grouped: true,
    commandKey: "command",
    refusesWithJson: true,
    entry: { type: "command", name: "foreshell", timeout: TIMEOUT_SECONDS * 1000 },
    payload: (command, cwd) => ({ hook_event_name: "BeforeTool", tool_name: TOOL, tool_input: { command }, cwd }),
  },
  switchedOff: geminiSwitches,
  notes: { project: "Gemini CLI runs a project's hooks only in a folder that you have trusted." },
};
