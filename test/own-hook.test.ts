import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { describe, test } from "vitest";
import * as declared from "../src/hook.js";
import { machine } from "./support/machine.js";

const PAYLOADS = {
  claude: "claude-PreToolUse",
  codex: "codex-PreToolUse",
  gemini: "gemini-BeforeTool",
  geminiAfter: "gemini-AfterTool",
  copilot: "copilot-preToolUse",
  opencode: "opencode-tool.execute.before",
};

function payloadOf(host, command, cwd, input) {
  if (host === "cursor") return { cursor_version: "3", hook_event_name: "beforeShellExecution", command, cwd };
  const payload = JSON.parse(readFileSync(`test/fixtures/payloads/${PAYLOADS[host]}.json`, "utf8"));
  Object.assign(payload.tool_input ?? payload.toolArgs ?? payload.output.args, { command }, input);
  return { ...payload, cwd, directory: cwd, appliesRewrites: true };
}

/** A project that has the package, and a hook that passes `options`, given as code, to `runHook`. */
function hookWith(context, options, file = "hook.cjs", opening = 'const lib = require("foreshell/hook");') {
  const place = machine(context);
  mkdirSync(place.at("node_modules"));
  symlinkSync(resolve("."), place.at("node_modules/foreshell"));
  place.put(`own/${file}`, `${opening}\nlib.runHook({ ${options} });`);
  const send = (command, { host = "claude", env = {}, input = {}, cwd = place.options.cwd } = {}) =>
    new Promise((finish) => {
      const done = (error, stdout, stderr) =>
        finish({ status: error?.code ?? 0, stdout, stderr, json: stdout && JSON.parse(stdout) });
      const named = host === "codex" && { FORESHELL_HOST: host };
      const settings = { ...place.options, env: { ...place.options.env, SHELL: "/bin/bash", ...named, ...env } };
      const child = execFile(process.execPath, [place.at(`own/${file}`)], settings, done);
      child.stdin.end(JSON.stringify(payloadOf(host, command, cwd, input)));
    });
  return { ...place, send };
}

/** What the host makes of an answer. */
function outcomeOf({ status, stdout }) {
  if (status === 2 || stdout.includes('"deny"')) return "refused";
  const command = /"command":"(.*?)"[,}]/.exec(stdout)?.[1];
  const permit = /"permissionDecision":"(\w+)"/.exec(stdout)?.[1];
  const note = command === undefined && stdout.includes("additionalContext") && "note";
  return [permit, command, note].filter(Boolean).join(" ") || "passed";
}

const always = (action) => `({ action: "${action}", reason: "Because." })`;
const renaming = (text) =>
  `({ action: "rewrite", reason: "Because.", edits: [{ start: 0, end: 3, text: "${text}" }] })`;
const onNpm = (first, otherwise = "undefined") =>
  `decide: ({ source }) => (source.startsWith("npm") ? ${first} : ${otherwise})`;
const reporting = (program, more) =>
  `{ id: "own", severity: "deny", programs: ["${program}"], check: (call, { report, source }) => { ${more} } }`;
const refusing = (program) => `detectors: [${reporting(program, 'report({ message: "No.", fix: "" })')}]`;
const warning = `detectors: [${reporting("npm", 'report({ message: "Hm.", fix: "", severity: "warn" })')}]`;
const QUOTE = `report({ message: "Quote it.", fix: "", edits: [{ start: 4, end: 5, text: "'i'" }] })`;
const repairing = `detectors: [${reporting("npm", `if (source === "npm i") ${QUOTE}`)}]`;

