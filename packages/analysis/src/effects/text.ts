// The programs whose output follows from their arguments and input.
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { closeFiles, openOutput } from "../execution/redirects.js";
import { MOST_BRACE_WORDS } from "../limits.js";
import { parseOptions, type OptionSpec } from "../options.js";
import { descriptorAt } from "../state/descriptors.js";
import { consume, readAll, readFile, send, streamNamed } from "../state/streams.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, concat, known, textOf } from "../values/value.js";
import { print, runOpaque } from "./opaque.js";

const CAT: OptionSpec = { flags: ["-u"] };
const TEE: OptionSpec = { flags: ["-a --append"], abbreviations: true };

function take(name: Value, { shell, frame }: Call): Value {
  if (textOf(name) === "-") return readAll(shell, descriptorAt(shell.descriptors, 0));
  const path = resolvePath(shell.cwd, name);
  frame.pipelineReads?.add(path.key);
  const text = readFile(shell, name);
  const stream = streamNamed(shell, name, path);
  if (stream) consume(shell, stream, text);
  // `cat f >> f` is refused, unless the file is empty.
  const output = descriptorAt(shell.descriptors, 1);
  return output.kind === "output" && output.path.key === path.key && textOf(text) !== ""
    ? computed("cat of its own output")
    : text;
}

export function cat(call: Call): Outcome {
  const { options, operands } = parseOptions(call.words, CAT);
  if (options.some((option) => !option.recognized)) return runOpaque(call, {});
  for (const name of operands.length > 0 ? operands : [known("-")]) print(call, take(name, call));
  return acted(call.shell, call.frame);
}

export function tee(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  const options = parseOptions(call.words, TEE);
  const outputs = options.operands.map((name) => openOutput(name, options.has("-a"), invocation.span, shell, frame));
  const text = readAll(shell, descriptorAt(shell.descriptors, 0));
  print(call, text);
  for (const output of outputs) send(shell, output, text, { writer: invocation });
  closeFiles(outputs, [shell]);
  return acted(shell, frame);
}

/** A program that prints `lines(texts)` for known arguments, when that gives an answer. */
function printing(lines: (texts: readonly string[]) => string | undefined): (call: Call) => Outcome {
  return (call) => {
    const texts = call.words.map(textOf);
    const output = texts.every((text) => text !== undefined) ? lines(texts) : undefined;
    if (output === undefined || !call.frame.run.spend(output.length * 8))
      return runOpaque(call, { ignoresInput: true });
    print(call, output === "" ? known("") : concat(known(output), known("\n")));
    return acted(call.shell, call.frame);
  };
}

function components(path: string | undefined): string[] | undefined {
  if (path === undefined || path.startsWith("-") || path.includes("//")) return undefined;
  const parts = (path.endsWith("/") ? path.slice(0, -1) : path).split("/");
  return parts.at(-1) === "" ? undefined : parts;
}

export const basename = printing(([path, suffix = "", ...rest]) => {
  const base = rest.length === 0 && !suffix.startsWith("-") ? components(path)?.at(-1) : undefined;
  return base !== suffix && base?.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
});

export const dirname = printing(([path, ...rest]) => {
  const parts = rest.length === 0 ? components(path)?.slice(0, -1) : undefined;
  return parts && (parts.length === 0 ? "." : parts.join("/") || "/");
});

export const seq = printing((texts) => {
  if (texts.length === 0 || texts.length > 3 || !texts.every((text) => /^(0|[1-9]\d{0,8})$/.test(text)))
    return undefined;
  const first = texts.length > 1 ? Number(texts[0]) : 1;
  const step = texts.length > 2 ? Number(texts[1]) : 1;
  const count = Math.floor((Number(texts.at(-1)) - first) / step) + 1;
  // BSD seq counts down when the last number is the smaller.
  return count >= 1 && count <= MOST_BRACE_WORDS
    ? Array.from({ length: count }, (_, index) => first + index * step).join("\n")
    : undefined;
});
