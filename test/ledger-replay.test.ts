import { execFileSync, spawn, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test } from "vitest";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const cwd = mkdtempSync(`${tmpdir()}/foreshell-`);
const settings = { cwd, env: { HOME: cwd, XDG_STATE_HOME: cwd } };
const json = (words, input) =>
  JSON.parse(String(spawnSync(process.execPath, [binary, ...words, "--json"], { ...settings, input }).stdout));
const command = "until ! pgrep -f job.sh; do sleep 1; done";
afterAll(() => rmSync(cwd, { recursive: true }));

test("fifty hooks lose no row after a torn line and across a rotation", { timeout: 120_000 }, async () => {
  mkdirSync(`${cwd}/foreshell`);
  writeFileSync(`${cwd}/foreshell/ledger-000001.jsonl`, '{"version":1,"message":"'.padEnd((1 << 20) - 3000, "x"));
  const payload = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });
  const hook = () =>
    new Promise((done) => spawn(process.execPath, [binary, "hook"], settings).on("exit", done).stdin.end(payload));
  await Promise.all(Array.from({ length: 50 }, hook));
  const shown = json(["log", "--since", "1h", "--detector", "self-matching-process"]);
  expect(shown).toMatchObject({ entries: [{ count: 50, command }], skipped: 1 });
  expect(statSync(`${cwd}/foreshell/ledger-000002.jsonl`).mode & 0o777).toBe(0o600);
});

test.for(["utf8", "utf16le"])("replay reads %s with a BOM and CRLF, and counts bad lines", (encoding) => {
  const input = Buffer.from(`\ufeff${JSON.stringify({ command })}\r\n{torn\r\n{"command":"ls"}`, encoding);
  expect(json(["replay", "-"], input)).toMatchObject({ commands: 2, denied: 1, skipped: 1 });
});

describe("in a home of its own", () => {
  function newHome(env = {}) {
    const home = mkdtempSync(`${cwd}/home-`);
    const state = `${home}/.local/state/foreshell`;
    mkdirSync(state, { recursive: true });
    const run = (words, input = "") =>
      spawnSync(process.execPath, [binary, ...words], {
        cwd: home,
        env: { HOME: home, ...env },
        input,
        encoding: "utf8",
      });
    const hook = (text = command) =>
      run(["hook"], JSON.stringify({ tool_name: "Bash", cwd: home, tool_input: { command: text } }));
    return { home, state, run, hook, ledgers: () => readdirSync(state).filter((name) => name.startsWith("ledger")) };
  }

  test("the ledger can be switched off", () => {
    const byVariable = newHome({ FORESHELL_LEDGER: "off" });
    const byConfig = newHome();
    writeFileSync(`${byConfig.home}/.foreshell.json`, '{"ledger": false}');
    for (const { hook, ledgers } of [byVariable, byConfig]) expect([hook().status, ledgers()]).toEqual([2, []]);
  });

  test("only the newest files are kept", () => {
    const { state, hook, ledgers } = newHome();
    for (const number of [1, 2, 3, 4]) writeFileSync(`${state}/ledger-00000${number}.jsonl`, "\n".repeat(1 << 20));
    hook();
    expect(ledgers()).toEqual([2, 3, 4, 5].map((number) => `ledger-00000${number}.jsonl`));
  });

  test.for(["a FIFO", "a link"])("a ledger that is %s is reported, and changes no answer", (kind) => {
    const { home, state, hook } = newHome();
    if (kind === "a FIFO") execFileSync("mkfifo", [`${state}/ledger-000001.jsonl`]);
    else symlinkSync(`${home}/elsewhere`, `${state}/ledger-000001.jsonl`);
    expect(hook()).toMatchObject({ status: 2, stderr: expect.stringContaining("could not write the ledger") });
    expect([hook("sleep 99").status, existsSync(`${home}/elsewhere`)]).toEqual([0, false]);
  });

  test("log shows control characters, and filters by time", () => {
    const { run, hook } = newHome();
    hook("sleep 99 # \x1b[2J");
    expect(run(["log"]).stdout).toContain("sleep 99 # \\x1b[2J");
    expect(JSON.parse(run(["log", "--until", "2020-01-01", "--json"]).stdout).entries).toEqual([]);
  });

  test("replay finds the agents' own transcripts, and compares a config", () => {
    const { home, run, ledgers } = newHome();
    const places = {
      claude: ".claude/projects/p",
      codex: ".codex/sessions/2026",
      gemini: ".gemini/tmp/p/chats",
      copilot: ".copilot/session-state/s",
    };
    for (const [host, folder] of Object.entries(places)) {
      cpSync(
        new URL(`../packages/hook-cli/test/fixtures/transcripts/${host}.jsonl`, import.meta.url),
        `${home}/${folder}/events.jsonl`,
      );
    }
    writeFileSync(`${home}/other.json`, '{"detectors": {"self-matching-process": "off"}}');
    const report = JSON.parse(run(["replay", "--json", "--platform", "linux", "--compare", "other.json"]).stdout);
    expect(report).toMatchObject({ commands: 12, denied: 4, newlyRefused: [] });
    expect([report.newlyAdmitted.length > 0, ledgers()]).toEqual([true, []]);
  });
});
