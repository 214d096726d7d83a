// Runs inside the sandbox, where plain Node starts it. It takes a job from sandbox.ts on stdin, runs each line under
// strace in a fresh copy of the fixture, and prints what each one did.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { clearTimeout, setTimeout } from "node:timers";
import { URL } from "node:url";

const { lines, setup, server, env, folders, fixture } = JSON.parse(fs.readFileSync(0, "utf8"));
const { sandbox, tree, project } = folders;
const TEMPLATE = join(sandbox, "template");
const TRACE = join(sandbox, "trace");
const PATIENCE_MS = 10_000;
const LONG_AGO = new Date("2020-01-01");
/** `openat(…, O_RDONLY) = 3<\x2f\x61>`: the flags, and the path that the descriptor has. */
const OPENED = /\b(O_RDONLY|O_RDWR)([A-Z_|]*).* = \d+<((?:\\x[0-9a-f]{2})+)>/;
const CONNECTED = /connect\(.*AF_INET/;

function makeFixture() {
  for (const folder of [env.HOME, env.TMPDIR, ...fixture.emptyFolders])
    fs.mkdirSync(resolve(project, folder), { recursive: true });
  for (const [name, text] of Object.entries(fixture.files)) {
    const path = resolve(project, name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
    fs.utimesSync(path, LONG_AGO, LONG_AGO);
  }
  for (const [name, target] of Object.entries(fixture.links)) fs.symlinkSync(target, join(project, name));
  execFileSync("bash", ["-ec", setup], { cwd: project, env, stdio: ["ignore", "ignore", "inherit"] });
  execFileSync("cp", ["-a", tree, TEMPLATE], { env });
}

function restore() {
  fs.rmSync(tree, { recursive: true, force: true });
  execFileSync("cp", ["-a", TEMPLATE, tree], { env });
}

/** A folder's time is left out, since it changes with whatever happens inside. */
function snapshot(path = tree, entries = new Map()) {
  const stat = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stat) return entries;
  const isFolder = stat.isDirectory();
  const target = stat.isSymbolicLink() ? fs.readlinkSync(path) : undefined;
  const text = stat.isFile() ? fs.readFileSync(path, "latin1") : target;
  entries.set(path, {
    isFolder,
    isFile: stat.isFile(),
    target,
    content: isFolder ? "folder" : `${stat.ino} ${text}`,
    attributes: `${stat.mode} ${stat.uid} ${stat.gid} ${isFolder ? "" : stat.mtimeNs}`,
  });
  if (isFolder) for (const name of fs.readdirSync(path)) snapshot(join(path, name), entries);
  return entries;
}

function changesBetween(before, after) {
  const changes = [...before.keys()].filter((path) => !after.has(path)).map((path) => ({ op: "remove", path }));
  for (const [path, now] of after) {
    const old = before.get(path);
    if (old?.content !== now.content) changes.push({ op: "write", path, newFolder: now.isFolder && !old });
    else if (old.attributes !== now.attributes) changes.push({ op: "attributes", path });
  }
  return changes;
}

function readsIn(trace, before) {
  const reads = new Map();
  for (const call of trace.split("\n")) {
    const [, access, flags, escaped] = OPENED.exec(call) ?? [];
    if (!access || flags.includes("O_PATH")) continue;
    const path = decodeURIComponent(escaped.replaceAll("\\x", "%"));
    const op = access === "O_RDONLY" ? "read" : "update";
    if (before.get(path)?.isFile) reads.set(`${op} ${path}`, { op, path });
  }
  return [...reads.values()];
}

/** Its output goes to a pipe, since grep and tar skip their reading when it goes to /dev/null. */
function trace(line) {
  const tracing = ["-f", "--seccomp-bpf", "-qq", "-y", "-xx", "-e", "trace=/^(open|openat2?|connect)$"];
  const command = [...tracing, "-e", "status=successful,failed", "-o", TRACE, "bash", "-c", line];
  const child = spawn("strace", command, { cwd: project, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), PATIENCE_MS);
  let error = "";
  child.stdout.resume();
  child.stderr.on("data", (text) => (error ||= String(text).trim().split("\n")[0]));
  return new Promise((done) => {
    child.on("exit", (status) => {
      clearTimeout(timer);
      done({ status, error });
    });
  });
}

function answer(request, response) {
  const { pathname } = new URL(request.url, server);
  request.resume();
  response.setHeader("Set-Cookie", "visit=1");
  response.setHeader("ETag", '"1"');
  if (pathname === "/missing") response.writeHead(404);
  else if (pathname === "/redirect") response.writeHead(302, { Location: "/moved.txt" });
  else if (pathname === "/attachment") response.setHeader("Content-Disposition", 'attachment; filename="given.txt"');
  else if (pathname === "/index.html") response.setHeader("Content-Type", "text/html");
  response.end(pathname === "/index.html" ? '<a href="/sub/page.txt">page</a>\n' : "served\n");
}

makeFixture();
const mock = server && createServer(answer);
if (mock) await new Promise((done) => mock.listen(Number(new URL(server).port), new URL(server).hostname, done));

const runs = [];
let before = snapshot();
const links = Object.fromEntries(
  [...before].filter(([, { target }]) => target).map(([path, { target }]) => [path, resolve(dirname(path), target)]),
);
for (const line of lines) {
  const { status, error } = await trace(line);
  const calls = fs.readFileSync(TRACE, "latin1");
  const changes = changesBetween(before, snapshot());
  const observed = [...changes, ...readsIn(calls, before)];
  runs.push({ line, status, error, observed, connected: CONNECTED.test(calls), links });
  if (changes.length === 0) continue;
  restore();
  before = snapshot();
}
process.stdout.write(JSON.stringify(runs), () => process.exit(0));
