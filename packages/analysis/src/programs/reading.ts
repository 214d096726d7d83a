// What one invocation does, by its program's description. It is worked out once, and every detector reads the same.
import type { Value } from "../types.js";
import { baseName, pathFrom } from "../values/path.js";
import { EMPTY, textOf } from "../values/value.js";
import { read, UNKNOWN, write, type Action } from "./actions.js";
import { describedProgram } from "./catalogue.js";
import { mayHoldOptions, readCommandLine, strangeOptions, type DescribedLine } from "./command-line.js";
import { type Described } from "./described.js";
import type { Call, CommandLine, Delivery, Editing, Emptying, Fact, Manner, Prose, Step } from "./description.js";
import { variableSet } from "./environment.js";
import { stepOfScript } from "./scripts.js";

/** `npx npx npx …` has to end somewhere. */
const MOST_DELEGATIONS = 4;
const NO_MANNER: Manner = {};
const NO_ACTIONS: readonly Action[] = [];

function answer<Answer>(fact: Fact<Answer>, line: CommandLine): Answer {
  return typeof fact === "function" ? (fact as (line: CommandLine) => Answer)(line) : fact;
}

/** Adds what follows from the options of each level, outermost first. */
function addActionsOfOptions(line: DescribedLine, actions: Action[]): Action[] {
  const { options, described, call, parent } = line;
  const { first, unknownWithVariables } = described.program;
  if (parent) addActionsOfOptions(parent, actions);
  if (first) for (const action of first(line)) actions.push(action);
  for (const { name, value } of options.options) {
    const option = described.find(name);
    if (value && option?.list === "reads") actions.push(read(value));
    if (value && option?.list === "writes" && textOf(value) !== "-") actions.push(write(value));
    if (option?.makesUnknown) actions.push(UNKNOWN);
  }
  if (unknownWithVariables?.some((name) => textOf(variableSet(call, name) ?? EMPTY) !== "")) actions.push(UNKNOWN);
  return actions;
}

function onlyExplains(innermost: DescribedLine): boolean {
  const alone = innermost.operands.length === 0;
  for (let line: DescribedLine | undefined = innermost; line; line = line.parent) {
    for (const { name, value } of line.options.options) {
      if (value) continue;
      if ((name === "--help" || name === "-help") && (alone || !line.bsd || line.command !== "")) return true;
      if ((name === "--version" || name === "-version") && alone && innermost.command === "") return true;
    }
  }
  return false;
}

export class Reading {
  readonly line: DescribedLine;
  /** Its options exist only on the other platform, as `sed -i ''` does on Linux. `line` was read as they are there. */
  readonly foreign: boolean;
  /** Every option and the subcommand are described. */
  readonly understood: boolean;
  /** It only prints its help or its version. The tools of macOS would take `rm a --help` for two names. */
  readonly onlyExplains: boolean;
  private ownActions: readonly Action[] | undefined = undefined;
  /** Null until it is asked for. */
  private foundStep: Step | undefined | null = null;

  constructor(
    program: string,
    described: Described,
    call: Call,
    private readonly bsd: boolean,
  ) {
    const native = readCommandLine(program, described, call, bsd);
    const fits = strangeOptions(native).length === 0;
    const other = fits || described.bsd === described ? undefined : readCommandLine(program, described, call, !bsd);
    this.foreign = other !== undefined && strangeOptions(other).length === 0;
    this.line = other && this.foreign ? other : native;
    const { subcommands, takesOperands } = this.line.described.program;
    const lacksSubcommand = subcommands !== undefined && !takesOperands && this.line.operands.length > 0;
    this.understood = (fits || this.foreign) && !lacksSubcommand;
    this.onlyExplains = onlyExplains(this.line);
  }

  get actions(): readonly Action[] {
    return (this.ownActions ??= this.workOutActions());
  }

  /** A word that is not known may turn out to be an option with which it writes or runs something. */
  get mayHideOptions(): boolean {
    const { operands, options, described } = this.line;
    if (!operands.some(mayHoldOptions)) return false;
    const candidates = described.program.stopAtOperand ? operands.slice(0, 1) : operands.slice(0, options.separator);
    if (!candidates.some(mayHoldOptions)) return false;
    return described.levels.some(({ writes, unknownWith, ownSyntax }) => writes ?? unknownWith ?? ownSyntax);
  }

  /** One of those options may name a file to write: `sort $FLAGS a`, with `-o b`. */
  get mayHideOutputFile(): boolean {
    return this.mayHideOptions && this.line.described.levels.some(({ writes }) => writes !== undefined);
  }

