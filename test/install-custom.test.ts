// `install --hook`: a hook of one's own, beside Foreshell's and beside others.
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { HOSTS, machine, program, SETTINGS } from "./support/machine.js";

vi.setConfig({ testTimeout: 60_000 });

const WHOLE_HOOK = `require(${JSON.stringify(resolve("dist/index.cjs"))}).runHook({
  decide({ source }) {
    if (source === "bad") return { action: "deny", reason: "not that" };
    if (source === "npm i") return { action: "rewrite", edits: [{ start: 0, end: 3, text: "pnpm" }], reason: "ours" };
  },
});`;
const REFUSING_SCRIPT = "#!/bin/sh\necho no >&2; exit 2\n";

const hooksIn = (box, file) => JSON.parse(box.read(file)).hooks;

function call(box, file, command, { cwd = box.options.cwd, ...more } = {}) {
  const registered = hooksIn(box, file).PreToolUse.at(-1).hooks[0].command;
  const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd, ...more };
  return spawnSync("/bin/sh", ["-c", registered], { ...box.options, cwd, input: JSON.stringify(payload) });
}

function tree(box) {
  const names = fs.readdirSync(box.home, { recursive: true, encoding: "utf8" });
  const kept = names.filter((name) => !/^(bin|\.local|\.cache)/.test(name)).sort();
  return kept.map((name) => [name, fs.statSync(box.at(name)).isFile() && box.read(name)]);
}

