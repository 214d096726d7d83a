// The whole hook process, beside Node on an empty CommonJS file.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { against, againstMemoryBound, evenlySpaced, interleave, median, medianRatio, row, runNode } from "./measure.js";
import { DENSE, SHAPES, SHORT } from "./shapes.js";

const HOOK = fileURLToPath(new URL("../dist/foreshell.cjs", import.meta.url));
const PEER = fileURLToPath(new URL("dist/bin/cc-safety-net.js", import.meta.resolve("cc-safety-net/package.json")));
const MEMORY_PROBE = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
/** Any complaint but that of a limit or a deadline, or the count after such complaints. */
const FAILURE = /^foreshell: (?!.*(?:limit|was not analysed|timed out|times in all))/m;
const COMMAND = "git status --short && npm test 2>&1 | tail -20";

function programs({ home }) {
  const empty = join(home, "empty.cjs");
  writeFileSync(empty, "");
  return [[empty], [HOOK, "hook"], [PEER, "hook", "--claude-code"]];
}

let calls = 0;

function payloadOf(command, places) {
  return JSON.stringify({
    session_id: "bench",
    transcript_path: join(places.home, "transcript.jsonl"),
    cwd: places.project,
    permission_mode: "default",
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command, description: "Run the tests" },
    tool_use_id: `toolu_${calls++}`,
  });
}

/** `mebibytes` is there only under the memory probe. A command may be refused, and the hook may name a limit. */
function runOn(command, words, places) {
  const options = { input: payloadOf(command, places), stdio: ["pipe", "pipe", "pipe", "pipe"] };
  const start = performance.now();
  const { status, stdout, stderr, output } = runNode(words, places, options);
  const milliseconds = performance.now() - start;
  // A hook that fails lets the command pass too, and quickly, but it says so.
  if ((status !== 0 && status !== 2) || FAILURE.test(stderr)) throw new Error(`${words.join(" ")} failed: ${stderr}`);
  return { milliseconds, mebibytes: output[3] / 1024, status, stdout, stderr };
}

/** On a command that has to pass. */
function answer(words, places, isRight = (stdout) => stdout === "") {
  const run = runOn(COMMAND, words, places);
  if (run.status !== 0 || !isRight(run.stdout) || run.stderr)
    throw new Error(`${words.join(" ")} did not pass: ${run.stdout}${run.stderr}`);
  return run;
}

function report([empty, ours, peer], target, unit) {
  const ratio = medianRatio(ours, empty);
  const detail = (figures) => `${median(figures).toFixed(1)} ${unit} against ${median(empty).toFixed(1)} ${unit}`;
  row("foreshell", `${ratio.toFixed(2)}×`, against(`at most ${target}×`, ratio <= target), detail(ours));
  row("cc-safety-net", `${medianRatio(peer, empty).toFixed(2)}×`, "", detail(peer));
}

export async function hookTime(places, commands) {
  const sample = evenlySpaced(commands, 50);
  console.log(`Time of the hook process on ${sample.length} evenly spaced commands, against Node on an empty file`);
  const [empty, ours, peer] = programs(places);
  const ourRuns = ["bash", "zsh"].map((shell) => ({ name: `foreshell, under ${shell}`, words: ours, shell }));
  await timeBesideBareNode(ourRuns, empty, sample, places);
  // It has rounds of its own, since a process that follows it is slowed down.
  await timeBesideBareNode([{ name: "cc-safety-net", words: peer }], empty, sample, places);
}

async function timeBesideBareNode(hooks, empty, sample, places) {
  const runs = [{ words: empty }, ...hooks];
  const byCommand = [];
  for (const command of sample) {
    const time = ({ words, shell }) => runOn(command, words, { ...places, shell }).milliseconds;
    const sides = runs.map((run) => () => time(run));
    byCommand.push(await interleave(sides, { rounds: 6 }));
  }
  const milliseconds = (side) => median(byCommand.flatMap((times) => times[side])).toFixed(1);
  for (const [side, { name, shell }] of runs.entries()) {
    if (!name) continue;
    const ratios = byCommand.map((times) => medianRatio(times[side], times[0]));
    const target = shell ? against("at most 1.3×", median(ratios) <= 1.3) : "";
    const detail = `${milliseconds(side)} ms against ${milliseconds(0)} ms; slowest ${Math.max(...ratios).toFixed(2)}×`;
    row(name, `${median(ratios).toFixed(2)}×`, target, detail);
  }
}

export async function explainTime(places) {
  console.log("Time of explain --json --payload, against Node on an empty file");
  const [empty, hook] = programs(places).map((words) => () => answer(words, places).milliseconds);
  const hasCommand = (stdout) => JSON.parse(stdout).command === COMMAND;
  const explain = () => answer([HOOK, "explain", "--json", "--payload"], places, hasCommand).milliseconds;
  const [bare, hooks, explains] = await interleave([empty, hook, explain], { rounds: 41, warmUp: 3 });
  row("explain", `${medianRatio(explains, bare).toFixed(2)}×`, "", `${median(explains).toFixed(1)} ms`);
  row("the hook", `${medianRatio(hooks, bare).toFixed(2)}×`, "", `${median(hooks).toFixed(1)} ms`);
}

