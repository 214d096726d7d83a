// A folder outside the checkout, with a home and a global prefix of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { root } from "../layout.js";

export const sandbox = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-packaging-")));
export const prefix = join(sandbox, "global");
const home = join(sandbox, "home");
mkdirSync(home);

const setting = (name) => spawnSync("npm", ["config", "get", name], { encoding: "utf8" }).stdout.trim();

// `npm run` points PATH and npm's variables at the checkout. Only the way to the registry and the cache carry over.
const LEFT_OUT = /^(npm_(?!config_)|npm_config_.*prefix$|XDG_|GIT_|FORESHELL_|NODE_PATH$|INIT_CWD$)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name))),
  HOME: home,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(delimiter),
  npm_config_userconfig: setting("userconfig"),
  npm_config_globalconfig: setting("globalconfig"),
  npm_config_cache: setting("cache"),
  npm_config_prefix: prefix,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** Fails on any other exit status than the expected one. Gives standard output, and on a failure both streams. */
export function run(cwd, [program, ...words], { status = 0, input, timeout } = {}) {
  const result = spawnSync(program, words, { cwd, env, input, timeout, encoding: "utf8" });
  const said = result.error?.message ?? result.stdout + result.stderr;
  assert.equal(result.status, status, `${[program, ...words].join(" ")} exited ${result.status}:\n${said}`);
  return status === 0 ? result.stdout : said;
}

export function put(folder, name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

export function emptyProject(name) {
  const folder = join(sandbox, name);
  put(folder, "package.json", '{ "private": true }\n');
  return folder;
}

/** What a clone would hold if everything in the checkout were committed. */
export function freshClone() {
  const folder = join(sandbox, "clone");
  const listing = spawnSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  assert.equal(listing.status, 0, `git ls-files failed: ${listing.stderr}`);
  for (const name of listing.stdout.toString().split("\0"))
    if (name !== "" && existsSync(join(root, name))) cpSync(join(root, name), join(folder, name));
  run(folder, ["git", "init", "--quiet"]);
  run(folder, ["git", "add", "."]);
  run(folder, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Test"]);
  return folder;
}
