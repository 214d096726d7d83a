// Declarations are emitted once for the whole repository and then bundled for each entry. tsup's own `dts` would
// type-check the sources again for every package, which takes several times as long as the rest of the build.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import { root } from "./layout.js";

const HARMLESS_WARNINGS = ["CIRCULAR_DEPENDENCY", "UNUSED_EXTERNAL_IMPORT"];
/** Only a user who emits declarations has to be able to name a type, and no user imports an internal entry. */
const UNNAMED_INTERNAL_TYPE = /Entry "internal\.d\.c?ts" still references private shared type exports/;

function emit(folder) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const output = { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: root, outDir: folder };
  const { diagnostics } = ts.createProgram(fileNames, { ...options, ...output, noCheck: true }).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

/**
 * Calls `use` with a function that bundles entries, given as `{ name: "src/file.ts" }`. The scoped packages stay
 * imports unless `selfContained` is set.
 */
export async function withDeclarations(use) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-types-")));
  const emitted = (source) => resolve(folder, source.replace(/\.[jt]s$/, ".d.ts"));
  const bundle = (entries, { selfContained }) => {
    const resolveId = (name, importer) => {
      if (isAbsolute(name)) return name;
      if (name.startsWith(".")) return emitted(resolve(dirname(importer), name));
      const [, scoped, entry = "index"] = /^@foreshell\/([^/]+)(?:\/(.+))?/.exec(name) ?? [];
      return scoped && selfContained ? emitted(`packages/${scoped}/src/${entry}.ts`) : false;
    };
    return rollup({
      input: Object.fromEntries(Object.entries(entries).map(([name, source]) => [name, emitted(source)])),
      plugins: [{ name: "emitted", resolveId }, dts()],
      treeshake: { moduleSideEffects: false },
      onwarn({ code, message }) {
        const harmless = HARMLESS_WARNINGS.includes(code) || UNNAMED_INTERNAL_TYPE.test(message);
        if (!harmless) throw new Error(message);
      },
    });
  };
  try {
    emit(folder);
    return await use(bundle);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
