// Finds which units the hook needs for each training command, by answering its payload in this process. No command runs.
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Invocation } from "@foreshell/analysis";
import type * as Bundle from "../../src/binary/hook.js";
import { COMMANDS } from "./training-commands.js";

type Use = (hook: typeof Bundle) => Promise<unknown>;
type Maker = (...scope: unknown[]) => unknown;

const asHook: Use = (hook) => hook.serve([], {});
const asExplain: Use = (hook) => hook.explain(["--json", "--payload"]);
const asDecider: Use = (hook) =>
  hook.serve([], {
    detectors: [],
    decide: async ({ analysis }) => void analysis.invocations.map(hook.helpers.readGit),
  });
const asDetector: Use = (hook) => {
  const { defineDetector, readGit } = hook.helpers;
  const rule = { id: "rule", summary: "", programs: ["git"], examples: { bad: [], good: [] } };
  return hook.serve([], {
    detectors: [defineDetector({ ...rule, severity: "deny", check: (call: Invocation) => void readGit(call) })],
  });
};
const RARER_USES = [asExplain, asDecider, asDetector];

/** `node:fs`, with the payload on stdin and nothing printed. */
function filesWith(payload: object): object {
  let unread = Buffer.from(JSON.stringify(payload));
  const readSync = (descriptor: number, buffer: Uint8Array, offset: number, length: number): number => {
    if (descriptor !== 0) return fs.readSync(descriptor, buffer, offset, length, null);
    const count = unread.copy(buffer, offset);
    unread = unread.subarray(count);
    return count;
  };
  const writeSync = (descriptor: number, bytes: Buffer, offset: number): number => {
    if (descriptor === 2 && bytes.includes("foreshell: ")) throw new Error(`The hook failed: ${bytes.toString()}`);
    return descriptor <= 2 ? bytes.length : fs.writeSync(descriptor, bytes, offset);
  };
  const readvSync = (descriptor: number, [view]: [Uint8Array]): number => readSync(descriptor, view, 0, view.length);
  return { ...fs, readSync, readvSync, writeSync };
}

function processWith(home: string, shell: string): object {
  const own = {
    env: { HOME: home, SHELL: join(home, shell), PATH: "/usr/bin:/bin" },
    cwd: () => home,
    on: () => undefined,
    binding: () => ({}),
    stdin: { pause: () => undefined },
  };
  return { ...process, ...own };
}

/** Gives the value of each unit, and notes it in `values`. `world` has what a unit takes from outside. */
function lookupIn(
  makerOf: (unit: number) => Maker,
  world: readonly unknown[],
  values = new Map<number, unknown>(),
): (unit: number) => unknown {
  const valueOf = (unit: number): unknown => {
    if (!values.has(unit)) values.set(unit, makerOf(unit)(valueOf, ...world));
    return values.get(unit);
  };
  return valueOf;
}

function makersOf(expressions: readonly string[]): (unit: number) => Maker {
  const makers: Maker[] = [];
  const scope = "$unit,module,require,process,console";
  return (unit) => (makers[unit] ??= new Function(scope, `"use strict";return ${expressions[unit]}`) as Maker);
}

/** Gives the values of units that need nothing from outside. */
export function evaluator(expressions: readonly string[]): (unit: number) => unknown {
  return lookupIn(makersOf(expressions), []);
}

class Trainer {
  private readonly require = createRequire(resolve("dist/foreshell.cjs"));
  private calls = 0;

  constructor(
    private readonly makerOf: (unit: number) => Maker,
    private readonly home: string,
  ) {}

  async unitsFor(command: string, shell: string, use: Use): Promise<Set<number>> {
    const id = `call-${this.calls++}`;
    const call = { session_id: id, tool_use_id: id, cwd: this.home, tool_name: "Bash", tool_input: { command } };
    const files = filesWith({ ...call, hook_event_name: "PreToolUse", permission_mode: "default" });
    const load = (name: string): unknown => (/^(?:node:)?fs$/.test(name) ? files : this.require(name));
    const module = { exports: {} };
    const world = [module, load, processWith(this.home, shell), { ...console }];
    const values = new Map<number, unknown>();
    lookupIn(this.makerOf, world, values)(0);
    await use(module.exports as typeof Bundle);
    return new Set(values.keys());
  }
}

/** For each run of the hook, the units that it needed. */
export async function train(expressions: readonly string[]): Promise<Set<number>[]> {
  const home = fs.mkdtempSync(join(tmpdir(), "foreshell-"));
  try {
    // The hook only looks whether the shell is there.
    for (const shell of ["bash", "zsh"]) fs.writeFileSync(join(home, shell), "", { mode: 0o755 });
    const trainer = new Trainer(makersOf(expressions), home);
    const runs: Set<number>[] = [];
    for (const [index, command] of COMMANDS.entries()) {
      for (const shell of ["bash", "zsh"]) runs.push(await trainer.unitsFor(command, shell, asHook));
      const use = RARER_USES[index % RARER_USES.length] ?? asHook;
      runs.push(await trainer.unitsFor(command, index % 2 === 0 ? "bash" : "zsh", use));
    }
    return runs;
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}
