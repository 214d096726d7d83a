// The analysis's first two promises, held against a real shell. `npm run fuzz` does so with many more programs.
import { analyze } from "@foreshell/analysis";
import { expect } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { sketch } from "../support.js";
import { programsFor } from "./programs.js";
import { createSandbox, type Run } from "./sandbox.js";
import { seeded } from "./templates.js";

const PROGRAMS = Number(process.env.FUZZ_RUNS ?? 300);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
/** The programs before this one are drawn but not run, so that each keeps its number. */
const FIRST = Number(process.env.FUZZ_FIRST ?? 1);
const BATCH = 100;
const SHARE_WITH_FAILURES = 0.2;
const FAULTS_SHOWN = 20;
export const TIMEOUT = 300_000 + PROGRAMS * 1000;

/** The ends of all the ways in which a value can match the text from `at`. Holes that say what they hold must hold it.
 * The stubs cannot record a NUL. */
function ends(value, text: string, at: number, disk, depth = 3): number[] {
  const pieces = value.known ? [value.text] : value.pieces;
  let reached = [at];
  for (const [index, piece] of pieces.entries()) {
    const onDisk = piece.kind === "file" ? disk.get(piece.path.text) : undefined;
    const exact = typeof piece === "string" ? piece.replaceAll("\0", "") : piece.trimmed ? onDisk?.trimEnd() : onDisk;
    // Trimming goes on into this piece if those after it are empty.
    const mayBeTrimmed = pieces.slice(index + 1).some((later) => later.trimmed);
    const next = (from: number): number[] => {
      if (exact !== undefined) {
        const forms = mayBeTrimmed ? [exact, exact.replace(/\n+$/, "")] : [exact];
        return forms.filter((form) => text.startsWith(form, from)).map((form) => from + form.length);
      }
      if (piece.kind === "branches" && !piece.trimmed && !mayBeTrimmed && depth > 0)
        return piece.options.flatMap((option) => ends(option, text, from, disk, depth - 1));
      return Array.from({ length: text.length - from + 1 }, (_, length) => from + length);
    };
    reached = [...new Set(reached.flatMap(next))];
  }
  return reached;
}

/** Compares a listed invocation with a real run: what is wrong, and how many of the values were known. */
function compare(call, run: Run, disk) {
  const result = { wrong: [] as string[], known: 0, all: 0 };
  const check = (what: string, value, actual: string) => {
    result.all++;
    if (value?.known) result.known++;
    // Matching holes costs the square of the length, and a loop can make a file grow fast.
    if (value && (value.known || actual.length < 1000) && !ends(value, actual, 0, disk).includes(actual.length)) {
      result.wrong.push(`${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(sketch(value))}`);
    }
  };
  const words = call.argv.slice(1);
  const first = words.findIndex((word) => word.splits);
  const after = first < 0 ? 0 : words.length - 1 - words.findLastIndex((word) => word.splits);
  if (first < 0 && words.length !== run.argv.length)
    result.wrong.push(`argv is ${JSON.stringify(run.argv)}, not ${JSON.stringify(words.map(sketch))}`);
  run.argv.forEach((actual, index) => {
    const fromEnd = run.argv.length - index;
    const word = first < 0 || index < first ? words[index] : fromEnd <= after ? words.at(-fromEnd) : undefined;
    if (index > 0) check(`argument ${index}`, word, actual);
    if (run.files.has(index + 1)) check(`the file ${actual}`, call.readFile(word ?? actual), run.files.get(index + 1));
  });
  check("the directory", call.cwd.known ? call.cwd : undefined, run.cwd);
  if (run.stdin !== undefined) check("the input", call.stdin ?? { known: true, text: "" }, run.stdin);
  // The variables count for correctness only: most programs leave their export to the environment outside.
  const counted = { known: result.known, all: result.all };
  for (const [name, actual] of Object.entries(run.env)) check(`$${name}`, call.env(name), actual);
  return { ...result, ...counted };
}

/** What the analysis has wrong about one real run of a program. Values are looked at only if they are `comparable`. */
export function judge(source: string, { runs, disk, options }, comparable: boolean) {
  const { invocations, gaps } = analyze(source, options);
  const verdict = { faults: [] as string[], hasGap: gaps.length > 0, known: 0, all: 0 };
  for (const run of runs) {
    const candidates = invocations.filter(({ argv }) => argv[1]?.text === run.tag);
    if (!verdict.hasGap && candidates.length === 0) verdict.faults.push(`${run.tag} ran, but is not listed`);
    if (!comparable || candidates.length === 0) continue;
    const results = candidates.map((call) => compare(call, run, disk));
    const match = results.find(({ wrong }) => wrong.length === 0);
    if (!match && (!verdict.hasGap || candidates.length === 1))
      verdict.faults.push(`${run.tag}: ${results.map(({ wrong }) => wrong[0]).join("; or ")}`);
    verdict.known += match?.known ?? 0;
    verdict.all += (match ?? results[0]).all;
  }
  return verdict;
}

export async function holdPromises(shell: "bash" | "zsh", leastKnownShare: number, context) {
  needs(context, shell);
  const sandbox = createSandbox(shell);
  context.onTestFinished(sandbox.remove);
  const random = seeded(SEED);
  const programs = programsFor(shell);
  const mask = () => Math.floor(random() * 2 ** 30);
  const trial = () => ({
    source: programs.draw(random),
    answers: mask(),
    failures: random() < SHARE_WITH_FAILURES ? mask() : 0,
  });
  const tally = { shell, seed: SEED, programs: 0, compared: 0, withGap: 0, known: 0, all: 0 };
  const faults: string[] = [];
  for (let skipped = 1; skipped < FIRST; skipped++) trial();
  for (let start = FIRST; start <= PROGRAMS; start += BATCH) {
    const trials = Array.from({ length: Math.min(BATCH, PROGRAMS - start + 1) }, trial);
    for (const [index, result] of sandbox.run(trials).entries()) {
      const { source, answers, failures } = trials[index];
      const comparable = result.succeeded && failures === 0;
      const verdict = judge(source, result, comparable);
      tally.programs++;
      if (comparable) tally.compared++;
      if (verdict.hasGap) tally.withGap++;
      tally.known += verdict.known;
      tally.all += verdict.all;
      if (verdict.faults.length === 0) continue;
      faults.push(`${verdict.faults[0]}\nanswers ${answers}, failures ${failures}\n${source}`);
      // A long run tells of each fault when it finds it.
      if (process.env.FUZZ_RUNS) console.log(`${shell}, program ${start + index}: ${faults.at(-1)}`);
    }
    // Lets the test runner hear from this worker during a long run.
    await new Promise(setImmediate);
  }

  if (process.env.FUZZ_RUNS) console.log(JSON.stringify(tally));
  const shortest = faults.sort((one, other) => one.length - other.length).slice(0, FAULTS_SHOWN);
  if (faults.length > 0) expect.fail(`${faults.length} programs break a promise:\n\n${shortest.join("\n\n")}`);
  // Answering "unknown" or "gap" to everything would keep both promises.
  expect(tally.known / tally.all).toBeGreaterThan(leastKnownShare);
  expect(tally.compared / tally.programs).toBeGreaterThan(0.5);
  expect(tally.withGap / tally.programs).toBeLessThan(0.05);
}
