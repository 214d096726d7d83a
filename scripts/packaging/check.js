// Packs and installs the project in every supported way, outside the checkout. It needs the npm registry.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { packages, portableLayers, root } from "../layout.js";
import { useCoreInChromium, useCoreInNode, useNodeBundles } from "./bundles.js";
import { checkLinks } from "./links.js";
import { emptyProject, freshClone, prefix, put, run, sandbox } from "./sandbox.js";
import { builtFiles, useBinary, useModules, useTypes } from "./uses.js";

const SCOPED = packages.map(({ name }) => name).filter((name) => name !== "foreshell");
const PORTABLE = portableLayers.map((layer) => `@foreshell/${layer}`);

/** `@foreshell/analysis` in `@foreshell/analysis/internal`. */
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]*/;

const DETECTOR = `const detector = defineDetector({
  id: "no-deploy",
  summary: "Refuses a deploy",
  severity: "deny",
  programs: ["deploy"],
  examples: { bad: ["deploy now"], good: ["echo deploy"] },
  check: (call, context) => context.report({ message: "No deploys.", fix: "Ask first." }),
});`;

const LIBRARY = `${DETECTOR}
assert.equal(tokenize("a | b").filter(({ kind }) => kind === "word").length, 2);
assert.equal(analyze("c=git; $c push").invocations.at(-1).program, "git");
assert.equal((await check("(deploy now)", { detectors: [detector] })).findings[0].detector, "no-deploy");
assert.equal(typeof runHook, "function");`;

const TYPES = `export const typed = defineDetector({
  id: "typed",
  summary: "Has options",
  severity: "warn",
  programs: ["git"],
  defaults: { trunk: "main" },
  examples: { bad: [], good: [] },
  check(call, { options }) {
    options.trunk satisfies string;
    // @ts-expect-error The type of an option is inferred.
    options.trunk satisfies number;
    // @ts-expect-error So are the names.
    void options.branch;
    const value = call.argv[1];
    // @ts-expect-error A value may be unknown.
    void value.text;
    // @ts-expect-error A value is not a string.
    value satisfies string;
    if (value.known) value.text satisfies string;
  },
});
export const start = () => runHook({ detectors: [typed] });`;

const tarballs = new Map();
let clone;

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const importsOf = (text) => ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName);

function installed(name, ...specifiers) {
  const folder = emptyProject(name);
  run(folder, ["npm", "install", ...specifiers]);
  return folder;
}

function useRootPackage(folder) {
  useBinary(folder, join(folder, "node_modules/.bin/foreshell"));
  useModules(folder, { "{ analyze, check, defineDetector, runHook, tokenize }": "foreshell" }, LIBRARY);

  assert.ok(!existsSync(join(folder, "node_modules/fast-check")), "fast-check must be optional");
  const harness = { "{ defineDetector }": "foreshell", "{ shellWord, testDetector }": "foreshell/testing" };
  useModules(
    folder,
    harness,
    `${DETECTOR}
    await testDetector(detector);
    await assert.rejects(testDetector(detector, { fires: ["ls"] }), /no-deploy/);
    assert.throws(() => shellWord(), /npm install --save-dev fast-check/);`,
  );
  useTypes(
    folder,
    `import { defineDetector, runHook } from "foreshell";
    import { testDetector } from "foreshell/testing";
    ${TYPES}
    void testDetector(typed, { fires: ["git push"], quiet: [] });
    // @ts-expect-error The harness takes a detector.
    void testDetector("typed");`,
  );
}

function useArbitraries(folder) {
  run(folder, ["npm", "install", `fast-check@${manifestOf(root).devDependencies["fast-check"]}`]);
  useModules(
    folder,
    { fc: "fast-check", "{ parse }": "foreshell", "{ shellProgram }": "foreshell/testing" },
    "fc.assert(fc.property(shellProgram().map(parse), ({ errors }) => errors.length === 0), { seed: 1, numRuns: 10 });",
  );
  useTypes(
    folder,
    `import type { Arbitrary } from "fast-check";
    import { shellWord } from "foreshell/testing";
    shellWord() satisfies Arbitrary<string>;
    // @ts-expect-error A word is a string.
    shellWord() satisfies Arbitrary<number>;`,
    // The declarations of fast-check itself need `exports`.
    { oldResolution: false },
  );
}

before(() => {
  clone = freshClone();
  run(clone, ["npm", "install"]);
  put(clone, "dist/stale.js", "");
  const packing = ["npm", "pack", "--json", "--pack-destination", sandbox];
  for (const words of [packing, [...packing, "--workspaces"]])
    for (const { name, filename } of JSON.parse(run(clone, words))) tarballs.set(name, join(sandbox, filename));
});

after(() => rmSync(sandbox, { recursive: true }));

