// Each host's protocol, on the payloads that the real clients sent.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { openCodePlugin } from "../src/index.js";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const payloads = fileURLToPath(new URL("fixtures/payloads", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(home, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

const WAIT = "until ! pgrep -af job.sh; do sleep 10; done";
const LOOK = "ps aux | grep job";
const fix = expect.stringContaining("[j]ob");

function captured(name: string, command?: string, more = {}) {
  const payload = JSON.parse(readFileSync(join(payloads, `${name}.json`), "utf8"));
  const input = payload.tool_input ?? payload.toolArgs ?? payload.output?.args;
  if (input && command !== undefined) input.command = command;
  return { ...payload, ...more };
}

function hook(payload: object, env = {}) {
  const options = {
    cwd: home,
    env: { HOME: home, SHELL: "/bin/bash", ...env },
    input: JSON.stringify(payload),
    encoding: "utf8",
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [binary, "hook"], options);
  return { status, answer: stdout ? JSON.parse(stdout) : undefined, stderr };
}

const SILENT = { status: 0, answer: undefined, stderr: "" };
const answers = (answer) => ({ status: 0, answer, stderr: "" });
const nested = (hookEventName) => answers({ hookSpecificOutput: { hookEventName, additionalContext: fix } });

test.for(readdirSync(payloads))("a harmless %s passes in silence", (file) => {
  expect(hook(captured(file.replace(/\.json$/, ""), "ls"))).toEqual(SILENT);
});

test.for([
  ["claude-PreToolUse", { status: 2, answer: undefined, stderr: fix }, nested("PreToolUse")],
  ["codex-PreToolUse", { status: 2, answer: undefined, stderr: fix }, nested("PreToolUse")],
  ["gemini-BeforeTool", { status: 2, answer: undefined, stderr: fix }, SILENT],
  ["gemini-AfterTool", SILENT, nested("AfterTool")],
  ...["copilot-preToolUse", "copilot-pascal-PreToolUse"].map((name) => [
    name,
    answers({ permissionDecision: "deny", permissionDecisionReason: fix }),
    answers({ additionalContext: fix }),
  ]),
  ...["claude-PostToolUse", "codex-PostToolUse", "copilot-postToolUse", "copilot-pascal-PostToolUse"].map((name) => [
    name,
    SILENT,
    SILENT,
  ]),
])("%s: a refusal and a warning", ([name, refusal, warning]) => {
  expect(hook(captured(name, WAIT))).toEqual(refusal);
  expect(hook(captured(name, LOOK))).toEqual(warning);
});

test("a refusal ends with what was not written", () => {
  const { stderr } = hook(captured("claude-PreToolUse", `echo a >a.md; cp a.md /tmp/b; rm c; ${WAIT}`));
  expect(stderr).toMatch(/Nothing in this call ran, so it did not write a\.md, \/tmp\/b\.\n$/);
});

test.for([
  ["claude-PreToolUse", true],
  ["claude-PreToolUse-background", false],
  ["claude-PreToolUse-Monitor", false],
  ["copilot-preToolUse", true],
  ["copilot-preToolUse-background", false],
  ["codex-PreToolUse", false],
])("%s is known to be in the foreground: %s", ([name, foreground]) => {
  expect(hook(captured(name, "sleep 90")).answer !== undefined).toBe(foreground);
});

test.for([
  ["claude-PreToolUse", true],
  ["gemini-BeforeTool", false],
])("%s runs the user's zsh: %s", ([name, zsh]) => {
  const { status } = hook(captured(name, 'git push | tail -1; exit "${PIPESTATUS[0]}"'), { SHELL: "/bin/zsh" });
  expect(status).toBe(zsh ? 2 : 0);
});

const nestedDeny = answers({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: fix },
});

test.for([
  ["claude-PreToolUse", nestedDeny],
  ["gemini-BeforeTool", answers({ decision: "deny", reason: fix })],
  ["copilot-pascal-PreToolUse", answers({ permissionDecision: "deny", permissionDecisionReason: fix })],
])("%s is refused with JSON when the registration asks", ([name, refusal]) => {
  expect(hook(captured(name, WAIT), { FORESHELL_REFUSE: "json" })).toEqual(refusal);
});

test.for([
  ["copilot-pascal-PreToolUse", {}, false],
  ["copilot-preToolUse", { toolName: "powershell" }, false],
  ["codex-PreToolUse", {}, false],
  ["gemini-BeforeTool", {}, false],
  ["claude-PreToolUse", { tool_name: "PowerShell" }, false],
  ["claude-PreToolUse", {}, true],
])("on Windows, %s with %j is read as bash: %s", ([name, more, read]) => {
  const refused = { status: 2, answer: undefined, stderr: fix };
  expect(hook(captured(name, WAIT, { cwd: "C:\\src\\app", ...more }))).toEqual(read ? refused : SILENT);
});

test.for([
  [[], "zsh"],
  [["--shell", "bash"], "bash"],
  [["--host", "gemini"], "bash"],
])("check %j under a login zsh reads %s", ([flags, shell]) => {
  const words = [binary, "check", ...flags, 'git push | tail -1; exit "${PIPESTATUS[0]}"'];
  const { status } = spawnSync(process.execPath, words, { cwd: home, env: { HOME: home, SHELL: "/bin/zsh" } });
  expect(status).toBe(shell === "zsh" ? 1 : 0);
});

