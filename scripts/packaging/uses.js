// What a user does with an installed package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../layout.js";
import { put, run } from "./sandbox.js";

export const BAD = "until ! pgrep -f job.sh; do sleep 10; done";

export function useBinary(folder, binary) {
  assert.match(run(folder, [binary, "check", "--platform", "linux", BAD], { status: 1 }), /deny self-matching-process/);
  run(folder, [binary, "check", "git status"]);

  const hook = (command, status) => {
    const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: folder };
    return run(folder, [binary, "hook"], { input: JSON.stringify(payload), status });
  };
  assert.match(hook(BAD, 2), /self-matching-process/);
  assert.equal(hook("git status"), "");

  // Only a config with comments loads the binary's one dependency.
  put(folder, ".foreshell.json", '{\n  // Too strict.\n  "detectors": { "self-matching-process": "warn", },\n}\n');
  const listed = JSON.parse(run(folder, [binary, "detectors", "--json"]));
  assert.equal(listed.find(({ id }) => id === "self-matching-process").severity, "warn");
  assert.match(hook(BAD), /self-matching-process/);
  rmSync(join(folder, ".foreshell.json"));
}

/** Runs `body` twice, with each `{ pattern: "package" }` bound by `import` and by `require`. */
export function useModules(folder, bindings, body) {
  const all = Object.entries({ assert: "node:assert/strict", ...bindings });
  const forms = {
    "use.mjs": ([pattern, name]) => `import ${pattern} from "${name}";`,
    "use.cjs": ([pattern, name]) => `const ${pattern} = require("${name}");`,
  };
  for (const [file, form] of Object.entries(forms)) {
    put(folder, file, `${all.map(form).join("\n")}\n(async () => {\n${body}\nconsole.log("done");\n})();\n`);
    // Recent releases of Node can require an ES module, which would hide a wrong entry from this check.
    const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
    assert.equal(run(folder, [process.execPath, ...flags, file]), "done\n");
  }
}

/** Compiles `source` as an ES module, as CommonJS, and with the resolution that ignores `exports`. */
export function useTypes(folder, source, { oldResolution = true } = {}) {
  const compilers = [
    [["types.mts", "types.cts"], { module: "node16" }],
    ...(oldResolution ? [[["types.ts"], { module: "commonjs", moduleResolution: "node10" }]] : []),
  ];
  for (const [files, options] of compilers) {
    for (const file of files) put(folder, file, source);
    const compilerOptions = { ...options, strict: true, noEmit: true, target: "es2022", skipDefaultLibCheck: true };
    put(folder, "tsconfig.json", JSON.stringify({ compilerOptions, files }));
    run(folder, [process.execPath, join(root, "node_modules/typescript/bin/tsc")]);
  }
}

export function builtFiles(folder) {
  return readdirSync(join(folder, "dist"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, path, name }) => ({ name, text: readFileSync(join(parentPath ?? path, name), "utf8") }));
}