  get manner(): Manner {
    return this.onlyExplains ? NO_MANNER : answer(this.line.described.program.manner ?? NO_MANNER, this.line);
  }

  get printsValue(): boolean {
    if (this.onlyExplains) return this.line.options.has("--version", "-version");
    return answer(this.line.described.program.printsValue ?? false, this.line);
  }

  /** Any one of the paths that it prints, if that is all it prints. */
  get lists(): Value | undefined {
    return this.understood ? this.line.described.program.lists?.(this.line) : undefined;
  }

  get publishes(): readonly Prose[] {
    const { publishes } = this.line.described;
    return publishes.length > 0 && this.onlyExplains ? [] : publishes;
  }

  get checkoutMade(): Value | undefined {
    return this.onlyExplains ? undefined : this.line.described.program.makesCheckout?.(this.line);
  }

  get delivery(): Delivery | undefined {
    if (this.onlyExplains) return undefined;
    let directory: Value | undefined;
    for (const action of this.actions) {
      if (action.do === "enter") directory = directory ? pathFrom(directory, action.path) : action.path;
      if (action.do === "copy")
        return { destination: directory ? pathFrom(directory, action.destination) : action.destination };
    }
    return this.line.described.program.delivers?.(this.line);
  }

  get editing(): Editing | undefined {
    return this.onlyExplains || !this.understood ? undefined : this.line.described.program.edits?.(this.line);
  }

  get emptying(): Emptying | undefined {
    return this.onlyExplains ? undefined : this.line.described.program.empties?.(this.line);
  }

  /** The script or module that it runs, and so on inwards: `lint` for `npm run lint`. Each is a command's words. */
  get delegations(): (readonly Value[])[] {
    const found: (readonly Value[])[] = [];
    let words = this.delegated();
    while (words && found.length < MOST_DELEGATIONS) {
      found.push(words);
      words = this.readingOf(words)?.delegated();
    }
    return found;
  }

  get step(): Step | undefined {
    if (this.foundStep === null) this.foundStep = this.onlyExplains ? undefined : this.workOutStep();
    return this.foundStep;
  }

  private workOutStep(): Step | undefined {
    let step = this.ownStep();
    for (const words of step ? [] : this.delegations) {
      const inner = this.readingOf(words);
      if (inner?.onlyExplains) return undefined;
      step ??= inner ? inner.ownStep() : stepOfScript(words);
    }
    return step;
  }

  private ownStep(): Step | undefined {
    return answer(this.line.described.program.step, this.line);
  }

  private delegated(): readonly Value[] | undefined {
    const words = this.line.described.program.delegates?.(this.line);
    return words?.length ? words : undefined;
  }

  private readingOf(argv: readonly Value[]): Reading | undefined {
    return readCall(withWords(this.line.call, argv), this.bsd);
  }

  private workOutActions(): readonly Action[] {
    const { line } = this;
    const own = answer(line.described.program.does ?? NO_ACTIONS, line);
    // `pytest --help` loads the project's code all the same.
    if (this.onlyExplains) return line.operands.length > 0 && own.includes(UNKNOWN) ? [UNKNOWN] : [];
    const ofOptions = addActionsOfOptions(line, []);
    const actions = ofOptions.length > 0 ? ofOptions.concat(own) : own;
    if (this.understood) return actions;
    // The option may have taken what was read as the command for its value: `timeout --new 5 cmd`.
    const [strange] = strangeOptions(line);
    if (!strange || !actions.some((action) => action.do === "start")) return [...actions, UNKNOWN];
    const cause = `a command that depends on the option ${strange.name}, which is not known`;
    return [...actions, { do: "gap", cause }, UNKNOWN];
  }
}

/** The same call with other words. */
export function withWords(call: Call, argv: readonly Value[]): Call {
  const { cwd, stdin } = call;
  return { argv, cwd, stdin, env: (name) => call.env(name), readFile: (path) => call.readFile(path) };
}

/** Undefined for a program that is not described. */
export function readCall(
  call: Call,
  bsd: boolean,
  program = call.argv[0] && baseName(call.argv[0]),
): Reading | undefined {
  const described = program === undefined ? undefined : describedProgram(program);
  return program !== undefined && described ? new Reading(program, described, call, bsd) : undefined;
}

/** What runs behind ssh or in a container is taken to be on Linux. */
export function isBsd(platform: string, remote: boolean): boolean {
  return !remote && (platform === "darwin" || platform === "freebsd");
}
