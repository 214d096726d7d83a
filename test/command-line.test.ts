import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { needs } from "./support/programs.js";

const binary = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "foreshell-"));
const env = { PATH: process.env.PATH, HOME: folder, TERM: "xterm", NODE: process.execPath, BINARY: binary };
const settings = { cwd: folder, env, encoding: "utf8", maxBuffer: 1 << 28 };
afterAll(() => rmSync(folder, { recursive: true }));

function foreshell(words: string[], input = "") {
  const { status, stdout, stderr } = spawnSync(process.execPath, [binary, ...words], { ...settings, input });
  return { status, stdout, stderr };
}

const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const payload = (name, command) => {
  const captured = readJson(`fixtures/payloads/claude-${name}.json`);
  return JSON.stringify({ ...captured, tool_input: { ...captured.tool_input, command } });
};
const WAIT = "until ! pgrep -af job.sh; do sleep 10; done";
const SILENT = { status: 0, stdout: "", stderr: "" };

describe("hook", () => {
  test.for(["PreToolUse", "PreToolUse-background", "PreToolUse-Monitor"])("refuses a wait in %s", (name) => {
    const answer = foreshell(["hook"], payload(name, WAIT));
    expect(answer).toMatchObject({ status: 2, stdout: "" });
    for (const text of ["[j]ob.sh", 'kill -0 "$PID"', "Nothing in this call ran."])
      expect(answer.stderr).toContain(text);
  });

  test("refuses a syntax error", () => {
    const answer = foreshell(["hook"], payload("PreToolUse", "echo 'open"));
    expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot parse line 1, column 6") });
  });

  test.for([
    ["a mention", payload("PreToolUse", `cat > README.md <<'EOF'\nDon't: ${WAIT}\nEOF`)],
    ["an event after the command", payload("PostToolUse", WAIT)],
    ["the end of a turn", payload("Stop", undefined)],
    ["a Monitor without a command", payload("PreToolUse-Monitor", undefined)],
    [
      "another tool",
      JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Task", tool_input: { command: WAIT } }),
    ],
  ])("passes %s in silence", ([, input]) => expect(foreshell(["hook"], input)).toEqual(SILENT));

  test.for(["", "not json", "null", "[]", payload("PreToolUse", 7)])(
    "reports and passes unreadable payload %#",
    (input) => {
      expect(foreshell(["hook"], input)).toEqual({
        ...SILENT,
        stderr: expect.stringMatching(/payload \(.+\); allowing/),
      });
    },
  );

  test("a warning is a note, with no decision", () => {
    const { status, stdout } = foreshell(["hook"], payload("PreToolUse", "ps aux | grep job"));
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining("[j]ob") },
    });
  });

  test("a refusal has every finding, and each remedy once", () => {
    const { stderr } = foreshell(["hook"], payload("PreToolUse", "ps ax | grep -q three && pgrep -af four"));
    for (const text of ["[t]hree", "[f]our"]) expect(stderr).toContain(text);
    expect(stderr.match(/The command, corrected/g)).toHaveLength(1);
  });

  test.for([["--nonsense"], ["--config", "missing.json"]])(
    "the registration %s neither blocks nor disarms it",
    (words) => {
      expect(foreshell(["hook", ...words], payload("PreToolUse", "ls"))).toMatchObject({
        status: 0,
        stderr: expect.stringContaining(words.at(-1)),
      });
      expect(foreshell(["hook", ...words], payload("PreToolUse", WAIT)).status).toBe(2);
    },
  );

  test("reads a payload of megabytes", () => {
    expect(foreshell(["hook"], payload("PreToolUse", `: '${"é".repeat(1 << 20)}'; ${WAIT}`)).status).toBe(2);
  });

  test("loads no stream, terminal or process module", () => {
    writeFileSync(
      join(folder, "spy.cjs"),
      'process.on("exit", () => require("fs").writeSync(1, process.moduleLoadList.join("\\n")))',
    );
    const { stdout } = spawnSync(process.execPath, ["-r", "./spy.cjs", binary, "hook"], {
      ...settings,
      input: payload("PreToolUse", WAIT),
    });
    expect(stdout).toContain("NativeModule fs");
    expect(stdout).not.toMatch(/^NativeModule (net|tty|child_process)$/m);
  });
});

