import { fileURLToPath } from "node:url";

const packages = ["lexer", "analysis", "detectors", "hook-cli"];
const source = (path: string): string => fileURLToPath(new URL(`packages/${path}.ts`, import.meta.url));
const alias = {
  "@foreshell/analysis/internal": source("analysis/src/internal"),
  ...Object.fromEntries(packages.map((name) => [`@foreshell/${name}`, source(`${name}/src/index`)])),
};

// The time limit only ends a test that hangs; speed is measured by the benchmarks.
const project = (name: string, folder: string) => ({
  resolve: { alias },
  test: { name, include: [`${folder}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 300_000 },
});

export default [...packages.map((name) => project(name, `packages/${name}/test`)), project("foreshell", "test")];
