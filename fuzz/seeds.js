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

/** Generated programs, and commands that reach the analysis and each detector. */
export function commandSeeds(seed, count) {
  const examples = builtinDetectors.flatMap(({ examples }) => [...examples.bad, ...examples.good]);
  return [fc.sample(shellProgram(1), { seed, numRuns: count }), examples, SAMPLES];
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
