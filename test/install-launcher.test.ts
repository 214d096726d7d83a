// What is registered, run as the hosts run it.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { allHosts } from "../packages/hook-cli/src/hosts/index.js";
import { HOSTS, machine, mounted, program, SETTINGS } from "./support/machine.js";
import { needs, needsOnPath } from "./support/programs.js";

vi.setConfig({ testTimeout: 120_000 });

const BAD = "while ps aux | grep -q job.sh; do sleep 10; done";
const GOOD = "echo hello";
const TABLES = allHosts().filter(({ settings }) => settings.format.kind === "table");
const [CLAUDE] = TABLES;
const CURSOR_PASS = '{"permission":"allow"}\n';
const JSON_REFUSAL = {
  status: 0,
  stdout: expect.stringMatching(/^\{.*"(deny|block)".*self-matching-process/),
  stderr: "",
};
const SHELLS = {
  sh: ["-c"],
  bash: ["--norc", "--noprofile", "-c"],
  zsh: ["-f", "-c"],
  pwsh: ["-NoProfile", "-NonInteractive", "-Command"],
};

function entryOf({ read }, { settings: { files, format } }, file = `project/${files.project}`) {
  const [first] = JSON.parse(read(file)).hooks[format.events[0].name];
  return format.grouped ? first.hooks[0] : first;
}

function call(here, host, command, { shell = "sh", file, mounts, env, suffix = "" } = {}) {
  const { format } = host.settings;
  const key = (shell === "pwsh" && format.powerShellKey) || format.commandKey;
  const argv = [program(shell), ...SHELLS[shell], entryOf(here, host, file)[key] + suffix];
  const options = {
    ...here.options,
    env: { ...here.options.env, POWERSHELL_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", ...env },
    input: JSON.stringify(format.payload(command, here.home)),
  };
  const { status, stdout, stderr } = mounts
    ? mounted(here, mounts, argv, options)
    : spawnSync(argv[0], argv.slice(1), options);
  return { status, stdout, stderr };
}

const passOf = (host) => ({ status: 0, stdout: host.name === "cursor" ? CURSOR_PASS : "", stderr: "" });

function team(context) {
  const here = machine(context);
  // Some builds of pwsh start through a script.
  fs.symlinkSync(program("dirname"), here.at("bin/dirname"));
  here.run("install", "--project", ...HOSTS);
  return here;
}

test.for(["claude", "gemini"])("a user's registration refuses with JSON on %s", (name, context) => {
  const here = machine(context);
  here.run("install", name);
  const host = TABLES.find((each) => each.name === name);
  expect(call(here, host, BAD, { file: `.${name}/settings.json` })).toEqual(JSON_REFUSAL);
});

test.for(Object.keys(SHELLS))(
  "a project's registrations work under %s, with the package and without",
  (shell, context) => {
    needsOnPath(context, shell);
    const here = team(context);
    for (const host of TABLES) expect(call(here, host, BAD, { shell }), host.name).toEqual(passOf(host));
    here.copyTo("project/node_modules/foreshell");
    for (const host of TABLES) expect(call(here, host, BAD, { shell }), host.name).toEqual(JSON_REFUSAL);
    expect(call(here, CLAUDE, GOOD, { shell })).toEqual(passOf(CLAUDE));
  },
);

test("under PowerShell with no /bin/sh, every command passes", (context) => {
  needsOnPath(context, "pwsh");
  needs(context, "sandbox");
  const here = team(context);
  here.copyTo("project/node_modules/foreshell");
  const bin = fs.realpathSync("/bin");
  const kept = ["bash", "dirname", "env"].map((name) => `${bin}/${name}`).filter(fs.existsSync);
  const nowhere = [...kept, ...[program("pwsh")].filter((path) => fs.realpathSync(resolve(path, "..")) === bin)];
  const mounts = [
    "--tmpfs",
    bin,
    ...nowhere.flatMap((path) =>
      fs.lstatSync(path).isSymbolicLink() ? ["--symlink", fs.realpathSync(path), path] : ["--ro-bind", path, path],
    ),
  ];
  expect(mounted(here, mounts, [program("pwsh"), ...SHELLS.pwsh, "/bin/sh -c true"]).status).toBe(1);
  for (const host of TABLES) expect(call(here, host, BAD, { shell: "pwsh", mounts }), host.name).toEqual(passOf(host));
  expect(call(here, CLAUDE, BAD, { shell: "pwsh", mounts, env: { CURSOR_VERSION: "2" } }).stdout).toBe(CURSOR_PASS);
});

test.for([
  [1, 0],
  [2, 2],
])("under PowerShell, a hook's status %i becomes %i", ([given, expected], context) => {
  needsOnPath(context, "pwsh");
  const here = team(context);
  here.put("project/node_modules/foreshell/dist/foreshell.cjs", `process.exit(${given})`);
  expect(call(here, CLAUDE, GOOD, { shell: "pwsh" }).status).toBe(expected);
});

test("a host can add a redirect to the command", (context) => {
  const here = team(context);
  here.copyTo("project/node_modules/foreshell");
  here.put("payload", JSON.stringify(CLAUDE.settings.format.payload(BAD, here.home)));
  expect(call(here, CLAUDE, GOOD, { suffix: ' <"$HOME/payload"' })).toEqual(JSON_REFUSAL);
});

/** The registrations are committed, and the machine's folder is then a worktree beside the project. */
function worktree(context) {
  needs(context, "git");
  const here = team(context);
  fs.rmSync(here.at("project/.git"), { recursive: true });
  const git = (...words) =>
    execFileSync(program("git"), ["-c", "user.name=a", "-c", "user.email=a@example.com", ...words], {
      ...here.options,
      stdio: "pipe",
    });
  here.put("project/sub/file", "");
  git("init", "..");
  git("add", "..");
  git("commit", "-m", "start");
  git("worktree", "add", "-b", "work", here.at("trees/it's [a] tree"));
  here.options.cwd = here.at("trees/it's [a] tree/sub");
  return here;
}

test.for(["absolute", "relative"])("a worktree with an %s link uses its primary checkout's copy", (link, context) => {
  const here = worktree(context);
  const dotGit = "trees/it's [a] tree/.git";
  if (link === "relative") here.put(dotGit, here.read(dotGit).replace(here.home, "../.."));
  const { status, stdout } = here.run("doctor");
  expect(status).toBe(1);
  expect(stdout.split(`not in this worktree, in its primary checkout ${here.at("project")} or`)).toHaveLength(7);
  expect(call(here, CLAUDE, BAD)).toEqual(passOf(CLAUDE));

  here.copyTo("project/node_modules/foreshell");
  expect(here.run("doctor").stdout.match(/refuses a bad command/g)).toHaveLength(6);
  expect(here.run("install", "--project", "claude").stderr).toBe("");
});

test("the order is the worktree's copy, the same folder's in the primary checkout, its top's, and PATH", (context) => {
  const here = worktree(context);
  const folders = ["trees/it's [a] tree", "project/sub", "project"];
  for (const folder of folders)
    here.put(`${folder}/node_modules/foreshell/dist/foreshell.cjs`, `console.log("${folder}")`);
  here.put("bin/foreshell", "#!/bin/sh\necho PATH\n");
  fs.chmodSync(here.at("bin/foreshell"), 0o755);
  for (const folder of folders) {
    expect(call(here, CLAUDE, GOOD).stdout).toBe(`${folder}\n`);
    fs.rmSync(here.at(`${folder}/node_modules`), { recursive: true });
  }
  expect(call(here, CLAUDE, GOOD).stdout).toBe("PATH\n");
});

/** The files and receipts that the first release wrote for every host in both scopes, with this package in its place. */
function firstRelease(context) {
  const here = machine(context);
  const { files, receipts } = JSON.parse(fs.readFileSync("test/fixtures/first-release.json", "utf8"));
  const filled = (text) =>
    text.replaceAll("@NODE@", process.execPath).replaceAll("@PACKAGE@", resolve(".")).replaceAll("@HOME@", here.home);
  for (const [name, text] of Object.entries(files)) here.put(name, filled(text));
  for (const receipt of receipts.map(filled)) {
    const name = createHash("sha256").update(JSON.parse(receipt).path).digest("hex").slice(0, 32);
    here.put(`.local/state/foreshell/installed/${name}.json`, receipt);
  }
  here.copyTo("project/node_modules/foreshell");
  return { ...here, names: Object.keys(files) };
}

function expectRemovedWhole({ run, at, home }) {
  expect([run("uninstall").status, run("uninstall", "--project").status]).toEqual([0, 0]);
  expect(fs.readdirSync(home)).toEqual([".local", "bin", "project"]);
  expect(fs.readdirSync(at("project"))).toEqual([".git", "node_modules", "sub"]);
  expect(fs.readdirSync(at(".local/state/foreshell/installed"))).toEqual([]);
}

test("the first release's registrations refuse as they did, pass doctor, and are removed whole", (context) => {
  const here = firstRelease(context);
  for (const file of [SETTINGS, `project/${SETTINGS}`])
    expect(call(here, CLAUDE, BAD, { file })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("self-matching-process"),
    });
  const { status, stdout } = here.run("doctor");
  expect([status, stdout.match(/refuses a bad command/g).length, stdout.match(/an earlier release/g).length]).toEqual([
    0, 12, 6,
  ]);
  expectRemovedWhole(here);
});

test("the first release's registrations are renewed to what a new install writes", (context) => {
  const here = firstRelease(context);
  const fresh = machine(context);
  // Codex's entry now names its host, and Codex skips a changed entry until it is trusted again.
  expect(here.run("install", "codex").stdout).toContain("open /hooks and trust");
  for (const { run } of [here, fresh]) for (const scope of [[], ["--project"]]) run("install", ...scope, ...HOSTS);
  const valueOf = ({ read }, name) => (name.endsWith(".json") ? JSON.parse(read(name)) : read(name));
  for (const name of here.names) expect(valueOf(here, name), name).toEqual(valueOf(fresh, name));
  expectRemovedWhole(here);
});

test("doctor does not run a project's command that no release wrote", (context) => {
  const here = team(context);
  here.put(`project/${SETTINGS}`, here.read(`project/${SETTINGS}`).replaceAll("-c '", "-c ': >ran; "));
  expect(here.run("doctor").stdout).toContain(`${SETTINGS}: not tried`);
  expect(fs.existsSync(here.at("project/ran"))).toBe(false);
});
