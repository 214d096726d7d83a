// Reads find's expression, and works out for each action which names can reach it. In `-name a -o -name b -delete` only
// "b" does. A test that must fail on the way, as after `!` or before `-o`, says nothing about the name.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import { optionIn } from "../described.js";

/** Patterns of which a path's last name matches at least one. Undefined when it may be any name. */
export type Names = readonly string[] | undefined;

export interface FindAction {
  readonly name: string;
  readonly words: readonly Value[];
  readonly names: Names;
  /** Where its name stands in the expression. The `-print` that is implied has no place. */
  readonly at?: number;
  /** `-exec … {} +` */
  readonly batches?: boolean;
}

/** Of GNU and BSD together. */
const WITHOUT_ARGUMENT = `-true, -false, -empty, -readable, -writable, -executable, -nouser, -nogroup, -prune, -quit,
  -depth, -d, -daystart, -follow, -mount, -xdev, -noleaf, -warn, -nowarn, -ignore_readdir_race, -noignore_readdir_race,
  -acl, -xattr, -sparse, -help, --help, -version, --version`;
const WITH_ARGUMENT = `-name, -iname, -path, -ipath, -wholename, -iwholename, -regex, -iregex, -regextype, -lname, -ilname,
  -type, -xtype, -size, -perm, -user, -group, -uid, -gid, -links, -inum, -samefile, -fstype, -context, -used, -amin,
  -atime, -anewer, -cmin, -ctime, -cnewer, -mmin, -mtime, -mnewer, -newer, -Bmin, -Btime, -Bnewer, -flags, -xattrname,
  -maxdepth, -mindepth`;
/** `-newermt 2024-01-01` */
const NEWER = /^-newer[aBcm][aBcmt]$/;
/** These keep no file from an action. */
const NEUTRAL = "-true, -depth, -d, -daystart, -follow, -mount, -xdev, -noleaf, -maxdepth, -mindepth, -regextype";
const AGE = /^-[aBcm](time|min)$/;
const RUNS_A_COMMAND = /^-(exec|ok)(dir)?$/;
/** What means the same to find and in a glob. */
const PLAIN_PATTERN = /^[\w .*?,:=~#%[\]-]+$/;
const MOST_NESTING = 64;
const MOST_NAMES = 16;

function argumentsOfAction(name: string): number | undefined {
  if (optionIn("-print, -print0, -ls, -delete", name)) return 0;
  if (optionIn("-printf, -fprint, -fprint0, -fls", name)) return 1;
  return name === "-fprintf" ? 2 : undefined;
}

function patternOf(test: string, pattern: string | undefined): string | undefined {
  if (pattern === undefined || !PLAIN_PATTERN.test(pattern)) return undefined;
  if (test === "-name") return pattern;
  if (test !== "-iname" || pattern.includes("[")) return undefined;
  return pattern.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

function union(left: Names, right: Names): Names {
  return left && right && left.length + right.length <= MOST_NAMES ? [...new Set([...left, ...right])] : undefined;
}

/** Each `read…` method takes the names that reach a part, and gives those for which the part is true. */
export class FindExpression {
  readonly actions: FindAction[] = [];
  /** The names of its tests and actions. */
  readonly primaries: string[] = [];
  understood = true;
  /** A test other than a plain `-name` picks out some files: `-empty`, `-size +1M`. */
  picks = false;
  /** A test leaves out some files, and takes the rest: `! -name keep`, `-mtime +7`. */
  spares = false;
  /** The argument of `-type`. */
  type: string | undefined;
  leastDepth = 0;
  mostDepth = Infinity;
  private at = 0;
  private nesting = 0;
  private negations = 0;

  constructor(private readonly words: readonly Value[]) {
    const names = this.readAlternatives(undefined);
    while (this.eat(")")) {
      this.understood = false;
      this.readAlternatives(undefined);
    }
    if (this.actions.length === 0) this.actions.push({ name: "-print", words: [], names });
  }

  private comes(...texts: string[]): boolean {
    return texts.includes(textOf(this.words[this.at]) ?? "");
  }

  private eat(...texts: string[]): boolean {
    if (!this.comes(...texts)) return false;
    this.at++;
    return true;
  }

  private take(count: number): Value[] {
    return this.words.slice(this.at, (this.at += count));
  }

  private readAlternatives(given: Names): Names {
    let names = this.readSequence(given);
    while (this.eat("-o", "-or", ",")) names = union(names, this.readSequence(given));
    return names;
  }

  private readSequence(given: Names): Names {
    let names = given;
    while (this.at < this.words.length && !this.comes("-o", "-or", ",", ")")) {
      if (this.eat("-a", "-and")) continue;
      let negated = false;
      while (this.eat("!", "-not")) negated = true;
      if (negated) this.negations++;
      const whenTrue = this.readTerm(names);
      if (negated) this.negations--;
      if (!negated) names = whenTrue;
    }
    return names;
  }

  private readTerm(given: Names): Names {
    if (this.nesting >= MOST_NESTING || !this.eat("(")) return this.readPrimary(given);
    this.nesting++;
    const names = this.readAlternatives(given);
    this.nesting--;
    if (!this.eat(")")) this.understood = false;
    return names;
  }

  private readPrimary(names: Names): Names {
    const name = textOf(this.words[this.at++]) ?? "";
    this.primaries.push(name);
    this.weigh(name, textOf(this.words[this.at]));
    const count = argumentsOfAction(name);
    if (count !== undefined) this.actions.push({ name, at: this.at - 1, words: this.take(count), names });
    else if (RUNS_A_COMMAND.test(name)) this.readCommand(name, names);
    else if (optionIn(WITH_ARGUMENT, name) || NEWER.test(name)) return this.readTest(name) ?? names;
    else if (!optionIn(WITHOUT_ARGUMENT, name)) this.understood = false;
    return names;
  }

  private weigh(name: string, argument: string | undefined): void {
    if (optionIn(NEUTRAL, name) || argumentsOfAction(name) !== undefined) return;
    if (RUNS_A_COMMAND.test(name)) return;
    const isOlderThan = AGE.test(name) && argument?.startsWith("+") === true;
    const isPruned = textOf(this.words[this.at + 1]) === "-prune" && textOf(this.words[this.at + 2]) === "-o";
    if (this.negations > 0 || isOlderThan || isPruned || name === "-prune") this.spares = true;
    else if (name === "-type" && (argument === "f" || argument === "d")) this.type = argument;
    else if (patternOf(name, argument) === undefined) this.picks = true;
  }

  private readTest(name: string): Names {
    const argument = textOf(this.take(1)[0]);
    if (name === "-mindepth") this.leastDepth = Number(argument ?? 0);
    if (name === "-maxdepth") this.mostDepth = Number(argument ?? Infinity);
    const pattern = patternOf(name, argument);
    return pattern === undefined ? undefined : [pattern];
  }

  private readCommand(name: string, names: Names): void {
    const from = this.at;
    const endsBatch = (): boolean => this.comes("+") && textOf(this.words[this.at - 1]) === "{}";
    while (this.at < this.words.length && !this.comes(";") && !endsBatch()) this.at++;
    this.actions.push({ name, at: from - 1, words: this.words.slice(from, this.at), names, batches: endsBatch() });
    // A word that is not known may be the `;`.
    if (this.at++ >= this.words.length) this.understood = false;
  }
}
