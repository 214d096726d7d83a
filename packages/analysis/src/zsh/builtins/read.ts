import { BYTES } from "../../budget/costs.js";
import { inputOf, nextLine, splitLine } from "../../builtins/read.js";
import { print } from "../../effects/opaque.js";
import { assignArray, assignNamed } from "../../execution/assignment.js";
import { acted, asked, type Call, type Outcome } from "../../execution/frame.js";
import { unmodelledOption } from "../../execution/unmodelled.js";
import { Expander } from "../../expansion/words.js";
import { parseOptions, type OptionSpec } from "../../options.js";
import { consume } from "../../state/streams.js";
import type { Value } from "../../types.js";
import { computed, known, knownPrefix, marksOf, splitting, textOf, withMarks } from "../../values/value.js";

const READ: OptionSpec = { flags: ["-r", "-s", "-A", "-n", "-E"], values: ["-d", "-u"], stopAtOperand: true };
/** bash's options that zsh refuses. `-p` reads from a coprocess. */
const REFUSED = ["-a", "-p", "-i", "-N"];
/** These read a key, or give up after a time. Each may have a number. */
const PARTIAL_READ = /^-[kqt\d.]$/;
const NUMBER = /^[\d.]+$/;

/** Whether zsh splits the line as bash does. They differ at a separator that ends it, and at backslashes. */
function splitsAlike(line: string, separators: string, intoArray: boolean): boolean {
  if (line.includes("\0")) return false;
  const last = (intoArray ? line : line.trimEnd()).at(-1);
  return last === undefined ? !intoArray : !separators.includes(last);
}

export function read(call: Call): Outcome {
  const { shell, frame, invocation } = call;
  const options = parseOptions(call.words, READ);
  if (options.has(...REFUSED)) return { ok: undefined, fail: shell };
  const others = options.options.filter(({ recognized }) => !recognized);
  for (const { name } of others) if (!PARTIAL_READ.test(name)) unmodelledOption(name, call);
  const expander = new Expander(shell, frame);
  const input = inputOf(options, call);
  const intoArray = options.has("-A");
  // The first name may be followed by a prompt: `read 'name?Who? '`.
  const names = options.operands
    .map((word) => (word.known ? known(word.text.split("?", 1)[0] ?? "") : word))
    .filter((word) => !word.known || (word.text !== "" && !NUMBER.test(word.text)));
  if (names.length === 0) names.push(known(intoArray ? "reply" : "REPLY"));
  const separators = textOf(expander.separators);
  const plain = others.length === 0 && input.delimiter !== undefined && !frame.run.budget.outOfBytes;
  const found = plain ? nextLine(input, options.has("-r")) : undefined;
  frame.run.budget.spend(BYTES.scannedCharacter * (found?.length ?? knownPrefix(input.text).length));
  const taken = found && knownPrefix(input.text).slice(0, found.length);
  consume(shell, input.descriptor, taken === undefined ? undefined : known(taken));

  const keepsNul = input.delimiter !== "\0" && taken?.includes("\0");
  const splittable = found && separators !== undefined && !keepsNul && splitsAlike(found.line, separators, intoArray);
  const fields = splittable ? splitLine(found.line, separators, intoArray ? Infinity : names.length) : undefined;
  const field = (index: number): Value =>
    withMarks(fields ? known(fields[index] ?? "") : computed("read", input.text), marksOf(input.text));
  const [first] = names;
  if (intoArray && first?.known) {
    const values = fields ? fields.map((_, index) => field(index)) : [splitting(field(0))];
    assignArray(
      first.text,
      values.map((value) => ({ value })),
      false,
      expander,
      invocation.span,
    );
  } else names.forEach((name, index) => assignNamed(name, field(index), expander, invocation.span));
  if (options.has("-E")) print(call, computed("read", input.text));
  const complete = taken !== undefined && taken.at(-1) === input.delimiter && options.has("-r");
  return complete ? acted(shell, frame) : asked(shell);
}
