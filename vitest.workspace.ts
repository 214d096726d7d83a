import { join } from "node:path";
import { layers, root } from "./scripts/layout.js";

// An alias also matches the paths below it, so the longer one comes first.
const alias = Object.fromEntries(
  layers.flatMap((name) => [
    [`@foreshell/${name}/internal`, join(root, `packages/${name}/src/internal.ts`)],
    [`@foreshell/${name}`, join(root, `packages/${name}/src/index.ts`)],
  ]),
);

// The time limit only ends a test that hangs; speed is measured by the benchmarks.
const project = (name: string, folder: string) => ({
  resolve: { alias },
  test: { name, include: [`${folder}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 300_000 },
});

export default [...layers.map((name) => project(name, `packages/${name}/test`)), project("foreshell", "test")];
