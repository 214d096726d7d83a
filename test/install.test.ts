import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { HOSTS, machine, SETTINGS } from "./support/machine.js";

const OTHERS =
  '{\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t{ "hooks": [{ "command": "echo foreshell hook" }] } // mine\n\t\t],\n\t},\n}\n';

test.for([
  ["empty", ""],
  ["only a comment", "// none\n"],
  ["an empty object", "{}"],
  ["one line", '{"model":"x"}'],
  ["empty lists", '{\n  "hooks": {\n    "Stop": []\n  }\n}\n'],
  ["comments and trailing commas", OTHERS],
  ["CRLF and a BOM", `\ufeff${OTHERS.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${OTHERS}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(`\ufeff${OTHERS}`, "utf16le").swap16()],
])("uninstall gives back the bytes: %s", ([, content], context) => {
  const { at, put, run } = machine(context);
  put(SETTINGS, content);
  fs.chmodSync(at(SETTINGS), 0o640);
  expect(run("install").stdout).toContain("Claude Code: registered");
  expect(run("install").stdout).toContain("already registered");
  expect(run("uninstall").status).toBe(0);
  expect(fs.readFileSync(at(SETTINGS))).toEqual(Buffer.from(content));
  expect(fs.statSync(at(SETTINGS)).mode & 0o777).toBe(0o640);
});

test.for([
  ['{\n"a" 1}', ":2: not valid JSON"],
  ["[]", ":1: the settings must be"],
  ['{"hooks":\n{"Stop": {}}}', ':2: "hooks.Stop" must be a list'],
])("leaves %j alone and goes on", ([content, reason], context) => {
  const { put, run, read } = machine(context);
  put(SETTINGS, content);
  const { status, stderr, stdout } = run("install", "claude", "codex");
  expect([status, read(SETTINGS)]).toEqual([1, content]);
  expect(stderr).toContain(SETTINGS + reason);
  expect(stdout).toMatch(/Codex: registered.*\n.*trust/);
});

test("writes through a dangling link", (context) => {
  const { at, run, read } = machine(context);
  fs.mkdirSync(at(".claude"));
  fs.symlinkSync("../dotfiles/claude.json", at(SETTINGS));
  run("install");
  expect(read("dotfiles/claude.json")).toContain("PreToolUse");
  run("uninstall");
  expect([fs.lstatSync(at(SETTINGS)).isSymbolicLink(), fs.existsSync(at("dotfiles"))]).toEqual([true, false]);
});

test("a dry run, a wrong name and no agent write nothing", (context) => {
  const { home, run } = machine(context);
  expect(run("install", "--dry-run", ...HOSTS).stdout).toMatch(/\+ +"BeforeTool"/);
  expect(run("install", "claud").stderr).toContain("did you mean claude");
  expect(run("install").stderr).toContain("No coding agent");
  expect(fs.readdirSync(home)).toEqual(["bin", "project"]);
});

test("survives an odd path, and the package's removal", { timeout: 60_000 }, (context) => {
  const { home, run, runFrom, copyTo, read, options } = machine(context);
  const root = copyTo(`it's a "$HOME" \`x\``);
  runFrom(root, "install", ...HOSTS);
  expect(run("doctor").stdout.match(/refuses a bad command/g)).toHaveLength(6);
  fs.rmSync(root, { recursive: true });
  const { command } = JSON.parse(read(SETTINGS)).hooks.PreToolUse[0].hooks[0];
  expect(spawnSync("/bin/sh", ["-c", command], options)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(run("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining("6 faults") });
  run("install");
  expect(JSON.parse(read(SETTINGS)).hooks.PreToolUse).toHaveLength(1);
  expect(run("doctor").status).toBe(0);
  run("uninstall");
  expect(fs.readdirSync(home)).toEqual([".local", "bin", "project"]);
});

test("a project's registration finds the project's copy", { timeout: 60_000 }, (context) => {
  const { home, run, copyTo, read } = machine(context);
  expect(run("install", "--project", ...HOSTS).stderr).toContain("--save-dev");
  for (const path of [home, resolve("."), process.execPath]) expect(read(`project/${SETTINGS}`)).not.toContain(path);
  copyTo("project/node_modules/foreshell");
  expect(run("doctor").stdout.match(/refuses a bad command/g)).toHaveLength(6);
});

test("doctor notices disabled hooks and an old gh", (context) => {
  const { at, put, run } = machine(context);
  put(SETTINGS, '{"disableAllHooks": true}');
  put("bin/gh", "#!/bin/sh\necho gh version 2.9.0\n");
  fs.chmodSync(at("bin/gh"), 0o755);
  run("install");
  expect(run("doctor").stdout).toMatch(/disableAllHooks turns[^]*never run[^]*2\.9\.0 is older[^]*1 fault/);
});

test("detectors tells where a severity was set", (context) => {
  const { at, put, run } = machine(context);
  const [{ id, source }] = JSON.parse(run("detectors", "--json").stdout);
  expect(source).toBe("default");
  put("project/.foreshell.json", JSON.stringify({ detectors: { [id]: "off" } }));
  expect(JSON.parse(run("detectors", "--json").stdout)[0]).toMatchObject({
    severity: "off",
    source: at("project/.foreshell.json"),
  });
});

test.for([
  ["claude", "CLAUDE_CONFIG_DIR", "settings.json"],
  ["codex", "CODEX_HOME", "hooks.json"],
  ["copilot", "COPILOT_HOME", "hooks/foreshell.json"],
  ["gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"],
  ["opencode", "XDG_CONFIG_HOME", "opencode/plugins/foreshell.js"],
])("%s is found, registered and removed where %s says", ([host, variable, file], context) => {
  const { home, at, run, read, options } = machine(context);
  options.env[variable] = at("moved here");
  fs.mkdirSync(dirname(at(`moved here/${file}`)), { recursive: true });
  expect(run("install").status).toBe(0);
  expect(read(`moved here/${file}`)).toMatch(/foreshell-(hook|plugin)-v1/);
  expect(fs.readdirSync(home)).toEqual([".local", "bin", "moved here", "project"]);
  expect(run("doctor").stdout).toContain(`${at(`moved here/${file}`)}: refuses a bad command`);
  run("uninstall");
  expect(fs.existsSync(at(`moved here/${file}`))).toBe(false);

  options.env[variable] = "";
  expect(run("install", host).stdout).toContain(`registered in ${home}/.`);
});

/** What Claude Code gets from the registered command for a call that has to be refused. */
function answer({ home, read, options }, settings) {
  const { command } = JSON.parse(read(settings)).hooks.PreToolUse[0].hooks[0];
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "pkill -f job.sh; git push 2>/dev/null | tail -1" },
    cwd: home,
  });
  const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], { ...options, input });
  return { status, said: stdout + stderr };
}