const OWN_DETECTOR = `defineDetector({
  id: "no-push", summary: "", severity: "deny", programs: ["git"], examples: { bad: [], good: [] },
  check(call, { report }) { if (readGit(call).command === "push") report({ message: "No push.", fix: "Ask." }); },
})`;
const DECIDE = `({ analysis }) =>
  analysis.invocations.some((call) => call.program === "git" && readGit(call).command === "push")
    ? { action: "deny", reason: "No push." } : undefined`;
const NAMES = "{ defineDetector, readGit, runHook }";
const REQUIRE = `const ${NAMES} = require("foreshell/hook");`;
const IMPORT = `import ${NAMES} from "foreshell/hook";`;

/** One rule, in each form that it can be given. The package is found by its name, as a user's is. */
function ownHooks({ home }) {
  const folder = join(home, "own");
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(fileURLToPath(new URL("..", import.meta.url)), join(folder, "node_modules/foreshell"));
  const file = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const plugin = file("plugin.mjs", `${IMPORT} export default ${OWN_DETECTOR};`);
  return {
    "CommonJS, decide": [file("a.cjs", `${REQUIRE} runHook({ detectors: [], decide: ${DECIDE} });`)],
    "CommonJS, a detector": [file("b.cjs", `${REQUIRE} runHook({ detectors: [${OWN_DETECTOR}] });`)],
    "CommonJS, decide and built-ins": [file("c.cjs", `${REQUIRE} runHook({ decide: ${DECIDE} });`)],
    "CommonJS, async decide": [file("d.cjs", `${REQUIRE} runHook({ detectors: [], decide: async ${DECIDE} });`)],
    "ES module, decide": [file("e.mjs", `${IMPORT} runHook({ detectors: [], decide: ${DECIDE} });`)],
    "A plugin": [HOOK, "hook", "--config", file("config.json", JSON.stringify({ plugins: [plugin] }))],
  };
}

export async function ownHookTime(places) {
  console.log("Time of a hook of one's own, against Node on an empty CommonJS file");
  const [empty, builtIn] = programs(places);
  const hooks = Object.entries({ "foreshell hook": builtIn, ...ownHooks(places) });
  const sides = [empty, ...hooks.map(([, words]) => words)].map((words) => () => answer(words, places).milliseconds);
  const [bare, ...times] = await interleave(sides, { rounds: 41, warmUp: 3 });
  for (const [index, [name]] of hooks.entries()) {
    const ratio = medianRatio(times[index], bare);
    const target = name.startsWith("CommonJS") ? against("at most 1.5×", ratio <= 1.5) : "";
    const least = `least ${Math.min(...times[index]).toFixed(1)} ms against ${Math.min(...bare).toFixed(1)} ms`;
    row(name, `${ratio.toFixed(2)}×`, target, least);
  }
}

export async function hookMemory(places) {
  console.log("Peak memory of the hook process, against Node on an empty file");
  const peak = (words) => () => answer(["--require", MEMORY_PROBE, ...words], places).mebibytes;
  report(await interleave(programs(places).map(peak), { rounds: 5, warmUp: 2 }), 1.25, "MiB");
}

export async function shortInput(places) {
  console.log("Time of the hook process on hard input under 10 kB, against Node on an empty file");
  const [empty, hook] = programs(places);
  for (const [name, command] of Object.entries(SHORT)) {
    const sides = [empty, hook].map((words) => () => runOn(command, words, places).milliseconds);
    const [bare, ours] = await interleave(sides, { rounds: 7 });
    const ratio = medianRatio(ours, bare);
    row(name, `${ratio.toFixed(1)}×`, against("at most 5×", ratio <= 5), `${median(ours).toFixed(0)} ms`);
  }
}

export function largeInput(places) {
  console.log("Peak memory and time of the hook process, at the worst of 100 kB, 1 MB and 4 MB under bash and zsh");
  const words = ["--require", MEMORY_PROBE, HOOK, "hook"];
  for (const [name, build] of Object.entries({ ...SHAPES, ...DENSE })) {
    const commands = [100_000, 1_000_000, 4_000_000].map(build);
    const runs = ["bash", "zsh"].flatMap((shell) => commands.map((each) => runOn(each, words, { ...places, shell })));
    const most = (figure) => Math.max(...runs.map((run) => run[figure]));
    const target = againstMemoryBound(most("mebibytes"));
    row(name, `${most("mebibytes").toFixed(0)} MiB`, target, `${most("milliseconds").toFixed(0)} ms`);
  }
}
