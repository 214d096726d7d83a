// Each `ts` and `js` block is a whole module. A first line such as `// detector.js` names it, so that another block of
// its page can import it, and a comment after `console.log(…);` states the line that it prints.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtinDetectors } from "@foreshell/detectors";
import typescript from "typescript";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { brokenLinks, FENCE, linksOf } from "../scripts/markdown.js";
import { claudePayload, consumer, examples, root } from "./support/consumer.js";

const read = (page) => readFileSync(join(root, page), "utf8");
const manual = readdirSync(join(root, "docs"), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const pages = ["README.md", "CONTRIBUTING.md", ...manual, ...examples.map((name) => `examples/${name}/README.md`)];

const { folder, env } = consumer("@foreshell", "@types", "fast-check", "vitest");
afterAll(() => rmSync(folder, { recursive: true }));

const samples = pages.flatMap((page) =>
  [...read(page).matchAll(FENCE)]
    .filter(([, language]) => language === "ts" || language === "js")
    .map(([, language, code], index) => {
      const name = /^\/\/ ([\w.-]+\.m?[jt]s)\n/.exec(code)?.[1] ?? `sample-${index + 1}.${language}`;
      const path = join(folder, page, name);
      return { title: `${page}: ${name}`, code, path, script: path.replace(/ts$/, "js") };
    }),
);

describe("code samples", () => {
  beforeAll(() => {
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    const compilerOptions = { module: "ESNext", target: "ES2022" };
    for (const { code, path, script } of samples) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, code);
      if (script !== path) writeFileSync(script, typescript.transpileModule(code, { compilerOptions }).outputText);
    }
  });

  // `npm test` builds no declarations, so the types come from the source that they are made of.
  test("compile under strict", () => {
    const { compilerOptions } = JSON.parse(read("tsconfig.json"));
    const paths = { ...compilerOptions.paths, foreshell: ["./src/index.ts"], "foreshell/*": ["./src/*"] };
    const settings = { ...compilerOptions, paths, baseUrl: root, checkJs: true, allowJs: true };
    const { options } = typescript.convertCompilerOptionsFromJson(settings, root);
    const files = samples.map(({ path }) => path);
    const program = typescript.createProgram(files, options);
    const problems = samples.flatMap(({ title, path }) => {
      const file = program.getSourceFile(path);
      return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
        ({ messageText }) => `${title}: ${typescript.flattenDiagnosticMessageText(messageText, "\n")}`,
      );
    });
    expect(files).not.toEqual([]);
    expect(problems).toEqual([]);
  });

  test.for(samples)("$title runs", ({ code, script }) => {
    const run = (words, input = "") =>
      spawnSync(process.execPath, words, { cwd: dirname(script), env, input, encoding: "utf8" });
    if (code.includes("runHook(")) {
      const refused = "git push -f origin main; pkill -f job.sh; echo stopped";
      expect(run([script], claudePayload("ls", folder))).toMatchObject({ status: 0, stdout: "", stderr: "" });
      expect(run([script], claudePayload(refused, folder))).toMatchObject({ status: 2, stdout: "" });
      return;
    }
    const underVitest = code.includes('from "vitest"');
    if (underVitest) {
      const config = `export default ${JSON.stringify({ test: { include: [script], testTimeout: 300_000 } })};`;
      writeFileSync(join(dirname(script), "vitest.config.js"), config);
    }
    const { status, stdout, stderr } = run(
      underVitest ? [join(root, "node_modules/vitest/vitest.mjs"), "run"] : [script],
    );
    expect(status, stdout + stderr).toBe(0);
    const stated = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map((match) => match[1]);
    if (stated.length > 0) expect(stdout.trimEnd().split("\n")).toEqual(stated);
  });
});

test.for(pages)("the links of %s resolve", (page) => expect(brokenLinks(root, page)).toEqual([]));

describe("the README", () => {
  const readme = read("README.md");
  const rows = readme.split("\n").filter((line) => line.startsWith("|"));

  test("has every page in a table", () => {
    const listed = linksOf(rows.join("\n"));
    expect(manual.filter((page) => !listed.includes(page))).toEqual([]);
  });

  test("has every detector in a table, with its default severity", () => {
    const listed = rows.flatMap(
      (row) => /^\| \[([\w-]+)\]\(docs\/detectors\/\1\.md\) \| (\w+) /.exec(row)?.slice(1).join(" ") ?? [],
    );
    expect(listed.sort()).toEqual(builtinDetectors.map(({ id, severity }) => `${id} ${severity}`).sort());
  });

  test("shows the refusal that the hook gives", () => {
    const blocks = [...readme.matchAll(FENCE)].map((match) => match[2]);
    const at = blocks.findIndex((block) => block.startsWith("Foreshell refused"));
    const settings = { env, input: claudePayload(blocks[at - 1].trimEnd(), folder), encoding: "utf8" };
    const answer = spawnSync(process.execPath, [join(root, "dist/foreshell.cjs"), "hook"], settings);
    expect(answer).toMatchObject({ status: 2, stderr: blocks[at] });
  });
});
