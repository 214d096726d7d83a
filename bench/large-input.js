// The child of the scaling and limits parts: checks one shape in a heap of its own, and prints figures as JSON.
import { check } from "../dist/index.js";
import { interleave, median, medianRatio, timed } from "./measure.js";
import { PAST_LIMITS, SHAPES } from "./shapes.js";

const OPTIONS = { cwd: "/project", env: { HOME: "/home/user" } };
const SMALL = 100_000;
const FACTOR = 10;

function limitIn({ gaps }) {
  return gaps.find((gap) => gap.kind === "limit")?.message;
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
  const mebibytes = process.resourceUsage().maxRSS / 1024;
  const [smalls, larges] = await interleave([side(small, FACTOR), side(large, 1)], { rounds: 5, warmUp: 0 });
  return { ratio: medianRatio(larges, smalls), small: median(smalls), large: median(larges), mebibytes, limit };
}

async function pastLimit(build) {
  const source = build();
  let limit;
  const milliseconds = await timed(async () => (limit = limitIn(await check(source, OPTIONS))));
  return { milliseconds, limit };
}

const name = process.argv[2];
const figures = name in SHAPES ? await scale(SHAPES[name]) : await pastLimit(PAST_LIMITS[name]);
console.log(JSON.stringify(figures));
