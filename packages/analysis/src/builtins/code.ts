// The builtins that run something else.
import { catchingAborts } from "../execution/aborts.js";
import { runCode } from "../execution/code.js";
import { runBuiltinOrProgram, runExternal } from "../execution/dispatch.js";
import { acted, ENDED, newProcess, through, type Call, type Outcome } from "../execution/frame.js";
import { changePaths, combine, eachState, settle } from "../execution/outcome.js";
import { unanalysed } from "../execution/unanalysed.js";
import { ListedInvocation } from "../invocation.js";
import { parseOptions, type OptionSpec } from "../options.js";
import { runOpaque } from "../effects/opaque.js";
import { causeOf, recordBare } from "../effects/record.js";
import { scriptAt, writtenProgram } from "../effects/scripts.js";
import { NO_TRAP, OPTIONS, shellWith, type Trap } from "../state/shell.js";
import { UNSET } from "../state/variables.js";
import { baseName } from "../values/path.js";
import { computed, join, known, knownPrefix, splits, splitting, textOf } from "../values/value.js";
import { tooManyWrappers } from "../effects/launch.js";
import { builtinNamed } from "./table.js";

/** Files on disk that are sourced for their variables, and are taken to leave the directory and other files alone. */
const SETS_VARIABLES = /^(activate|env|\.env(\..+|rc)?|.+\.env|nvm\.sh|\.(bashrc|zshrc|profile|bash_profile))$/;
const COMMAND: OptionSpec = { stopAtOperand: true };
const EXEC: OptionSpec = { values: ["-a"], stopAtOperand: true };

/** The call's own status is that of what it ran. */
export function passStatus(outcome: Outcome, { invocation, frame }: Call): Outcome {
  const own = ListedInvocation.nodeOf(invocation);
  changePaths(outcome, (paths) => paths.orFailingFrom(own.failed).statusOf(own));
  return eachState(outcome, (state) => (state.last = state.stages = frame.run.graph.union(own, state.last)));
}

export function evaluateCode(call: Call): Outcome {
  const { words, invocation, shell, frame } = call;
  const text = join(textOf(words[0]) === "--" ? words.slice(1) : words, known(" "));
  const inner = through(frame, { kind: "eval", invocation });
  return passStatus(
    catchingAborts(shell, inner, () => runCode(text, invocation, shell, inner)),
    call,
  );
}

export function source(call: Call): Outcome {
  const { invocation, shell, frame } = call;
  const [path, ...rest] = textOf(call.words[0]) === "--" ? call.words.slice(1) : call.words;
  // A name without a slash is looked for on PATH before the current directory.
  const script = path && scriptAt(writtenProgram(path, call) ?? path, call);
  if (!script) recordBare("unknown", causeOf(call));
  if (!script && path && SETS_VARIABLES.test(baseName(path) ?? "")) {
    shell.variables = shell.variables
      .forgotten(`${call.name} of a file on disk`)
      .set("PWD", shell.variables.get("PWD"));
    return passStatus(runOpaque(call, { ignoresInput: true }), call);
  }
  if (!script)
    return passStatus(acted(unanalysed(`${call.name} of a file on disk`, shell, invocation).ok ?? shell, frame), call);
  const { positional } = shell;
  if (rest.length > 0) shell.positional = rest;
  const returns: Outcome[] = [];
  const inner = through(frame, { kind: "eval", invocation }, { returns });
  const ran = catchingAborts(shell, inner, () => runCode(script, invocation, shell, inner, "script"));
  const { ok, fail } = combine([ran, ...returns], frame);
  return eachState(passStatus({ ok, fail }, call), (state) => {
    if (rest.length > 0)
      state.positional =
        state.positional === rest ? positional : [splitting(computed("set or shift in a sourced file"))];
  });
}

export function command(call: Call): Outcome {
  const { name, invocation, shell, frame } = call;
  const options = parseOptions(call.words, COMMAND);
  const target = options.operands[0];
  if (!target || options.has("-v", "-V")) return runOpaque(call, { ignoresInput: true, asks: true });
  if (name === "builtin" && target.known && !builtinNamed(target.text, frame.process.dialect))
    return { ok: undefined, fail: shell };
  if (tooManyWrappers(call)) return unanalysed("code past a limit", shell, invocation);
  return passStatus(
    runBuiltinOrProgram(options.operands, invocation.span, shell, through(frame, { kind: "wrapper", invocation })),
    call,
  );
}

/** `exec` with nothing but redirects is followed where the redirects are. */
export function exec(call: Call): Outcome {
  const { invocation, shell, frame } = call;
  const options = parseOptions(call.words, EXEC);
  if (options.operands.length === 0) return acted(shell, frame);
  if (options.has("-c")) shell.variables = shell.variables.replaced(() => UNSET);
  // The program replaces the shell, so no EXIT trap runs.
  shell.exitTraps = NO_TRAP;
  const outcome = runExternal(
    options.operands,
    invocation.span,
    shell,
    through(frame, { kind: "wrapper", invocation }),
  );
  frame.process.exits.push(passStatus(outcome, call));
  // An unknown word may be no word at all.
  return options.operands.every(splits) ? { ok: shellWith(shell, { unlikely: true }), fail: undefined } : ENDED;
}

/** A trap's code is listed when its shell ends, since it may call functions that are defined after it. */
export function trap(call: Call): Outcome {
  const { invocation, shell, frame } = call;
  const [action, ...signals] = textOf(call.words[0]) === "--" ? call.words.slice(1) : call.words;
  if (!action || /^-[lp]/.test(textOf(action) ?? "")) return runOpaque(call, { ignoresInput: true });
  const removes = signals.length === 0 || /^(-|\d*)$/.test(textOf(action) ?? "unknown");
  const names = (removes ? [action, ...signals] : signals).map((signal) => textOf(signal)?.toUpperCase());
  const atExit = names.includes("EXIT") || names.includes("0");
  if (removes) {
    if (atExit) shell.exitTraps = NO_TRAP;
    return acted(shell, frame);
  }
  const handler: Trap = {
    run(state) {
      const process = newProcess(frame.process.dialect);
      const fresh = { process, asking: false, loop: undefined, returns: undefined, callers: [] };
      const inner = through(frame, { kind: "trap", invocation }, fresh);
      const ran = catchingAborts(state, inner, () => runCode(action, invocation, state, inner));
      return settle(combine([ran, ...process.exits], inner), inner);
    },
  };
  (frame.process.traps ??= new Set()).add(handler);
  if (atExit) shell.exitTraps = [handler];
  // An ERR trap sees every status that `set -e` would.
  if (names.includes("ERR")) shell.possibleOptions |= OPTIONS.errexit;
  return acted(shell, frame);
}

/** A shell that is given a command expands no alias, unless it is told to or is not bash. */
export function alias(call: Call): Outcome {
  const { words, invocation, shell, frame } = call;
  const expands = frame.process.dialect.expandsAliases || (shell.possibleOptions & OPTIONS.expand_aliases) !== 0;
  if (expands && words.some((word) => !word.known || knownPrefix(word).includes("="))) {
    frame.run.gap("unknown-code", "an alias may change what later commands run", invocation.span);
  }
  return runOpaque(call, { ignoresInput: true });
}
