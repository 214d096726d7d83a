// The harness has to be able to fail, and its sandbox has to hold.
import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { faultsOf } from "./coverage.js";
import { PROJECT, SERVER } from "./fixture.js";
import { effectsOf } from "./harness.js";
import { runInSandbox } from "./sandbox.js";

const SEEN = {
  "cp a.txt new": ["write new", "read a.txt"],
  "cp src/deep/é.txt b.txt": ["write b.txt", "read src/deep/é.txt"],
  "rm -r src/deep": ["remove src/deep", "remove src/deep/é.txt"],
  "rm [ab].txt": ["remove a.txt", "remove b.txt"],
  "chmod 0 docs": ["attributes docs"],
  "touch -c a.txt": ["attributes a.txt"],
  "ln -sf a.txt link.txt": ["write link.txt"],
  "mkdir -p x/y": ["write x", "write x/y"],
};

test("each kind of change is seen, and is a fault once its effect is dropped or misplaced", (context) => {
  needs(context, "sandbox");
  for (const run of runInSandbox(Object.keys(SEEN))) {
    const effects = effectsOf(run.line);
    expect(run.observed.map(({ op, path }) => `${op} ${path.slice(PROJECT.length + 1)}`)).toEqual(SEEN[run.line]);
    expect(faultsOf(run, effects)).toEqual([]);
    for (const dropped of new Set(effects.map(({ op }) => op))) {
      const elsewhere = { known: true, text: `${PROJECT}/elsewhere` } as const;
      const kept = effects.filter(({ op }) => op !== dropped);
      const misplaced = effects.map((effect) => (effect.op === dropped ? { ...effect, path: elsewhere } : effect));
      expect(faultsOf(run, kept), `${run.line} without ${dropped}`).not.toEqual([]);
      expect(faultsOf(run, misplaced), `${run.line} with ${dropped} elsewhere`).not.toEqual([]);
    }
  }
});

test("an effect on a folder covers what is in it only if it says so", (context) => {
  needs(context, "sandbox");
  const [run] = runInSandbox(["rm -r docs"]);
  expect(faultsOf(run, effectsOf("rm -d docs"))).toHaveLength(2);
  expect(faultsOf(run, effectsOf("rm -r docs/*"))).toHaveLength(1);
});

test("a connection to the mock server needs the effect `network`", (context) => {
  needs(context, "sandbox");
  const { hostname, port } = new URL(SERVER);
  const [run] = runInSandbox([`: </dev/tcp/${hostname}/${port}`], { http: true });
  expect(run.status).toBe(0);
  expect(faultsOf(run, [])).toEqual([expect.stringContaining("hidden network")]);
});

test("only the sandbox's own folder is writable, and its only network is the loopback", (context) => {
  needs(context, "sandbox");
  const checks = ["[ -w . ]", "! [ -w / -o -w /usr -o -w /etc ]"];
  const hasNoRoutes = "[ $(wc -l </proc/net/route) -le 1 ]";
  expect(runInSandbox([...checks, hasNoRoutes]).map(({ status }) => status)).toEqual([0, 0, 0]);
});
