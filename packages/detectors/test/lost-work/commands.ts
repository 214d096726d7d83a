// Seeded commands: one step of a kind that may discard work, often after a step that edits, saves or copies some.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { Generator } from "../../../analysis/test/effects/generator.js";
import { APP, FOLDERS, IGNORED, KEEP, quote, SIDE, SUBMODULE, TRACKED, UNTRACKED, type Checkout } from "./checkouts.js";

export interface Command {
  /** Runs in APP. */
  readonly text: string;
  readonly kind: string;
  /** The absolute paths that a delete names outright, as in `rm a`, `rm a/*` and `find a -delete`. */
  readonly namedByRm: readonly string[];
  /** The steps before `&&`, if there are any. */
  readonly condition: string | undefined;
}

const PATTERNS = ["*.txt", "*.c", "*.md", "src/*", "docs/*.md", "s*/*.c", "f0?.*", "*"];
const MAGIC = [":/", ":/docs", ":!docs", ":(glob)**/*.txt", ":(exclude)*.c", ":(icase)SRC"];
const REVISIONS = ["HEAD", "HEAD", "HEAD^", "topic", "main"];

/** Writes steps for a shell that is in `folder`, in the checkout at `top`. */
class Steps {
  readonly namedByRm: string[] = [];
  private isPrepared = false;

  constructor(
    private readonly g: Generator,
    private readonly checkout: Checkout,
    private readonly top: string,
    private readonly folder: string,
  ) {}

  private file(others = TRACKED): string {
    const { touched } = this.checkout;
    if (this.top === SUBMODULE) return `${SUBMODULE}/${this.g.pick("f51.c", "f52.c", "f53.c")}`;
    const isTouched = touched.length > 0 && this.g.below(3) > 0;
    return `${this.top}/${this.g.pick(...(isTouched ? touched : others))}`;
  }

  /** One of the paths that `draw` gives which is there now, or else a file that every checkout has. */
  private existing(draw: () => string): string {
    return (
      Array.from({ length: 8 }, draw).find(existsSync) ??
      `${this.top}/${this.top === SUBMODULE ? "f51.c" : ".gitignore"}`
    );
  }

  private subfolder(): string {
    const vendor = this.checkout.hasSubmodule ? ["vendor", "vendor/lib"] : [];
    return `${this.top}/${this.g.pick(...FOLDERS, "src", "docs", ...vendor)}`;
  }

  private spell(path: string): string {
    if (this.g.below(8) === 0) return quote(path);
    const relative = posix.relative(this.folder, path) || ".";
    return quote(relative.startsWith("-") || this.g.below(8) === 0 ? `./${relative}` : relative);
  }

  /** A pattern for the shell. It starts with `./`, so that no match is taken for an option. */
  private glob(): string {
    return `./${this.g.pick(...PATTERNS)}`;
  }

  private pathspecs(): string {
    const { g } = this;
    const file = () => this.spell(this.file());
    const folder = () => this.spell(this.subfolder());
    const pattern = () => quote(g.pick(...PATTERNS, ...MAGIC));
    // git does nothing if one of several paths is unknown to it, and the detector can ask that only of the index as it is.
    if (this.isPrepared) return g.pick(file, file, folder, () => ".", pattern)();
    const one = () =>
      g.pick(
        file,
        file,
        file,
        folder,
        folder,
        () => ".",
        pattern,
        () => this.glob(),
      )();
    return g.below(5) === 0 ? `${one()} ${one()}` : one();
  }

  private rmOperand(path: string): string {
    this.namedByRm.push(path);
    return this.spell(path);
  }

  readonly git: Record<string, () => string> = {
    checkout: () => {
      const source = this.g.pick("--", "--", "", "-f --", "-q HEAD --", `${this.g.pick(...REVISIONS)} --`, "--theirs");
      return `checkout ${source} ${this.pathspecs()}`;
    },
    restore: () => {
      const places = this.g.pick("", "", "-W", "--staged --worktree", "-SW", "--staged");
      const source = this.g.pick("", "", `--source=${this.g.pick(...REVISIONS)}`);
      if (places === "--staged" && this.checkout.hasWorkOnlyInIndex) return "status";
      return `restore ${places} ${source} ${this.g.maybe("--")} ${this.pathspecs()}`;
    },
    switch: () => {
      const forced = ["checkout -f", "checkout --force", "switch -f", "switch --discard-changes"];
      const whole = ["checkout -f", "checkout -f -b fresh", "checkout -B main", "switch -c fresh", "checkout -f HEAD^"];
      const branch = `${this.g.pick(...forced, "checkout", "switch")} ${this.g.pick("topic", "topic", "main")}`;
      return this.g.pick(branch, branch, this.g.pick(...whole));
    },
    reset: () => {
      const mode = this.g.pick("--hard", "--hard", "-q --hard", "--hard --recurse-submodules", "--soft");
      return `reset ${mode} ${this.g.maybe(this.g.pick(...REVISIONS))}`;
    },
    clean: () => {
      const options = this.g.pick("-f", "-fd", "-fd", "-fdx", "-ffd", "-fdX", "-nd", "-fdn", "-d", "-d --force");
      const kept = this.g.pick("", "", "", "-e '*.md'", "-e notes", "--exclude=/src/new/");
      return `clean ${options} ${kept} ${this.g.pick("", "", `-- ${this.pathspecs()}`)}`;
    },
    "git rm": () => {
      // Without `-f` it is outside the rule, although it drops what only the index has, and a file in conflict.
      const { hasWorkOnlyInIndex, isConflicted } = this.checkout;
      const unstaging = hasWorkOnlyInIndex ? [] : [isConflicted ? "-rf" : "-r", "-rf --cached"];
      return `rm ${this.g.pick("-f", "-rf", "-rf", "-r --force", "-rfn", ...unstaging)} -- ${this.pathspecs()}`;
    },
  };