describe("check", () => {
  test.for([
    [["ls"], 0],
    [[""], 0],
    [["ps aux | grep job"], 0],
    [[WAIT], 1],
    [["--", WAIT], 1],
    [["--platform", "linux", "pgrep -f job"], 1],
    [["pgrep -f job", "--platform=darwin", "--host", "codex", "--shell", "zsh", "--background", "--cwd", "."], 0],
  ])("%j exits with %i", ([words, status]) =>
    expect(foreshell(["check", ...words])).toMatchObject({ status, stderr: "" }),
  );

  test("underlines the span", () => {
    expect(foreshell(["check", "ls\n: 日本 && pgrep -af job; ls"]).stdout.split("\n").slice(0, 3)).toEqual([
      "deny self-matching-process",
      "  2:9 │ : 日本 && pgrep -af job; ls",
      "      │           ^^^^^^^^^^^^^",
    ]);
  });

  test("--json, from stdin", () => {
    expect(JSON.parse(foreshell(["check", "--json", "--background", "-"], WAIT).stdout)).toEqual({
      verdict: "deny",
      findings: [
        {
          detector: "self-matching-process",
          severity: "deny",
          message: expect.any(String),
          fix: expect.any(String),
          start: 8,
          end: 24,
        },
      ],
      gaps: [],
    });
  });

  test("says what it did not analyse", () => {
    expect(foreshell(["check", "echo 'open"]).stdout).toMatch(/not analysed: .*never closed/);
  });

  test("--config", () => {
    writeFileSync(
      join(folder, "quiet.json"),
      '{ "detectors": { "self-matching-process": "off", "foreground-wait": "off" } }',
    );
    expect(foreshell(["check", "--config", "quiet.json", WAIT]).status).toBe(0);
    expect(foreshell(["hook", "--config", "quiet.json"], payload("PreToolUse", WAIT))).toEqual(SILENT);
  });
});

describe("a project's config", () => {
  const cwd = join(folder, "configured");
  const problem = `${cwd}/.foreshell.json:3: unknown key "mutation"; the nearest is "mutations"`;
  // A conversation of its own, which has had no warning yet.
  const place = { cwd, session_id: "configured" };
  const hook = (command) =>
    foreshell(["hook"], JSON.stringify({ ...JSON.parse(payload("PreToolUse", command)), ...place }));
  mkdirSync(cwd);
  writeFileSync(join(cwd, ".foreshell.json"), '{ // ours\n"wrappers": ["rtk"],\n"mutation": [],\n}');

  test("check and explain use it, and print its problems", () => {
    expect(foreshell(["check", "--cwd", cwd, "rtk pkill -f job.sh"])).toMatchObject({
      status: 1,
      stderr: `foreshell: ${problem}\n`,
    });
    expect(JSON.parse(foreshell(["explain", "--json", "--cwd", cwd, "rtk ls"]).stdout).invocations).toHaveLength(2);
  });

  test("the hook finds it from the payload, and tells the user", () => {
    const systemMessage = `Foreshell: ${problem}`;
    expect(hook("ls")).toMatchObject({ status: 0, stdout: `${JSON.stringify({ systemMessage })}\n` });
    expect(JSON.parse(hook("ps aux | grep job").stdout)).toEqual({
      systemMessage,
      hookSpecificOutput: expect.anything(),
    });
    expect(hook("rtk pkill -f job.sh")).toMatchObject({ status: 2, stderr: expect.stringContaining(problem) });
  });
});

