import type { Plugin } from "esbuild";
import { build, defineConfig, type Options } from "tsup";
import { sealHook } from "./scripts/seal-hook.js";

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

const scoped = ["lexer", "analysis", "detectors", "hook-cli"].map((name): Options => ({
  ...library,
  entry: [`packages/${name}/src/{index,internal}.ts`],
  outDir: `packages/${name}/dist`,
  external: [/^@foreshell\//],
  esbuildPlugins: [oneCopy],
}));

// The hook's code is compiled as a script with a code cache, so it is wrapped as a function, and cannot use `import()`.
// What it seldom needs is a bundle of its own, which also spares every other module a wrapper that loads it lazily.
const hook: Options = {
  ...common,
  entry: { hook: "src/binary/hook.ts" },
  format: "cjs",
  minify: true,
  banner: { js: "(function (module, require) {" },
  footer: { js: "})" },
  esbuildOptions: (options) => void (options.supported = { "dynamic-import": false }),
  esbuildPlugins: [
    {
      name: "rest-apart",
      setup: (bundler) =>
        bundler.onResolve({ filter: /^\.\.\/(turn|plugins\/\w+)\.js$/ }, ({ kind }) =>
          kind === "dynamic-import" ? { path: "./hook-rest.cjs", external: true } : undefined,
        ),
    },
  ],
};

async function finishHook(): Promise<void> {
  const entry = { foreshell: "src/binary/foreshell.ts", "hook-rest": "src/binary/hook-rest.ts" };
  await build({ ...common, entry, format: "cjs", minify: true, config: false, silent: true });
  sealHook("dist");
}

// The root package holds its own copy of the four, so that one tarball installs everything.
export default defineConfig([
  ...scoped,
  { ...library, entry: { index: "src/index.ts", testing: "src/testing/index.ts" } },
  { ...common, entry: { cli: "src/binary/cli.ts" }, format: "cjs" },
  { ...hook, onSuccess: finishHook },
]);