test("a fresh clone runs its own binary without building again, and installing changes no file", () => {
  const builtAt = () => statSync(join(clone, "dist/foreshell.cjs")).mtimeMs;
  const earlier = builtAt();
  const words = ["npx", "foreshell", "check", "until ! pgrep -f job.sh; do sleep 10; done"];
  assert.match(run(clone, words, { status: 1 }), /deny self-matching-process/);
  assert.equal(builtAt(), earlier);
  assert.equal(run(clone, ["git", "status", "--porcelain"]), "");
});

test("the lockfile names no registry", () => {
  assert.doesNotMatch(readFileSync(join(clone, "package-lock.json"), "utf8"), /"resolved": "\w+:/);
});

test("the root tarball, installed in a project", () => {
  const folder = installed("local", tarballs.get("foreshell"));
  assert.ok(!existsSync(join(folder, "node_modules/foreshell/dist/stale.js")), "the build left an old file");
  useRootPackage(folder);
  useArbitraries(folder);
});

test("foreshell/core, in Node and bundled for Chromium", () => {
  const folder = installed("core", tarballs.get("foreshell"));
  useCoreInNode(folder);
  useCoreInChromium(folder);
});

test("a bundled hook reads a config with comments", () => {
  useNodeBundles(installed("bundled", tarballs.get("foreshell")));
});

test("the root tarball, installed with -g", () => {
  const folder = installed("elsewhere", "-g", tarballs.get("foreshell"));
  const binary = join(prefix, "bin/foreshell");
  useBinary(folder, binary);
  run(folder, [binary, "install", "claude"]);
  assert.match(run(folder, [binary, "doctor"]), /refuses a bad command/);
  useModules(join(prefix, "lib"), { "{ analyze, check, defineDetector, runHook, tokenize }": "foreshell" }, LIBRARY);
});

test("a git URL", () => useRootPackage(installed("from-git", `git+${pathToFileURL(clone)}`)));

test("the scoped packages together", () => {
  const folder = installed("scoped", ...SCOPED.map((name) => tarballs.get(name)));
  const bindings = {
    "{ tokenize }": "@foreshell/lexer",
    "{ analyze }": "@foreshell/analysis",
    "{ check, defineDetector }": "@foreshell/detectors",
    "{ runHook }": "@foreshell/hook-cli",
    "{ testDetector }": "@foreshell/testing",
  };
  useModules(folder, bindings, `${LIBRARY}\nawait testDetector(detector);`);
  const imports = Object.entries(bindings).map(([pattern, name]) => `import ${pattern} from "${name}";\n`);
  useTypes(folder, imports.join("") + TYPES);
});

test("the lexer alone", () => {
  const folder = installed("lexer", tarballs.get("@foreshell/lexer"));
  useModules(folder, { "{ parse }": "@foreshell/lexer" }, 'assert.equal(parse("if true").errors.length, 1);');
  useTypes(folder, 'import { parse } from "@foreshell/lexer";\nparse("true").errors.length satisfies number;');
});

for (const { name, folder } of packages) {
  test(`${name} imports only what it declares, and holds no path of the machine that built it`, () => {
    const { dependencies, peerDependencies } = manifestOf(join(clone, folder));
    const declared = [name, ...Object.keys({ ...dependencies, ...peerDependencies })];
    const files = builtFiles(join(clone, folder));
    assert.ok(files.length >= 4);
    for (const { name: file, text } of files) {
      for (const path of [sandbox, root, "foreshell-types-"]) assert.ok(!text.includes(path), `${file} holds ${path}`);
      if (name === "foreshell") assert.ok(!text.includes("@foreshell/"), `${file} refers to a scoped package`);
      for (const imported of importsOf(text)) {
        const owner = PACKAGE_NAME.exec(imported)[0];
        const allowed = isBuiltin(imported) ? !PORTABLE.includes(name) : declared.includes(owner);
        assert.ok(allowed || imported.startsWith("."), `${file} imports ${imported}`);
      }
    }
  });

  test(`every relative link in the tarball of ${name} resolves`, () => {
    const pages = checkLinks(tarballs.get(name));
    assert.ok(pages.includes(name === "foreshell" ? "docs/library.md" : "README.md"));
  });

  test(`${name} has a README and the licence, and passes publint and attw`, () => {
    const tarball = tarballs.get(name);
    const packed = (file) => run(sandbox, ["tar", "-xzOf", tarball, `package/${file}`]);
    assert.match(packed("README.md"), /^# /);
    assert.equal(packed("LICENSE"), readFileSync(join(root, "LICENSE"), "utf8"));
    run(sandbox, [join(root, "node_modules/.bin/publint"), "run", "--strict", tarball]);
    run(sandbox, [join(root, "node_modules/.bin/attw"), "--no-definitely-typed", tarball]);
  });
}
