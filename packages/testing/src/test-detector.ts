import { check, checkTurn } from "@foreshell/detectors";
import type { CheckOptions, Config, Detector, Ports } from "@foreshell/detectors";
import { positionNamed, type Position } from "./positions/names.js";
import { DEFAULT_SEED } from "./positions/plan.js";
import { describeFailures } from "./properties/report.js";
import { runProperties } from "./properties/run.js";
import { flawOf } from "./properties/trial.js";
import type { Answer, Case } from "./properties/types.js";

export interface TestDetectorOptions {
  /** Commands that it must fire on. The detector's `examples.bad` unless given. */
  readonly fires?: readonly string[];
  /** Commands that it must not fire on. The detector's `examples.good` unless given. */
  readonly quiet?: readonly string[];
  /** Positions that rightly change its answer. */
  readonly skipPositions?: readonly Position[];
  /** Picks the nested positions; 1 unless given. */
  readonly seed?: number;
  /** Nested placements for each case and direction; 25 unless given. */
  readonly runs?: number;
  /** The shell that the commands are read in. With "zsh", its own positions are tried too. */
  readonly shell?: "bash" | "zsh";
  /** Also puts each case behind `sudo`, `timeout`, `nohup`, `xargs` and `find -exec`. */
  readonly launchers?: boolean;
  /** Passed to `check`. */
  readonly checkOptions?: Omit<CheckOptions, "detectors">;
}

const DEFAULT_RUNS = 25;
const OPTIONS = ["fires", "quiet", "skipPositions", "seed", "runs", "shell", "launchers", "checkOptions"];

function casesOf(name: string, commands: unknown, expect: Case["expect"], shell: Case["shell"]): Case[] {
  if (!Array.isArray(commands)) throw new Error(`${name} must be a list of commands`);
  return commands.map((command: unknown, index) => {
    const flaw = typeof command === "string" ? flawOf(command, shell) : "it is not a string";
    if (flaw) throw new Error(`${name}[${index}] cannot be tested, as ${flaw}: ${String(command)}`);
    return { command: String(command), expect };
  });
}

function turnedOn(detector: Detector, config: Config = {}): Config {
  const given = config.detectors?.[detector.id];
  const setting = typeof given === "string" ? { severity: given } : given;
  const options: Record<string, unknown> = { ...detector.defaults, ...setting };
  const missing = detector.requiredOptions?.find((name) => [options[name] ?? []].flat().length === 0);
  if (missing)
    throw new Error(`${detector.id} is off without its option "${missing}": give it in checkOptions.config.detectors`);
  const severity = setting?.severity ?? (detector.severity === "off" ? "deny" : detector.severity);
  return { ...config, detectors: { ...config.detectors, [detector.id]: { ...setting, severity } } };
}

function lacks(port: keyof Ports): string {
  return `it is undecided without the port ${port}: give one in checkOptions.ports`;
}

/** `checkTurn` does not list what is undecided, so there a missing port has to show as a crash. */
function withEveryPort(ports: Ports = {}): Ports {
  const missing = (port: keyof Ports) => (): never => {
    throw new Error(lacks(port));
  };
  return {
    readFile: ports.readFile?.bind(ports) ?? missing("readFile"),
    locatePath: ports.locatePath?.bind(ports) ?? missing("locatePath"),
    listFolder: ports.listFolder?.bind(ports),
    findProgram: ports.findProgram?.bind(ports),
    query: ports.query?.bind(ports) ?? missing("query"),
  };
}

async function judge(command: string, detector: Detector, options: CheckOptions): Promise<Answer> {
  const before = await check(command, options);
  const turn = [{ command, status: 0, output: "" }];
  const after = detector.checkTurn && (await checkTurn(turn, { ...options, ports: withEveryPort(options.ports) }));
  const crash = before.crashes[0] ?? after?.crashes[0];
  if (crash) return { verdict: "fault", detail: `it crashed: ${crash.message}` };
  if (before.undecided[0]) return { verdict: "fault", detail: lacks(before.undecided[0].port) };
  const findings = [...before.findings, ...(after?.findings ?? [])];
  const finding = findings.find(({ severity }) => severity === "deny") ?? findings[0];
  if (finding) return { verdict: finding.severity, detail: finding.message };
  const skipped = before.gaps.find(({ kind }) => kind === "syntax" || kind === "limit");
  return skipped ? { verdict: "fault", detail: `part was not analysed: ${skipped.message}` } : { verdict: "allow" };
}

/**
 * Checks that a detector fires wherever bash would run a `fires` command, and neither where that command is only text
 * nor on a `quiet` one. Rejects with a command for each cause of failure. No command is run.
 */
export async function testDetector(detector: Detector, options: TestDetectorOptions = {}): Promise<void> {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw new Error(`unknown option "${unknown}"; the options are ${OPTIONS.join(", ")}`);
  const { seed = DEFAULT_SEED, runs = DEFAULT_RUNS, skipPositions = [], shell, launchers, checkOptions } = options;
  if (![undefined, "bash", "zsh"].includes(shell)) throw new Error('shell must be "bash" or "zsh"');
  if (!Number.isSafeInteger(seed)) throw new Error("seed must be a whole number");
  if (!Number.isSafeInteger(runs) || runs < 0) throw new Error("runs must be a whole number, 0 or more");
  if (!Array.isArray(skipPositions)) throw new Error("skipPositions must be a list of positions");
  const skip = skipPositions.map(positionNamed);
  const fires = casesOf("fires", options.fires ?? detector.examples?.bad ?? [], "fire", shell);
  const quiet = casesOf("quiet", options.quiet ?? detector.examples?.good ?? [], "allow", shell);
  if (fires.length === 0) throw new Error("fires is empty, so a detector that never fires would pass");

  const given = {
    ...checkOptions,
    ...(shell && { shell }),
    detectors: [detector],
    config: turnedOn(detector, checkOptions?.config),
  };
  const plan = { seed, runs, skip, shell, launchers };
  const { groups } = await runProperties((command) => judge(command, detector, given), [...fires, ...quiet], plan);
  if (groups.length > 0)
    throw new Error(describeFailures(`The detector ${detector.id}`, groups, seed, "skipPositions"));
}