describe("VS Code", () => {
  const call = (input, more = {}) => ({
    ...captured("copilot-pascal-PreToolUse"),
    tool_name: "run_in_terminal",
    tool_input: input,
    ...more,
  });

  test.for([
    [call({ command: WAIT }), nestedDeny],
    [call({ command: WAIT }, { hook_event_name: undefined, hookEventName: "PreToolUse", sessionId: "s" }), nestedDeny],
    [call({ command: LOOK }, { session_id: "new" }), nested("PreToolUse")],
    [call({ command: "ls" }), SILENT],
    [call({ command: WAIT }, { hook_event_name: "PostToolUse" }), SILENT],
    [call({ command: WAIT }, { cwd: "c:\\src" }), SILENT],
    [call({ filePath: "a" }, { tool_name: "read_file" }), SILENT],
  ])("call %#", ([payload, expected]) => expect(hook(payload)).toEqual(expected));

  test.for([
    [{ isBackground: false }, true],
    [{ isBackground: true }, false],
    [{ mode: "async" }, false],
  ])("%j is in the foreground: %s", ([flags, foreground]) => {
    expect(hook(call({ command: "sleep 900", ...flags })).answer !== undefined).toBe(foreground);
  });
});

test("Copilot's arguments may be a JSON string", () => {
  const payload = captured("copilot-preToolUse", WAIT);
  expect(hook({ ...payload, toolArgs: JSON.stringify(payload.toolArgs) }).answer.permissionDecision).toBe("deny");
});

test("Gemini's warning is the one from before the command, judged in the call's own directory", () => {
  mkdirSync(join(home, "sub"));
  writeFileSync(join(home, "sub/.foreshell.json"), '{"detectors": {"broken-pr-edit": "warn"}}');
  const call = { cwd: home, session_id: "s", tool_input: { command: "gh pr edit 1 -t x", dir_path: "sub" } };
  expect(hook(captured("gemini-BeforeTool", undefined, call))).toEqual(SILENT);
  rmSync(join(home, "sub/.foreshell.json"));
  expect(hook(captured("gemini-AfterTool", undefined, call)).answer.hookSpecificOutput.additionalContext).toContain(
    "gh api",
  );
  expect(hook(captured("gemini-AfterTool", undefined, call))).toEqual(SILENT);
});

test("a real run is noted, and a probe is not", () => {
  const state = join(home, "state");
  hook(captured("codex-PreToolUse", WAIT), { XDG_STATE_HOME: state, FORESHELL_PROBE: "1" });
  expect(existsSync(state)).toBe(false);
  hook(captured("codex-PreToolUse", "ls"), { XDG_STATE_HOME: state });
  expect(readdirSync(join(state, "foreshell/last-run"))).toEqual(["codex"]);
});

describe("Cursor", () => {
  const base = { cursor_version: "2.0", conversation_id: "c", cwd: "", workspace_roots: [home] };
  const allow = answers({ permission: "allow" });
  const deny = answers({ permission: "deny", user_message: fix, agent_message: fix });

  test.for([
    [{ hook_event_name: "beforeShellExecution", command: "ls" }, allow],
    [{ hook_event_name: "beforeShellExecution", command: WAIT }, deny],
    [{ hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: WAIT } }, deny],
    [
      { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: LOOK }, conversation_id: "claude" },
      answers({ permission: "allow", additional_context: fix }),
    ],
    [
      { hook_event_name: "postToolUse", tool_name: "Shell", tool_input: { command: LOOK } },
      answers({ additional_context: fix }),
    ],
    [{ hook_event_name: "preToolUse", tool_name: "Read", tool_input: {} }, allow],
    [{ hook_event_name: "beforeShellExecution" }, { ...allow, stderr: expect.stringContaining("allowing") }],
    [{ hook_event_name: "stop", loop_count: 0, transcript_path: null }, answers({})],
  ])("%j", ([payload, expected]) => expect(hook({ ...base, ...payload })).toEqual(expected));

  test.for([
    ["error", answers({ additional_context: fix })],
    ["permission_denied", answers({})],
  ])("the warning after a failure of type %s", ([type, expected]) => {
    const call = { ...base, conversation_id: type };
    expect(hook({ ...call, hook_event_name: "beforeShellExecution", command: LOOK })).toEqual(allow);
    const failure = { hook_event_name: "postToolUseFailure", tool_name: "Shell", failure_type: type };
    expect(hook({ ...call, ...failure, tool_input: { command: LOOK } })).toEqual(expected);
  });

  test("an empty cwd is unknown, and the config is the workspace's", () => {
    const root = join(home, "workspace");
    mkdirSync(root);
    writeFileSync(join(root, ".foreshell.json"), '{"detectors": {"broken-pr-edit": "deny"}}');
    const call = { ...base, workspace_roots: [root], hook_event_name: "beforeShellExecution" };
    const state = join(home, "cursor-state");
    expect(hook({ ...call, command: "gh pr edit 1 -t x" }, { XDG_STATE_HOME: state }).answer.permission).toBe("deny");
    const env = { HOME: home, XDG_STATE_HOME: state };
    const { stdout } = spawnSync(process.execPath, [binary, "log", "--json"], { env, encoding: "utf8" });
    expect(JSON.parse(stdout).entries.map(({ cwd }) => cwd ?? "unknown")).toEqual(["unknown"]);
  });
});

test("the OpenCode plugin throws a refusal, and adds a warning to the output", async () => {
  for (const name of ["HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, home);
  const plugin = await openCodePlugin({ directory: home });
  const run = async (command) => {
    const { input, output } = captured("opencode-tool.execute.before", command);
    const result = { output: "done" };
    await plugin["tool.execute.before"](input, output);
    await plugin["tool.execute.after"](input, result);
    return result.output;
  };
  await expect(run(WAIT)).rejects.toThrow("[j]ob");
  expect(await run(LOOK)).toMatch(/^done\n\nForeshell has a warning/);
  expect(await run("ls")).toBe("done");
});
