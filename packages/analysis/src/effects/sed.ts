import type { Call, Outcome } from "../execution/frame.js";
import { parseOptions, type OptionSpec } from "../options.js";
import type { Value } from "../types.js";
import { concat, piecesOf, textOf } from "../values/value.js";
import { overwrite } from "./files.js";
import { runOpaque } from "./opaque.js";

const SED: OptionSpec = {
  values: ["-e --expression", "-f --file", "-l --line-length"],
  optionalValues: ["-i -I --in-place"],
  abbreviations: true,
};

/** Whether a script has a command that writes a file or runs a program: `w`, `W` or `e`, or `s` with such a flag. */
function scriptWrites(script: Value): boolean {
  // A hole is taken for a line number or for part of a pattern: "${n}p", "s/$old/$new/".
  const text = piecesOf(script)
    .map((piece) => (typeof piece === "string" ? piece : "1"))
    .join("");
  let at = 0;
  const skipTo = (delimiter: string | undefined): void => {
    for (at++; at < text.length && text[at] !== delimiter; at++) if (text[at] === "\\") at++;
  };
  for (; at < text.length; at++) {
    const character = text[at] as string;
    if ("wWe".includes(character)) return true;
    if (character === "/") skipTo("/");
    else if (character === "\\") skipTo(text[++at]);
    else if ("aic#rR:bt".includes(character) && !/[^\s;{}\d$,!/]/.test(text[at - 1] ?? ""))
      skipTo(":bt".includes(character) ? ";" : "\n");
    else if (character === "s" || character === "y") {
      const delimiter = text[++at];
      skipTo(delimiter);
      skipTo(delimiter);
    }
  }
  return false;
}

export function sed(call: Call): Outcome {
  const options = parseOptions(call.words, SED);
  const inPlace = options.has("-i");
  // On macOS the suffix is a word of its own: `sed -i '' …`.
  const operands = inPlace && textOf(options.operands[0]) === "" ? options.operands.slice(1) : options.operands;
  const given = options.all("-e");
  const scripts = given.length > 0 ? given : operands.slice(0, 1);
  if (options.has("-f") || scripts.some(scriptWrites)) return runOpaque(call, { writesAnything: true });
  const files = given.length > 0 ? operands : operands.slice(1);
  const suffix = options.last("-i");
  for (const file of inPlace ? files : []) {
    overwrite(call, file);
    if (suffix) overwrite(call, concat(file, suffix));
  }
  return runOpaque(call, { silent: inPlace, ignoresInput: files.length > 0 });
}
