// The programs whose output follows from their arguments and input.
import { MOST_BRACE_WORDS } from "../../limits.js";
import { known, textOf } from "../../values/value.js";
import { readsOperands, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { CAT } from "../porting/text.js";

const PLAIN_NUMBER = /^(0|[1-9]\d{0,8})$/;

function concatenates(line: CommandLine): Action[] {
  const changesText = line.options.options.some(({ name }) => name !== "-u");
  if (changesText) return readsOperands(line);
  return [{ do: "concatenate", files: line.operands.length > 0 ? line.operands : [known("-")] }];
}

export function cat(): Program {
  return {
    flags: `-A --show-all, -b --number-nonblank, -e, -E --show-ends, -n --number, -s --squeeze-blank, -t,
      -T --show-tabs, -u, -v --show-nonprinting`,
    abbreviations: true,
    bsd: { flags: "-b, -e, -l, -n, -s, -t, -u, -v" },
    does: concatenates,
    porting: CAT,
  };
}

export function tee(): Program {
  return {
    flags: "-a --append, -i --ignore-interrupts, -p",
    optionalValues: "--output-error",
    abbreviations: true,
    bsd: { flags: "-a, -i", optionalValues: "" },
    does: ({ operands, options }) => [{ do: "tee", files: operands, append: options.has("-a") }],
  };
}

function counts({ words }: CommandLine): Action[] {
  const texts = words.map((word) => textOf(word) ?? "");
  if (texts.length === 0 || texts.length > 3 || !texts.every((text) => PLAIN_NUMBER.test(text))) return [];
  const first = texts.length > 1 ? Number(texts[0]) : 1;
  const step = texts.length > 2 ? Number(texts[1]) : 1;
  const count = Math.floor((Number(texts.at(-1)) - first) / step) + 1;
  // BSD seq counts down when the last number is the smaller.
  if (!(count >= 1 && count <= MOST_BRACE_WORDS)) return [];
  const lines = Array.from({ length: count }, (_, index) => `${first + index * step}\n`);
  return [{ do: "print", text: known(lines.join("")) }];
}

export function seq(): Program {
  return {
    // A negative number reads as digits, and "-." is the point in `-0.5`.
    flags: "-w --equal-width, -.",
    values: "-f --format, -s --separator",
    numbers: true,
    stopAtOperand: true,
    abbreviations: true,
    bsd: { values: "-f --format, -s --separator, -t --terminator" },
    manner: { ignoresInput: true },
    does: counts,
  };
}
