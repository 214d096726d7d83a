import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** In the order of their imports. */
export const layers = ["lexer", "analysis", "detectors", "hook-cli", "testing"];

/** These run without Node. */
export const portableLayers = ["lexer", "analysis", "detectors"];

export const packages = [
  ...layers.map((layer) => ({
    name: `@foreshell/${layer}`,
    folder: `packages/${layer}`,
    entries: {
      index: `packages/${layer}/src/index.ts`,
      internal: `packages/${layer}/src/internal.ts`,
    },
    selfContained: false,
  })),
  {
    name: "foreshell",
    folder: ".",
    entries: { index: "src/index.ts", core: "src/core.ts", hook: "src/hook.ts", testing: "src/testing.ts" },
    selfContained: true,
  },
];
