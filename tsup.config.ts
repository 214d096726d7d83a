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

/** By the name that the hook imports a module with, the bundle that has it. */
const LOADED_ON_USE: Readonly<Record<string, string>> = {
  "./turn.js": "./hook-rest.cjs",
  "../plugins/load.js": "./hook-plugins.cjs",
};

// What the hook seldom needs is a bundle of its own, which also spares every other module a wrapper that loads it lazily.
const restApart: Plugin = {
  name: "rest-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: /(turn|load)\.js$/ }, ({ kind, path }) =>
      kind === "dynamic-import" && path in LOADED_ON_USE ? { path: LOADED_ON_USE[path], external: true } : undefined,
    ),
};

// The hook's code is compiled as a script with a code cache, so it cannot use `import()`.
const hook: Options = {
  ...common,
  entry: { hook: "src/binary/hook.ts" },
  format: "cjs",
  minify: true,
  esbuildOptions: (options) => void (options.supported = { "dynamic-import": false }),
  esbuildPlugins: [restApart],
};

async function finishHook(): Promise<void> {
  const entry = {
    foreshell: "src/binary/foreshell.ts",
    "hook-rest": "src/binary/hook-rest.ts",
    "hook-plugins": "src/binary/hook-plugins.ts",
    "own-hook": "src/binary/own-hook.ts",
  };
  await build({
    ...common,
    entry,
    format: "cjs",
    minify: true,
    esbuildPlugins: [restApart],
    config: false,
    silent: true,
  });
  sealHook("dist");
  writeModuleEntry("dist");
}

// The root package holds its own copy of the others, so that one tarball installs everything.
export default defineConfig([
  ...scoped,
  { ...library, entry: { index: "src/index.ts", core: "src/core.ts", testing: "src/testing.ts" } },
  { ...common, entry: { cli: "src/binary/cli.ts" }, format: "cjs" },
  { ...hook, onSuccess: finishHook },
]);
