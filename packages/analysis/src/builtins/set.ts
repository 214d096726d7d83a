import type { Dialect } from "../dialect.js";
import { runOpaque } from "../effects/opaque.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { noteEnvironment, unmodelledOption } from "../execution/unmodelled.js";
import { MOST_INPUTS } from "../limits.js";
import { parseOptions, type OptionSpec } from "../options.js";
import { OPTIONS, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { computed, knownPrefix, splits, splitting, textOf } from "../values/value.js";
import { OptionSetter } from "./shell-options.js";

/** The letters that only a shell's command line has, and that its caller acts on. */
const STARTUP_LETTERS = ["c", "s", "l", "n"];
const HARMLESS_STARTUP_OPTIONS = ["--login", "--norc", "--noprofile", "--noediting", "--no-rcs", "--no-globalrcs"];
const STARTUP_OPTIONS_WITH_VALUE = ["--rcfile", "--init-file"];
const STARTUP_QUESTIONS = ["--version", "--help"];
const SHOPT: OptionSpec = { flags: ["-s", "-u", "-o", "-p", "-q"], stopAtOperand: true };

interface Applied {
  /** Those of `STARTUP_LETTERS` that were given, and "?" for one of `STARTUP_QUESTIONS`. */
  readonly letters: string;
  readonly operands: readonly Value[];
  /** The options ended with `--`. */
  readonly ended: boolean;
}

function hasSign(text: string): boolean {
  return text.startsWith("-") || text.startsWith("+");
}

/** Reads `-eu +x -o pipefail`. A shell that is `starting` takes some more. */
function applyWords(words: readonly Value[], setter: OptionSetter, starting: boolean, call: Call): Applied {
  let letters = "";
  let index = 0;
  for (let text; (text = textOf(words[index])) !== undefined && hasSign(text);) {
    index++;
    if (text === "--" || text === "-") return { letters, operands: words.slice(index), ended: text === "--" };
    if (text.startsWith("--")) {
      if (STARTUP_OPTIONS_WITH_VALUE.includes(text)) index++;
      if (STARTUP_QUESTIONS.includes(text)) letters += "?";
      else if (!HARMLESS_STARTUP_OPTIONS.includes(text)) unmodelledOption(text, call);
      continue;
    }
    const on = text.startsWith("-");
    for (const letter of text.slice(1)) {
      const takesName = letter === "o" || (starting && letter === "O");
      if (starting && on && STARTUP_LETTERS.includes(letter)) letters += letter;
      else if (!takesName) setter.setLetter(letter, on);
      else if (index < words.length) setter.setNamed(textOf(words[index++]), on);
    }
  }
  return { letters, operands: words.slice(index), ended: false };
}

/** Applies the command line of a shell that the call starts. */
export function applyOptions(words: readonly Value[], child: Shell, dialect: Dialect, call: Call): Applied {
  const setter = new OptionSetter(child, dialect, call);
  const applied = applyWords(words, setter, true, call);
  const [first] = applied.operands;
  if (first && !applied.ended && hasSign(knownPrefix(first))) setter.setUnknown();
  if (applied.letters.includes("n")) child.options |= OPTIONS.noexec;
  noteEnvironment(child, call);
  return applied;
}

/** `$flags` or `-$flags`. A glob is taken to match no name that starts with a sign. */
function mayBeOption(word: Value): boolean {
  if (word.known) return false;
  const [first] = word.pieces;
  return typeof first === "string" ? hasSign(first) : first?.kind !== "glob";
}

export function set(call: Call): Outcome {
  const { words, shell, frame } = call;
  const lone = words.length === 1 ? textOf(words[0]) : undefined;
  const prints = words.length === 0 || lone === "-o" || lone === "+o";
  if (prints) return runOpaque(call, { ignoresInput: true });
  const setter = new OptionSetter(shell, frame.process.dialect, call);
  const { operands, ended } = applyWords(words, setter, false, call);
  const [first] = operands;
  if (!ended && first && mayBeOption(first)) {
    setter.setUnknown();
    // If it is an option, the parameters stay as they are.
    shell.positional = [splitting(computed("set", ...operands.slice(0, MOST_INPUTS)))];
  } else if (ended || first) shell.positional = operands;
  return acted(shell, frame);
}

export function shopt(call: Call): Outcome {
  const { words, shell, frame } = call;
  const options = parseOptions(words, SHOPT);
  const setter = new OptionSetter(shell, frame.process.dialect, call);
  const changes = options.has("-s", "-u");
  if (!changes && options.operands.slice(0, 1).some(mayBeOption)) setter.setUnknown();
  if (!changes) return runOpaque(call, { ignoresInput: true, asks: true });
  for (const word of options.operands) setter.setNamed(textOf(word), options.has("-s"));
  return acted(shell, frame);
}

export function setopt(call: Call): Outcome {
  const { name, words, shell, frame } = call;
  if (frame.process.dialect.name !== "zsh") return { ok: undefined, fail: shell };
  const setter = new OptionSetter(shell, frame.process.dialect, call);
  for (const word of words) setter.setNamed(textOf(word), name === "setopt");
  return acted(shell, frame);
}

export function shift({ words, shell, frame }: Call): Outcome {
  const count = words.length === 0 ? 1 : Number(textOf(words[0]));
  const { positional } = shell;
  if (!(count >= 0) || positional.slice(0, count).some(splits) || !frame.run.budget.spend(positional.length)) {
    shell.positional = [splitting(computed("shift", ...positional.slice(0, MOST_INPUTS)))];
    return { ok: shell, fail: shell };
  }
  if (count > positional.length) return { ok: undefined, fail: shell };
  shell.positional = positional.slice(count);
  return { ok: shell, fail: undefined, certain: true };
}
