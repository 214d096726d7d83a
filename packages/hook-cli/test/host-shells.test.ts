// Which shell each host picks, and when Claude Code keeps a command out of that shell's arguments.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { defineDetector } from "@foreshell/detectors";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { answerPayload } from "../src/hook/answer.js";
import { keepsOutOfArgv } from "../src/hosts/claude/argv.js";
import { PROTOCOLS, protocolOf } from "../src/hosts/protocols.js";

vi.mock("node:os", async (original) => ({ ...(await original()), userInfo: vi.fn() }));

const HOSTS_VARIABLE = /^(CLAUDE|OPENCODE|XDG_|AI_AGENT|SHELL$)/;
let home: string;
let project: string;

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text.replaceAll("~", home), { mode: 0o755 });
  }
}

function setVariables(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value.replaceAll("~", home));
}

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "foreshell-"));
  project = join(home, "repo/app");
  for (const name of Object.keys(process.env)) if (HOSTS_VARIABLE.test(name)) vi.stubEnv(name, undefined);
  setVariables({ HOME: "~", PATH: "~/bin" });
  write({ "repo/.git/HEAD": "" });
  for (const shell of ["bash", "zsh", "fish", "sh", "dash", "tcsh", "pwsh"]) write({ [`bin/${shell}`]: "" });
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

/** Such as `zsh`, `bash?` when it is not sure, and `fish unread`. */
async function shellOf(protocol, platform = "linux") {
  const { name, dialect, sure } = await protocol.shell({ platform, project });
  return `${dialect ?? `${name} unread`}${sure ? "" : "?"}`;
}

test.for([
  ["claude", { SHELL: "~/bin/bash" }, "bash"],
  ["claude", { SHELL: "~/bin/zsh" }, "zsh"],
  ["claude", { SHELL: "/gone/bash" }, "bash"],
  ["claude", { SHELL: "~/bin/fish" }, "zsh"],
  ["claude", { SHELL: "~/bin/dash" }, "zsh"],
  ["claude", {}, "zsh"],
  ["claude", { SHELL: "~/bin/zsh", CLAUDE_CODE_SHELL: "~/bin/bash" }, "bash"],
  ["claude", { SHELL: "~/bin/bash", CLAUDE_CODE_SHELL: "zsh" }, "zsh"],
  ["claude", { SHELL: "~/bin/bash", CLAUDE_CODE_SHELL: "/gone/zsh" }, "bash"],
  ["claude", { SHELL: "~/bin/bash", CLAUDE_CODE_SHELL: "~/bin/fish" }, "bash"],
  ["gemini", { SHELL: "~/bin/zsh" }, "bash"],
  ["copilot", { SHELL: "~/bin/zsh" }, "bash"],
  ["cursor", { SHELL: "~/bin/zsh" }, "zsh?"],
  ["cursor", { SHELL: "~/bin/fish" }, "bash?"],
  ["opencode", { SHELL: "~/bin/zsh" }, "zsh"],
  ["opencode", { SHELL: "/gone/zsh" }, "bash"],
  ["opencode", { SHELL: "~/bin/fish" }, "bash"],
  ["opencode", { SHELL: "~/bin/dash" }, "bash?"],
  ["opencode", { SHELL: "~/bin/tcsh" }, "tcsh unread"],
  ["opencode", { SHELL: "~/bin/bash", OPENCODE_CONFIG_CONTENT: '{"shell": "zsh"}' }, "zsh"],
])("%s with %j runs %s", async ([host, variables, expected]) => {
  setVariables(variables);
  expect(await shellOf(PROTOCOLS[host])).toBe(expected);
});

test.for([
  ["claude", "bash"],
  ["codex", "powershell unread?"],
  ["gemini", "powershell unread"],
  ["copilot", "powershell unread"],
  ["opencode", "powershell unread"],
  ["cursor", "powershell unread?"],
])("on Windows, %s runs %s", async ([host, expected]) => {
  expect(await shellOf(PROTOCOLS[host], "win32")).toBe(expected);
});

test.for([
  ["zsh", "linux", "zsh?"],
  ["fish", "linux", "fish unread?"],
  ["zsh", "win32", "powershell unread?"],
])("VS Code with %s on %s runs %s", async ([shell, platform, expected]) => {
  setVariables({ SHELL: `~/bin/${shell}` });
  expect(await shellOf(protocolOf({ tool_name: "run_in_terminal" }), platform)).toBe(expected);
});

test.for([
  ["zsh", "linux", "zsh?"],
  ["bash", "darwin", "bash?"],
  ["fish", "linux", "bash?"],
  ["fish", "darwin", "zsh?"],
  ["pwsh", "linux", "pwsh unread?"],
  [undefined, "linux", "bash?"],
])("Codex with the passwd entry %s on %s runs %s", async ([entry, platform, expected]) => {
  setVariables({ SHELL: expected === "zsh?" ? "~/bin/bash" : "~/bin/zsh" });
  vi.mocked(userInfo).mockImplementation(() => {
    if (!entry) throw new Error("no such user");
    return { shell: join(home, "bin", entry) };
  });
  expect(await shellOf(PROTOCOLS.codex, platform)).toBe(expected);
});

const ZSH = '{"shell": "~/bin/zsh"}';
const BASH = '{"shell": "bash"}';

