import { describe, expect, test } from "vitest";
import { repair } from "../src/engine/repair.js";
import { check } from "../src/index.js";
import { verdictOf } from "./verdicts.js";

const ID = "misread-text";
const NESTED = "cat > a.md <<'EOF'\ncat > b <<'EOF'\nb\nEOF\nmake deploy\nEOF";

const IN_BOTH = {
  deny: [
    "git add -A\ngit commit -m 'It's done'",
    "if true; then make",
    "for f in a b; do echo $f done",
    'rg "a`" src',
    "bash -c 'if true; then make'",
    "cat > s.sh <<'EOF'\nwhile true; do\nEOF\nbash s.sh",
    NESTED,
    "cat > a.md <<'EOF'\n```sh\ncat <<EOF\nb\nEOF\n```\nEOF",
    "if true; then\n  cat > a <<EOF\n  a\n  EOF\nfi",
    "cat > a <<EOF\na\n  EOF\nmake",
    "cat > a <<-EOF\na\n  EOF\nmake",
    "cat > a <<EOF\na\nEOF && make",
    "cat > a <<EOF\na\nEOF \ncat > b <<EOF\nb\nEOF",
    "git commit -m \"$(cat <<'EOF'\n  Title\n  EOF\n  )\"",
    "pip install a>=1.2,<2 b>=3",
    "uv add numpy<2",
    "used() { pip install a>=1; }; used",
    "npm i left-pad@>=1.0.0",
    "echo moved a -> b",
    "curl http://h/a?b=1&c=2&d=$D -o out",
    "gh api repos/o/r/issues?state=all&per_page=5",
    "ssh host 'curl http://h/a?b=1&c=2'",
    "cat docs/R&D/notes.md",
    "wc -l Q&A.md",
    "rsync -a a b\n  --dry-run",
    "rsync -a a b \\ \n  --dry-run",
    "cat a | python3 - <<'PY'\nimport sys; print(sys.stdin.read())\nPY",
    "cat a | uv run python <<'PY'\nprint(input())\nPY",
    'git commit -m "Fix the "not found" page"',
    "git commit -m 'It's done and it's good'",
    "bash -c 'grep 'two words' a.txt'",
  ],
  warn: ["cat a | node <<'JS'\nconsole.log(1)\nJS", 'python3 -c "print(row["name"])"', 'curl -d "{"name":1}" http://h'],
  allow: [
    "cat > a.c <<EOF\nint end =\nEOF;\nEOF",
    "cat > a.md <<'DOC'\ncat <<EOF\nb\nEOF\nDOC",
    "cat > a.yml <<'EOF'\nrun: |\n  cat <<EOF\n  b\n  EOF\nEOF\ncat > b <<EOF\nb\nEOF",
    "cat > a.md <<'EOF'\nUse <<EOF here.\nEOF\ncat > b <<EOF\nb\nEOF",
    "cat > a.go <<'EOF'\nconst (\n\tEOF\n)\nEOF",
    "cat <<-EOF\n\ta\n\tEOF\nmake",
    "cat <<EOF\nnever closed",
    "cat <<A <<B\na\nA\nb\nB",
    "make install>log 2>&1",
    "make install>$log",
    "pip install a>/dev/null",
    "pip install 'a>=1' 2>1.log",
    "echo $((a>=1)) $((a&b)); [[ a>b ]]",
    "cat -> out",
    "./server&./client",
    "sleep 1&wait",
    "unused() { pip install a>=1; }",
    "curl http://h/a?b=1& c=2",
    "curl http://h/a&&c=2",
    "rsync -a a b \\\n  --dry-run",
    "-v() { echo; }\n-v",
    "cat <<EOF | python3 -\nprint(1)\nEOF",
    "cat a | python3 /dev/fd/3 3<<'PY'\nprint(input())\nPY",
    "cat a | { cat; cat <<EOF\nb\nEOF\n}",
    "awk '{print \"'$x'\"}' a",
    "grep 'a: 'b c'.txt'x",
    'cp "a "b --suffix=".bak"',
    'echo "the "a b" case"',
    "ls !(a|b) @(c|d)",
    'bash -c "if true; then $REST"',
    "bash -n -c 'if'",
    "eval 'for x (a b) echo $x'",
    "ssh host 'if test -f a; echo b; end'",
    "bash -c 'make\nexit\n(('",
    "bash -c 'shopt -s expand_aliases\nalias begin={\nbegin make; }'",
    `${"( ".repeat(2000)}a${" )".repeat(2000)}`,
  ],
};