test.for([
  { scope: [], folder: "" },
  { scope: ["--project"], folder: "project/" },
])("a runHook hook refuses with JSON, and rewrites on Codex: $scope", ({ scope, folder }, context) => {
  const box = machine(context);
  box.put("project/my hooks/guard.cjs", WHOLE_HOOK);
  expect(box.run("install", "claude", "codex", "--hook", "../my hooks/guard.cjs", ...scope).status).toBe(0);
  expect(box.read(folder + SETTINGS).includes(box.home)).toBe(folder === "");
  expect(Object.keys(hooksIn(box, folder + SETTINGS))).toContain("Stop");
  expect(call(box, folder + SETTINGS, "bad")).toMatchObject({ status: 0, stdout: expect.stringContaining('"deny"') });
  expect(call(box, `${folder}.codex/hooks.json`, "npm i", { turn_id: "1" }).stdout).toContain('"command":"pnpm i"');
  fs.rmSync(box.at("project/my hooks/guard.cjs"));
  expect(call(box, folder + SETTINGS, "bad")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test.for([
  ["it's $HOME", REFUSING_SCRIPT, 0o755],
  ["a.mjs", 'import "node:fs"; console.error("no"); process.exit(2);', 0o644],
  ["a.py", 'import sys\nprint("no", file=sys.stderr); sys.exit(2)', 0o755],
  ["crlf.py", '#!/usr/bin/env python3\r\nimport sys\r\nprint("no", file=sys.stderr); sys.exit(2)', 0o755],
  ["own-interpreter.py", REFUSING_SCRIPT, 0o755],
] as const)("%s is run before a command, and at no other event", ([name, text, mode], context) => {
  const box = machine(context);
  // What is on PATH may be a version manager's script, which needs the rest of PATH.
  const python = execFileSync(program("python3"), ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  fs.symlinkSync(python.trim(), box.at("bin/python3"));
  box.put(name, text);
  fs.chmodSync(box.at(name), mode);
  box.run("install", "claude", "--hook", box.at(name));
  expect(Object.keys(hooksIn(box, SETTINGS))).toEqual(["PreToolUse"]);
  expect(call(box, SETTINGS, "ls")).toMatchObject({ status: 2, stderr: "no\n" });
  expect(box.run("install", "claude", "--hook", box.at(name)).stdout).toContain("already registered");
});

test.for([[[]], [["--project"]]])("hooks come and go apart, and leave nothing behind: %j", ([scope], context) => {
  const box = machine(context);
  box.put("project/sub/a.cjs", WHOLE_HOOK);
  box.put("project/sub/b.js", "");
  for (const file of [".cursor/hooks.json", "project/.cursor/hooks.json"]) box.put(file, '{\n  "hooks": {}\n}\n');
  const before = tree(box);
  const run = (verb, ...words) => box.run(verb, ...HOSTS, ...scope, ...words);
  run("install", "--hook", "a.cjs");
  const withOne = tree(box);
  run("install");
  run("install", "--hook", "b.js");
  expect(run("uninstall").stdout).toMatch(/of your own are registered.*\n.*a\.cjs\n.*b\.js\n$/);
  run("uninstall", "--hook", "./b.js");
  expect(tree(box)).toEqual(withOne);
  run("install", "--hook", "b.js");
  run("uninstall", "--hook", "a.cjs");
  run("uninstall", "--hook", "b.js");
  expect(tree(box)).toEqual(before);
});

test("a project's registration runs no file from above the checkout", (context) => {
  const box = machine(context);
  box.put("project/a.js", "");
  box.run("install", "claude", "--project", "--hook", "../a.js");
  fs.rmSync(box.at("project/a.js"));
  box.put(SETTINGS, "{}");
  box.put("a.js", "process.exit(2)");
  expect(call(box, `project/${SETTINGS}`, "ls").status).toBe(0);
});

test.for([
  { scope: [], folder: ".config/opencode/plugins" },
  { scope: ["--project"], folder: "project/.opencode/plugins" },
])("OpenCode's plugin refuses and rewrites: $scope", async ({ scope, folder }, context) => {
  const box = machine(context);
  vi.stubEnv("HOME", box.home);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  box.put("project/a.cjs", WHOLE_HOOK);
  box.run("install", "opencode", "--hook", "../a.cjs", ...scope);
  const [file] = fs.readdirSync(box.at(folder));
  const { Foreshell } = await import(pathToFileURL(box.at(`${folder}/${file}`)).href);
  const { "tool.execute.before": before } = await Foreshell({ directory: box.options.cwd });
  await expect(before({ tool: "bash", callID: "1" }, { args: { command: "bad" } })).rejects.toThrow("not that");
  const output = { args: { command: "npm i" } };
  await before({ tool: "bash", callID: "2" }, output);
  expect(output.args.command).toBe("pnpm i");
});

test("doctor tries the user's hooks, runs none of a project's, and finds one that is gone", (context) => {
  const box = machine(context);
  box.put("a.js", "");
  box.put("project/b.cjs", `require("node:fs").writeFileSync(${JSON.stringify(box.at("ran"))}, "")`);
  box.run("install", "claude", "--hook", box.at("a.js"));
  box.run("install", "claude", "--project", "--hook", "../b.cjs");
  expect(box.run("doctor")).toMatchObject({ status: 0, stdout: expect.stringMatching(/a\.js passes.*\n.*b\.cjs is/) });
  expect(fs.existsSync(box.at("ran"))).toBe(false);
  box.put("a.js", 'throw new Error("broken")');
  fs.rmSync(box.at("project/b.cjs"));
  const { status, stdout } = box.run("doctor");
  expect(status).toBe(1);
  expect(stdout).toMatch(/a\.js: the hook failed with status 1.*b\.cjs does not exist/s);
  expect(box.run("uninstall", "--project", "--hook", "../b.cjs").stdout).toContain("removed from");
});

test("doctor finds a hook whose decide throws", (context) => {
  const box = machine(context);
  box.put("a.cjs", WHOLE_HOOK.replace("decide({ source }) {", '$& throw new Error("broken");'));
  box.run("install", "claude", "--hook", box.at("a.cjs"));
  const stdout = expect.stringMatching(/a\.cjs: the hook failed on a harmless command: .*\(broken\)/);
  expect(box.run("doctor")).toMatchObject({ status: 1, stdout });
});

test("install and doctor say that a hook cannot find the package", (context) => {
  const box = machine(context);
  box.put("a.cjs", 'require("foreshell/hook").runHook();');
  expect(box.run("install", "claude", "--hook", box.at("a.cjs")).stderr).toContain("not installed where the file is");
  expect(box.run("doctor").stdout).toContain("status 1: Error: Cannot find module 'foreshell/hook'\n");
  box.put("node_modules/foreshell/index.js", "");
  expect(box.run("install", "claude", "--hook", box.at("a.cjs")).stderr).toBe("");
});

test("Cursor gets a hook that may pass in silence only when it is named", (context) => {
  const box = machine(context);
  box.put("a.js", "");
  box.put(".cursor/hooks.json", "{}");
  expect(box.run("install", "--hook", box.at("a.js")).stdout).toContain("Cursor: skipped");
  expect(box.read(".cursor/hooks.json")).toBe("{}");
});

test.for([
  [["--hook", "none.js"], "does not exist"],
  [["--hook", "."], "is not a file"],
  [["--hook", "a.sh"], "chmod +x"],
  [["--hook", "../../a.js", "--project"], "outside the project"],
  [["--hook", "it's.js", "--project"], "rename it"],
  [["--hook", "it's.js", "--hook", "../../a.js"], "one --hook"],
] as const)("%j is refused", ([words, cause], context) => {
  const box = machine(context);
  for (const name of ["a.js", "project/sub/a.sh", "project/sub/it's.js"]) box.put(name, "");
  const before = tree(box);
  expect(box.run("install", "claude", ...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(tree(box)).toEqual(before);
});
