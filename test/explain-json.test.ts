// `explain --json`, as a hook in another language uses it. Every output here is held to the published schema.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Ajv from "ajv";
import { afterAll, describe, expect, test } from "vitest";
import { BINARY } from "./support/machine.js";

const PAYLOADS = "test/fixtures/payloads";
const home = mkdtempSync(join(tmpdir(), "foreshell-"));
afterAll(() => rmSync(home, { recursive: true }));

const schemaText = readFileSync("explain.schema.json", "utf8");
/** The published schema leaves room for later releases. This one takes only the fields and kinds that it names. */
const closedSchema = JSON.parse(schemaText, (_key, value) => {
  if (value?.type === "object") return { ...value, additionalProperties: false };
  return value?.examples ? { ...value, enum: value.examples } : value;
});
const validators = [JSON.parse(schemaText), closedSchema].map((schema) => new Ajv().compile(schema));

function run(words: string[], input = "") {
  const options = { cwd: home, env: { HOME: home, SHELL: "/bin/zsh" }, input, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [BINARY, "explain", "--json", ...words], options);
}

function explain(words: string[], input?: string) {
  const { status, stdout, stderr } = run(words, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const output = JSON.parse(stdout);
  for (const validate of validators) expect(validate(output) || validate.errors).toBe(true);
  return output;
}

const ofCommand = (command: string) => explain(["--shell", "bash", "--cwd", "/p", "-"], command);
const ofPayload = (payload: object, ...words: string[]) => explain(["--payload", ...words], JSON.stringify(payload));
const claude = (command: unknown, cwd = "/p") => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
  cwd,
});

test("unknown words differ by their pieces", () => {
  const { invocations, effects } = ofCommand('rm build/*.o * "$X/y" $X ""');
  const { argv, argvPieces, argvSplits } = invocations[0];
  const variable = { kind: "variable", name: "X", id: argvPieces[3][0].id };
  expect(argv).toEqual(["rm", null, null, null, null, ""]);
  expect(argvPieces).toMatchObject([
    ["rm"],
    ["build/", { kind: "glob", pattern: "*.o" }],
    [{ kind: "glob", pattern: "*" }],
    [variable, "/y"],
    [variable],
    [],
  ]);
  expect(argvSplits).toEqual([false, true, true, false, true, false]);
  expect(effects).toContainEqual(expect.objectContaining({ under: "/p/build", pathPieces: expect.any(Array) }));
});

test.for([
  ["sh", { stdinSource: { kind: "caller" } }],
  ["sh </dev/null", { stdinSource: { kind: "empty" }, stdin: "" }],
  ["wc <<E\na\nE", { stdinSource: { kind: "heredoc" }, stdin: "a\n" }],
  ["wc <<<a", { stdinSource: { kind: "heredoc" }, stdin: "a\n" }],
  ["echo a | wc", { stdinSource: { kind: "pipe" }, stdin: "a\n" }],
  ["wc < <(echo a)", { stdinSource: { kind: "pipe" }, stdin: "a\n" }],
  ["curl x | sudo sh", { stdinSource: { kind: "pipe" }, stdinPieces: [{ kind: "output", invocation: 0 }] }],
  ["wc <.env", { stdinSource: { kind: "file", path: "/p/.env" }, stdinPieces: [{ kind: "file", path: "/p/.env" }] }],
  ['wc <"/a/$F"', { stdinSource: { kind: "file", path: null, pathPieces: ["/a/", { name: "F" }] } }],
  ["wc </dev/zero", { stdinSource: { kind: "file", path: "/dev/zero" } }],
  ["wc <&$FD", { stdinSource: { kind: "unknown" } }],
] as const)("the input of %j", ([command, expected]) => {
  expect(ofCommand(command).invocations.at(-1)).toMatchObject(expected);
});

test.for([
  ["HUSKY=0 git commit", [{ name: "HUSKY", value: "0" }]],
  ["env HUSKY=0 git commit", [{ name: "HUSKY", value: "0" }]],
  ["A=x$B git commit", [{ name: "A", value: null, valuePieces: ["x", { name: "B" }] }]],
  ["A=1 ls; git commit", []],
] as const)("the assignments of %s", ([command, assignments]) => {
  expect(ofCommand(command).invocations.at(-1)).toMatchObject({ program: "git", assignments });
});

test("rarer fields and kinds are in the schema, and values that share parts stay small", () => {
  const { invocations, gaps } = ofCommand(
    [
      't=$(mktemp); f() { cat "$t" >>"$LOG"; }; f & (cd "$D"; ls `pwd` $?); trap "rm x" EXIT',
      'while read -r l; do n=$n$l; ssh h ls "${l%x}"; done; [ -e a ] && b=1 || b=2; eval "echo $b $n"; echo $b $n',
      'find "$D" -name "*.o" -delete; echo a >f; python3 x.py; cat f >g; $P',
      'x=$(a "$x" "$x");'.repeat(30),
    ].join("\n"),
  );
  expect(gaps).not.toEqual([]);
  expect(JSON.stringify(invocations.at(-1)).length).toBeLessThan(1000);
});

test("the schema rejects what is not the output", () => {
  const output = ofCommand("ls");
  output.invocations[0].argvPieces = [[{ name: "X" }]];
  expect(validators.map((validate) => validate(output))).toEqual([false, false]);
});

describe("--payload", () => {
  test.for(readdirSync(PAYLOADS))("reads %s", (file) => {
    const payload = JSON.parse(readFileSync(join(PAYLOADS, file), "utf8"));
    const input = payload.tool_input ?? payload.toolArgs ?? payload.output?.args;
    const isBefore = /pre|before/i.test(file);
    const { command, host, invocations } = ofPayload(payload);
    expect(command).toBe(isBefore ? (input ?? payload).command : null);
    expect(invocations.length > 0).toBe(isBefore);
    if (isBefore) expect(file).toContain(host);
  });

  test("takes the folder and the shell as the hook does, unless an option gives them", () => {
    const payload = claude('x="a b"; rm $x');
    const zsh = { cwd: "/p", projectRoot: "/p", shell: "zsh", effects: [{ path: "/p/a b" }] };
    const bash = { cwd: "/q", shell: "bash", effects: [{ path: "/q/a" }, { path: "/q/b" }] };
    expect(ofPayload(payload)).toMatchObject(zsh);
    expect(ofPayload(payload, "--shell", "bash", "--cwd", "/q")).toMatchObject(bash);
  });

  test("finds the config from the payload's folder", () => {
    const project = join(home, "project");
    mkdirSync(project);
    writeFileSync(join(project, ".foreshell.json"), '{ // ours\n"wrappers": ["ours"] }');
    expect(ofPayload(claude("ours ls", project)).invocations).toHaveLength(2);
  });

  test("another tool has no command", () => {
    expect(ofPayload({ ...claude("ls"), tool_name: "Read" })).toMatchObject({ command: null, invocations: [] });
  });

  test("a command for PowerShell is a gap, in an unknown folder", () => {
    const payload = { ...claude("ls", "C:\\src"), turn_id: "1" };
    expect(ofPayload(payload)).toMatchObject({ cwd: null, gaps: [{ kind: "unknown-code", text: "ls" }] });
  });

  test.for([
    [[], "ls", "could not read the hook payload"],
    [[], JSON.stringify(claude(1)), "not a string"],
    [["ls"], "{}", "takes no shell command"],
  ] as const)("%j with %s is an error", ([words, input, cause]) => {
    const failure = { status: 2, stdout: "", stderr: expect.stringContaining(cause) };
    expect(run(["--payload", ...words], input)).toMatchObject(failure);
  });
});
