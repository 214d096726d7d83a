import { parseOptions, type OptionSpec } from "../../options.js";
import type { Value } from "../../types.js";
import { concat, dropPrefix, known, knownPrefix } from "../../values/value.js";
import { NETWORK, read, start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { joined, orShell } from "./launcher.js";

const LETTERS_WITH_VALUES = "BbcDEeFIiJLlmOoPpQRSWw";
/** The name in `-o Name=value` or `-o "Name value"`. */
const SETTING = /^\s*(\w+)[\s=]+/;
/** Settings that run a command or load a library here, or make a file: ProxyCommand, ControlPath. */
const ACTS_HERE = /^((proxy|local|knownhosts)command|controlpath|include|xauthlocation|\w+provider)$/;

/** Options may also follow the host: `ssh box -p 22 ls`. This puts the host after them. */
function hostLast(words: readonly Value[], spec: OptionSpec): readonly Value[] {
  const before = parseOptions(words, spec);
  const [host, ...rest] = before.operands;
  if (!host || before.separator !== undefined) return words;
  const command = parseOptions(rest, spec).operands;
  const leading = words.slice(0, words.length - before.operands.length);
  return [...leading, ...rest.slice(0, rest.length - command.length), host, ...command];
}

function actionsOfSetting(setting: Value): Action[] {
  const [lead, written] = SETTING.exec(knownPrefix(setting)) ?? [];
  if (lead === undefined || written === undefined) return [UNKNOWN];
  const name = written.toLowerCase();
  const value = dropPrefix(setting, lead.length);
  if (name === "userknownhostsfile") return [write(value, { internal: true })];
  if (name === "identityfile" || name === "certificatefile") return [read(value)];
  return ACTS_HERE.test(name) ? [UNKNOWN] : [];
}

function connects({ options, operands, call }: CommandLine): Action[] {
  if (operands.length === 0 || options.has("-G", "-V", "-Q")) return [];
  const knownHosts = write(concat(call.env("HOME"), known("/.ssh/known_hosts")), { internal: true });
  const here = [NETWORK, knownHosts, ...options.all("-o").flatMap(actionsOfSetting)];
  if (options.has("-N", "-O", "-W", "-s")) return here;
  const words = operands.slice(1);
  const command = words.length > 0 ? joined(words) : orShell(words);
  return [...start({ command, remote: true, noInput: options.has("-n", "-f") }), ...here];
}

export function ssh(): Program {
  const spec = { values: [...LETTERS_WITH_VALUES].map((letter) => `-${letter}`), stopAtOperand: true };
  return {
    flags: "-4, -6, -A, -a, -C, -f, -G, -g, -K, -k, -M, -N, -n, -q, -s, -T, -t, -V, -v, -X, -x, -Y, -y",
    values: "-B, -b, -c, -D, -e, -I, -J, -L, -l, -m, -O, -o, -P, -p, -Q, -R, -S, -W, -w",
    reads: "-F, -i",
    writes: "-E",
    unknownWith: "-I, -M",
    stopAtOperand: true,
    respell: (words) => hostLast(words, spec),
    does: connects,
    step: ({ options }) => (options.has("-N") && !options.has("-f") ? "server" : undefined),
  };
}
