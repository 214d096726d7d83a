// What the parts share: taking turns, medians, child processes and the rows of the report.
import { spawnSync } from "node:child_process";

export function median(numbers) {
  const sorted = [...numbers].sort((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes one figure from each side in every round. The order alternates, so that drift favours nobody. */
export async function interleave(sides, { rounds, warmUp = 1 }) {
  const figures = sides.map(() => []);
  for (let round = -warmUp; round < rounds; round++) {
    const order = [...sides.keys()];
    for (const side of round % 2 === 0 ? order : order.reverse()) {
      const figure = await sides[side]();
      if (round >= 0) figures[side].push(figure);
    }
  }
  return figures;
}

export function evenlySpaced(items, most) {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

export function medianRatio(above, below) {
  return median(above.map((figure, round) => figure / below[round]));
}

/** Runs Node with nothing inherited: NODE_OPTIONS and NODE_EXTRA_CA_CERTS would slow the baseline too. */
export function runNode(words, { home, project, shell = "bash" }, options = {}) {
  const env = { HOME: home, PATH: "/usr/bin:/bin", SHELL: `${home}/${shell}` };
  return spawnSync(process.execPath, words, { cwd: project, env, encoding: "utf8", ...options });
}

export function row(name, figure, target, detail) {
  console.log(`  ${name.padEnd(30)}${figure.padStart(9)}  ${target.padEnd(30)}${detail}`);
}

export function against(target, met) {
  return `${target}: ${met ? "met" : "MISSED"}`;
}

export function againstMemoryBound(mebibytes) {
  return against("under 256 MiB", mebibytes < 256);
}