test.for([
  [{ ".config/opencode/opencode.json": ZSH }, "zsh"],
  [{ ".config/opencode/opencode.jsonc": '{\n// "shell": "bash",\n"shell": "zsh", /* mine */}' }, "zsh"],
  [{ ".config/opencode/opencode.json": ZSH, "repo/opencode.json": BASH }, "bash"],
  [{ ".config/opencode/opencode.json": ZSH, "repo/opencode.json": "{}" }, "zsh"],
  [{ "repo/opencode.json": BASH, "repo/app/opencode.json": ZSH }, "zsh"],
  [{ "repo/.opencode/opencode.json": ZSH, "repo/app/opencode.json": BASH }, "zsh"],
  [{ "opencode.json": ZSH }, "bash"],
  [{ "repo/opencode.json": '{"lsp": {"shell": "zsh"}}' }, "bash"],
  [{ "repo/opencode.json": '{"shell": "{env:HOME}/bin/zsh"}' }, "zsh"],
  [{ "repo/opencode.json": '{"shell": "pwsh"}' }, "pwsh unread"],
  [{ "repo/opencode.json": '{"shell": ' }, "bash?"],
])("OpenCode with %j runs %s", async ([files, expected]) => {
  setVariables({ SHELL: "~/bin/bash" });
  write(files);
  expect(await shellOf(PROTOCOLS.opencode)).toBe(expected);
});

describe("Claude Code keeps the command out of argv", () => {
  const ON = '{"sandbox": {"enabled": true}}';
  const OFF = '{"sandbox": {"enabled": false}}';
  const hides = (command = "pgrep -f job") => keepsOutOfArgv({ kind: "before", command, cwd: project });
  beforeEach(() => setVariables({ AI_AGENT: "claude-code_2-1-358_harness" }));

  test.for([
    [{ AI_AGENT: "claude-code_2-1-348_harness" }, true],
    [{ AI_AGENT: "claude-code_2-2-0_harness" }, true],
    [{ AI_AGENT: "claude-code_2-1-347_harness" }, false],
    [{ AI_AGENT: "claude-code_2-0-900_harness" }, false],
    [{ AI_AGENT: "claude-code_2-1-358_agent" }, false],
    [{ AI_AGENT: "" }, false],
    [{ CLAUDE_CODE_SHELL_PREFIX: "nice" }, false],
  ])("with %j: %s", ([variables, expected]) => {
    setVariables(variables);
    expect(hides()).toBe(expected);
  });

  test("only if it names a program that searches processes", () => {
    expect([hides("pkill -f job"), hides("ps aux | grep job")]).toEqual([true, false]);
  });

  test.for([
    [{ ".claude/settings.json": OFF, "repo/app/.claude/settings.json": "{}" }, {}, true],
    [{ ".claude/settings.json": ON }, {}, false],
    [{ ".claude/remote-settings.json": ON }, {}, false],
    [{ "repo/app/.claude/settings.json": ON }, {}, false],
    [{ "repo/.claude/settings.local.json": ON }, {}, false],
    [{ ".claude/settings.json": "{" }, {}, false],
    [{ ".claude/settings.json/folder": "" }, {}, false],
    [{ "moved/settings.json": ON }, { CLAUDE_CONFIG_DIR: "~/moved" }, false],
    [{ "other/.claude/settings.json": ON }, { CLAUDE_PROJECT_DIR: "~/other" }, false],
  ])("with the files %j and %j: %s", ([files, variables, expected]) => {
    write(files);
    setVariables(variables);
    expect(hides()).toBe(expected);
  });

  test.runIf(process.platform === "linux").for([
    [["--settings", ON], false],
    [[`--settings=${ON}`], false],
    [["--settings", "on.json"], false],
    [["--settings", "gone.json"], false],
    [["--settings", OFF], true],
    [["-p", "sandbox"], true],
  ])("started with %j: %s", async ([flags, expected], { onTestFinished }) => {
    write({ "repo/app/on.json": ON });
    const client = spawn(process.execPath, ["-e", "console.log(); process.stdin.resume()", "--", ...flags]);
    onTestFinished(() => void client.kill());
    await once(client.stdout, "data");
    setVariables({ CLAUDE_PID: String(client.pid) });
    expect(hides()).toBe(expected);
  });

  // Another host inherits the variables when it is started from Claude Code.
  test.for([
    [{}, false],
    [{ turn_id: "codex" }, undefined],
    [{ timestamp: "copilot" }, undefined],
    [{ cursor_version: "2.0" }, undefined],
  ])("a payload with %j gives the detectors commandInArgv: %s", async ([marks, expected]) => {
    const seen = [];
    const check = (_, { commandInArgv }) => void seen.push(commandInArgv);
    const detectors = [
      defineDetector({ id: "spy", summary: "Records its context", severity: "warn", programs: ["pgrep"], check }),
    ];
    const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "pgrep -f job" } };
    await answerPayload({ ...call, cwd: project, ...marks }, { detectors }, expect.unreachable);
    expect(seen).toEqual([expected]);
  });
});

test.for([
  ["claude-code_2-1-358_harness", false],
  ["", true],
])("under %j, an option that only ugrep has is refused: %s", async ([agent, refused]) => {
  setVariables({ AI_AGENT: String(agent) });
  const tool_input = { command: "grep -r -g '*.go' main . 2>/dev/null" };
  const answer = await answerPayload({ tool_name: "Bash", tool_input, cwd: project }, {}, () => {});
  expect(JSON.stringify(answer).includes("has no option")).toBe(refused);
});
