import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";

describe.for([
  ["module", "testing.js", 'import * as testing from "./testing.mjs"; import fc from "fast-check";'],
  ["commonjs", "testing.cjs", 'const testing = require("./testing.cjs"); const fc = require("fast-check");'],
])("the %s build", ([type, file, imports]) => {
  const dist = fileURLToPath(new URL("../dist", import.meta.url));
  const node = (cwd, code) =>
    spawnSync(process.execPath, [`--input-type=${type}`, "-e", code], { cwd, encoding: "utf8", env: {} });

  test("works without fast-check, until an arbitrary is asked for", () => {
    const folder = mkdtempSync(join(tmpdir(), "foreshell-testing-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    copyFileSync(join(dist, file), join(folder, file.replace(".js", ".mjs")));
    const { stdout, stderr } = node(
      folder,
      `${imports.split(";")[0]};
      const check = (_, context) => context.report({ message: "No.", fix: "None." });
      testing.testDetector({ id: "x", severity: "deny", programs: ["x"], check }, { fires: ["x a"] })
        .then(() => { console.log("passed"); testing.shellWord(); });`,
    );
    expect(stdout).toBe("passed\n");
    expect(stderr).toContain("npm install --save-dev fast-check");
  });

  test("gives arbitraries that combine with the caller's fast-check", () => {
    const { stdout, stderr } = node(
      dist,
      `${imports.replace(".mjs", ".js")}
      const { shellWord, shellRedirect, shellProgram, shellHeredoc } = testing;
      const all = fc.tuple(shellWord(), shellRedirect(), shellProgram(), shellHeredoc(), fc.nat());
      const { failed, numShrinks } = fc.check(fc.property(all, (drawn) => drawn[2].length < 9), { seed: 1 });
      console.log(failed, numShrinks > 0);`,
    );
    expect(stdout, stderr).toBe("true true\n");
  });
});
