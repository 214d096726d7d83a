import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export const BINARY = resolve("dist/foreshell.cjs");
export const HOSTS = ["claude", "codex", "gemini", "copilot", "opencode", "cursor"];
export const SETTINGS = ".claude/settings.json";

/** A home, a project, and a PATH that holds only node. */
export function machine(context) {
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "foreshell-")));
  context.onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const at = (name) => join(home, name);
  const put = (name, bytes) => {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), bytes);
  };
  for (const name of ["bin", "project/.git", "project/sub"]) fs.mkdirSync(at(name), { recursive: true });
  fs.symlinkSync(process.execPath, at("bin/node"));
  const options = { cwd: at("project/sub"), env: { HOME: home, PATH: at("bin") }, encoding: "utf8" };
  const runFrom = (root, ...words) =>
    spawnSync(process.execPath, [resolve(root, "dist/foreshell.cjs"), ...words], options);
  const copyTo = (name) => {
    for (const part of ["dist", "package.json", "node_modules/jsonc-parser"])
      fs.cpSync(part, at(`${name}/${part}`), { recursive: true });
    return at(name);
  };
  return {
    home,
    at,
    put,
    options,
    runFrom,
    copyTo,
    run: (...words) => runFrom(".", ...words),
    read: (name) => fs.readFileSync(at(name), "utf8"),
  };
}

/** The full path, since a machine's PATH holds only node. */
export function program(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(fs.existsSync);
}

/** Runs a command in a mount namespace, with bwrap's arguments. It has no capabilities, so modes bind root too. */
export function mounted({ options }, mounts, argv, more = {}) {
  const jail = ["--unshare-user", "--cap-drop", "ALL", "--dev-bind", "/", "/", ...mounts];
  return spawnSync(program("bwrap"), [...jail, ...argv], { ...options, ...more });
}
