// What a user does who bundles the installed package, for a browser or for Node.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { emptyProject, put, run } from "./sandbox.js";
import { BAD, useModules, useTypes } from "./uses.js";

const CHROMIUM_TIMEOUT_MS = 120_000;
const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium does not start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

// The same module runs in both places. The examples of every detector take it through much of the analysis.
const SURVEY = String.raw`import { analyze, builtinDetectors, check, tokenize } from "foreshell/core";

export async function survey() {
  const results = [];
  for (const { examples } of builtinDetectors)
    for (const example of [...examples.bad, ...examples.good])
      for (const shell of ["bash", "zsh"]) results.push(await check(example.command ?? example, { cwd: "/repo", shell }));
  const slowLookup = () => new Promise((resolve) => setTimeout(resolve, 10, { status: 128, stdout: "", stderr: "" }));
  results.push(await check("git reset --hard", { cwd: "/repo", ports: { query: slowLookup } }));
  const source = "c=git; $c commit -m $'\\xc3\\xa9'";
  return JSON.stringify({ tokens: tokenize(source), analysis: analyze(source), results });
}`;

const PAGE = `import { survey } from "./survey.mjs";
const show = (text) => (document.querySelector("output").textContent = encodeURIComponent(text));
survey().then(show, (error) => show(error.stack));`;

const HOOK = `runHook({ detectors: builtinDetectors });`;
const HOOK_SOURCES = {
  "hook.mjs": `import { builtinDetectors, runHook } from "foreshell";\n${HOOK}`,
  "hook.cjs": `const { builtinDetectors, runHook } = require("foreshell");\n${HOOK}`,
};

function bundle(folder, entry, options) {
  const { warnings } = buildSync({ absWorkingDir: folder, entryPoints: [entry], bundle: true, ...options });
  assert.deepEqual(warnings, []);
}

export function useCoreInNode(folder) {
  useModules(
    folder,
    { "{ builtinDetectors }": "foreshell/core", "{ check }": "foreshell" },
    `const { findings } = await check(${JSON.stringify(BAD)}, { detectors: builtinDetectors });
    assert.ok(findings.some(({ detector }) => detector === "self-matching-process"));`,
  );
  // The project has no @types/node, so this fails if the types need it.
  useTypes(
    folder,
    `import { analyze, check, parse, type CheckResult } from "foreshell/core";
    // @ts-expect-error A hook needs Node.
    import { runHook } from "foreshell/core";
    parse("true").errors.length satisfies number;
    // @ts-expect-error A program may be unknown.
    analyze("true").invocations[0].program satisfies string;
    check("true") satisfies Promise<CheckResult>;`,
  );
}

/** Chromium opens a local file, and has to give the answers that Node gives. */
export function useCoreInChromium(folder) {
  put(folder, "survey.mjs", SURVEY);
  put(folder, "print.mjs", 'import { survey } from "./survey.mjs";\nprocess.stdout.write(await survey());');
  const inNode = JSON.parse(run(folder, [process.execPath, "print.mjs"]));
  const { analysis, results } = inNode;
  assert.equal(analysis.invocations[0].argv.map(({ text }) => text).join(" "), "git commit -m é");
  assert.deepEqual(new Set(results.map(({ verdict }) => verdict)), new Set(["allow", "warn", "deny"]));
  assert.ok(results.every(({ crashes }) => crashes.length === 0));

  put(folder, "page.mjs", PAGE);
  bundle(folder, "page.mjs", { platform: "browser", outfile: "page.js" });
  put(folder, "page.html", '<!doctype html><meta charset="utf-8"><output></output><script src="page.js"></script>');
  const chromium = [
    process.env.CHROMIUM ?? "chromium",
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${join(folder, "profile")}`,
  ];
  const page = pathToFileURL(join(folder, "page.html")).href;
  const words = [...chromium, "--virtual-time-budget=10000", "--dump-dom", page];
  const dom = run(folder, words, { timeout: CHROMIUM_TIMEOUT_MS });
  const shown = decodeURIComponent(/<output>(.*)<\/output>/.exec(dom)?.[1] ?? "");
  assert.ok(shown.startsWith("{"), `The page gave no answer: ${shown}`);
  assert.deepEqual(JSON.parse(shown), inNode);
}

/** Each bundle runs where no package is installed. */
export function useNodeBundles(folder) {
  const elsewhere = emptyProject("bundles-alone");
  const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: BAD }, cwd: elsewhere };
  const input = JSON.stringify(payload);
  for (const [entry, format, name] of [
    ["hook.mjs", "esm", "module.mjs"],
    ["hook.mjs", "cjs", "converted.cjs"],
    ["hook.cjs", "cjs", "script.cjs"],
  ]) {
    put(folder, entry, HOOK_SOURCES[entry]);
    bundle(folder, entry, { platform: "node", format, outfile: join(elsewhere, name) });
    const hook = (status) => run(elsewhere, [process.execPath, name], { input, status });
    put(elsewhere, ".foreshell.json", "{}");
    assert.match(hook(2), /self-matching-process/);
    put(elsewhere, ".foreshell.json", '{\n  // Too strict.\n  "detectors": { "self-matching-process": "warn", },\n}\n');
    assert.match(hook(0), /self-matching-process/);
  }
}
