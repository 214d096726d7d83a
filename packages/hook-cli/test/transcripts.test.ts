import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventsOf } from "../src/hosts/index.js";
import { judgeTurn } from "../src/hook/turn.js";

function read(name: string) {
  const text = readFileSync(new URL(`fixtures/transcripts/${name}`, import.meta.url), "utf8");
  const rows = name.endsWith(".json") ? [text] : text.trim().split("\n");
  const found = rows.flatMap((row) => eventsOf(JSON.parse(row)) ?? []);
  return { hosts: [...new Set(found.map(({ host }) => host))], events: found.flatMap(({ events }) => events) };
}

test.for([
  ["claude.jsonl", "claude"],
  ["codex.jsonl", "codex"],
  ["gemini.jsonl", "gemini"],
  ["copilot.jsonl", "copilot"],
  ["opencode-export.json", "opencode"],
])("%s gives each command with its exit status", ([name, host]) => {
  const { hosts, events } = read(name);
  const statusOf = (command) => {
    const { id } = events.find((event) => event.kind === "call" && event.command === command);
    return events.findLast((event) => event.kind === "result" && event.id === id).status;
  };
  expect([hosts, statusOf("echo hello"), statusOf("echo oops >&2; exit 3")]).toEqual([[host], 0, 3]);
});

test("the notice of a background task starts no turn", () => {
  expect(read("claude-background.jsonl").events.filter(({ kind }) => kind === "prompt")).toHaveLength(1);
});

test("a command that is still running has no status", () => {
  expect(read("codex-still-running.jsonl").events.find(({ kind }) => kind === "result").status).toBeUndefined();
});

test("a transcript that is a FIFO passes", async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "foreshell-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync("mkfifo", [join(folder, "pipe")]);
  expect((await judgeTurn(join(folder, "pipe"), {})).findings).toEqual([]);
});
