// The resident hook: a round trip beside starting a process, and its memory over many calls.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { against, evenlySpaced, median, row, timed } from "./measure.js";

const CALLS = 100_000;
const CALLS_BETWEEN_SAMPLES = 10_000;

class Client {
  private readonly lines: AsyncIterator<string>;
  private calls = 0;

  constructor(readonly server: ChildProcessWithoutNullStreams) {
    this.lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  }

  async ask(method: string, params: object): Promise<void> {
    this.server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: this.calls++, method, params })}\n`);
    const answer = await this.lines.next();
    if (answer.done || !answer.value.includes('"result"')) throw new Error(`The server failed: ${answer.value}`);
  }

  check(command: string, cwd: string): Promise<void> {
    const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: JSON.stringify({ command }), cwd };
    const ids = { session_id: "bench", tool_use_id: `toolu_${this.calls}`, agent_id: "" };
    return this.ask("tools/call", { name: "check", arguments: { ...call, ...ids } });
  }

  mebibytes(): number {
    return Number(spawnSync("ps", ["-o", "rss=", "-p", String(this.server.pid)]).stdout) / 1024;
  }
}

async function startTime(program: string, words: readonly string[]): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 41; run++) times.push(await timed(() => spawnSync(program, words, { env: {} })));
  return median(times);
}

async function measure(client: Client, commands: readonly string[], home: string): Promise<void> {
  const clientInfo = { name: "bench", version: "1" };
  const opening = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
  row("start", `${(await timed(() => client.ask("initialize", opening))).toFixed(0)} ms`, "", "");
  const bare = await startTime(process.execPath, [join(home, "empty.cjs")]);
  const smallest = await startTime("/bin/true", []);
  const roundTrips = async (name: string, sample: readonly string[]): Promise<void> => {
    const times: number[] = [];
    for (const command of sample) times.push(await timed(() => client.check(command, home)));
    const ratio = median(times) / bare;
    const detail = `${median(times).toFixed(2)} ms against ${bare.toFixed(1)} ms; /bin/true ${smallest.toFixed(2)} ms`;
    row(name, `${ratio.toFixed(3)}×`, against("at most 0.05×", ratio <= 0.05), detail);
  };
  await roundTrips("the first 50 calls", evenlySpaced(commands, 50));
  await roundTrips("the next 1,000", evenlySpaced(commands.slice(1), 1000));

  const sizes: string[] = [];
  for (let call = 1; call <= CALLS; call++) {
    await client.check(commands[call % commands.length] ?? "", home);
    if (call % CALLS_BETWEEN_SAMPLES === 0) sizes.push(client.mebibytes().toFixed(0));
  }
  console.log(`  MiB after each ${CALLS_BETWEEN_SAMPLES} further calls: ${sizes.join(" ")}`);
}

const corpus = process.argv[2] ? resolve(process.env.INIT_CWD ?? ".", process.argv[2]) : "bench/commands.jsonl";
const lines = readFileSync(corpus, "utf8").trim().split("\n");
const commands = lines.map((line) => (JSON.parse(line) as { command: string }).command);
const home = mkdtempSync(join(tmpdir(), "foreshell-bench-"));
writeFileSync(join(home, "empty.cjs"), "");
const env = { HOME: home, PATH: "/usr/bin:/bin", SHELL: "/bin/bash" };
const server = spawn(process.execPath, [resolve("dist/foreshell.cjs"), "serve"], { env, cwd: home });
server.stderr.resume();
try {
  console.log("A round trip to the resident hook, against Node on an empty file");
  await measure(new Client(server), commands, home);
} finally {
  server.stdin.end();
  rmSync(home, { recursive: true, force: true });
}
