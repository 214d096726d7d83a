// Repairs, through the binary, on the payloads that the real clients sent.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { HOSTS } from "../packages/testing/src/hooks/hosts.js";
import { hookJudge } from "../packages/testing/src/hooks/judge.js";
import { trial } from "../packages/testing/src/properties/trial.js";
import { openCodePlugin } from "../src/index.js";
import bare from "./fixtures/repairing-plugin.mjs";
import { BINARY, machine } from "./support/machine.js";

const BARE = "grep -r x --include=*.zz .";
const QUOTED = "grep -r x '--include=*.zz' .";
const LOOK = "; ps aux | grep job";
const note = expect.stringContaining(
  "[bare] Changed `--include=*.zz` to `'--include=*.zz'`. As you wrote it: --include",
);
const CODEX = { FORESHELL_HOST: "codex" };

afterEach(() => vi.unstubAllEnvs());

const inputOf = (payload) => payload.tool_input ?? payload.toolArgs ?? payload.output?.args;

function captured(name, command = BARE, more = {}) {
  const payload = JSON.parse(readFileSync(`test/fixtures/payloads/${name}.json`, "utf8"));
  inputOf(payload).command = command;
  return { ...payload, ...more };
}

function setUp(context, config = {}) {
  const place = machine(context);
  const plugins = [resolve("test/fixtures/repairing-plugin.mjs")];
  place.put(".config/foreshell/config.json", JSON.stringify({ plugins, ...config }));
  const spawn = (argv, input, env = {}) =>
    spawnSync(argv[0], argv.slice(1), {
      ...place.options,
      env: { ...place.options.env, SHELL: "/bin/bash", ...env },
      input,
    });
  const run = (words, input = "") => spawn([process.execPath, BINARY, ...words], input);
  const hook = (payload, env = {}, argv = [process.execPath, BINARY, "hook"]) => {
    const { status, stdout, stderr } = spawn(argv, JSON.stringify(payload), env);
    return { status, answer: stdout ? JSON.parse(stdout) : undefined, said: stdout + stderr };
  };
  return { ...place, run, hook, log: () => JSON.parse(run(["log", "--json"]).stdout) };
}

function expectRefusal({ status, said }, text = `  ${QUOTED}`) {
  expect(status === 2 || said.includes('"deny"'), said).toBe(true);
  expect(said).toContain(text);
  expect(said).not.toMatch(/updatedInput|modifiedArgs|"allow"/);
}

const nested = (updatedInput, more = {}) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput, additionalContext: note, ...more },
});
const flat = (modifiedArgs) => ({ modifiedArgs, additionalContext: note });
const gemini = (input) => ({ hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: input } });

test.for([
  ["claude-PreToolUse", { AI_AGENT: "claude-code_2-1-358_harness", CLAUDE_CODE_ENTRYPOINT: "cli" }, nested],
  ["claude-PreToolUse-background", { AI_AGENT: "claude-code/2.1.120/harness", CLAUDE_CODE_ENTRYPOINT: "cli" }, nested],
  ["claude-PreToolUse-Monitor", {}, nested],
  ["codex-PreToolUse", CODEX, (input) => nested(input, { permissionDecision: "allow" })],
  ["gemini-BeforeTool-background", {}, gemini],
  ["copilot-preToolUse-background", {}, flat],
  ["copilot-pascal-PreToolUse", {}, flat],
])("%s is rewritten, with its other fields", ([name, env, answerFor], context) => {
  const { status, answer } = setUp(context).hook(captured(name), env);
  expect([status, answer]).toEqual([0, answerFor(inputOf(captured(name, QUOTED)))]);
});

const cursor = { cursor_version: "2", conversation_id: "c" };

test.for([
  ["an old registration with Codex", captured("codex-PreToolUse"), {}],
  ["Codex's registration with another payload", captured("claude-PreToolUse"), CODEX],
  ["an old Claude Code", captured("claude-PreToolUse"), { AI_AGENT: "claude-code/2.1.119/harness" }],
  ["a Claude Code that names no version", captured("claude-PreToolUse"), { CLAUDE_CODE_ENTRYPOINT: "cli" }],
  ["an old Copilot", captured("copilot-preToolUse", BARE, { toolArgs: JSON.stringify({ command: BARE }) }), {}],
  ["VS Code", captured("claude-PreToolUse", BARE, { tool_name: "run_in_terminal" }), {}],
  ["Cursor", { ...cursor, hook_event_name: "beforeShellExecution", command: BARE }, {}],
  ["Cursor under Claude Code's registration", captured("claude-PreToolUse", BARE, cursor), {}],
  ["someone else's OpenCode plugin", captured("opencode-tool.execute.before"), {}],
])("%s gets a refusal with the corrected command", ([, payload, env], context) => {
  expectRefusal(setUp(context).hook(payload, env));
});

