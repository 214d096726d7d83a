// The repairs and the fixes of zsh-mismatch, in real shells. What bash does with the original is the measure.
import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { check } from "../../src/index.js";
import { applyEdits } from "../../src/shared/correction.js";
import { commandsIn } from "../../src/shared/wording.js";
import { chooser, run } from "./harness.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 60);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const files = { "a.txt": "1\n2\n", "part1.txt": "", "odd[1].md": "", "j.json": '{"a":"b\\nc"}' };
const stubs = { tool: "", git: "", rm: "", make: "", jq: 'cat > "read-by-jq"', gh: "cat j.json" };
const world = { files, stubs };
const listFolder = (path) => (path === "/project" ? Object.keys(files).map((name) => ({ name, kind: "file" })) : []);
const options = { shell: "zsh", host: "codex", cwd: "/project", ports: { listFolder } };

const START = "ref=origin/dev; name=pkg; ";
const FAULTY = [
  ...["--include=*.ts", "--include=*.{ts,tsx}", "--exclude={*.a,*.b}", "-I*.h", '--glob="a b"*', "--x=\\*?"],
  ...["app/[id]/page.tsx", "app/[...slug]/[a-b].ts", "$name/[id]/a", "~/[id].tsx", "odd[1].md", "${name}[extra]"],
  ...["https://h/a?b=1", '"https://h/a"?b=$name', "repos/$name/x?a=1\\&b=2", "httpx[http2]", ".[dev,test]"],
  ...["w@workspace:*", "labels[]=a", "a[b", "*.zz", "none-?.db", "$name-*.zz", "*.{yy,zz}"],
  ...["====", "=word", "=$name", "==*==", '=="a b"', "=="],
  ...["$ref:lib/a.c", '"$ref:tests/a b"', "$name:latest", "$ref:src/a.c", "$ref:gh-pages", "$ref:feature"],
  ...['"$name[extra]"', "$name[extra]", "$name:app/[id]/a", "$ref:lib/*.c", '"$name:ro,$ref:head"'],
];
const SOUND = [
  "a.txt",
  "*.txt",
  "part[12].txt",
  "'*.q'",
  '"$ref"',
  "$ref:docs",
  "${ref}:lib",
  "-v",
  "'a b'",
  "a=b",
  "''",
];
const PLACES = [
  (words) => `tool ${words}`,
  (words) => `true && git add ${words} && make after`,
  (words) => `tool ${words} | cat; make`,
  (words) => `out=$(tool ${words}); make "$out"`,
  (words) => `echo "\`tool ${words.replaceAll("\\", "")}\`"`,
  (words) => `if tool ${words}; then make yes; else make no; fi`,
  (words) => `f() { tool ${words}; }; f`,
  (words) => `for word in first ${words}; do echo "$word" >> words; done`,
  (words) => `env A=1 tool \\\n  ${words}`,
  (words) => `(tool ${words}) > out`,
];

/** HOME differs from one run to the next. */
const work = ({ calls, files, status }) =>
  JSON.parse(JSON.stringify({ calls, files, status }).replace(/foreshell-fix-\w+/g, "home"));

test("zsh gives each program of a repaired command the arguments that bash gives it in the original", async (context) => {
  needs(context, "bash", "zsh");
  const { below, pick } = chooser(SEED);
  for (let round = 0; round < RUNS; round++) {
    const words = [pick(FAULTY), ...Array.from({ length: below(4) }, () => pick(pick([FAULTY, SOUND])))];
    const command = START + pick(PLACES)((below(2) ? words : words.reverse()).join(" "));
    const { findings } = await check(command, options);
    const repaired = applyEdits(
      command,
      findings.flatMap(({ edits }) => edits ?? []),
    );
    const both = `${command}\nrepaired:\n${repaired}\n`;
    expect(repaired.replace(/['{}]/g, ""), both).toBe(command.replace(/['{}]/g, ""));
    expect((await check(repaired, options)).findings, both).toEqual([]);
    expect(work(run("zsh", repaired, world)), both).toEqual(work(run("bash", command, world)));
  }
});

