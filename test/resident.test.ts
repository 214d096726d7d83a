// `foreshell serve`, through the official MCP client, and `install --resident`.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test, vi } from "vitest";
import { builtinDetectors } from "../dist/index.js";
import { BINARY, machine, SETTINGS } from "./support/machine.js";

vi.setConfig({ testTimeout: 120_000 });

const SILENCED = "git push &>/dev/null";
const SERVERS = ".claude.json";

async function connect(context, box, server = { command: process.execPath, args: [BINARY, "serve"] }) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...box.options, ...server, stderr: "ignore" }));
  context.onTestFinished(() => client.close());
  const call = async (given) => (await client.callTool({ name: "check", arguments: given })).content[0].text;
  return { client, call, check: (command) => call({ command, cwd: box.options.cwd }) };
}

test("it answers as the process hook does, on a bad and a good example of each detector", async (context) => {
  const box = machine(context);
  const { call } = await connect(context, box);
  const commands = builtinDetectors.flatMap(({ examples }) => [examples.bad[0], examples.good[0]]);
  const env = { ...box.options.env, FORESHELL_REFUSE: "json" };
  const answers = new Set();
  for (const command of commands.filter((each) => typeof each === "string")) {
    const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: box.options.cwd };
    const { stdout } = spawnSync(process.execPath, [BINARY, "hook"], {
      ...box.options,
      env,
      input: JSON.stringify(payload),
    });
    expect(await call({ ...payload, tool_input: JSON.stringify({ command }), session_id: "" }), command).toBe(stdout);
    answers.add(stdout);
  }
  expect(answers.size).toBeGreaterThan(5);
});

test("its tool is hidden from the model, and it has no other", async (context) => {
  const { client } = await connect(context, machine(context));
  expect((await client.listTools()).tools).toMatchObject([{ name: "check", _meta: { ui: { visibility: ["app"] } } }]);
  expect(await client.callTool({ name: "run", arguments: {} })).toMatchObject({ isError: true });
});

test("it notices a changed config, and a changed plugin", async (context) => {
  const box = machine(context);
  const { check } = await connect(context, box);
  expect(await check(SILENCED)).toContain('"deny"');
  box.put("project/.foreshell.json", '{ "detectors": { "silenced-mutation": "off" } }');
  expect(await check(SILENCED)).toBe("");
  box.put(".config/foreshell/config.json", JSON.stringify({ plugins: [box.at("rule.mjs")] }));
  for (const message of ["First.", "Second."]) {
    box.put("rule.mjs", pluginThat(`report({ message: "${message}", fix: "" })`));
    expect(await check("probe")).toContain(message);
  }
});

function pluginThat(work) {
  return `export default { id: "probe", summary: "", severity: "deny", programs: ["probe"],
    examples: { bad: [], good: [] }, check(call, { report }) { ${work} } };`;
}

test("a call that hangs, dies or cannot be read holds up no other", async (context) => {
  const box = machine(context);
  box.put(".config/foreshell/config.json", JSON.stringify({ plugins: [box.at("rule.mjs")] }));
  box.put("rule.mjs", pluginThat("if (call.argv.length > 1) process.exit(7); for (;;);"));
  const { call, check } = await connect(context, box);
  const hanging = check("probe");
  expect(await Promise.race([hanging, check(SILENCED)])).toContain('"deny"');
  const answers = await Promise.all([hanging, check("probe dies"), call({ tool_input: "{" }), call({})]);
  expect(answers).toEqual(["", "", "", ""]);
  expect(await check(SILENCED)).toContain('"deny"');
});

test("a long command is judged beside the others", async (context) => {
  const { check } = await connect(context, machine(context));
  const long = check(`${"echo a\n".repeat(20_000)}${SILENCED}`);
  expect(await Promise.race([long, check("ls")])).toBe("");
  expect(await long).toContain('"deny"');
});

