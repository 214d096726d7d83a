import * as fs from "node:fs";
import { expect, test, vi } from "vitest";
import { tomlBooleans } from "../packages/hook-cli/src/hosts/codex/toml.js";
import { BINARY, machine, mounted, SETTINGS } from "./support/machine.js";
import { needs } from "./support/programs.js";

vi.setConfig({ testTimeout: 60_000 });

const DOCTOR = [process.execPath, BINARY, "doctor"];
const OFF = '{"disableAllHooks": true}';
const ON = '{"disableAllHooks": false}';
const LOCAL = "project/.claude/settings.local.json";
const CODEX_OFF = "[features]\nhooks = false\n";

const switchesIn = ({ stdout }) =>
  [...stdout.matchAll(/fault .* (\S+)(?<!environment)(?: in the environment)? turns the hook off/g)].map(
    ([, key]) => key,
  );

test.for([
  ["claude", { [LOCAL]: OFF }, {}, ["disableAllHooks"]],
  ["claude", { [SETTINGS]: OFF, [LOCAL]: ON }, {}, []],
  ["claude", { [SETTINGS]: '{"allowManagedHooksOnly": true}' }, {}, []],
  ["claude", {}, { CLAUDE_CODE_SAFE_MODE: "1" }, ["CLAUDE_CODE_SAFE_MODE"]],
  ["claude", {}, { CLAUDE_CODE_SAFE_MODE: "0", CLAUDE_CODE_SIMPLE: "true" }, ["CLAUDE_CODE_SIMPLE"]],
  ["codex", { ".codex/config.toml": CODEX_OFF }, {}, ["features.hooks"]],
  ["codex", { "project/.codex/config.toml": "features.codex_hooks = false" }, {}, ["features.codex_hooks"]],
  ["codex", { ".codex/config.toml": CODEX_OFF, "project/.codex/config.toml": "features.hooks = true" }, {}, []],
  ["gemini", { ".gemini/settings.json": '{"hooksConfig": {"enabled": false}}' }, {}, ["hooksConfig.enabled"]],
  [
    "gemini",
    {
      ".gemini/settings.json": '{"hooksConfig": {"enabled": false}}',
      "project/.gemini/settings.json": '{"hooksConfig": {"enabled": true}}',
    },
    {},
    [],
  ],
  [
    "gemini",
    { "project/sub/all.json": '{"hooksConfig": {"disabled": ["foreshell"]}}' },
    { GEMINI_CLI_SYSTEM_SETTINGS_PATH: "all.json" },
    ["hooksConfig.disabled"],
  ],
  ["copilot", { ".copilot/hooks/foreshell.json": OFF }, {}, ["disableAllHooks"]],
  ["copilot", { ".copilot/hooks/other.json": OFF }, {}, []],
  ["copilot", { "project/.github/copilot/settings.json": OFF }, {}, ["disableAllHooks"]],
  ["copilot", { [LOCAL]: OFF }, {}, ["disableAllHooks"]],
])("%s with %j and %j is turned off by %j", ([host, files, variables, keys], context) => {
  const { put, run, options } = machine(context);
  for (const [name, text] of Object.entries(files)) put(name, text);
  run("install", host);
  Object.assign(options.env, variables);
  const result = run("doctor");
  expect([switchesIn(result), result.status]).toEqual([keys, keys.length]);
});

test.for([
  ["claude", "claude-code/managed-settings.json", '{"allowManagedHooksOnly": true}', "allowManagedHooksOnly"],
  ["claude", "claude-code/managed-settings.d/10-hooks.json", OFF, "disableAllHooks"],
  [
    "claude",
    "claude-code/managed-settings.json",
    '{"strictPluginOnlyCustomization": ["hooks"]}',
    "strictPluginOnlyCustomization",
  ],
  ["codex", "codex/requirements.toml", "allow_managed_hooks_only = true", "allow_managed_hooks_only"],
  ["gemini", "gemini-cli/settings.json", '{"hooksConfig": {"enabled": false}}', "hooksConfig.enabled"],
])("%s is turned off by /etc/%s with %s", ([host, file, text, key], context) => {
  needs(context, "sandbox");
  const here = machine(context);
  here.put(`etc/${file}`, text);
  here.put(LOCAL, ON);
  here.run("install", host);
  const result = mounted(here, ["--bind", here.at("etc"), "/etc"], DOCTOR);
  expect(switchesIn(result)).toEqual([key]);
  expect(result.stdout).toContain("Ask your administrator");
});

test.for([
  ["[features] # mine\r\nhooks=false # off\r\n", { "features.hooks": false }],
  ["[ \"features\" ]\n'hooks' = true", { "features.hooks": true }],
  ["features = { other = [1, [true]], hooks = false }\nlast = true", { "features.hooks": false, last: true }],
  [
    "[[a.b]]\nhooks = false\n[profiles.x.features]\nhooks = false",
    { "a.b.hooks": false, "profiles.x.features.hooks": false },
  ],
  ['[features]\n# hooks = false\nname = "hooks = false"\nhooks = "false"', {}],
  ['text = """\n[features]\nhooks = false\n"""\nlist = [\n  ["features"],\n]\nhooks = false', { hooks: false }],
])("the switches of the TOML %j", ([text, expected]) => {
  expect(Object.fromEntries(tomlBooleans(text))).toEqual(expected);
});

test("doctor makes no state folder, and notices a file in its place", (context) => {
  const { home, put, run } = machine(context);
  expect(run("doctor").stdout).toMatch(/State\n +ok/);
  expect(fs.readdirSync(home)).toEqual(["bin", "project"]);
  put(".local/state", "");
  run("install", "claude");
  expect(run("doctor").stdout).toMatch(/refuses a bad[^]*cannot be written: .*state is not a folder[^]*1 fault/);
});

test("doctor notices a state folder that is read-only, and a ledger that is", (context) => {
  needs(context, "sandbox");
  const here = machine(context);
  const ledger = ".local/state/foreshell/ledger-000001.jsonl";
  here.put(ledger, "");
  here.run("install", "claude");
  expect(mounted(here, [], DOCTOR).status).toBe(0);
  expect(mounted(here, ["--ro-bind", here.at(".local"), here.at(".local")], DOCTOR).stdout).toMatch(
    /cannot be written.*EROFS[^]*1 fault/,
  );
  fs.chmodSync(here.at(ledger), 0o400);
  expect(mounted(here, [], DOCTOR).stdout).toMatch(/jsonl is not writable[^]*1 fault/);
});
