import type { Value } from "../../types.js";
import { knownPrefix, textOf } from "../../values/value.js";
import { UNKNOWN, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { DATE } from "../porting/processes.js";
import { REPORTS } from "./manners.js";

function isFormat(operand: Value): boolean {
  return knownPrefix(operand).startsWith("+");
}

/** An operand that is no format sets the clock, unless an option gives it another meaning. */
function setsClockUnless(...others: string[]): (line: CommandLine) => Action[] {
  return ({ options, operands }) => (operands.every(isFormat) || options.has(...others) ? [] : [UNKNOWN]);
}

export function date(): Program {
  return {
    flags: "--debug, --resolution, -R --rfc-822 --rfc-2822 --rfc-email, -u --uct --universal --utc",
    values: "-d --date, -r --reference, -s --set, --rfc-3339",
    optionalValues: "-I --iso-8601",
    reads: "-f --file",
    unknownWith: "--set",
    abbreviations: true,
    porting: DATE,
    printsValue: true,
    does: setsClockUnless("--date", "--file", "--reference"),
    manner: ({ options }) => ({ ignoresInput: textOf(options.last("--file")) !== "-" }),
    bsd: {
      flags: "-j, -n, -R, -u",
      values: "-f, -r, -v, -z",
      optionalValues: "-I",
      reads: "",
      stopAtOperand: true,
      does: setsClockUnless("-j"),
      manner: REPORTS,
    },
  };
}
