// What each option of `set -o` and `shopt` means to the analysis. One that is in no table here leaves a gap.
import type { Dialect } from "../dialect.js";
import type { Call } from "../execution/frame.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { OPTIONS, type Shell } from "../state/shell.js";

export interface Setting {
  readonly name: string;
  readonly on: boolean;
}

export interface OptionTables {
  /** The options that `set` spells with one letter. */
  readonly letters: Readonly<Record<string, string>>;
  /** Each has a bit in `OPTIONS`. */
  readonly modelled: readonly string[];
  /** Neither state changes what the analysis says. A glob, say, is a hole that may be any number of words. */
  readonly harmless: readonly string[];
  /** The analysis takes these to be off, so only turning them off is harmless. */
  readonly takenAsOff: readonly string[];
  readonly takenAsOn: readonly string[];
  /** For a shell that has several spellings of one option. */
  readonly readName?: (written: string, on: boolean) => Setting;
}

export const BASH_OPTIONS: OptionTables = {
  letters: {
    a: "allexport",
    b: "notify",
    B: "braceexpand",
    C: "noclobber",
    e: "errexit",
    E: "errtrace",
    f: "noglob",
    h: "hashall",
    H: "histexpand",
    k: "keyword",
    m: "monitor",
    n: "noexec",
    P: "physical",
    T: "functrace",
    u: "nounset",
    v: "verbose",
    x: "xtrace",
  },
  modelled: [
    ...["errexit", "pipefail", "noglob", "allexport", "xtrace", "verbose", "noexec", "nounset"],
    ...["lastpipe", "inherit_errexit", "xpg_echo", "nocasematch", "expand_aliases"],
  ],
  harmless: [
    ...["errtrace", "functrace", "hashall", "notify", "extglob", "nullglob", "failglob", "globstar"],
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

/** Sets the options of one shell on behalf of a call. */
export class OptionSetter {
  private readonly tables: OptionTables;

  constructor(
    private readonly shell: Shell,
    dialect: Dialect,
    private readonly call: Call,
  ) {
    this.tables = dialect.optionTables();
  }

  setLetter(letter: string, on: boolean): void {
    const name = this.tables.letters[letter];
    const isFollowed = name !== undefined && this.apply(name, on);
    if (!isFollowed) unmodelledOption(`${on ? "-" : "+"}${letter}`, this.call);
  }

  /** `written` is undefined when the name is not known. */
  setNamed(written: string | undefined, on: boolean): void {
    if (written === undefined) return this.setUnknown();
    const setting = this.tables.readName?.(written, on) ?? { name: written, on };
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
    const bit = tables.modelled.includes(name) ? OPTIONS[name as keyof typeof OPTIONS] : 0;
    shell.options = on ? shell.options | bit : shell.options & ~bit;
    shell.possibleOptions = on ? shell.possibleOptions | bit : shell.possibleOptions & ~bit;
    if (tables.takenAsOff.includes(name)) return !on;
    if (tables.takenAsOn.includes(name)) return on;
    return bit !== 0 || tables.harmless.includes(name);
  }
}
