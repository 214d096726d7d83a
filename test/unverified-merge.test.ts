// Real gh merges on a stand-in GitHub, and the built hook is then told that the turn has ended.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { commandsIn } from "../packages/detectors/src/shared/wording.js";
import { mergingGitHub } from "./support/merging-github.js";
import { needs } from "./support/programs.js";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const MERGE = "gh pr merge 12 --squash";

/** A checkout on the branch `topic`, with a project's own copy of Foreshell and none on PATH. */
async function project(context, settings = {}) {
  needs(context, "bash", "git", "gh");
  const home = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-")));
  const github = await mergingGitHub(join(home, "socket"), settings);
  context.onTestFinished(() => {
    github.close();
    rmSync(home, { recursive: true });
  });
  const cwd = join(home, "my app");
  const binary = join(cwd, "node_modules/foreshell/dist/foreshell.cjs");
  cpSync(dist, dirname(binary), { recursive: true });
  writeFileSync(join(home, "config.yml"), `version: "1"\nhttp_unix_socket: ${home}/socket\n`);
  const env = { PATH: process.env.PATH, HOME: home, GH_CONFIG_DIR: home, GH_TOKEN: "none", GH_TELEMETRY: "false" };
  const start = (program, words, input = "") =>
    new Promise((resolve) => {
      const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr });
      execFile(program, words, { cwd, env }, done)
        .stdin.on("error", () => {})
        .end(input);
    });
  const run = async (command) => ({ command, ...(await start("bash", ["-c", command])) });

  mkdirSync(join(home, "bin"));
  for (const program of ["bash", "git", "gh", "node"])
    symlinkSync((await run(`command -v ${program}`)).output.trim(), join(home, "bin", program));
  Object.assign(env, { PATH: join(home, "bin"), GH_NO_UPDATE_NOTIFIER: "1", GIT_ALLOW_PROTOCOL: "file" });
  await run(`git init -qb main; git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m one
    git remote add origin https://github.com/acme/widgets.git; git switch -qc topic`);

  /** Each step is a prompt, a hook's feedback or a call that has run, with its second. */
  const record = (name, steps) => {
    const rows = steps.flatMap(([second, step]) => {
      const row = { cwd, isSidechain: name.includes("subagents"), timestamp: new Date(second * 1000).toISOString() };
      if (typeof step === "string") return { ...row, type: "user", message: { content: step } };
      const { command, status, output } = step;
      const id = `call-${second}`;
      const content = status === 0 ? output : `Exit code ${status}\n${output}`;
      const result = { type: "tool_result", tool_use_id: id, is_error: status !== 0, content };
      return [
        {
          ...row,
          type: "assistant",
          message: { content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
        },
        { ...row, type: "user", message: { content: [result] } },
      ];
    });
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
    utimesSync(path, steps.at(-1)[0], steps.at(-1)[0]);
    return path;
  };
  /** Why the agent is sent back, if it is. */
  const stop = async (payload) => {
    const input = JSON.stringify({ hook_event_name: "Stop", cwd, ...payload });
    const { status, output } = await start("node", [binary, "hook"], input);
    expect(status).toBe(0);
    return output === "" ? undefined : JSON.parse(output).reason;
  };
  const endTurn = (...calls) =>
    stop({
      transcript_path: record(
        "talk.jsonl",
        ["Land it.", ...calls].map((step, at) => [at + 1, step]),
      ),
    });
  return { home, cwd, github, run, record, stop, endTurn };
}

