import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { corrected, run, SHELLS, type Outcome } from "./harness.js";

const world = { stubs: { git: "", pip: "", curl: "", make: "", rsync: "" } };
const DOCUMENT = "cat > b <<'EOF'\nb\nEOF\nmake deploy\n";

/** A command, and what its writer expects of it. */
const CASES: [string, Partial<Outcome>][] = [
  ["git commit -m 'It's done'", { calls: [["git", "commit", "-m", "It's done"]] }],
  ["echo it's done", { stdout: "it's done\n" }],
  ['git grep "a`"', { calls: [["git", "grep", "a`"]] }],
  [`cat > a.md <<'EOF'\n${DOCUMENT}EOF`, { files: { "a.md": DOCUMENT }, calls: [] }],
  [
    `git commit -m "$(cat <<'EOF'\n${DOCUMENT}EOF\n)"`,
    { calls: [["git", "commit", "-m", DOCUMENT.trimEnd()]], files: {} },
  ],
  ["cat > a <<EOF\na\n  EOF\nmake", { files: { a: "a\n" }, calls: [["make"]] }],
  ["if true; then\n  cat > a <<EOF\n  a\n  EOF\nfi", { files: { a: "  a\n" } }],
  ["cat > a <<EOF\na\nEOF \ncat > b <<EOF\nb\nEOF", { files: { a: "a\n", b: "b\n" } }],
  ["pip install a>=1.2,<2 b>=3", { calls: [["pip", "install", "a>=1.2,<2", "b>=3"]], files: {} }],
  ["pip install a<2", { calls: [["pip", "install", "a<2"]] }],
  ["echo a -> b", { stdout: "a -> b\n", files: {} }],
  ["n=3; curl http://h/a?b=1&c=$n; wait", { calls: [["curl", "http://h/a?b=1&c=3"]] }],
  ["curl http://h/a?b=1&c=2&d=3; wait", { calls: [["curl", "http://h/a?b=1&c=2&d=3"]] }],
  ["git add R&D/a.md; wait", { calls: [["git", "add", "R&D/a.md"]] }],
  ["rsync a b\n  --dry-run\n  -v", { calls: [["rsync", "a", "b", "--dry-run", "-v"]] }],
  ["rsync a b \\ \n  --dry-run", { calls: [["rsync", "a", "b", "--dry-run"]] }],
  ["echo make | sh <<'EOF' > out\nread -r a; echo \"got $a\"\nEOF\ncat out", { stdout: "got make\n", calls: [] }],
  ['git commit -m "Fix the "not found" page"', { calls: [["git", "commit", "-m", 'Fix the "not found" page']] }],
  ["git commit -m 'It's so and it's good'", { calls: [["git", "commit", "-m", "It's so and it's good"]] }],
  ['curl -d "{"a":"b"}"', { calls: [["curl", "-d", '{"a":"b"}']] }],
];

async function prove(shell: string, command: string, meant: Partial<Outcome>) {
  const fixed = await corrected("misread-text", command, { shell });
  const seen = (outcome: Outcome) => Object.fromEntries(Object.keys(meant).map((key) => [key, outcome[key]]));
  expect(seen(run(shell, command, world))).not.toEqual(meant);
  const outcome = run(shell, fixed, world);
  expect(seen(outcome), fixed).toEqual(meant);
  expect(outcome, fixed).toMatchObject({ status: 0, stderr: "" });
}

describe.for(SHELLS)("%s", (shell) => {
  test.for(CASES)("%s", async ([command, meant], context) => {
    needs(context, shell);
    await prove(shell, command, meant);
  });
});

test("parentheses in a path", async (context) => {
  needs(context, "bash");
  await prove("bash", "git add app/(a)/x app/(b)/(c)/y", { calls: [["git", "add", "app/(a)/x", "app/(b)/(c)/y"]] });
});

test("a heredoc replaces a pipe in bash, and follows it in zsh", (context) => {
  needs(context, "bash", "zsh");
  const command = "echo a | cat <<EOF\nb\nEOF";
  expect(SHELLS.map((shell) => run(shell, command, world).stdout)).toEqual(["b\n", "a\nb\n"]);
});
