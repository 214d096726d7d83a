import { readdirSync, readFileSync } from "node:fs";
import { builtinDetectors } from "@foreshell/detectors";
import fc from "fast-check";
import { shellProgram } from "../packages/testing/src/arbitraries/index.js";

const SAMPLES = [
  'set -euo pipefail; f() { local a=$1; shift; echo "${a%.*}" "$@"; }; f b.c d > out; cat out',
  'a=(b "c d"); declare -A e=([f]=g); for h in "${a[@]}" "${!e[@]}"; do printf "%5s %q\\n" "${h:1:2}" "${h//c/$h}"; done',
  "cat > run.sh <<'EOF'\ngit push | tail -1\nEOF\nchmod +x run.sh && ./run.sh; . ./run.sh",
  'trap \'rm -f "$a"\' EXIT; a=$(mktemp); exec 3>"$a"; echo -e \'b\\x41\' >&3; eval "$(cat $a)"',
  "find . -name '*.c' -exec sh -c 'wc \"$1\"' _ {} \\; | xargs -I{} sudo -u a env B=c timeout 5 ssh d 'e {}'",
  'while IFS=, read -r a b; do case $a in c*|[d-f]) ((g += 2 ** 3));; *) break;; esac; done <<< "c,d"',
  "cd ~/a/.. && pushd b; echo {1..5} $((1 << 4)) $'\\u00e9' | tee -a c | sed -i 's/a/b/' d & wait $!",
];

const ZSH_SAMPLES = [
  'a=(b "c d"); print -rl -- ${(@U)a[1,2]} ${(j:,:)a} ${a:t:r} $=a ${~a} ${a:#b} $#a; rm -f **/*.o(N.) <1-3>',
  "setopt extendedglob nullglob; for a b (c d e f) print $a >x >y; repeat 3 { g } ; { h } always { i }; () { j $1 } k",
  'typeset -A m; m=(a b); read -A w <<< "c d"; echo ${m[a]} $pipestatus[1] ${PIPESTATUS[0]} =ls =(cat) |& tee z &|',
  'status=1; path=(a); x="a b"; for w in $x; do grep --include=*.ts $w app/[id]/*; done; curl a?b=c; echo ===',
];

/** Commands whose work is far more than their length. */
export const MULTIPLYING = [
  'x="eval \\$x \\$x"; eval $x',
  "for a in {1..20}; do for b in {1..20}; do for c in {1..20}; do echo $a >f$a$b$c; done; done; done",
  'w() { for f in "$1"/*; do if [ -d "$f" ]; then w "$f"; else cp "$f" "$f.b"; rm -r "$f"; fi; done; }; w .',
  "mv f{1..9999} d; rm -rf {a..z}{a..z}/*; git checkout -- {1..999}",
  'a="b c"; a="$a $a $a $a"; a="$a $a $a $a"; a="$a $a $a $a"; a="$a $a $a $a"; cp $a $a d; pkill -f "$a"',
  "while a; do while b; do while c; do while d; do e=$f; f=$g; g=$h; h=$e$e; cd $e; done; done; done; done",
];

/** Generated programs, and commands that reach the analysis and each detector. */
export function commandSeeds(seed, count, shell = "bash") {
  const examples = builtinDetectors.flatMap(({ examples }) => [...examples.bad, ...examples.good]);
  return [
    fc.sample(shellProgram(1), { seed, numRuns: count }),
    examples,
    SAMPLES,
    ...(shell === "zsh" ? [ZSH_SAMPLES] : []),
  ];
}

export function payloadSeeds() {
  const folder = new URL("../test/fixtures/payloads/", import.meta.url);
  const recorded = readdirSync(folder).filter((name) => name.endsWith(".json"));
  // There is no recording of Cursor.
  const cursor = [
    { hook_event_name: "beforeShellExecution", command: "ls", cwd: "/a" },
    { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "ls", working_directory: "b" } },
    { hook_event_name: "stop", loop_count: 0 },
  ].map((fields) => JSON.stringify({ cursor_version: "2", conversation_id: "c", workspace_roots: ["/a"], ...fields }));
  return [...recorded.sort().map((name) => readFileSync(new URL(name, folder), "utf8")), ...cursor];
}

/** The `command` of each line of a JSON-lines file. */
export function corpusSeeds(path) {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line).command).filter((command) => typeof command === "string");
}