test.for([
  ["MERGED", MERGE, {}],
  ["MERGED", `${MERGE} --auto`, {}],
  ["MERGED", "gh pr merge --squash --auto", {}],
  ["MERGED", "cd / && gh pr merge topic -R acme/widgets --auto -s", {}],
  ["OPEN", `${MERGE} --auto`, { mergeStateStatus: "BLOCKED" }],
  ["OPEN", "gh pr merge --auto -sd", { mergeStateStatus: "BLOCKED" }],
  ["OPEN", "gh pr merge 12", { queue: true }],
  ["OPEN", MERGE, { queue: true }],
  ["OPEN", `${MERGE} --auto 2>/dev/null`, { queue: true }],
])(
  "the agent is sent back only if GitHub says MERGED: %s after %s, %j",
  async ([state, command, settings], context) => {
    const { github, run, endTurn } = await project(context, settings);
    const merge = await run(command);
    expect([merge.status, github.state], merge.output).toEqual([0, state]);
    const reason = await endTurn(merge);
    expect(reason !== undefined).toBe(state === "MERGED");
    if (reason === undefined) return;
    const check = await run(commandsIn(reason)[0]);
    expect(check).toMatchObject({ status: 0, output: expect.stringMatching(/^Landed: /) });
    expect(await endTurn(merge, check)).toBeUndefined();
  },
);

test("--auto has merged if gh then left the branch and deleted it", async (context) => {
  const { github, run, endTurn } = await project(context);
  const merge = await run("gh pr merge --auto -sd");
  expect([github.state, (await run("git branch")).output]).toEqual(["MERGED", "* main\n"]);
  expect(await endTurn(merge)).toContain("verify-merge");
});

test("the remedy fails for a merge into another base", async (context) => {
  const { run, endTurn } = await project(context, { base: "stack" });
  const [check] = commandsIn(await endTurn(await run(MERGE)));
  expect(await run(check)).toMatchObject({ status: 1, output: expect.stringMatching(/^Not landed: /) });
});

test("a team's own check is offered, and counts when it succeeds for that pull request", async (context) => {
  const { cwd, run, endTurn } = await project(context);
  const detectors = { "unverified-merge": { checks: ["./landed.sh --pr {pr}"] } };
  writeFileSync(join(cwd, ".foreshell.json"), JSON.stringify({ detectors }));
  writeFileSync(join(cwd, "landed.sh"), '#!/bin/sh\n[ -z "$FAIL" ]\n', { mode: 0o755 });
  const merge = await run("gh pr merge --squash");
  expect(commandsIn(await endTurn(merge))).toEqual(["./landed.sh --pr 12"]);
  expect(await endTurn(merge, await run("./landed.sh --pr 12"))).toBeUndefined();
  expect(await endTurn(merge, await run("FAIL=1 ./landed.sh --pr 12"))).toBeDefined();
  expect(await endTurn(await run("./landed.sh --pr 12"), merge)).toBeDefined();
  expect(await endTurn({ ...merge, command: MERGE }, await run("./landed.sh --pr 13"))).toBeDefined();
});

test("a subagent's merge counts, at its own end or else at the end of the turn", async (context) => {
  const { home, run, record, stop } = await project(context);
  const merge = await run(MERGE);
  const subagent = (...more) => record("talk/subagents/agent-a.jsonl", [[11, "Land it."], [12, merge], ...more]);
  const turn = (...steps) => ({ transcript_path: record("talk.jsonl", steps) });

  const reason = await stop({
    ...turn([10, "Go."]),
    hook_event_name: "SubagentStop",
    agent_transcript_path: subagent(),
  });
  const check = await run(commandsIn(reason)[0]);
  expect(await stop(turn([10, "Go."]))).toBe(reason);
  expect(await stop(turn([9, "Go."], [10, check]))).toBe(reason);
  expect(await stop(turn([10, "Go."], [13, check]))).toBeUndefined();
  expect(await stop(turn([10, "Go."], [20, "Something else."]))).toBeUndefined();
  expect(await stop(turn([10, "Go."], [20, `Stop hook feedback:\n${reason}`]))).toBeUndefined();

  const facts = join(home, "talk/subagents/agent-a.meta.json");
  writeFileSync(facts, '{ "requestShape": "background" }');
  expect(await stop(turn([10, "Go."]))).toBeUndefined();
  writeFileSync(facts, '{ "requestShape": "background", "finished": true }');
  expect(await stop(turn([10, "Go."]))).toBe(reason);

  subagent([13, `Stop hook feedback:\n${reason}`]);
  expect(await stop(turn([10, "Go."]))).toBeUndefined();
});