test("of the registrations that install writes, only Codex's allows a payload like Codex's", (context) => {
  const { run, read, hook } = setUp(context);
  run(["install", "claude", "codex"]);
  const through = (file) => {
    const { command } = JSON.parse(read(file)).hooks.PreToolUse[0].hooks[0];
    return hook(captured("codex-PreToolUse"), {}, ["/bin/sh", "-c", command]);
  };
  expect(through(".codex/hooks.json").answer.hookSpecificOutput.permissionDecision).toBe("allow");
  expectRefusal(through(".claude/settings.json"));
});

test("OpenCode's plugin changes the arguments in place, and tells of it after the command", async (context) => {
  const { home } = machine(context);
  for (const name of ["HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, home);
  vi.stubEnv("SHELL", "/bin/bash");
  const hooks = await openCodePlugin({ directory: home }, { detectors: [bare] });
  const call = { tool: "bash", callID: "1" };
  const args = { command: BARE, timeout: 5 };
  const result = { output: "found" };
  await hooks["tool.execute.before"](call, { args });
  await hooks["tool.execute.after"](call, result);
  expect([args, result.output]).toEqual([{ command: QUOTED, timeout: 5 }, note]);
});

test("Gemini is told of the repair and its warnings after the command, once", (context) => {
  const { hook } = setUp(context);
  hook(captured("gemini-BeforeTool", BARE + LOOK));
  const after = () => hook(captured("gemini-AfterTool", QUOTED + LOOK)).answer?.hookSpecificOutput.additionalContext;
  const first = after();
  expect([first, first, after()]).toEqual([note, expect.stringContaining("[j]ob"), undefined]);
});

test("zsh-mismatch repairs under zsh alone, and each place is told of", (context) => {
  const { hook } = setUp(context, { plugins: [] });
  const command = (quote) => `grep --include=${quote}*.a${quote} ${"word ".repeat(60)}--exclude=${quote}*.b${quote}`;
  const payload = captured("claude-PreToolUse", command(""));
  const { updatedInput, additionalContext } = hook(payload, { SHELL: "/bin/zsh" }).answer.hookSpecificOutput;
  expect(updatedInput.command).toBe(command("'"));
  expect(additionalContext).toContain("Changed `--include=*.a` to `--include='*.a'`. As you wrote it:");
  expect(additionalContext).toMatch(/Changed `--exclude=\*.b` to `--exclude='\*.b'`\.$/);
  expect(hook(payload).said).toBe("");
});

test("a warning on the repaired command is passed on", (context) => {
  const { answer } = setUp(context).hook(captured("claude-PreToolUse", BARE + LOOK));
  expect(answer).toEqual(nested(expect.objectContaining({ command: QUOTED + LOOK })));
  expect(answer.hookSpecificOutput.additionalContext).toContain("[j]ob");
});

test("a command that is refused for something else too is not repaired", (context) => {
  const { hook, log } = setUp(context);
  expectRefusal(hook(captured("claude-PreToolUse", `${BARE}; git push &>/dev/null`)), "[silenced-mutation]");
  expect(log().byDetector.bare).toMatchObject({ denied: 1, repaired: 0 });
});

test("a refusal of a long command gives only the change", (context) => {
  const answer = setUp(context).hook(captured("codex-PreToolUse", `${BARE} ${"folder ".repeat(300)}`));
  expectRefusal(answer, "Change `--include=*.zz` to `'--include=*.zz'`.");
});

test("repair: false refuses, and a project cannot undo it", (context) => {
  const { hook, put, at } = setUp(context, { repair: false });
  put("project/.foreshell.json", '{"repair": true}');
  expectRefusal(hook(captured("claude-PreToolUse", BARE, { cwd: at("project") })));
});

test.for([
  ["off", { detectors: { bare: "off" } }, BARE],
  ["waived", {}, `${BARE} # foreshell allow bare: it is a pattern`],
])("a detector that is %s repairs nothing", ([, config, command], context) => {
  const { hook, run } = setUp(context, config);
  expect(hook(captured("claude-PreToolUse", command))).toMatchObject({ status: 0, said: "" });
  expect(run(["check", "--fix", command]).stdout).toBe(`${command}\n`);
});

test("a warning stays one where its repair cannot be applied", (context) => {
  const { answer } = setUp(context, { detectors: { bare: "warn" } }).hook(captured("codex-PreToolUse"));
  const additionalContext = expect.stringContaining("did not stop it");
  expect(answer).toEqual({ hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext } });
});

describe("two registrations", () => {
  test("both rewrite, and one tells of it and records it", (context) => {
    const { hook, log } = setUp(context);
    const [first, second] = [1, 2].map(() => hook(captured("claude-PreToolUse")).answer.hookSpecificOutput);
    expect([first.additionalContext, second.additionalContext]).toEqual([note, undefined]);
    expect([second.updatedInput.command, log().byDetector.bare.repaired]).toEqual([QUOTED, 1]);
  });

  test("the second refuses if its repair is another", (context) => {
    const { hook } = setUp(context);
    hook(captured("claude-PreToolUse"));
    expectRefusal(hook(captured("claude-PreToolUse"), { QUOTE: '"' }), 'grep -r x "--include=*.zz" .');
  });
});

const SECRET = "curl https://me:hunter2x9@example.com/*.zz";

test("the ledger has both commands, without their secrets", (context) => {
  const { hook, log, read, run } = setUp(context);
  hook(captured("claude-PreToolUse", SECRET));
  const repaired = "curl 'https://me:***@example.com/*.zz'";
  expect(log()).toMatchObject({
    entries: [{ kind: "repair", command: "curl https://me:***@example.com/*.zz", repaired }],
    byDetector: { bare: { denied: 0, repaired: 1 } },
  });
  expect(read(".local/state/foreshell/ledger-000001.jsonl")).not.toContain("hunter2x9");
  expect(run(["log"]).stdout).toContain(`→ ${repaired}`);
});

test("the ledger leaves out a repair whose quotes would hide a secret from the masking", (context) => {
  const { hook, log } = setUp(context);
  hook(captured("claude-PreToolUse", "mysql -pQ*.zz"));
  const [{ kind, command, repaired = "" }] = log().entries;
  expect([kind, command]).toEqual(["repair", "mysql -p***"]);
  expect(repaired).not.toContain("Q");
});

test("replay counts repairs apart from refusals, and lists no secret", (context) => {
  const { run, put, at } = setUp(context);
  const calls = [{ command: SECRET }, { command: BARE + LOOK }, { command: BARE, host: "cursor" }];
  const input = calls.map((call) => JSON.stringify(call)).join("\n");
  put("other.json", JSON.stringify({ plugins: [resolve("test/fixtures/repairing-plugin.mjs")], repair: false }));
  const { stdout } = run(["replay", "--json", "--list", "--compare", at("other.json"), "-"], input);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ denied: 1, repaired: 2, warned: 0, byDetector: { bare: { denied: 1, repaired: 2 } } });
  expect(report.findings.map(({ repaired }) => repaired)).toEqual([true, true, undefined, undefined]);
  expect(report.newlyRefused).toHaveLength(2);
  expect(stdout).not.toContain("hunter2x9");
});

