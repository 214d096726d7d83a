// What each option of `set -o`, `shopt` and `setopt` means to the analysis. One that is in no table here leaves a gap.
import type { Call, Process } from "../execution/frame.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { OPTIONS, type Shell } from "../state/shell.js";

interface OptionTables {
  /** The options that `set` spells with one letter. */
  readonly letters: Readonly<Record<string, string>>;
  /** Neither state changes what the analysis says. A glob, say, is a hole that may be any number of words. */
  readonly harmless: readonly string[];
  /** The analysis takes these to be off, so only turning them off is harmless. */
  readonly takenAsOff: readonly string[];
  readonly takenAsOn: readonly string[];
}

const COMMON_LETTERS = {
  a: "allexport",
  C: "noclobber",
  e: "errexit",
  m: "monitor",
  n: "noexec",
  u: "nounset",
  v: "verbose",
  x: "xtrace",
};

const BASH: OptionTables = {
  letters: {
    ...COMMON_LETTERS,
    b: "notify",
    B: "braceexpand",
    E: "errtrace",
    f: "noglob",
    h: "hashall",
    H: "histexpand",
    k: "keyword",
    P: "physical",
    T: "functrace",
  },
  harmless: [
    ...["nounset", "errtrace", "functrace", "hashall", "notify", "extglob", "nullglob", "failglob", "globstar"],
    ...["checkhash", "gnu_errfmt", "shift_verbose"],
    // These act only in an interactive shell.
    ...["emacs", "vi", "history", "ignoreeof", "autocd", "cdspell", "dirspell", "checkjobs", "checkwinsize"],
    ...["cmdhist", "histappend", "lithist", "huponexit", "progcomp"],
  ],
  takenAsOff: [
    ...["dotglob", "nocaseglob", "noclobber", "monitor", "noexec", "histexpand", "keyword", "physical", "posix"],
    ...["execfail", "cdable_vars", "extdebug"],
  ],
  takenAsOn: ["braceexpand", "patsub_replacement", "globskipdots", "globasciiranges", "sourcepath", "extquote"],
};

const ZSH: OptionTables = {
  letters: { ...COMMON_LETTERS, E: "pushdsilent", f: "norcs", F: "noglob", G: "nullglob" },
  harmless: [
    ...["nounset", "nomatch", "nullglob", "cshnullglob", "norcs", "pushdsilent", "notify"],
    ...["banghist", "interactivecomments"],
  ],
  takenAsOff: ["globdots", "dotglob", "nocaseglob", "extendedglob", "noclobber", "monitor", "noexec", "shwordsplit"],
  takenAsOn: [],
};

function isListed(name: string, { harmless, takenAsOff, takenAsOn }: OptionTables): boolean {
  return Object.hasOwn(OPTIONS, name) || [harmless, takenAsOff, takenAsOn].some((names) => names.includes(name));
}

/** zsh ignores case and underscores in a name, and reads a leading "no" as the opposite: `NO_NOMATCH`, `glob`. */
function zshSetting(written: string, on: boolean): { name: string; on: boolean } {
  const name = written.toLowerCase().replaceAll("_", "");
  if (isListed(name, ZSH)) return { name, on };
  const opposite = name.startsWith("no") ? name.slice("no".length) : `no${name}`;
  return { name: opposite, on: !on };
}

/** Sets the options of one shell on behalf of a call. */
export class OptionSetter {
  private readonly tables: OptionTables;

  constructor(
    private readonly shell: Shell,
    dialect: Process["dialect"],
    private readonly call: Call,
  ) {
    this.tables = dialect === "zsh" ? ZSH : BASH;
  }

  setLetter(letter: string, on: boolean): void {
    const name = this.tables.letters[letter];
    const isFollowed = name !== undefined && this.apply(name, on);
    if (!isFollowed) unmodelledOption(`${on ? "-" : "+"}${letter}`, this.call);
  }

  /** `written` is undefined when the name is not known. */
  setNamed(written: string | undefined, on: boolean): void {
    if (written === undefined) return this.setUnknown();
    const setting = this.tables === ZSH ? zshSetting(written, on) : { name: written, on };
    if (!this.apply(setting.name, setting.on)) unmodelledOption(written, this.call);
  }

  setUnknown(): void {
    this.shell.options = 0;
    this.shell.possibleOptions |= OPTIONS.errexit | OPTIONS.pipefail;
    unmodelledOption("with an option that is not known", this.call);
  }

  /** Says whether the analysis still holds afterwards. */
  private apply(name: string, on: boolean): boolean {
    const { shell, tables } = this;
    const bit = Object.hasOwn(OPTIONS, name) ? OPTIONS[name as keyof typeof OPTIONS] : 0;
    shell.options = on ? shell.options | bit : shell.options & ~bit;
    shell.possibleOptions = on ? shell.possibleOptions | bit : shell.possibleOptions & ~bit;
    if (tables.takenAsOff.includes(name)) return !on;
    if (tables.takenAsOn.includes(name)) return on;
    return bit !== 0 || tables.harmless.includes(name);
  }
}
