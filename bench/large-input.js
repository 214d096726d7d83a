// The child of the scaling and limits parts: checks one shape in a heap of its own, and prints figures as JSON.
import { check } from "../dist/index.js";
import { interleave, median, medianRatio, timed } from "./measure.js";
import { DENSE, PAST_LIMITS, SHAPES } from "./shapes.js";

const OPTIONS = { cwd: "/project", env: { HOME: "/home/user" } };
const SMALL = 100_000;
const FACTOR = 10;

function limitIn({ gaps }) {
  return gaps.find((gap) => gap.kind === "limit")?.message;
}

function peakMemory() {
  return process.resourceUsage().maxRSS / 1024;
}

async function scale(build) {
  const small = build(SMALL);
  const large = build(SMALL * FACTOR);
  let limit;
  // The small input is checked ten times over, so that both sides pay for collecting their garbage.
  const side = (source, times) => async () => {
    const milliseconds = await timed(async () => {
      for (let time = 0; time < times; time++) limit = limitIn(await check(source, OPTIONS)) ?? limit;
    });
    return milliseconds / times;
  };
  await check(large, OPTIONS);
  const mebibytes = peakMemory();
  const [smalls, larges] = await interleave([side(small, FACTOR), side(large, 1)], { rounds: 5, warmUp: 0 });
  return { ratio: medianRatio(larges, smalls), small: median(smalls), large: median(larges), mebibytes, limit };
}

async function once(source) {
  let limit;
  const milliseconds = await timed(async () => (limit = limitIn(await check(source, OPTIONS))));
  return { milliseconds, mebibytes: peakMemory(), limit };
}

function measure(name, size) {
  if (size) return once((SHAPES[name] ?? DENSE[name])(Number(size)));
  return name in SHAPES ? scale(SHAPES[name]) : once(PAST_LIMITS[name]());
}

console.log(JSON.stringify(await measure(...process.argv.slice(2))));
