import { acted, type Call, type Outcome } from "../execution/frame.js";
import { runOpaque } from "../effects/opaque.js";
import { OPTIONS, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { computed, splits, splitting, textOf } from "../values/value.js";

const LETTERS: Readonly<Record<string, string>> = {
  e: "errexit",
  f: "noglob",
  a: "allexport",
  x: "xtrace",
  v: "xtrace",
  n: "noexec",
};

export function setOption(shell: Shell, name: string | undefined, on: boolean): void {
  if (name === undefined) {
    shell.options = 0;
    shell.possibleOptions |= OPTIONS.errexit | OPTIONS.pipefail;
    return;
  }
  const bit = Object.hasOwn(OPTIONS, name) ? OPTIONS[name as keyof typeof OPTIONS] : 0;
  shell.options = on ? shell.options | bit : shell.options & ~bit;
  shell.possibleOptions = on ? shell.possibleOptions | bit : shell.possibleOptions & ~bit;
}

/** Applies options as `set` and a shell's own command line spell them. Gives the other letters, and the operands. */
export function applyOptions(
  words: readonly Value[],
  shell: Shell,
): { letters: string; operands: readonly Value[]; ended: boolean } {
  let letters = "";
  let index = 0;
  for (let text; (text = textOf(words[index])) !== undefined && /^[-+]/.test(text);) {
    index++;
    if (text === "--" || text === "-") return { letters, operands: words.slice(index), ended: text === "--" };
    if (text === "--rcfile" || text === "--init-file") index++;
    if (text === "--version" || text === "--help") letters += "?";
    if (text.startsWith("--")) continue;
    for (const letter of text.slice(1)) {
      if (letter !== "o" && letter !== "O") setOption(shell, LETTERS[letter] ?? "", text[0] === "-");
      else if (index < words.length) setOption(shell, textOf(words[index++]), text[0] === "-");
      letters += letter;
    }
  }
  return { letters, operands: words.slice(index), ended: false };
}

export function set(call: Call): Outcome {
  const { words, shell, frame } = call;
  if (words.length === 0 || (words.length === 1 && /^[-+]o$/.test(textOf(words[0]) ?? "")))
    return runOpaque(call, { ignoresInput: true });
  const { operands, ended } = applyOptions(words, shell);
  // An unknown first operand may be an option, and then the parameters stay as they are.
  if (!ended && operands[0]?.known === false) shell.positional = [splitting(computed("set", ...operands.slice(0, 8)))];
  else if (ended || operands.length > 0) shell.positional = operands;
  return acted(shell, frame);
}

export function shopt(call: Call): Outcome {
  const { words, shell, frame } = call;
  const flags = words
    .map(textOf)
    .filter((text) => text?.startsWith("-"))
    .join("");
  if (!/[su]/.test(flags)) return runOpaque(call, { ignoresInput: true, asks: true });
  for (const word of words) setOption(shell, textOf(word), flags.includes("s"));
  return acted(shell, frame);
}

/** zsh ignores case and underscores in an option's name, and reads a leading "no" as the opposite. */
export function setopt(call: Call): Outcome {
  const { name, words, shell, frame } = call;
  if (frame.process.dialect !== "zsh") return { ok: undefined, fail: shell };
  for (const word of words) {
    const option = textOf(word)?.toLowerCase().replaceAll("_", "");
    const opposite = option !== "noglob" && option?.startsWith("no") === true;
    setOption(shell, opposite ? option?.slice(2) : option, (name === "setopt") !== opposite);
  }
  return acted(shell, frame);
}

export function shift({ words, shell, frame }: Call): Outcome {
  const count = words.length === 0 ? 1 : Number(textOf(words[0]));
  const { positional } = shell;
  if (!(count >= 0) || positional.slice(0, count).some(splits) || !frame.run.spend(positional.length)) {
    shell.positional = [splitting(computed("shift", ...positional.slice(0, 8)))];
    return { ok: shell, fail: shell };
  }
  if (count > positional.length) return { ok: undefined, fail: shell };
  shell.positional = positional.slice(count);
  return { ok: shell, fail: undefined, certain: true };
}