describe.for(["bash", "zsh"])("%s", (shell) => {
  const rows = Object.entries(IN_BOTH).flatMap(([verdict, commands]) => commands.map((command) => [verdict, command]));
  test.for(rows)("%s: %s", async ([verdict, command]) => {
    const { findings, crashes } = await check(command, { shell });
    expect(crashes).toEqual([]);
    expect(findings.find(({ detector }) => detector === ID)?.severity ?? "allow").toBe(verdict);
  });

  test.for([
    ["pip install a>=1.2,<2 b[c]>=3", "pip install 'a>=1.2,<2' 'b[c]>=3'"],
    ['pip install "a[b]">=$V', 'pip install "a[b]"">=$V"'],
    ["curl http://h/a?b=1&c=2&d=3 -o out &", "curl 'http://h/a?b=1&c=2&d=3' -o out &"],
    ["git commit -m 'It's done'", undefined],
    ["cat docs/R&D/notes.md", undefined],
    ["ssh host 'pip install a>=1'", undefined],
  ])("repairs %s as %s", async ([command, repaired]) => {
    const options = { shell, host: "codex" };
    expect((await repair(command, await check(command, options), options))?.command).toBe(repaired);
  });
});

test.for([
  ["git add app/(shop)/a.tsx", "deny", "allow"],
  ["for x (a b) echo $x", "deny", "allow"],
  ["git diff | tee out <<EOF\na\nEOF", "warn", "allow"],
])("%s: %s in bash, %s in zsh", async ([command, inBash, inZsh]) => {
  expect(await verdictOf(ID, command, { shell: "bash" })).toBe(inBash);
  const { findings } = await check(command, { shell: "zsh" });
  expect(findings.find(({ detector }) => detector === ID)?.severity ?? "allow").toBe(inZsh);
});

test.for([
  ["git commit -m 'It's done'", "deny"],
  ["if true; then make", "deny"],
  ["git add app/(shop)/a.tsx", "allow"],
  ["if test -f a; echo b; end", "allow"],
  ['Get-ChildItem "C:\\a\\"', "allow"],
])("where the shell is not sure, %s: %s", async ([command, verdict]) => {
  expect(await verdictOf(ID, command, { shellIsSure: false })).toBe(verdict);
});

test.for([
  [NESTED, "`make deploy`"],
  ["make\ngit commit -m 'It's done'", "apostrophe on line 2"],
  ["make\nif true; then make", "line 2, column 1"],
  ["make\nif true; then make", "The lines before it would run"],
  ["if true; then make", "`fi` is missing"],
  ["while true; do make", "`done` is missing"],
  ["for f in a b\n  echo $f\nend", "fish"],
  ["foreach ($f in Get-ChildItem) { $f }", "PowerShell"],
  ["bash -c 'case a in'", "In the code that `bash` runs"],
])("%s is explained with %s", async ([command, words]) => {
  expect((await check(command)).findings[0].message).toContain(words);
});

test("code is not moved into an argument of ssh, which would drop its quotes", async () => {
  const { findings } = await check("cat a | ssh host python3 - <<'PY'\nprint(input())\nPY");
  expect(findings.map(({ kind }) => kind)).toEqual(["displaced-pipe"]);
  expect(findings[0].fix).not.toContain("print(");
});
