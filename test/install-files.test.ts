// Settings files that are mounted, full, or changed by another process.
import { execFile, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { BINARY, machine, mounted, SETTINGS } from "./support/machine.js";
import { needs } from "./support/programs.js";

vi.setConfig({ testTimeout: 60_000 });

const MINE = '{\n  "model": "x"\n}\n';
const foreshell = (...words) => [process.execPath, BINARY, ...words];

test.for([
  ["a folder of its own", []],
  ["a read-only folder", ["--ro-bind"]],
])("a bind-mounted file in %s is written in place", ([, folderMount], context) => {
  needs(context, "sandbox");
  const here = machine(context);
  const { at, put, read } = here;
  put("outside.json", MINE);
  put(SETTINGS, "");
  const mounts = [
    ...folderMount.flatMap((how) => [how, at(".claude"), at(".claude")]),
    "--bind",
    at("outside.json"),
    at(SETTINGS),
  ];
  expect(mounted(here, mounts, foreshell("install"))).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(read("outside.json"))).toMatchObject({ model: "x", hooks: { PreToolUse: [{}] } });
  expect(mounted(here, mounts, foreshell("uninstall"))).toMatchObject({ status: 0, stderr: "" });
  expect([read("outside.json"), fs.readdirSync(at(".claude"))]).toEqual([MINE, ["settings.json"]]);
});

test.for([
  ["claude", SETTINGS, "{}\n"],
  ["opencode", ".config/opencode/plugins/foreshell.js", ""],
])("%s: a file that install made, and that is now a mount point, is emptied", ([host, file, blank], context) => {
  needs(context, "sandbox");
  const here = machine(context);
  here.run("install", host);
  const registered = here.read(file);
  const mounts = ["--bind", here.at(file), here.at(file)];
  expect(mounted(here, mounts, foreshell("uninstall")).status).toBe(0);
  expect(here.read(file)).toBe(blank);
  mounted(here, mounts, foreshell("install", host));
  expect(here.read(file).replace(/\s/g, "")).toBe(registered.replace(/\s/g, ""));
});

test("a read-only mount is named as the cause", (context) => {
  needs(context, "sandbox");
  const here = machine(context);
  here.put(SETTINGS, MINE);
  const { status, stderr } = mounted(here, ["--ro-bind", here.at(SETTINGS), here.at(SETTINGS)], foreshell("install"));
  expect([status, stderr]).toEqual([1, expect.stringContaining("mounted read-only; the file is untouched")]);
});

test("a write that fails halfway leaves no file, no folder and no change", (context) => {
  needs(context, "sandbox");
  const here = machine(context);
  const { at, put, read, home } = here;
  const limited = ["/bin/sh", "-c", 'ulimit -f 1; exec "$@"', "sh", ...foreshell("install", "claude")];
  expect(mounted(here, [], limited).stderr).toContain("EFBIG");
  expect(fs.readdirSync(home)).toEqual(["bin", "project"]);
  put(SETTINGS, MINE);
  const inPlace = ["--ro-bind", at(".claude"), at(".claude"), "--bind", at(SETTINGS), at(SETTINGS)];
  for (const mounts of [[], inPlace]) {
    expect(mounted(here, mounts, limited).stderr).toContain("EFBIG");
    expect([read(SETTINGS), fs.readdirSync(at(".claude"))]).toEqual([MINE, ["settings.json"]]);
  }
});

/** Installs, and runs `code` each time that a temporary file is written but not yet in place. */
function installWith({ put, at, options }, code) {
  put(
    "meanwhile.cjs",
    `const fs = require("fs"), { fsyncSync } = fs, settings = ${JSON.stringify(at(SETTINGS))};
     let count = 0;
     fs.fsyncSync = (descriptor) => { fsyncSync(descriptor); count++; ${code} };`,
  );
  return spawnSync(process.execPath, ["-r", at("meanwhile.cjs"), BINARY, "install", "claude"], options);
}

test.for([MINE, undefined])("another program's change to %j is kept", (before, context) => {
  const here = machine(context);
  if (before) here.put(SETTINGS, before);
  expect(installWith(here, `if (count === 1) fs.writeFileSync(settings, '{"theme":1}')`).status).toBe(0);
  expect(Object.keys(JSON.parse(here.read(SETTINGS)))).toEqual(["theme", "hooks"]);
  here.run("uninstall");
  expect(here.read(SETTINGS)).toBe('{"theme":1}');
});

test("a file that keeps changing, and one with stray bytes, each get their own cause", (context) => {
  const here = machine(context);
  const { status, stderr } = installWith(here, "fs.writeFileSync(settings, JSON.stringify({ count }))");
  expect([status, fs.readdirSync(here.at(".claude"))]).toEqual([1, ["settings.json"]]);
  expect(stderr).toContain('a second "foreshell install", is changing it');
  here.put(SETTINGS, Buffer.from('{"name":"\xe9"}', "latin1"));
  expect(here.run("install").stderr).toContain(".json: it holds bytes that are neither");
});

test.for([MINE, undefined])("installs that race over %j all succeed, with one entry", async (before, context) => {
  const { put, at, read, options } = machine(context);
  if (before) put(SETTINGS, before);
  const install = () => promisify(execFile)(process.execPath, [BINARY, "install", "claude"], options);
  await Promise.all(Array.from({ length: 6 }, install));
  expect(JSON.parse(read(SETTINGS)).hooks.PreToolUse).toHaveLength(1);
  expect(fs.readdirSync(at(".claude"))).toEqual(["settings.json"]);
});

test.for(["SIGINT", "SIGTERM", "SIGHUP"])("%s in the middle of a write leaves no temporary file", (signal, context) => {
  const here = machine(context);
  installWith(here, `process.kill(process.pid, "${signal}")`);
  expect(fs.readdirSync(here.at(".claude"))).toEqual(["settings.json"]);
});

test("what SIGKILL leaves is removed by a later run", (context) => {
  const here = machine(context);
  installWith(here, 'process.kill(process.pid, "SIGKILL")');
  const [left] = fs.readdirSync(here.at(".claude"));
  here.run("install");
  expect(fs.readdirSync(here.at(".claude"))).toEqual([left, "settings.json"]);
  fs.utimesSync(here.at(`.claude/${left}`), 0, 0);
  here.run("install");
  expect(fs.readdirSync(here.at(".claude"))).toEqual(["settings.json"]);
});
