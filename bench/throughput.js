// The library in one process, beside its peers. The commands are only read, never run.
import { check, parse, walk } from "../dist/index.js";
import { against, evenlySpaced, interleave, median, medianRatio, row, timed } from "./measure.js";

const PARSED_EACH_ROUND = 10_000;
const SAMPLE = 200;
const SAMPLE_PASSES = 20;

function report(peerName, [ours, peer], target, count) {
  const ratio = medianRatio(peer, ours);
  const each = (figures) => `${((median(figures) * 1000) / count).toFixed(1)} µs`;
  const detail = `${each(ours)} a command against ${each(peer)}`;
  row(`against ${peerName}`, `${ratio.toFixed(2)}×`, against(`at least ${target}×`, ratio >= target), detail);
}

export async function parseThroughput(_places, commands) {
  console.log("Throughput of parse and a walk of the whole tree");
  const unbash = await import("unbash");
  const passes = Math.ceil(PARSED_EACH_ROUND / commands.length);
  const descend = (node) => unbash.forEachChild(node, descend);
  const visit = () => true;
  const sides = [(command) => walk(parse(command).script, visit), (command) => descend(unbash.parse(command))];
  const overAll = (read) => () =>
    timed(() => {
      for (let pass = 0; pass < passes; pass++) for (const command of commands) read(command);
    });
  report("unbash", await interleave(sides.map(overAll), { rounds: 15, warmUp: 3 }), 1.6, passes * commands.length);
}

export async function checkThroughput({ home, project }, commands) {
  const sample = evenlySpaced(commands, SAMPLE);
  const count = sample.length;
  console.log(`Throughput of check with the default detectors, on ${count} evenly spaced commands`);
  // cc-safety-net reads its settings from the home directory.
  process.env.HOME = home;
  const { checkCommand } = await import("cc-safety-net/api");
  const options = { cwd: project, env: { HOME: home } };
  const checkSample = async () => {
    for (let pass = 0; pass < SAMPLE_PASSES; pass++) for (const command of sample) await check(command, options);
  };
  // One pass of ours is too short to time well.
  const ours = async () => (await timed(checkSample)) / SAMPLE_PASSES;
  const peer = () => timed(() => sample.forEach((command) => checkCommand({ command, cwd: project })));
  report("cc-safety-net", await interleave([ours, peer], { rounds: 5, warmUp: 2 }), 60, count);
}