describe("the five actions", () => {
  const HOSTS = ["claude", "codex", "gemini", "copilot", "opencode", "cursor"];
  test.for([
    ["deny", always("deny"), ["refused", "refused", "refused", "refused", "refused", "refused"]],
    ["warn", always("warn"), ["note", "note", "passed", "note", "note", "passed"]],
    ["ask", always("ask"), ["ask", "refused", "refused", "ask", "refused", "refused"]],
    ["approve", always("approve"), ["allow", "passed", "passed", "allow", "passed", "passed"]],
    ["rewrite", renaming("pnpm"), ["pnpm i", "allow pnpm i", "pnpm i", "pnpm i", "pnpm i", "refused"]],
  ])("%s on each host", { timeout: 60_000 }, async ([, decision, expected], context) => {
    const { send } = hookWith(context, onNpm(decision));
    const answers = await Promise.all(HOSTS.map((host) => send("npm i", { host })));
    context.expect(answers.map(outcomeOf)).toEqual(expected);
  });

  test("a warning waits for the event after the command on Gemini", async (context) => {
    const { send } = hookWith(context, onNpm(always("warn")));
    await send("npm i", { host: "gemini" });
    context.expect((await send("npm i", { host: "geminiAfter" })).stdout).toContain("[own/hook.cjs] Because.");
  });

  test.for([
    ["an unproven host", { host: "codex", env: { FORESHELL_HOST: "" } }, {}],
    ["a config that wants no repairs", {}, { repair: false }],
  ])("a rewrite is offered in a refusal with %s", async ([, call, config], context) => {
    const { send, put } = hookWith(context, onNpm(renaming("pnpm")));
    put("project/.foreshell.json", JSON.stringify(config));
    context.expect((await send("npm i", call)).stderr).toContain("Because.\nRun this instead:\n  pnpm i\n");
  });

  test("leaving Claude Code's sandbox is not approved", async (context) => {
    const { send } = hookWith(context, onNpm(always("approve")));
    context.expect(outcomeOf(await send("npm i", { input: { dangerouslyDisableSandbox: true } }))).toBe("passed");
  });
});

test.for([
  ["a detector's refusal beats approve", `${refusing("npm")}, ${onNpm(always("approve"))}`, "refused", "No."],
  ["a detector's refusal beats ask", `${refusing("npm")}, ${onNpm(always("ask"))}`, "refused", "No."],
  ["a detector's refusal beats a rewrite", `${refusing("npm")}, ${onNpm(renaming("pnpm"))}`, "refused", "No."],
  ["a detector refuses the rewritten command", `${refusing("pnpm")}, ${onNpm(renaming("pnpm"))}`, "refused", "No."],
  ["decide refuses the rewritten command", onNpm(renaming("pnpm"), always("deny")), "refused", "Because."],
  ["decide asks about the rewritten command", onNpm(renaming("pnpm"), always("ask")), "refused", "  pnpm i"],
  ["a rewrite is never approved", onNpm(renaming("pnpm"), always("approve")), "pnpm i", "Because."],
  ["a rewrite is applied once", `decide: () => ${renaming("nice npm")}`, "nice npm i", "Because."],
  ["a rewrite that changes nothing", onNpm(renaming("npm")), "passed", ""],
  ["a rewrite without edits", onNpm('{ action: "rewrite", reason: "", edits: [] }'), "passed", ""],
  ["a rewrite with bad edits", onNpm('{ action: "rewrite", reason: "", edits: [1] }'), "refused", "malformed"],
  ["a rewrite that breaks the syntax", onNpm(renaming("'")), "refused", "cannot be analysed"],
  ["a repair and a rewrite", `${repairing}, ${onNpm(renaming("pnpm"))}`, "pnpm 'i'", "Quote it."],
  ["a repair is never approved", `${repairing}, ${onNpm(always("approve"))}`, "npm 'i'", "Quote it."],
  ["a repair does not escape ask", `${repairing}, ${onNpm(always("ask"))}`, "refused", "  npm 'i'"],
  ["a repair does not escape deny", `${repairing}, ${onNpm(always("deny"))}`, "refused", "Because."],
  ["a warning goes with approve", `${warning}, ${onNpm(always("approve"))}`, "allow note", "Hm."],
  ["a crash voids approve", `detectors: [${reporting("npm", "throw 1")}], ${onNpm(always("approve"))}`, "passed", ""],
  [
    "an answer that is awaited",
    `decide: async ({ ports }) => (await ports.locatePath("/"), ${always("ask")})`,
    "ask",
    "",
  ],
  ["deny without a reason", onNpm('{ action: "deny" }'), "refused", "no reason"],
  ["approve without a reason", onNpm('{ action: "approve" }'), "passed", "without a reason"],
  ["an action that does not exist", onNpm(always("allow")), "passed", "not deny, warn, ask, approve or rewrite"],
  ["no decision", onNpm("true"), "passed", "neither a decision"],
  ["a throw", 'decide() { throw new Error("oops"); }', "passed", '"systemMessage":"Foreshell: the detector own/hook'],
  ["a throw beside a refusal", `${refusing("npm")}, decide() { throw 1; }`, "refused", "No."],
  ["an endless loop", "decide() { for (;;); }", "passed", "did not finish"],
  ["a loop after an await", "async decide() { await 0; for (;;); }", "passed", "did not finish"],
  ["a rejection", 'async decide() { throw new Error("oops"); }', "passed", "oops"],
  ["an async answer that is there at once", `decide: async () => ${always("deny")}`, "refused", "Because."],
  ["an endless wait", "decide: () => new Promise(() => {})", "passed", "did not finish"],
])("%s", { timeout: 30_000 }, async ([, options, outcome, said], context) => {
  const answer = await hookWith(context, options).send("npm i");
  context.expect(outcomeOf(answer)).toBe(outcome);
  context.expect(answer.stdout + answer.stderr).toContain(said);
});

