import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test, vi } from "vitest";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const base = mkdtempSync(`${tmpdir()}/foreshell-`);
afterAll(() => rmSync(base, { recursive: true }));
vi.setConfig({ testTimeout: 60_000 });

const PLUGIN = `export default {
  id: "probe", summary: "A probe", severity: "deny", programs: ["nag", "other", "stop"], examples: { bad: [], good: [] },
  check({ program, argv }, { report, host, shell }) {
    const words = argv.map(({ text }) => text).join(" ");
    if (program === "stop") report({ message: host + " " + shell + " " + words, fix: "Do not." });
    else report({ message: "\`" + words + "\` is odd.", fix: "Mend it.", severity: "warn", kind: program });
  },
};`;

function newHome(setting = {}) {
  const home = mkdtempSync(`${base}/home-`);
  const state = `${home}/.local/state/foreshell`;
  mkdirSync(`${home}/.config/foreshell`, { recursive: true });
  mkdirSync(state, { recursive: true });
  writeFileSync(`${home}/probe.mjs`, PLUGIN);
  const config = { plugins: [`${home}/probe.mjs`], detectors: { probe: setting } };
  writeFileSync(`${home}/.config/foreshell/config.json`, JSON.stringify(config));
  const run = (words, input = "") =>
    new Promise((done) => {
      const options = { cwd: home, env: { HOME: home, SHELL: "/bin/bash" } };
      execFile(process.execPath, [binary, ...words], options, (_, out, error) => done(out + error)).stdin.end(input);
    });
  let calls = 0;
  const hook = (command, more = {}, input = {}) => {
    const call = { session_id: "s", tool_use_id: `call-${calls++}`, tool_name: "Bash", cwd: home };
    return run(["hook"], JSON.stringify({ ...call, tool_input: { command, ...input }, ...more }));
  };
  const json = async (words, input = "") => JSON.parse(await run([...words, "--json"], input));
  return { state, run, hook, json };
}
const FULL = "Mend it.";
const gemini = (event) => ({ hook_event_name: event, tool_name: "run_shell_command", tool_use_id: undefined });

describe("a warning", () => {
  test("is given once for each kind, conversation and subagent, and recorded each time", async () => {
    const { hook, json } = newHome();
    expect(await hook("nag a")).toContain(FULL);
    expect(await hook("nag b")).toBe("");
    expect(await hook("other b")).toContain(FULL);
    expect(await hook("nag b", { session_id: "t" })).toContain(FULL);
    expect(await hook("nag b", { agent_id: "sub" })).toContain(FULL);
    expect((await json(["log"])).byDetector.probe.warned).toBe(5);
  });

  test("comes again as one line in a background call, and a refusal comes whole", async () => {
    const { hook } = newHome();
    expect(await hook("nag a; stop")).toContain(FULL);
    expect(await hook("nag a; stop")).toMatch(/^(?![^]*Mend it)[^]*Do not\./);
    const { hookSpecificOutput } = JSON.parse(await hook("nag b", {}, { run_in_background: true }));
    expect(hookSpecificOutput.additionalContext).toBe("Foreshell, as before: [probe] `nag b` is odd.");
  });

  test("is given and recorded by one of several registrations that run at once", async () => {
    const { hook, json } = newHome();
    const call = () => hook("nag a", { tool_use_id: "same" }, { run_in_background: true });
    const answers = await Promise.all([call(), call(), call(), call()]);
    expect(answers.filter(Boolean)).toEqual([expect.stringContaining(FULL)]);
    expect((await json(["log"])).entries).toMatchObject([{ count: 1 }]);
  });

  test("that is shown after the command is not spent by a command that never ran", async () => {
    const { hook } = newHome();
    expect([await hook("nag a", gemini("BeforeTool")), await hook("nag b", gemini("BeforeTool"))]).toEqual(["", ""]);
    const answers = await Promise.all([hook("nag b", gemini("AfterTool")), hook("nag b", gemini("AfterTool"))]);
    expect(answers.filter(Boolean)).toEqual([expect.stringContaining(FULL)]);
    expect([await hook("nag c", gemini("BeforeTool")), await hook("nag c", gemini("AfterTool"))]).toEqual(["", ""]);
  });

  test("of a call without an id is recorded again once that call is past", async () => {
    const { hook, json, state } = newHome();
    await hook("nag a", gemini("BeforeTool"));
    const past = new Date(Date.now() - 60_000);
    for (const name of readdirSync(`${state}/calls`)) utimesSync(`${state}/calls/${name}`, past, past);
    await hook("nag a", gemini("BeforeTool"));
    expect((await json(["log"])).entries).toMatchObject([{ count: 2 }]);
  });

  test("is repeated where the state cannot be written", async () => {
    const { hook, state } = newHome();
    for (const name of ["calls", "given"]) writeFileSync(`${state}/${name}`, "");
    for (const command of ["nag a", "nag a"]) expect(await hook(command)).toContain(FULL);
  });

  test("leaves a bounded state, and a command without one leaves none", async () => {
    const { hook, state } = newHome();
    await hook("ls");
    expect(readdirSync(state)).toEqual(["last-run"]);
    for (const folder of ["calls", "given"]) mkdirSync(`${state}/${folder}`);
    for (let number = 0; number < 300; number++) writeFileSync(`${state}/calls/${number}`, "");
    writeFileSync(`${state}/given/old`, "");
    utimesSync(`${state}/given/old`, 1, 1);
    await hook("nag a");
    expect([readdirSync(`${state}/calls`).length, existsSync(`${state}/given/old`)]).toEqual([200, false]);
  });

  test("of a plugin is dropped by warnings: false", async () => {
    const { hook } = newHome({ warnings: false });
    expect([await hook("nag a"), await hook("stop")]).toEqual(["", expect.stringContaining("Do not.")]);
  });
});

