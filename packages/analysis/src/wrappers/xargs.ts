import { passStatus } from "../builtins/code.js";
import type { Call, Outcome } from "../execution/frame.js";
import { acted } from "../execution/frame.js";
import { settle } from "../execution/outcome.js";
import { MOST_UNROLLED_ROUNDS } from "../limits.js";
import { parseOptions, type OptionSpec, type ParsedOptions } from "../options.js";
import { runOpaque } from "../effects/opaque.js";
import { descriptorAt } from "../state/descriptors.js";
import { readAll, readFile } from "../state/streams.js";
import type { Value } from "../types.js";
import { computed, concat, EMPTY, fromPieces, join, known, piecesOf, splitting, textOf } from "../values/value.js";
import { launch } from "./launch.js";

const XARGS: OptionSpec = {
  flags: ["-0 --null", "-r --no-run-if-empty", "-t --verbose"],
  values: [
    "-a --arg-file",
    "-d --delimiter",
    "-E",
    "-I",
    "-J",
    "-L",
    "-n --max-args",
    "-P --max-procs",
    "-s --max-chars",
    "-R",
    "-S",
    "--process-slot-var",
  ],
  optionalValues: ["-i --replace", "-e --eof", "-l --max-lines"],
  stopAtOperand: true,
  abbreviations: true,
};
const UNDERSTOOD = ["--null", "--no-run-if-empty", "--arg-file", "-I", "--replace", "--max-args"];

/** The word with each `marker` replaced, as `xargs -I` and `find -exec` do. */
export function substitute(word: Value, marker: string, item: Value): Value {
  if (!piecesOf(word).some((piece) => typeof piece === "string" && piece.includes(marker))) return word;
  return piecesOf(word)
    .map((piece) => (typeof piece === "string" ? join(piece.split(marker).map(known), item) : fromPieces([piece])))
    .reduce(concat, EMPTY);
}

/** The items of each run, when the input is short and plain enough to tell. */
function batches(input: Value, options: ParsedOptions, byLine: boolean): string[][] | undefined {
  const understood = options.options.every(({ name }) => UNDERSTOOD.includes(name));
  const nul = options.has("-0");
  if (!input.known || !understood || input.text.length > 4096 || (!nul && /["'\\\0\r\f\v]/.test(input.text)))
    return undefined;
  const items = nul
    ? input.text.replace(/\0$/, "").split("\0")
    : input.text.split(byLine ? "\n" : /[ \t\n]+/).map((item) => item.replace(/^[ \t]+/, ""));
  const kept = nul && input.text !== "" ? items : items.filter((item) => item !== "");
  const size = byLine ? 1 : options.has("-n") ? Number(textOf(options.last("-n"))) : Math.max(kept.length, 1);
  // With no input, GNU xargs runs the command once and BSD xargs does not.
  if (!(size >= 1) || kept.length === 0 || kept.length / size > MOST_UNROLLED_ROUNDS || (byLine && options.has("-n")))
    return undefined;
  return Array.from({ length: Math.ceil(kept.length / size) }, (_, index) =>
    kept.slice(index * size, (index + 1) * size),
  );
}

export function runXargs(call: Call): Outcome {
  const { shell, frame } = call;
  const options = parseOptions(call.words, XARGS);
  if (options.has("--help", "--version")) return runOpaque(call, {});
  const file = options.last("-a");
  const input = file ? readFile(shell, file) : readAll(shell, descriptorAt(shell.descriptors, 0));
  const words = options.operands.length > 0 ? options.operands : [known("echo")];
  const replaces = options.has("-I", "-i");
  const marker = textOf(options.last("-I") ?? options.last("-i") ?? known("{}")) || undefined;
  const command = (items: readonly Value[]): Value[] => {
    if (!replaces) return [...words, ...items];
    return words.map((word, index) =>
      index === 0 ? word : marker ? substitute(word, marker, items[0] ?? EMPTY) : computed("xargs", word),
    );
  };
  const runs = frame.run.exhausted ? undefined : batches(input, options, replaces);
  if (!runs) {
    const item = computed("xargs", input);
    return launch(call, {
      command: command([replaces ? item : splitting(item)]),
      noInput: !file,
      repeats: true,
      prints: options.has("-t"),
    });
  }
  let state = shell;
  for (const items of runs) {
    const { last } = state;
    const outcome = launch(
      { ...call, shell: state, frame: { ...frame, asking: false } },
      { command: command(items.map(known)), noInput: !file },
    );
    state = settle(outcome, frame) ?? state;
    state.last = frame.run.graph.union(last, state.last);
  }
  return passStatus(acted(state, frame), call);
}
