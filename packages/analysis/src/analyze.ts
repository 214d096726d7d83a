import { OutOfSteps } from "./budget/budget.js";
import { watchIn } from "./budget/watch.js";
import { withCounters } from "./current.js";
import { dialectNamed } from "./dialect.js";
import { runText } from "./execution/code.js";
import { newProcess, type Code, type Frame } from "./execution/frame.js";
import { endProcess } from "./execution/processes.js";
import { extrasOf, withExtras } from "./extras.js";
import { Paths } from "./flow/paths.js";
import { LONGEST_SOURCE } from "./limits.js";
import { Run } from "./run.js";
import { INHERITED } from "./state/descriptors.js";
import { Files } from "./state/files.js";
import { NO_TRAP, type Shell } from "./state/shell.js";
import { Store } from "./state/store.js";
import { outside, scalar, Variables } from "./state/variables.js";
import { see } from "./status.js";
import type { Analysis, AnalyzeOptions } from "./types.js";
import { resolvePath } from "./values/path.js";
import { known, splitting, textOf, unknown } from "./values/value.js";
import { startingOptions } from "./zsh/options.js";

function startingShell(options: AnalyzeOptions, run: Run): Shell {
  const empty = Store.create();
  const here = unknown({ kind: "variable", name: "PWD" });
  const cwd = options.cwd ? resolvePath(here, known(options.cwd)).value : here;
  run.start = cwd;
  if (options.checkout) run.checkout = textOf(resolvePath(cwd, known(options.checkout)).value);
  const bits = options.shell === "zsh" ? startingOptions(options.zshOptions ?? {}) : 0;
  return {
    variables: new Variables(empty, outside(options.env)).set("PWD", scalar(cwd, true)),
    hidden: empty,
    functions: empty,
    exportedFunctions: [],
    name: unknown({ kind: "variable", name: "0" }),
    positional: run.hasArguments ? [splitting(unknown({ kind: "variable", name: "@" }))] : [],
    cwd,
    directories: [],
    options: bits,
    possibleOptions: bits,
    descriptors: INHERITED,
    streams: Store.create(),
    files: Files.untouched(empty),
    paths: Paths.start(run.flow),
    last: undefined,
    stages: undefined,
    jobs: undefined,
    exitTraps: NO_TRAP,
    unlikely: false,
  };
}

function follow(source: string, options: AnalyzeOptions, run: Run): void {
  const code: Code = { text: source, locate: ({ start, end }) => ({ start, end }), holes: undefined };
  const frame: Frame = {
    run,
    code,
    via: [],
    remote: false,
    asking: false,
    errexitIgnored: options.errexitIgnored ? "by-host" : false,
    process: newProcess(dialectNamed(options.shell ?? "bash")),
    returns: undefined,
    callers: [],
    loop: undefined,
    pipelineReads: undefined,
    stage: undefined,
  };
  const { ok, fail } = endProcess(runText(code, startingShell(options, run), frame, undefined), frame);
  see(ok?.last, "caller");
  see(fail?.last, "caller");
  if (ok) run.flow.endWell(ok.paths.zero);
  if (fail) run.flow.endWell(fail.paths.zero);
}

function analyzeWith(source: string, options: AnalyzeOptions, hasArguments: boolean): Analysis {
  const run = new Run(source, options.wrappers ?? [], options.platform ?? "linux", options.env, watchIn(options));
  run.hasArguments = hasArguments;
  const giveUp = (message: string): void => run.gap("limit", message, { start: run.position, end: source.length });
  try {
    if (source.length > LONGEST_SOURCE) giveUp(`the command is longer than the limit of ${LONGEST_SOURCE >> 20} MiB`);
    else withCounters(run.counters, () => follow(source, options, run));
  } catch (error) {
    if (error instanceof OutOfSteps) giveUp(`the command takes more than the limit of ${error.message}`);
    // The limits on nesting assume a stack of the usual size, most of it free.
    else if (error instanceof RangeError && /stack/i.test(error.message))
      giveUp("the command nests past the limit of the stack");
    else throw error;
  }
  const { texts, surprises, hasInsertions } = run;
  return withExtras(run.finish(), { options, texts, surprises, hasInsertions, steps: run.budget.stepsTaken });
}

/** What a command will run and write. Nothing is executed and no file is read. */
export function analyze(source: string, options: AnalyzeOptions = {}): Analysis {
  return analyzeWith(source, options, false);
}

export function isScriptFile(source: string): boolean {
  return source.startsWith("#!");
}

/** Analyses a text under the options of an earlier analysis. A script file gets unknown arguments and no host. */
export function analyzeLike(earlier: Analysis, source: string): Analysis {
  const { options } = extrasOf(earlier);
  if (!isScriptFile(source)) return analyze(source, options);
  return analyzeWith(source, { ...options, errexitIgnored: false }, true);
}
