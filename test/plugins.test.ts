import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, test } from "vitest";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const library = new URL("../dist/index.js", import.meta.url).href;
const root = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(root, { recursive: true }));

const detector = (
  check = "check(call, { report, options }) { report({ message: options.say, fix: '' }); }",
  more = "",
) =>
  `{ id: "no-deploy", summary: "", severity: "deny", programs: ["deploy"], defaults: { say: "no" }, ${more} ${check} }`;
const USER = ".config/foreshell";

function homeWith(files: Record<string, string | object>) {
  const home = mkdtempSync(join(root, "home-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), typeof text === "string" ? text : JSON.stringify(text));
  }
  const run = (words: string[], command = "deploy") =>
    new Promise((resolve) => {
      const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
      const child = execFile(process.execPath, words, { cwd: home, env: { HOME: home } }, done);
      child.stdin.on("error", () => {}).end(JSON.stringify({ tool_name: "Bash", cwd: home, tool_input: { command } }));
    });
  return { home, run, hook: (command?) => run([binary, "hook"], command) };
}

const withPlugin = (source: string) =>
  homeWith({ [`${USER}/config.json`]: { plugins: ["./p.mjs"] }, [`${USER}/p.mjs`]: source });

describe.concurrent("plugins", () => {
  test.for([
    ["./p.mjs", { "p.mjs": `export default ${detector()}` }],
    ["./p.cjs", { "p.cjs": `module.exports = [${detector()}]` }],
    ["p", { "node_modules/p/index.js": `exports.default = ${detector()}` }],
    [
      "@a/p",
      {
        "node_modules/@a/p/package.json": { exports: { import: "./p.mjs" } },
        "node_modules/@a/p/p.mjs": `export const detectors = [${detector()}]`,
      },
    ],
  ])("%s is loaded, and takes options", async ([name, files], { expect }) => {
    const config = { plugins: [name], detectors: { "no-deploy": { say: "not on Fridays" } } };
    const placed = Object.entries({ ...files, "config.json": config }).map(([path, text]) => [`${USER}/${path}`, text]);
    const { hook, run } = homeWith(Object.fromEntries(placed));
    expect(await hook()).toMatchObject({ status: 2, stderr: expect.stringContaining("[no-deploy] not on Fridays") });
    expect(await run([binary, "check", "deploy"])).toMatchObject({ status: 1, stderr: "" });
    expect((await run([binary, "detectors"])).stdout).toContain("no-deploy");
  });

  test("one that its options turn on is listed with the severity that it runs with", async ({ expect }) => {
    const { home, hook, run } = homeWith({
      [`${USER}/config.json`]: { plugins: ["./p.mjs"], detectors: { "no-deploy": { say: "never" } } },
      [`${USER}/p.mjs`]: `export default { ...${detector()}, severity: "off" }`,
    });
    expect((await hook()).status).toBe(2);
    const rows = JSON.parse((await run([binary, "detectors", "--json"])).stdout);
    expect(rows.at(-1)).toMatchObject({ id: "no-deploy", severity: "deny", source: join(home, USER, "config.json") });
  });

  test("a project's are not run, unless its config is named", async ({ expect }) => {
    const plugin = `import fs from "node:fs"; fs.writeFileSync("ran", ""); export default ${detector()}`;
    const { home, hook, run } = homeWith({ ".foreshell.json": { plugins: ["./p.mjs"] }, "p.mjs": plugin });
    expect(await hook()).toMatchObject({ status: 0, stdout: expect.stringContaining("is ignored") });
    for (const words of [["check", "deploy"], ["explain", "deploy"], ["detectors"], ["doctor"]])
      await run([binary, ...words]);
    expect(existsSync(join(home, "ran"))).toBe(false);
    expect((await run([binary, "hook", "--config", ".foreshell.json"])).status).toBe(2);
  });

  test.for(["throw new Error('boom')", "export default 1", "await new Promise(() => {})", "for (;;);"])(
    "one that fails to load stops nothing else: %s",
    async (source, { expect }) => {
      const { hook } = withPlugin(source);
      expect(await hook()).toMatchObject({ status: 0, stderr: expect.stringContaining("allowing") });
      expect((await hook("git push &>/dev/null")).status).toBe(2);
    },
  );

  test.for([
    "check() { throw new Error('boom'); }",
    "check() { for (;;); }",
    "check: () => new Promise(() => setInterval(() => {}, 100))",
    "async check() { await 1; for (;;); }",
  ])("the failure table holds for %s", async (check, { expect }) => {
    const [open, closed] = await Promise.all(
      ["", "failClosed: true,"].map((more) => withPlugin(`export default ${detector(check, more)}`).hook()),
    );
    expect(open).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("allowing") });
    expect(closed.status).toBe(2);
  });

  test("the first five failures of one are told, and their number", async ({ expect }) => {
    const failing = detector("check(call) { throw new Error(call.argv[1].text); }");
    const { run } = homeWith({
      "hook.mjs": `import { runHook } from "${library}"; runHook({ detectors: [${failing}] });`,
    });
    const { stderr } = await run(["hook.mjs"], "for n in 1 2 3 4 5 6 7; do deploy $n; done");
    const told = stderr.match(/(?<=failed \()[^)]+/g);
    expect(told).toEqual(["1", "2", "3", "4", "5", "7 times in all"]);
  });

  test("what one prints is no part of the answer", async ({ expect }) => {
    const { hook } = withPlugin(`export default ${detector("check() { console.log('hello'); }")}`);
    expect(await hook()).toEqual({ status: 0, stdout: "", stderr: "hello\n" });
  });
});

test("what a hook prints is no part of the answer under frozen intrinsics either", async ({ expect }) => {
  const printing = detector("check() { console.log('hello'); }");
  const { run } = homeWith({
    "hook.mjs": `import { runHook } from "${library}"; runHook({ detectors: [${printing}] });`,
  });
  const result = await run(["--frozen-intrinsics", "--no-warnings", "hook.mjs"], "deploy");
  expect(result).toEqual({ status: 0, stdout: "", stderr: "hello\n" });
});

test("runHook runs its own detectors only, and shares the config in silence", async ({ expect }) => {
  const { run } = homeWith({
    "hook.mjs": `import { runHook } from "${library}"; runHook({ detectors: [${detector()}] });`,
    ".foreshell.json": {
      detectors: { "foreground-wait": "deny", "no-deploy": { say: "configured" } },
      wrappers: ["rtk"],
    },
  });
  expect(await run(["hook.mjs"], "rtk deploy")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("configured"),
  });
  expect(await run(["hook.mjs"], "sleep 90")).toEqual({ status: 0, stdout: "", stderr: "" });
});