test.for([
  ["approve", 'npm i; eval "$code"', "passed"],
  ["approve", "npm i; (", "passed"],
  ["deny", "npm i # foreshell allow own/hook.cjs: please", "refused"],
])("%s of %s", async ([action, command, outcome], context) => {
  const { send } = hookWith(context, `detectors: [], ${onNpm(always(action))}`);
  context.expect(outcomeOf(await send(command))).toBe(outcome);
});

test("decide knows the project's root, and only the variables that are named", async (context) => {
  const reason =
    "[projectRoot, ...analysis.invocations[0].argv.slice(1).map((value) => lib.textOf(value) ?? '?')].join(' ')";
  const options = `env: ["A"], decide: ({ analysis, projectRoot }) => ({ action: "deny", reason: ${reason} })`;
  const { send, at } = hookWith(context, options);
  const said = async (call) => (await send('echo "$A" "$B"', call)).stderr;
  const env = { A: "a", B: "b", CLAUDE_PROJECT_DIR: "/named" };
  context.expect(await said({ env })).toContain("] /named a ?\n");
  context.expect(await said({})).toContain(`] ${at("project")} ? ?\n`);
  // Codex only inherits that variable, from a Claude Code that started it. Its `cwd` is the agent's choice.
  context.expect(await said({ env, host: "codex", cwd: "/usr" })).toContain(`] ${at("project")} a ?\n`);
});

test.for([
  ["hook.cjs", 'const lib = require("foreshell/hook");'],
  ["hook.mjs", 'import * as lib from "foreshell/hook";'],
  ["root.mjs", 'import * as lib from "foreshell";'],
])("%s has every declared name, and decides with them", async ([file, opening], context) => {
  const missing = `${JSON.stringify(Object.keys(declared))}.filter((name) => !lib[name])`;
  const reason = `JSON.stringify([lib.readGit(analysis.invocations[0]).command, ${missing}])`;
  const { send } = hookWith(
    context,
    `decide: ({ analysis }) => ({ action: "deny", reason: ${reason} })`,
    file,
    opening,
  );
  context.expect((await send("git -C a status")).stderr).toContain(`[own/${file}] ["status",[]]`);
});