test("it ends with its input, whatever that held", (context) => {
  const { options } = machine(context);
  expect(spawnSync(process.execPath, [BINARY, "serve"], { ...options, input: "{\n[]\n" })).toMatchObject({ status: 0 });
});

test("install --resident takes the process hook's place, and the registered server answers", async (context) => {
  const box = machine(context);
  box.run("install", "claude");
  const plain = box.read(SETTINGS);
  expect(box.run("install", "claude", "--resident").status).toBe(0);
  const { PreToolUse, Stop } = JSON.parse(box.read(SETTINGS)).hooks;
  expect(PreToolUse).toMatchObject([{ matcher: "Bash|Monitor", hooks: [{ type: "mcp_tool", server: "foreshell" }] }]);
  expect(Stop).toEqual(JSON.parse(plain).hooks.Stop);
  const { check } = await connect(context, box, JSON.parse(box.read(SERVERS)).mcpServers.foreshell);
  expect(await check(SILENCED)).toContain('"deny"');
  expect(box.run("install", "claude", "--resident").stdout).toMatch(/^Claude Code: already registered/);

  box.run("install", "claude");
  expect(JSON.parse(box.read(SETTINGS))).toEqual(JSON.parse(plain));
  expect(fs.existsSync(box.at(SERVERS))).toBe(false);
});

test.for(['{\n  "theme": "dark"\n}\n', '{ "mcpServers": {} }', '{"mcpServers":{"other":{"command":"x"}}}'])(
  "uninstall leaves %j as it was",
  (text, context) => {
    const box = machine(context);
    box.put(SERVERS, text);
    box.run("install", "claude", "--resident");
    expect(box.read(SERVERS)).toContain("foreshell-serve-v1");
    expect(box.run("uninstall").status).toBe(0);
    expect(box.read(SERVERS)).toBe(text);
    expect(fs.existsSync(box.at(SETTINGS))).toBe(false);
  },
);

test("someone else's server of that name stays, and so does the process hook", (context) => {
  const box = machine(context);
  box.put(SERVERS, '{"mcpServers":{"foreshell":{"command":"x"}}}');
  box.run("install", "claude");
  expect(box.run("install", "claude", "--resident")).toMatchObject({ status: 1 });
  expect(box.read(SETTINGS)).not.toContain("mcp_tool");
  box.run("uninstall");
  expect(box.read(SERVERS)).toContain('"x"');
});

test("settings that cannot take the hook get no server", (context) => {
  const box = machine(context);
  box.put(SETTINGS, "{bad");
  expect(box.run("install", "claude", "--resident").status).toBe(1);
  expect(fs.existsSync(box.at(SERVERS))).toBe(false);
});

test("other hosts keep the process hook, and are told why", (context) => {
  const box = machine(context);
  const { stdout } = box.run("install", "codex", "gemini", "--resident");
  expect(stdout).toMatch(/keeps the process hook, since it does not restart.*keeps the process hook/s);
  expect(box.read(".codex/hooks.json")).toContain("foreshell-hook-v1");
  expect(box.run("install", "claude", "--resident", "--project").status).toBe(2);
});

test.for([
  ["the resident hook refuses a bad command", () => undefined, 0],
  ["server is not listed", (settings) => delete settings.mcpServers.foreshell, 1],
  ["Cannot find module", (settings) => (settings.mcpServers.foreshell.args[4] = "/gone.cjs"), 1],
  ["may answer in place", (settings) => (settings.projects = { "/a": { mcpServers: { foreshell: {} } } }), 1],
  ["passes in /a", (settings) => (settings.projects = { "/a": { disabledMcpServers: ["foreshell"] } }), 1],
])("doctor says: %s", ([said, change, status], context) => {
  const box = machine(context);
  box.run("install", "claude", "--resident");
  const settings = JSON.parse(box.read(SERVERS));
  change(settings);
  box.put(SERVERS, JSON.stringify(settings));
  expect(box.run("doctor")).toMatchObject({ status, stdout: expect.stringContaining(said) });
});
