// Whether Claude Code keeps a command's text out of its shell's arguments, where a search of processes would find it.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { homeDirectory } from "../../system/environment.js";
import { readRegularFile } from "../../system/files.js";
import { codeOf } from "../../system/io.js";
import { isObject, parseObject } from "../../system/json.js";
import type { ShellCall } from "../protocol.js";
import { isAtLeast } from "./version.js";

/** Claude Code itself goes by the command's text, and hides only one that has such a word. */
const SEARCHES_PROCESSES = /\b(pgrep|pkill|pidwait)\b/;
const FIRST_VERSION = [2, 1, 348];
/** With its value, if that is in the same word. */
const SETTINGS_FLAG = /^--(?:managed-)?settings(?:=(.*))?$/s;

function managedFiles(): string[] {
  const folder = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
  const main = join(folder, "managed-settings.json");
  const parts = join(folder, "managed-settings.d");
  try {
    const names = readdirSync(parts).filter((name) => name.endsWith(".json"));
    return [main, ...names.map((name) => join(parts, name))];
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [main];
    throw error;
  }
}

function userFiles(): string[] {
  const home = homeDirectory();
  const folder = process.env.CLAUDE_CONFIG_DIR || (home && join(home, ".claude"));
  if (!folder) throw new Error("there is no home to find the user's settings in");
  // The second is its copy of what an organisation's server sets.
  return [join(folder, "settings.json"), join(folder, "remote-settings.json")];
}

/** Those of the folders above count too, as a session may have started below the project's root. */
function projectFiles(folder: string): string[] {
  const own = [join(folder, ".claude/settings.json"), join(folder, ".claude/settings.local.json")];
  return dirname(folder) === folder ? own : [...own, ...projectFiles(dirname(folder))];
}

/** The text of each `--settings` that Claude Code was started with. Only Linux shows them without starting a process. */
function settingsInFlags(project: string): string[] {
  const pid = Number(process.env.CLAUDE_PID);
  if (process.platform !== "linux" || !pid) return [];
  const words = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
  return words.flatMap((word, index) => {
    const flag = SETTINGS_FLAG.exec(word);
    if (!flag) return [];
    const value = flag[1] ?? words[index + 1] ?? "";
    if (value.trimStart().startsWith("{")) return [value];
    const bytes = readRegularFile(resolve(project, value));
    if (!bytes) throw new Error(`${value} is gone`);
    return [bytes.toString()];
  });
}

function turnsSandboxOn(settings: string): boolean {
  const { sandbox } = parseObject(settings);
  return isObject(sandbox) && Boolean(sandbox.enabled);
}

/** Settings that cannot be read may turn it on. */
function maySandbox(project: string): boolean {
  try {
    const files = [...managedFiles(), ...userFiles(), ...projectFiles(project)];
    const texts = files.flatMap((file) => readRegularFile(file)?.toString() ?? []);
    return [...texts, ...settingsInFlags(project)].some(turnsSandboxOn);
  } catch {
    return true;
  }
}

/** False also when that cannot be told. A prefix or the sandbox wraps the shell, and puts the text back. */
export function keepsOutOfArgv({ command, cwd }: ShellCall): boolean {
  // Compiling the pattern takes longer than these searches do.
  const mayMatch = command.includes("pgrep") || command.includes("pkill") || command.includes("pidwait");
  if (!mayMatch || !SEARCHES_PROCESSES.test(command)) return false;
  if (!isAtLeast(FIRST_VERSION) || process.env.CLAUDE_CODE_SHELL_PREFIX) return false;
  const project = process.env.CLAUDE_PROJECT_DIR || cwd;
  return project !== undefined && !maySandbox(resolve(project));
}