test.for([
  'make; status=$?; tool "$status" $((status + 1))',
  'for path in a.txt b.txt; do tool "${path%.txt}"; done',
  'while read -r path; do tool "$path"; done < a.txt',
  'f() { local path; path=$1; tool "$path"; }; f a',
  'ids="4 5 6"; for n in $ids; do tool $n; done',
  "list=$(cat a.txt); for n in ${list}; do tool $n; done",
  "go='tool -a'; $go b",
  'l=(a b c); tool "${l[0]}" "${l[2]}" "${l[@]}"',
  'false | cat; tool "${PIPESTATUS[0]}" "${PIPESTATUS[@]}"',
  'j=$(gh api user); echo "$j" | jq .a',
  `echo '{"a":"b\\tc"}' > out.json`,
  'IFS=, read -ra parts <<< a,b; tool "${parts[@]}"',
  'x=aBc; y=x; tool "${x,,}" "${x^^}" "${x^}" "${!y}" "${x@Q}"',
  "for n in a b; do rm -f $n*.txt && echo $n >> done; done",
  'x=abcde; i=1; n=2; tool "${x:i}" "${x:i:1}" "${x:0:n}" "${x:i:n}" "${x:$i:n}"',
  "status=1; tool --include=*.ts $status",
])("corrected, zsh does what bash does with: %s", async (command, context) => {
  needs(context, "bash", "zsh");
  const [fixed] = commandsIn((await check(command, options)).findings[0].fix);
  expect((await check(fixed, options)).findings, fixed).toEqual([]);
  const inBash = work(run("bash", command, world));
  expect(work(run("zsh", command, world))).not.toEqual(inBash);
  expect(work(run("zsh", fixed, world)), fixed).toEqual(inBash);
});

test.for([
  `'ref=a; tool --include=*.{c,h} app/[id]/a ==== $ref:lib "$ref[extra]"'`,
  `"tool --include=*.{c,h} app/[id]/a ===="`,
])("repaired, zsh -c %s does what bash -c does", async (code, context) => {
  needs(context, "bash", "zsh");
  const { findings } = await check(`zsh -c ${code}`, options);
  const repaired = applyEdits(`zsh -c ${code}`, findings[0].edits);
  expect(work(run("zsh", repaired, world)), repaired).toEqual(work(run("bash", `bash -c ${code}`, world)));
});

// What a fix advises where it cannot give the whole command.
test.for([
  ['lines=("${(@f)$(cat a.txt)}"); tool "${lines[@]}"', 'mapfile -t lines < a.txt; tool "${lines[@]}"'],
  ['[[ ab =~ a(b) ]] && tool "$MATCH" "${match[1]}"', '[[ ab =~ a(b) ]] && tool "${BASH_REMATCH[@]}"'],
  ['setopt bashrematch ksharrays; [[ ab =~ a(b) ]] && tool "${BASH_REMATCH[1]}"', "tool b"],
  ['f() { tool "${funcstack[1]}"; }; f', 'f() { tool "$FUNCNAME"; }; f'],
  ['read -u 0 -k 2 x <<< abc; tool "$x"', 'read -n 2 x <<< abc; tool "$x"'],
  ["l=(a b); typeset -A m=(k v); tool {1..$#l} ${(k)m}", "tool 1 2 k"],
  ["setopt nullglob; tool *.zz", "shopt -s nullglob; tool *.zz"],
  ["setopt nonomatch; tool *.zz *.txt", "tool *.zz *.txt"],
  ['true & pids+=($!); true & pids+=($!); tool "${#pids[@]}"', "tool 2"],
])("zsh does with %s what bash does with %s", ([advised, original], context) => {
  needs(context, "bash", "zsh");
  expect(work(run("zsh", advised, world))).toEqual(work(run("bash", original, world)));
});