const REFUSAL = { said: expect.stringContaining("self-matching-process") };
const SILENCE = { status: 0, said: "" };

test("uses the node that installed it, then the one on PATH, then passes", (context) => {
  const here = machine(context);
  const { at, options } = here;
  fs.copyFileSync(process.execPath, at("old-node"), fs.constants.COPYFILE_FICLONE);
  spawnSync(at("old-node"), [resolve("dist/foreshell.cjs"), "install", "claude"], options);
  options.env.PATH = at("nothing");
  expect(answer(here, SETTINGS)).toMatchObject(REFUSAL);
  fs.rmSync(at("old-node"));
  expect(answer(here, SETTINGS)).toEqual(SILENCE);
  options.env.PATH = at("bin");
  expect(answer(here, SETTINGS)).toMatchObject(REFUSAL);
});

test("a project without a copy uses the foreshell on PATH", (context) => {
  const here = machine(context);
  const { at, run, copyTo } = here;
  run("install", "--project", "claude");
  expect(answer(here, `project/${SETTINGS}`)).toEqual(SILENCE);
  fs.symlinkSync(join(copyTo("lib/foreshell"), "dist/foreshell.cjs"), at("bin/foreshell"));
  expect(answer(here, `project/${SETTINGS}`)).toMatchObject(REFUSAL);
  expect(run("install", "--project", ...HOSTS).stderr).toBe("");
  expect(run("doctor").stdout.match(/refuses a bad command/g)).toHaveLength(6);
});

test.for([
  [".npm/_npx/0a1b/node_modules/foreshell", true],
  [".cache/pnpm/dlx/0a1b/node_modules/foreshell", true],
  ["tmp/bunx-501-foreshell@latest/node_modules/foreshell", true],
  ["lib/node_modules/foreshell", false],
])("a copy in %s is called temporary: %s", ([folder, temporary], context) => {
  const { runFrom, copyTo } = machine(context);
  const { status, stderr } = runFrom(copyTo(folder), "install", "claude");
  expect([status, stderr.includes("temporary cache")]).toEqual([0, temporary]);
});

test("the foreshell that npx puts on PATH does not count for a project", (context) => {
  const { at, put, run, options } = machine(context);
  put(".npm/_npx/0a1b/node_modules/.bin/foreshell", "");
  options.env.PATH = `${at(".npm/_npx/0a1b/node_modules/.bin")}:${at("bin")}`;
  expect(run("install", "--project", "claude").stderr).toContain("does nothing until");
});