describe("explain", () => {
  const exact = { under: null, recursive: false, invocation: 0 };

  test.for([
    ["cat a", [{ ...exact, op: "read", path: "/p/a" }]],
    [":; rm -r build", [{ ...exact, op: "remove", path: "/p/build", recursive: true, invocation: 1 }]],
    ["rm out/*.o", [{ ...exact, op: "remove", path: null, under: "/p/out", pathPieces: expect.any(Array) }]],
    ["> log", [{ ...exact, op: "write", path: "/p/log", invocation: null }]],
    ["frobnicate", [{ ...exact, op: "unknown", path: null }]],
    ["echo hi", []],
  ])("--json lists the effects of %s", ([command, effects]) => {
    expect(
      JSON.parse(foreshell(["explain", "--json", "--shell", "bash", "--cwd", "/p", command]).stdout).effects,
    ).toEqual(effects);
  });

  test("shows each effect once, with the programs that have it", () => {
    const { stdout } = foreshell([
      "explain",
      "--shell",
      "bash",
      "--cwd",
      "/p",
      "cat a; wc a; rm -r b; > c; frobnicate",
    ]);
    const lines = [
      "Effects",
      "├─ reads /p/a  (cat, wc)",
      "├─ removes /p/b and all below it  (rm)",
      "├─ writes /p/c  (a redirect)",
      "└─ may do anything  (frobnicate)",
    ];
    expect(stdout).toContain(lines.join("\n"));
  });

  test.for([
    ["claude", "nobody"],
    ["codex", "errexit"],
  ])("knows who sees a failure after set -e on %s", ([host, status]) => {
    const { invocations } = JSON.parse(foreshell(["explain", "--json", "--host", host, "set -e; make; ls"]).stdout);
    expect(invocations[1]).toMatchObject({ program: "make", status });
  });

  test("draws what runs, what is written, and why a value is unknown", () => {
    const { stdout } = foreshell(["explain", "--cwd", "/p", `sudo sh -c 'ls "a b"'; echo "at $(date)" > note`]);
    expect(stdout).toContain(
      "├─ sudo sh -c 'ls \"a b\"'\n│  └─ sh -c 'ls \"a b\"'\n│     └─ ls 'a b'\n├─ in $(…)\n│  └─ date",
    );
    expect(stdout).toContain("Writes\n└─ /p/note\n     > at ‹$(date …)›\n     unknown: the output of `date`");
  });

  test("--json", () => {
    expect(
      JSON.parse(foreshell(["explain", "--json", "--cwd", "/p", 'echo hi > f; wc "$X" ~ < f']).stdout),
    ).toMatchObject({
      invocations: [
        {
          program: "echo",
          argv: ["echo", "hi"],
          cwd: "/p",
          stdout: { kind: "file", path: "/p/f" },
          span: { start: 0 },
        },
        { argv: ["wc", null, folder], stdin: "hi\n", via: [], remote: false },
      ],
      writes: [{ path: "/p/f", content: "hi\n" }],
      gaps: [],
    });
  });
});

test.for([
  ["echo a > f; python3 x.py; cat f", "which `python3 x.py` may have changed"],
  ["echo a > f; [ -e m ] && echo b >> f; cat f", "which way a test goes: "],
  ['d=$(date); echo "${d%x}" > f', "from the output of `date`"],
])("explain says why the file of %s is unknown", ([command, reason]) => {
  expect(foreshell(["explain", command]).stdout.split("Writes")[1]).toContain(reason);
});

describe("every command", () => {
  test.for([[], ["check"], ["explain"], ["hook"]])("%s --help", (words) => {
    expect(foreshell([...words, "--help"])).toEqual({
      ...SILENT,
      stdout: expect.stringContaining(`Usage: foreshell ${words}`),
    });
  });

  test("--version", () => expect(foreshell(["--version"]).stdout).toBe(`${readJson("../package.json").version}\n`));

  test.for([
    [[], "Usage"],
    [["constructor"], "unknown command constructor"],
    [["check", "--jsno", "ls"], "unknown option --jsno"],
    [["check", "--json=no", "ls"], "takes no value"],
    [["check", "ls", "--host"], "needs a value"],
    [["check", "--shell", "fish", "ls"], "bash, zsh"],
    [["check", "--config", "missing.json", "ls"], "missing.json"],
    [["explain", "ls", "src"], "in quotes"],
    [["explain", "--platform", "plan9", "ls"], "linux, darwin"],
  ])("%j is misuse", ([words, text]) => {
    expect(foreshell(words)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(text) });
  });

  test.for([["check"], ["explain"], ["explain", "--json"]])("%s shows control characters", (words) => {
    const { stdout } = foreshell([...words, "pgrep -af job; echo '\x1b[2J\x9b\r\u202e' > f"]);
    expect(stdout).toMatch(/\\(x|u00)1b/);
    expect(stdout).not.toMatch(/[\x1b\x9b\r\u202e]/);
  });

  test.for([
    [{}, true],
    [{ NO_COLOR: "1" }, false],
    [{ TERM: "dumb" }, false],
  ])("on a terminal with %j, colour is %s", ([more, coloured], context) => {
    // util-linux has both unshare and script.
    needs(context, "pid-namespace");
    const { stdout } = spawnSync("script", ["-qc", '"$NODE" "$BINARY" check ls', "/dev/null"], {
      ...settings,
      env: { ...env, ...more },
    });
    expect(stdout).toContain("no findings");
    expect(stdout.includes("\x1b[")).toBe(coloured);
  });

  test("large output arrives whole through a slow pipe, and a closed pipe is no error", () => {
    const input = "ls some/long/path\n".repeat(5000);
    const piped = (rest) =>
      spawnSync("sh", ["-c", `"$NODE" "$BINARY" explain --json - | ${rest}`], { ...settings, input });
    expect(JSON.parse(piped("{ sleep 1; cat; }").stdout).invocations).toHaveLength(5000);
    expect(piped("head -c 1")).toMatchObject({ stdout: "{", stderr: "" });
  });
});
