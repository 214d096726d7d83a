// The last step of building the hook: splits its code, marks both parts with their hash, and makes the code cache for
// this version of Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packColdCode } from "../../packages/hook-cli/src/hook/cold-code.js";
import type { Variant } from "../../packages/hook-cli/src/hook/launch.js";
import { Bundle, type Split } from "./split.js";

/** Makes the hook tell on stderr which units it compiles. */
const TRACE = `const plainText=coldText;coldText=(n)=>(require("node:fs").writeSync(2,"unit "+n+"\\n"),plainText(n));`;
const TRACED_LINE = /^unit (\d+)\n/gm;

/** ASCII needs no decoding when it is read. esbuild escapes other characters everywhere but in regular expressions. */
function asAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function writeParts(dist: string, variant: Variant, { hot, cold }: Split, opening = ""): void {
  const code = `(function (module, require, coldText) {${opening}return (function () {${hot}\n})()})`;
  const hash = createHash("sha256").update(code).update(cold.join()).digest("hex");
  writeFileSync(join(dist, `${variant}.cjs`), `${code}// ${hash}\n`);
  writeFileSync(join(dist, `${variant}.cold`), packColdCode(`${hash}\n`, cold));
  rmSync(join(dist, `${variant}.cache`), { force: true });
}

/** A hook with a rule of each kind, which uses the commonest helper. */
function ownHookText(dist: string): string {
  return `const { defineDetector, readGit, runHook } = require(${JSON.stringify(resolve(dist, "own-hook.cjs"))});
    const rule = { id: "rule", summary: "A rule", severity: "deny", programs: ["*"], examples: { bad: [], good: [] } };
    runHook({ detectors: [defineDetector({ ...rule, check: (call) => void readGit(call) })], decide() {} });`;
}

/** Without a cache the hook warms up and writes one. Gives that, and what the hook said on stderr. */
function runHook(dist: string, variant: Variant): { cache: Buffer; said: string } {
  const home = mkdtempSync(join(tmpdir(), "foreshell-"));
  try {
    const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", cwd: home, tool_input: { command: "ls" } };
    const own = join(home, "own.cjs");
    writeFileSync(own, ownHookText(dist));
    const words = variant === "lean" ? [own] : [join(dist, "foreshell.cjs"), "hook"];
    const { stderr } = spawnSync(process.execPath, words, {
      input: JSON.stringify(payload),
      env: { HOME: home, SHELL: "/bin/zsh" },
      encoding: "utf8",
    });
    const folder = join(home, ".cache/foreshell");
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name === undefined) throw new Error(`The hook made no code cache: ${stderr.replace(TRACED_LINE, "")}`);
    return { cache: readFileSync(join(folder, name)), said: stderr };
  } finally {
    rmSync(home, { recursive: true });
  }
}

function sealVariant(dist: string, variant: Variant, bundle: Bundle): void {
  // With every unit cold, a run shows which ones are needed.
  writeParts(
    dist,
    variant,
    bundle.split(() => false),
    TRACE,
  );
  const needed = new Set(Array.from(runHook(dist, variant).said.matchAll(TRACED_LINE), ([, unit]) => Number(unit)));
  writeParts(
    dist,
    variant,
    bundle.split((unit) => needed.has(unit)),
  );
  const { cache, said } = runHook(dist, variant);
  if (said !== "") throw new Error(`The hook failed after it was split: ${said}`);
  writeFileSync(join(dist, `${variant}.cache`), cache);
}

export function sealHook(dist: string): void {
  const bundle = new Bundle(asAscii(readFileSync(join(dist, "hook.cjs"), "utf8")));
  sealVariant(dist, "hook", bundle);
  sealVariant(dist, "lean", bundle);
}