test("a waiver is recorded, and shown by log and check", async () => {
  const { hook, run, json } = newHome();
  const command = "stop # foreshell allow probe: the user asked";
  expect(await hook(command)).toBe("");
  const entries = [{ version: 2, kind: "waived", detector: "probe", reason: "the user asked" }];
  expect(await json(["log"])).toMatchObject({ entries, byDetector: { probe: { waived: 1, denied: 0 } }, skipped: 0 });
  expect(await run(["log"])).toContain("reason: the user asked");
  expect(await run(["check", command])).toMatch(/^waived probe: the user asked[^]*allow: no findings, 1 waived/);
  expect(await json(["check", command])).toMatchObject({ verdict: "allow", waived: [{ reason: "the user asked" }] });
});

test("secrets are masked before they are written, and in older rows", async () => {
  const { hook, run, state } = newHome();
  await hook('PASSWORD=swordfish; stop "$PASSWORD"');
  const path = `${state}/ledger-000001.jsonl`;
  const row = JSON.parse(readFileSync(path, "utf8"));
  expect(row).toMatchObject({ version: 1, command: 'PASSWORD=***; stop "$PASSWORD"', message: "claude bash stop ***" });
  writeFileSync(path, JSON.stringify({ ...row, command: "curl -u me:swordfish", message: "`me:swordfish`" }));
  for (const shown of [await run(["log"]), await run(["log", "--json"])]) {
    expect(shown).toContain("curl -u me:***");
    expect(shown).not.toContain("swordfish");
  }
});

describe("replay --list", () => {
  const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
  const claude = (type, part) => ({ type, message: { content: [part] } });
  const codex = (payload) => ({ type: "response_item", payload });

  test("has each finding with its call's result, masked", async () => {
    const { run, json } = newHome();
    const call = (id, command) => claude("assistant", { type: "tool_use", name: "Bash", id, input: { command } });
    const result = { type: "tool_result", tool_use_id: "1", is_error: true, content: "Exit code 3\nbad swordfish" };
    const input = lines(
      call("1", "A_TOKEN=swordfish; stop x"),
      call("2", "nag"),
      call("3", "ls"),
      claude("user", result),
    );
    const { findings, commands } = await json(["replay", "--list", "-"], input);
    expect([commands, findings[0].command.slice(findings[0].start, findings[0].end)]).toEqual([3, "stop x"]);
    expect(findings).toMatchObject([
      { severity: "deny", host: "claude", result: { ran: true, status: 3, output: "Exit code 3\nbad ***" } },
      { severity: "warn", command: "nag", result: null },
    ]);
    expect(await run(["replay", "--list", "-"], input)).toMatch(/exit status 3\n {2}> Exit code 3\n {2}> bad \*\*\*/);
    expect(await run(["replay", "-"], input)).not.toContain("swordfish");
  });

  test("judges each call on its own host and shell, unless told otherwise", async () => {
    const { json } = newHome();
    const call = (id, given) =>
      codex({ type: "function_call", name: "exec_command", call_id: id, arguments: JSON.stringify(given) });
    const input = lines(
      codex({ type: "message", role: "user", content: "<environment_context><shell>zsh</shell>" }),
      call("1", { cmd: "stop" }),
      call("2", { cmd: "stop", shell: "/bin/bash" }),
      { command: "stop", host: "gemini" },
      { command: "stop", host: "claude", shell: "zsh" },
    );
    const judged = async (...flags) =>
      (await json(["replay", "--list", ...flags, "-"], input)).findings.map(({ message }) => message);
    expect(await judged()).toEqual(["codex zsh stop", "codex bash stop", "gemini bash stop", "claude zsh stop"]);
    expect(new Set(await judged("--host", "copilot", "--shell", "bash"))).toEqual(new Set(["copilot bash stop"]));
  });
});
