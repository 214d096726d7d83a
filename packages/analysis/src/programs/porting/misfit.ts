// Finds what in a command line belongs to the other platform, by its program's description.
import type { ParsedOption } from "../../options.js";
import { textOf } from "../../values/value.js";
import { describedProgram } from "../catalogue.js";
import { readCommandLine, strangeOptions, type DescribedLine } from "../command-line.js";
import { optionIn } from "../described.js";
import type { Reading } from "../reading.js";
import { changeOption, type Misfit, type Remedy } from "./porting.js";

function remedyFor(option: ParsedOption, meant: DescribedLine): Remedy {
  const { instead, sameLetters } = meant.described.program.porting ?? {};
  const own = instead?.[option.name]?.(option, meant);
  if (own) return own;
  const letter = meant.described.find(option.name)?.spellings.find((spelling) => optionIn(sameLetters, spelling));
  if (!letter) return { advice: `Keep to the options that \`man ${meant.program}\` lists on this machine.` };
  const advice = `\`${letter}\` means the same, and works on both.`;
  if (!option.value) return { advice, changes: changeOption(option, meant, letter) };
  const value = textOf(option.value);
  return { advice, changes: value === undefined ? undefined : changeOption(option, meant, letter, value) };
}

function foreignOptions(meant: DescribedLine, native: DescribedLine): Misfit | undefined {
  // What follows a strange letter may be its value, as in `stat -c%s`, so only those count that the other platform reads.
  const strange = strangeOptions(native).flatMap(({ name }) => {
    const option = meant.options.options.find((each) => each.name === meant.described.find(name)?.name);
    const isTolerated = meant.bsd && optionIn(meant.described.program.porting?.tolerated, name);
    return option && !isTolerated ? [{ name, remedy: remedyFor(option, meant) }] : [];
  });
  const [first] = strange;
  if (!first) return undefined;
  const isCured = strange.every(({ remedy }) => remedy.changes);
  return {
    name: first.name,
    fault: `has no option \`${first.name}\`, and fails`,
    advice: [...new Set(strange.map(({ remedy }) => remedy.advice))].join(" "),
    changes: isCured ? strange.flatMap(({ remedy }) => remedy.changes ?? []) : undefined,
  };
}

/** `ghead` and `gtimeout` share the descriptions of `head` and `timeout`, and are GNU's wherever they run. */
function isNamedAsGnu({ program }: DescribedLine): boolean {
  return program.startsWith("g") && describedProgram(program.slice(1)) !== undefined;
}

/** What to write in place of a program that macOS may lack. Undefined for any other. */
export function standInFor({ line }: Reading): Remedy | undefined {
  const whenMissing = line.bsd ? line.described.program.porting?.whenMissing : undefined;
  return whenMissing && !isNamedAsGnu(line) ? whenMissing(line) : undefined;
}

/** What the system's own program would reject or misread, although that of the other platform would not. */
export function misfitOf({ line, foreign }: Reading): Misfit | undefined {
  if (!foreign) {
    const misfit = line.described.program.porting?.misfit?.(line);
    return misfit && !isNamedAsGnu(line) ? misfit : undefined;
  }
  const described = describedProgram(line.program);
  const native = described && readCommandLine(line.program, described, line.call, !line.bsd);
  if (!native) return undefined;
  const own = described.program.porting?.misfit?.(native);
  const options = foreignOptions(line, native);
  // Changes that cure one of two faults are no cure.
  return own && options ? { ...own, advice: `${own.advice} ${options.advice}`, changes: undefined } : (own ?? options);
}
