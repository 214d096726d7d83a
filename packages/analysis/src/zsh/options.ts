// What each of zsh's options means to the analysis. One that is in no table here leaves a gap.
import type { OptionTables, Setting } from "../builtins/shell-options.js";
import { OPTIONS } from "../state/shell.js";
import type { ZshOptions } from "../types.js";

/** zsh ignores case and underscores in a name, and reads a leading "no" as the opposite: `NO_NOMATCH`, `glob`. */
function readName(written: string, on: boolean): Setting {
  const name = written.toLowerCase().replaceAll("_", "");
  const { modelled, harmless, takenAsOff, takenAsOn } = ZSH_OPTIONS;
  if ([modelled, harmless, takenAsOff, takenAsOn].some((names) => names.includes(name))) return { name, on };
  const opposite = name.startsWith("no") ? name.slice("no".length) : `no${name}`;
  return { name: opposite, on: !on };
}

export const ZSH_OPTIONS: OptionTables = {
  letters: {
    a: "allexport",
    C: "noclobber",
    e: "errexit",
    E: "pushdsilent",
    f: "norcs",
    F: "noglob",
    G: "nullglob",
    m: "monitor",
    n: "noexec",
    u: "nounset",
    v: "verbose",
    x: "xtrace",
  },
  modelled: [
    ...["errexit", "pipefail", "noglob", "allexport", "xtrace", "verbose", "noexec", "nounset"],
    ...["nomatch", "nullglob", "equals", "bareglobqual", "extendedglob"],
  ],
  harmless: ["cshnullglob", "norcs", "pushdsilent", "notify", "banghist", "interactivecomments"],
  takenAsOff: ["globdots", "dotglob", "nocaseglob", "noclobber", "monitor", "noexec", "shwordsplit", "ksharrays"],
  takenAsOn: ["multios"],
  readName,
};

/** The bits of `OPTIONS` that zsh starts with, once a host has made these changes. */
export function startingOptions(host: ZshOptions): number {
  const { nomatch = true, equals = true, bareglobqual = true, extendedglob = false } = host;
  let bits = 0;
  if (nomatch) bits |= OPTIONS.nomatch;
  if (equals) bits |= OPTIONS.equals;
  if (bareglobqual) bits |= OPTIONS.bareglobqual;
  if (extendedglob) bits |= OPTIONS.extendedglob;
  return bits;
}