test.for([
  [BARE, QUOTED, 0],
  ["ls\t-l", "ls\t-l", 0],
  [`${BARE}\n`, QUOTED, 0],
  [`${BARE}; git push &>/dev/null`, `${QUOTED}; git push &>/dev/null`, 1],
])("check --fix on %j", ([command, printed, status], context) => {
  const stderr = status === 0 ? "" : expect.stringContaining("silenced-mutation");
  expect(setUp(context).run(["check", "--fix"], command)).toMatchObject({ stdout: `${printed}\n`, status, stderr });
});

test("check --json has the edits, and with --fix the repaired command", (context) => {
  const { run } = setUp(context);
  const json = (...words) => JSON.parse(run(["check", "--json", ...words, BARE]).stdout);
  expect(json().findings[0].edits).toEqual([{ start: 10, end: 24, text: "'--include=*.zz'" }]);
  expect(json("--fix")).toEqual({ command: QUOTED, verdict: "allow", findings: [], gaps: [] });
});

describe("test-hook", () => {
  const answering = (host, answer) =>
    hookJudge({ argv: ["echo", JSON.stringify(answer)], host: HOSTS[host], seconds: 10, warns: false }, "/");
  const input = { command: QUOTED };
  const undecided = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: input } };

  test.for([
    ["claude", undecided, "rewrite"],
    ["codex", undecided, "allow"],
    ["codex", { hookSpecificOutput: { ...undecided.hookSpecificOutput, permissionDecision: "allow" } }, "rewrite"],
    ["gemini", gemini(input), "rewrite"],
    ["copilot", { modifiedArgs: input }, "rewrite"],
    ["copilot", { modifiedArgs: { command: BARE } }, "allow"],
  ])("%s takes %j for %s", async ([host, answer, verdict]) => {
    expect((await answering(host, answer)(BARE)).verdict).toBe(verdict);
  });

  test.for([
    ["deny", undefined],
    ["fire", undefined],
    ["allow", "fired-on-quiet"],
  ])("a rewrite where %s is expected", async ([expected, direction]) => {
    const failure = await trial(answering("claude", undecided), { command: BARE, expect: expected }, []);
    expect(failure?.direction).toBe(direction);
  });
});