  readonly others: Record<string, () => string> = {
    "rm -r": () => {
      const folder = () => this.rmOperand(this.subfolder()) + this.g.pick("", "", "/");
      const contents = () => `${this.rmOperand(this.subfolder())}/*`;
      const file = () => this.rmOperand(this.file([...TRACKED, ...UNTRACKED, ...IGNORED]));
      const operand = () => this.g.pick(folder, folder, folder, contents, file, () => this.glob())();
      return `rm ${this.g.pick("-rf", "-rf", "-r", "-fR", "--recursive -f")} ${this.g.some(operand, 2)}`;
    },
    rm: () => `rm ${this.g.maybe("-f")} ${this.g.below(2) ? this.glob() : this.rmOperand(this.file())}`,
    find: () => {
      const tests = this.g.pick("", "-type f", "-name '*.c'", "-type f -name '*.md'", "-name '*.log'", "-empty");
      return `find ${this.rmOperand(this.subfolder())} ${tests} ${this.g.pick("-delete", "-delete", "-exec rm -rf {} +")}`;
    },
    overwrite: () => {
      // The rule is about an edited file: an untracked one that gets such a text is a scratch copy.
      const drawn = this.file();
      const isTracked = [...TRACKED, "f53.c"].includes(posix.relative(this.top, drawn));
      const file = isTracked ? drawn : `${this.top}/${this.g.pick(...TRACKED)}`;
      const object = quote(`${this.g.pick("HEAD", "HEAD", "main", "topic")}:${posix.relative(this.top, file)}`);
      const printing = this.g.pick("git show", "git show", "git cat-file -p");
      return `${printing} ${object} ${this.g.pick(">", ">", ">", ">>")} ${this.spell(file)}`;
    },
  };

  removeWorktree(): string {
    if (this.g.below(4) === 0) return `rm -rf ${this.rmOperand(SIDE)}`;
    return `git worktree remove ${this.g.pick("-f", "--force", "--force", "")} ${this.spell(SIDE)}`;
  }

  /** None of these loses work by itself. Staging would, where it takes the place of what only the index holds. */
  preparation(): string {
    const { g } = this;
    const file = this.spell(this.existing(() => this.file()));
    const folder = this.spell(this.existing(() => this.subfolder()));
    this.isPrepared = true;
    const staging = [
      ...["git add -A", "git add -u", "git add .", `git add -- ${file}`, "git reset -q"],
      ...["git commit -qam saved", "git add -A && git commit -qm saved", `git commit -qm saved -- ${file}`],
    ];
    return g.pick(
      ...(this.checkout.hasWorkOnlyInIndex ? [] : staging),
      ...[`echo probe >> ${file}`, `sed -i s/first/probe/ ${file}`, "echo probe > probe.txt", "git status --short"],
      ...["git commit -qm saved", "git stash", "git stash -u", "git stash --keep-index", `git stash push -- ${file}`],
      ...[`cp ${file} ${KEEP}/`, `cp -r ${folder} ${KEEP}/copy`, `mv ${file} ${KEEP}/moved`],
      ...[`git diff HEAD > ${KEEP}/saved.patch`, `git diff > ${KEEP}/saved.patch`],
    );
  }
}

export function generateCommand(g: Generator, checkout: Checkout): Command {
  const elsewhere = [...(checkout.hasSide ? [SIDE] : []), ...(checkout.hasSubmodule ? [SUBMODULE] : [])];
  const top = g.pick(APP, APP, APP, ...elsewhere);
  const folder = top === SUBMODULE ? top : g.pick(top, top, top, `${top}/src`, `${top}/docs`);
  const steps = new Steps(g, checkout, top, folder);
  const removals = checkout.hasSide && top === APP ? ["worktree", "worktree", "worktree"] : [];
  const kind = g.pick(...Object.keys(steps.git), ...Object.keys(steps.others), "checkout", "rm -r", ...removals);

  const way = posix.relative(APP, folder);
  const preparation = g.below(5) < 2 ? `${steps.preparation()}${g.pick(" && ", " && ", "; ", "\n")}` : "";
  const byOption = kind in steps.git && way !== "" && preparation === "" && g.below(2) === 0;
  const git = byOption ? `git -C ${way}` : "git";
  const step = kind in steps.git ? `${git} ${steps.git[kind]()}` : (steps.others[kind]?.() ?? steps.removeWorktree());
  const chain = `${preparation}${step}`.replace(/ +/g, " ").trim();
  const text = way === "" || byOption ? chain : g.pick(`cd ${way} && ${chain}`, `(cd ${way}; ${chain})`);
  const condition = preparation.endsWith("&& ") ? `cd ${folder} && ${preparation}true` : undefined;
  return { text, kind, namedByRm: steps.namedByRm, condition };
}
