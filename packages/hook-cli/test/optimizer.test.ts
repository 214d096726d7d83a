import { execFileSync } from "node:child_process";
import { afterEach, expect, test, vi } from "vitest";
import { optimizerOf } from "../src/start/optimizer.js";

function onMachine({ cores = 2, ...own } = {}) {
  vi.stubGlobal("process", { ...process, version: "v20.1.0", env: {}, execArgv: [], ...own });
  const flags = [];
  const system = { availableParallelism: () => cores, setFlagsFromString: (flag) => flags.push(flag) };
  return { optimizer: optimizerOf(() => system), flags };
}

afterEach(() => vi.unstubAllGlobals());

test("on two cores it stops once, and code is still loaded under the usual flags", () => {
  const { optimizer, flags } = onMachine();
  optimizer.stop();
  optimizer.stop();
  expect(optimizer.underUsualFlags(() => flags.at(-1))).toBe("--opt");
  expect(flags).toEqual(["--no-opt", "--opt", "--no-opt"]);
  expect(optimizer.isStopped()).toBe(true);
});

test("once it is resumed, it stays on", () => {
  const { optimizer, flags } = onMachine();
  for (const step of [optimizer.stop, optimizer.resume, optimizer.stop, optimizer.resume]) step();
  optimizer.underUsualFlags(() => {});
  expect(flags).toEqual(["--no-opt", "--opt"]);
});

test.runIf(process.version.startsWith("v20."))(
  "Node 20 takes a code cache again once the flag is put back, and not before",
  () => {
    const script = `
    const { Script } = require("node:vm");
    const { setFlagsFromString } = require("node:v8");
    const cachedData = new Script("1 + 1").createCachedData();
    for (const flag of ["--no-opt", "--opt"]) {
      setFlagsFromString(flag);
      console.log(new Script("1 + 1", { filename: flag, cachedData }).cachedDataRejected);
    }`;
    expect(execFileSync(process.execPath, { input: script, env: {}, encoding: "utf8" })).toBe("true\nfalse\n");
  },
);

test.each([{ cores: 4 }, { version: "v22.1.0" }, { env: { NODE_OPTIONS: "--jitless" } }, { execArgv: ["--jitless"] }])(
  "with %j no flag is touched",
  (machine) => {
    const { optimizer, flags } = onMachine(machine);
    optimizer.stop();
    expect(optimizer.underUsualFlags(() => "done")).toBe("done");
    expect(flags).toEqual([]);
    expect(optimizer.isStopped()).toBe(false);
  },
);
