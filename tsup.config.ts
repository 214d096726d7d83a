import { readFileSync, rmSync } from "node:fs";
import type { Plugin } from "esbuild";
import { build, defineConfig, type Options } from "tsup";
import { layers } from "./scripts/layout.js";
import { writeModuleEntry } from "./scripts/hook/module-entry.js";
import { sealHook } from "./scripts/hook/seal.js";

// scripts/build.js runs this and adds the types.
const common: Options = { target: "node20", splitting: false, removeNodeProtocol: false };
const library: Options = { ...common, format: ["esm", "cjs"] };

// The analysis has two entries and one copy of its code, which is in `internal`.
const oneCopy: Plugin = {
  name: "one-copy",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/internal\.js$/ }, () => ({
      path: "@foreshell/analysis/internal",
      external: true,
    })),
};

const scoped = layers.map((name): Options => ({
  ...library,
  entry: [`packages/${name}/src/{index,internal}.ts`],
  outDir: `packages/${name}/dist`,
  external: [/^@foreshell\//],
  esbuildPlugins: [oneCopy],
}));

// Loading a plugin takes `import()`, so that is a bundle of its own.
const pluginsApart: Plugin = {
  name: "plugins-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.\/plugins\/load\.js$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "./hook-plugins.cjs", external: true } : undefined,
    ),
};

// The hook's code is compiled as a script with a code cache, so it cannot use `import()`.
const hook: Options = {
  ...common,
  entry: { "hook-bundle": "src/binary/hook.ts" },
  format: "cjs",
  minify: true,
  esbuildOptions: (options) => void (options.supported = { "dynamic-import": false }),
  esbuildPlugins: [pluginsApart],
};

async function finishHook(): Promise<void> {
  const entry = {
    foreshell: "src/binary/foreshell.ts",
    "hook-plugins": "src/binary/hook-plugins.ts",
    "own-hook": "src/binary/own-hook.ts",
  };
  await build({
    ...common,
    entry,
    format: "cjs",
    minify: true,
    esbuildPlugins: [pluginsApart],
    config: false,
    silent: true,
  });
  await sealHook("dist", readFileSync("dist/hook-bundle.cjs", "utf8"));
  rmSync("dist/hook-bundle.cjs");
  writeModuleEntry("dist");
}

// The root package holds its own copy of the others, so that one tarball installs everything.
export default defineConfig([
  ...scoped,
  { ...library, entry: { index: "src/index.ts", core: "src/core.ts", testing: "src/testing.ts" } },
  { ...common, entry: { cli: "src/binary/cli.ts" }, format: "cjs" },
  { ...hook, onSuccess: finishHook },
]);
