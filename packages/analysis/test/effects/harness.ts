// The third promise, held against the real programs: whatever a command line creates, changes, removes or reads is
// covered by an effect. To add a program, give it a function that writes one command line, in a test file here:
//
//   holdPromise("copying", {
//     cp: (g) => `cp ${g.options("cp", { values: { "--sparse": ["auto"] } })} ${g.file()} ${g.fresh()}`,
//     "git rm": { weight: 2, line: (g) => `git rm ${g.options("git rm")} ${g.files()}` },
//   }, { setup: CHECKOUT });
//
// The first word of a key is the program that has to be on PATH. generator.ts has what `g` offers, and fixture.ts the
// tree that each line starts with. EFFECT_RUNS is the number of lines for each key, EFFECT_SEED picks other lines,
// EFFECT_ONLY=cp,mv runs only those keys, and EFFECT_SHOW=1 prints each line with its status and its first error.
import { analyze } from "@foreshell/analysis";
import { describe, expect, test } from "vitest";
import { isOnPath, needs, needsOnPath } from "../../../../test/support/programs.js";
import { faultsOf } from "./coverage.js";
import { ENVIRONMENT, PROJECT } from "./fixture.js";
import { Generator } from "./generator.js";
import { runInSandbox, type Run, type Scene } from "./sandbox.js";

const RUNS = Number(process.env.EFFECT_RUNS ?? 12);
const SEED = Number(process.env.EFFECT_SEED ?? 1);
const ONLY = process.env.EFFECT_ONLY?.split(",");

type Line = (g: Generator) => string;

export interface Subject {
  readonly line: Line;
  /** It gets this many times the usual number of lines. */
  readonly weight?: number;
  /** Programs that its lines need, besides the first word of its key. */
  readonly needs?: readonly string[];
  /** Files that it opens without being told to read them, such as its config. `.git` is always one. */
  readonly opens?: RegExp;
}

export interface Suite extends Scene {
  /** The least share of lines without the effect `unknown`. */
  readonly understood?: number;
  /** The least share of lines that end with status 0. */
  readonly succeed?: number;
  /** As in Subject, for all of them and for the setup. */
  readonly needs?: readonly string[];
  readonly opens?: RegExp;
}

export function effectsOf(line: string, env = {}) {
  return analyze(line, { cwd: PROJECT, env: { HOME: ENVIRONMENT.HOME, ...env }, platform: "linux" }).effects;
}

function programsOf(key: string, subject: Subject): string[] {
  return [key.split(" ")[0], ...(subject.needs ?? [])];
}

function linesOf(key: string, { line, weight = 1 }: Subject): string[] {
  const generator = new Generator(`${SEED} ${key}`);
  return [...new Set(Array.from({ length: Math.ceil(RUNS * weight) }, () => line(generator)))];
}

function isUnderstood({ line }: Run): boolean {
  return effectsOf(line).every(({ op }) => op !== "unknown");
}

/** All lines of a suite share one start of the sandbox. */
function runAll(subjects: [string, Subject][], suite: Suite): Map<string, Run[]> {
  const present = subjects.filter(([key, subject]) => programsOf(key, subject).every(isOnPath));
  const lines = present.map(([key, subject]) => linesOf(key, subject));
  const runs = runInSandbox(lines.flat(), suite);
  if (process.env.EFFECT_SHOW) {
    const show = (run: Run) => `${run.status} ${isUnderstood(run) ? " " : "?"} ${run.line}  # ${run.error}`;
    console.log(runs.map(show).join("\n"));
  }
  return new Map(present.map(([key], at) => [key, runs.splice(0, lines[at].length)]));
}

export function holdPromise(name: string, table: Record<string, Line | Subject>, suite: Suite = {}): void {
  const { understood = 0.9, succeed = 0.5 } = suite;
  const subjects = Object.entries(table)
    .filter(([key]) => ONLY?.includes(key) ?? true)
    .map(([key, entry]): [string, Subject] => [key, typeof entry === "function" ? { line: entry } : entry])
    .map(([key, subject]): [string, Subject] => [
      key,
      { ...subject, needs: [...(subject.needs ?? []), ...(suite.needs ?? [])] },
    ]);
  if (subjects.length === 0) return void describe.skip(name, () => test("is left out by EFFECT_ONLY"));
  let results: Map<string, Run[]> | undefined;

  describe(name, () => {
    for (const [key, subject] of subjects) {
      test(`${key} touches nothing that its effects do not cover`, (context) => {
        needs(context, "sandbox");
        needsOnPath(context, ...programsOf(key, subject));
        const runs = (results ??= runAll(subjects, suite)).get(key);
        const opens = [subject.opens, suite.opens].filter((pattern) => pattern !== undefined);
        const faults = runs.flatMap((run) => faultsOf(run, effectsOf(run.line), opens).slice(0, 3));
        expect(faults).toEqual([]);
        const proves = (run: Run) => (run.status === 0 || run.observed.length > 0) && isUnderstood(run);
        expect(runs.some(proves), `no line both works and is understood: ${runs[0].line} # ${runs[0].error}`).toBe(
          true,
        );
      });
    }

    test(`${understood * 100}% of the lines have no unknown effect, and ${succeed * 100}% succeed`, (context) => {
      needs(context, "sandbox");
      needsOnPath(context, ...subjects.flatMap(([key, subject]) => programsOf(key, subject)));
      const runs = [...(results ??= runAll(subjects, suite)).values()].flat();
      const share = (holds: (run: Run) => boolean) => runs.filter(holds).length / runs.length;
      expect(share(isUnderstood), "the share without `unknown`").toBeGreaterThanOrEqual(understood);
      expect(
        share(({ status }) => status === 0),
        "the share that succeeds",
      ).toBeGreaterThanOrEqual(succeed);
    });
  });
}
