import { splits, textOf } from "../../values/value.js";
import { NETWORK, read, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Delivery, Program } from "../description.js";
import { arrives, connects, isHarmlessSshSetting, isRemote } from "./ends.js";

function copies({ options, operands }: CommandLine): Action[] {
  const destination = operands.at(-1);
  if (!destination) return [];
  const sources = splits(destination) ? operands : operands.slice(0, -1);
  const recursive = options.has("-r");
  const actions = connects(operands);
  for (const source of sources)
    if (!isRemote(source)) actions.push(read(source, recursive ? { recursive } : undefined));
  if (!isRemote(destination)) {
    // `scp -r a b` makes b a copy of a if there is no b.
    if (recursive) actions.push(write(destination, { inside: true }));
    actions.push(...arrives(sources, destination, recursive));
  }
  const settings = options.all("-o").map((setting) => textOf(setting) ?? "");
  return settings.every(isHarmlessSshSetting) ? actions : [...actions, UNKNOWN];
}

function delivery({ operands }: CommandLine): Delivery | undefined {
  const destination = operands.at(-1);
  return destination && { destination: isRemote(destination) ? undefined : destination };
}

export function scp(): Program {
  return {
    flags: "-3, -4, -6, -A, -B, -C, -O, -p, -q, -R, -r, -s, -T, -v",
    values: "-c, -D, -J, -l, -o, -P, -S, -X",
    reads: "-F, -i",
    unknownWith: "-D, -F, -S",
    stopAtOperand: true,
    does: copies,
    delivers: delivery,
    step: ({ operands }) => (operands.slice(1).slice(-1).some(isRemote) ? "mutation" : undefined),
  };
}

/** Its own commands, which can write any file and start a shell, are not read. */
export function sftp(): Program {
  return {
    flags: "-4, -6, -A, -a, -C, -f, -N, -p, -q, -r, -v",
    values: "-B, -c, -D, -J, -l, -o, -P, -R, -S, -s, -X",
    reads: "-b, -F, -i",
    stopAtOperand: true,
    does: [NETWORK, UNKNOWN],
  };
}
