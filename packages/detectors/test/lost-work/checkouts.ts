// Seeded scripts that build a checkout. Each piece of uncommitted work is a line of its own, `work-7.`, which no commit
// of the history holds, so the oracle can look for it wherever it has gone.
import type { Generator } from "../../../analysis/test/effects/generator.js";

export const TREE = "/sandbox/tree";
export const APP = `${TREE}/app`;
/** A linked worktree of APP. */
export const SIDE = `${TREE}/side`;
export const SUBMODULE = `${APP}/vendor/lib`;
/** A folder outside every checkout. */
export const KEEP = `${TREE}/keep`;

// Every name holds a word of its own, such as `f03`, by which it is known in a message however it is quoted there.
export const TRACKED = [
  ...["f01.txt", "f02.md", "src/f03.c", "src/f04.txt", "src/deep/f05.c", "docs/f06.md", "docs/f07.txt"],
  ...["two f08.txt", "-f09.txt", "src/[f10].txt", "docs/é f11.md", `src/it's "f12".c`, "docs/line\nf13.txt", ".f14"],
  "build/f15.txt",
];
/** The last two are tracked on the branch `topic`, and in the commit before HEAD. */
export const UNTRACKED = [
  ...["f21.txt", "src/f22.c", "docs/f23.md", "notes/f24.md", "notes/old/f25.txt", "src/new/f26.c", "src/* f27.txt"],
  ...[".f28", "src/f29.c", "f30.txt"],
];
export const IGNORED = ["f41.log", "src/f42.log", "build/f43.txt", "cache/f44.txt", "notes/f45.log"];
export const FOLDERS = ["src", "src/deep", "src/new", "docs", "notes", "notes/old", "build", "cache"];

export interface Checkout {
  /** Runs in TREE, under `set -e`. */
  readonly script: string;
  readonly hasSide: boolean;
  readonly hasSubmodule: boolean;
  readonly isConflicted: boolean;
  /** The files of APP that have work in them, from its top. */
  readonly touched: readonly string[];
  /** Some work is in an index and in no file. */
  readonly hasWorkOnlyInIndex: boolean;
}

/** Text that needs no quotes: `src/f03.c`. */
const PLAIN = /^[\w./-]+$/;

export function quote(text: string): string {
  return PLAIN.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

const HISTORY = `mkdir keep; git init -q app; cd app; mkdir -p src/deep docs build
  for file in ${TRACKED.map(quote).join(" ")} f30.txt; do printf 'first\\n%s\\n' "$file" > "./$file"; done
  printf '*.log\\nbuild/\\ncache/\\n' > .gitignore; git add -Af; git commit -qm first
  git checkout -qb topic; echo topic > f01.txt; echo topic >> src/f03.c; echo topic > src/f29.c; rm docs/f07.txt
  git add -A; git commit -qm topic
  git checkout -q main; echo main > f01.txt; echo main >> docs/f06.md; rm f30.txt; git commit -qam second`;

const WITH_SUBMODULE = `git init -q ../origin; echo first | tee ../origin/f51.c > ../origin/f53.c; git -C ../origin add .
  git -C ../origin commit -qm first; git submodule add -q ../origin vendor/lib; git commit -qm lib; rm -rf ../origin`;

export function generateCheckout(g: Generator): Checkout {
  const lines = [HISTORY];
  const touched: string[] = [];
  let pieces = 0;
  let hasWorkOnlyInIndex = false;
  const write = (path: string) => `echo work-${++pieces}. >> ${quote(`./${path}`)}`;
  const create = (path: string) => `mkdir -p ${quote(`./${path}`.replace(/\/[^/]*$/, ""))}; ${write(path)}`;
  const add = (path: string, options = "-f") => `git --literal-pathspecs add ${options} -- ${quote(path)}`;
  const remove = (path: string) => `rm ${quote(`./${path}`)}`;
  const onlyInIndex = (script: string) => ((hasWorkOnlyInIndex = true), script);
  const some = (paths: string[], most: number) => [
    ...new Set(Array.from({ length: g.below(most + 1) }, () => g.pick(...paths))),
  ];

  const edits = [
    ...[write, write, write, write, write, remove],
    (path: string) => `${write(path)}; ${add(path)}`,
    (path: string) => `${write(path)}; ${add(path)}`,
    (path: string) => `${write(path)}; ${add(path)}; ${write(path)}`,
    (path: string) => `touch -t 200101010000 ${quote(`./${path}`)}`,
    (path: string) => `chmod +x ${quote(`./${path}`)}`,
    (path: string) => onlyInIndex(`${write(path)}; ${add(path)}; ${remove(path)}`),
    (path: string) => onlyInIndex(`${write(path)}; ${add(path)}; sed -i '$d' ${quote(`./${path}`)}; ${write(path)}`),
  ];
  const additions = [
    ...[create, create, create, create, create],
    (path: string) => `${create(path)}; ${add(path)}`,
    (path: string) => `${create(path)}; ${add(path)}; ${write(path)}`,
    (path: string) => `${create(path)}; ${add(path, "-N")}`,
  ];
  const work = (most: number, tracked = TRACKED, untracked = UNTRACKED) => {
    const [edited, added] = [some(tracked, most), some(untracked, most)];
    lines.push(...edited.map((path) => g.pick(...edits)(path)), ...added.map((path) => g.pick(...additions)(path)));
    return [...edited, ...added];
  };

  const hasSubmodule = g.below(5) === 0;
  const hasSide = g.below(4) === 0;
  const isConflicted = g.below(6) === 0;
  if (hasSubmodule) lines.push(WITH_SUBMODULE);
  if (g.below(4) === 0) lines.push("echo stashed >> f02.md; git stash -q");
  if (hasSide) {
    lines.push(`git worktree add -q -b side ${SIDE}; cd ${SIDE}`);
    work(2);
  }
  if (hasSubmodule) {
    lines.push(`cd ${SUBMODULE}`);
    work(1, ["f53.c"], ["f52.c"]);
  }
  lines.push(`cd ${APP}`, ...some(IGNORED, 3).map(create));
  if (isConflicted) {
    const resolving = g.pick("", write("f01.txt"), `${write("f01.txt")}; ${add("f01.txt")}`);
    lines.push("! git merge -q topic", resolving);
    const isLeftByMerge = (path: string) => !["f01.txt", "docs/f07.txt", "src/f29.c"].includes(path);
    touched.push("f01.txt", ...work(2, TRACKED.filter(isLeftByMerge), UNTRACKED.filter(isLeftByMerge)));
  } else {
    touched.push(...work(g.pick(0, 2, 3, 4, 4, 5, 5, 6)));
  }
  return { script: lines.join("\n"), hasSide, hasSubmodule, isConflicted, touched, hasWorkOnlyInIndex };
}
