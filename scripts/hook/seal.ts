// The last step of building the hook: turns its bundle into `hook.code`, and makes the code cache for this version of
// Node. packages/hook-cli/src/start/launch.ts loads both.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pack } from "../../packages/hook-cli/src/start/archive.js";
import { chunksFor } from "./chunks.js";
import { evaluator, train } from "./training.js";
import { Units } from "./units.js";

/** ASCII needs no decoding when it is read. esbuild escapes other characters everywhere but in regular expressions. */
function asAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function scriptOf(cases: readonly string[]): string {
  return `"use strict";(function($unit,module,require){return(function($number){switch($number){${cases.join("")}}})})`;
}

/** The parts of `hook.code`: how many units each chunk has, then the chunks, then each other unit by itself. */
export function partsOf(units: Units, chunks: readonly (readonly number[])[]): string[] {
  // The unit that runs the bundle keeps the number 0.
  const ordered = [...chunks].sort((one, other) => (one[0] ?? 0) - (other[0] ?? 0));
  const inChunks = new Set(ordered.flat());
  const singles = Array.from({ length: units.count }, (_, unit) => [unit]).filter(([unit = 0]) => !inChunks.has(unit));
  const numbers = new Map([...inChunks, ...singles.flat()].map((unit, number) => [unit, number]));
  const expressions = units.expressions((unit) => numbers.get(unit) ?? 0);
  const caseOf = (unit: number): string => `case ${numbers.get(unit)}:return(${expressions[unit]});`;
  const scripts = [...ordered, ...singles].map((each) => scriptOf(each.map(caseOf)));
  return [JSON.stringify(ordered.map(({ length }) => length)), ...scripts];
}

/** Without a cache the hook writes one. */
function cacheFrom(dist: string): Buffer {
  const home = mkdtempSync(join(tmpdir(), "foreshell-"));
  try {
    const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", cwd: home, tool_input: { command: "ls" } };
    const { stderr } = spawnSync(process.execPath, [join(dist, "foreshell.cjs"), "hook"], {
      input: JSON.stringify(payload),
      env: { HOME: home },
      encoding: "utf8",
    });
    const folder = join(home, ".cache/foreshell");
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name === undefined || stderr !== "") throw new Error(`The hook failed, or made no code cache: ${stderr}`);
    return readFileSync(join(folder, name));
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** `bundle` is the text of the hook as one CommonJS file. */
export async function sealHook(dist: string, bundle: string): Promise<void> {
  const units = new Units(asAscii(bundle));
  units.precompute(evaluator(units.expressions()));
  const expressions = units.expressions();
  const sizes = expressions.map(({ length }) => length);
  const parts = partsOf(units, chunksFor(sizes, await train(expressions)));
  const hash = createHash("sha256").update(parts.join()).digest("hex");
  const bytes = parts.map((part) => Buffer.from(part));
  writeFileSync(join(dist, "hook.code"), pack(hash, bytes));
  rmSync(join(dist, "hook.cache"), { force: true });
  writeFileSync(join(dist, "hook.cache"), cacheFrom(dist));
}
