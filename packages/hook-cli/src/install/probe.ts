// Runs a registration as its host would. The commands in the payloads are only judged, never run.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { TIMEOUT_SECONDS, type HookTable, type HostSettings } from "../hosts/settings.js";
import { TOOL } from "../resident/arguments.js";
import { lastingPath } from "./places.js";
import { deferSignals } from "./temporary.js";

// `ps | grep` finds itself on every host and system, which `pgrep -f` does not.
const BAD = "while ps aux | grep -q foreshell-probe.sh; do sleep 10; done";
const GOOD = "echo hello";

const PLUGIN_DRIVER = `
const { source, directory, command } = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const { Foreshell } = await import("data:text/javascript," + encodeURIComponent(source));
const hooks = await Foreshell({ directory });
await hooks["tool.execute.before"]?.({ tool: "bash", callID: "probe" }, { args: { command, workdir: process.argv[1] } })
  .catch((error) => { console.error(error.message); process.exit(2); });`;

/** The line of Node's report of an uncaught error that says what it was: `Error: Cannot find module 'x'`. */
const ERROR_LINE = /^\w*Error\b.*/m;
/** How a hook made with `runHook` ends its report of a failure. */
const OWN_FAILURE = /^foreshell: .*; allowing the command$/m;

function gistOf(stderr: string): string {
  const gist = (OWN_FAILURE.exec(stderr) ?? ERROR_LINE.exec(stderr))?.[0] ?? stderr.trim();
  return gist.slice(0, 300);
}

/** Makes one call of the server that its arguments start, and prints the result as a hook would. */
const SERVER_DRIVER = `
const server = require("node:child_process").spawn(process.argv[1], process.argv.slice(2), { stdio: ["pipe", "pipe", "inherit"] });
const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n");
process.exitCode = 1;
server.stdin.on("error", () => {});
send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "doctor", version: "1" } } });
require("node:readline").createInterface({ input: server.stdout }).on("line", (line) => {
  const { id, result } = JSON.parse(line);
  if (id === 1) {
    send({ method: "notifications/initialized" });
    return send({ id: 2, method: "tools/call", params: JSON.parse(require("node:fs").readFileSync(0, "utf8")) });
  }
  console.log(result.content[0].text);
  process.exitCode = 0;
  server.stdin.end();
});`;

interface Call {
  readonly argv: readonly [string, ...string[]];
  readonly input: unknown;
}

/** Gives what is wrong. The payload's folder and the config folder are empty, so that no config changes the answer. */
function probe(
  cwd: string,
  commands: readonly string[],
  callFor: (command: string, empty: string) => Call,
): string | undefined {
  deferSignals();
  const empty = mkdtempSync(join(tmpdir(), "foreshell-probe-"));
  const env = {
    ...process.env,
    PATH: lastingPath().join(delimiter),
    FORESHELL_PROBE: "1",
    XDG_CONFIG_HOME: empty,
    CLAUDE_PROJECT_DIR: cwd,
  };
  try {
    for (const command of commands) {
      const {
        argv: [program, ...words],
        input,
      } = callFor(command, empty);
      const { status, signal, stdout, stderr, error } = spawnSync(program, words, {
        cwd,
        env,
        input: JSON.stringify(input),
        encoding: "utf8",
        timeout: TIMEOUT_SECONDS * 1000,
      });
      if (status === null) return `the hook did not answer (${error?.message ?? signal})`;
      const said = stderr.trim() === "" ? "" : `: ${gistOf(stderr)}`;
      if (status !== 0 && status !== 2) return `the hook failed with status ${status}${said}`;
      const refused = status === 2 || /"(deny|block)"/.test(stdout);
      if (command === GOOD && refused) return `the hook refused a harmless command${said}`;
      if (command === GOOD && OWN_FAILURE.test(stderr)) return `the hook failed on a harmless command${said}`;
      if (command === BAD && !refused)
        return said
          ? `the hook let a bad command pass${said}`
          : "the hook let a bad command pass, as it does when its package or Node.js is gone";
    }
    return undefined;
  } finally {
    rmSync(empty, { recursive: true });
  }
}

export function probeCommand(
  registered: string,
  table: HookTable,
  cwd: string,
  commands = [BAD, GOOD],
): string | undefined {
  return probe(cwd, commands, (command, empty) => ({
    argv: ["/bin/sh", "-c", registered],
    input: table.payload(command, empty),
  }));
}

export function probePlugin(source: string, directory: string, commands = [BAD, GOOD]): string | undefined {
  return probe(directory, commands, (command, empty) => ({
    argv: [process.execPath, "--input-type=module", "-e", PLUGIN_DRIVER, empty],
    input: { source, directory, command },
  }));
}

export function probeServer(argv: readonly string[], table: HookTable, cwd: string): string | undefined {
  return probe(cwd, [BAD, GOOD], (command, empty) => ({
    argv: [process.execPath, "-e", SERVER_DRIVER, "--", ...argv],
    input: { name: TOOL, arguments: table.payload(command, empty) },
  }));
}

/** Nothing says what a custom hook refuses, so it gets only the harmless command. */
export function probeCustom(text: string, format: HostSettings["format"], cwd: string): string | undefined {
  return format.kind === "plugin" ? probePlugin(text, cwd, [GOOD]) : probeCommand(text, format, cwd, [GOOD]);
}
