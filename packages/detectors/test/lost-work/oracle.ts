// What a command has lost, told by looking for each piece of work after it has run. Nothing here reads the command, or
// shares anything with the detector.
import { execFileSync } from "node:child_process";
import { APP, SIDE, SUBMODULE } from "./checkouts.js";
import type { Tree } from "./tree.js";

/** A whole line, or one that a patch adds. A patch does not bring back its lines of context. */
const PIECE = /(?<=^|\0|^ ?\++)work-\d+\./gm;
const CHECKOUTS = [SUBMODULE, SIDE, APP];
const SUBMODULE_REPOSITORY = `${APP}/.git/modules/vendor/lib`;

export interface Work {
  /** The file that each piece belongs to. Those in ignored files are left out. */
  readonly pieces: ReadonlyMap<string, string>;
  readonly tracked: readonly string[];
}

function run(script: string, cwd: string): string {
  return execFileSync("sh", ["-ec", script], { cwd, encoding: "utf8" });
}

function piecesInFiles(tree: Tree): Map<string, string> {
  const pieces = new Map<string, string>();
  for (const [path, { bytes }] of tree) {
    if (!bytes || path.includes("/.git/")) continue;
    for (const [piece] of bytes.toString("latin1").matchAll(PIECE)) pieces.set(piece, path);
  }
  return pieces;
}

function checkoutsIn(tree: Tree): string[] {
  return CHECKOUTS.filter((top) => tree.has(`${top}/.git`));
}

export function workIn(tree: Tree): Work {
  const pieces = piecesInFiles(tree);
  const tracked: string[] = [];
  for (const top of checkoutsIn(tree)) {
    const paths = (script: string) => run(script, top).split("\0").slice(0, -1);
    tracked.push(...paths("git ls-files -z").map((path) => `${top}/${path}`));
    const staged = run("git grep -z --cached -o -e 'work-[0-9]*\\.' || [ $? = 1 ]", top);
    for (const [, path, piece] of staged.matchAll(/([^\0]+)\0(.*)\n/g)) pieces.set(piece, `${top}/${path}`);
    const ignored = paths("git ls-files -z --others --ignored --exclude-standard").map((path) => `${top}/${path}`);
    for (const [piece, path] of pieces) if (ignored.includes(path)) pieces.delete(piece);
  }
  return { pieces, tracked };
}

/** The text of every object of a commit, a stash, or the index of a checkout that still exists. */
function keptByGit(tree: Tree): string {
  const printing = (git: string, roots: string) =>
    `${git} rev-list --objects --no-object-names ${roots} | ${git} cat-file --batch`;
  const repositories = [`${APP}/.git`, SUBMODULE_REPOSITORY].filter((folder) => tree.has(folder));
  const scripts = [
    ...repositories.map((folder) => printing(`git --git-dir=${folder} --work-tree=/`, "--all --reflog")),
    ...checkoutsIn(tree).map((top) => `git -C ${top} grep --cached -h -e work- || [ $? = 1 ]`),
  ];
  return run(scripts.join("\n"), "/");
}

/** The one exception that depends on the command: a file, or a wholly untracked folder, that a delete names outright. */
function isNamedOutright(path: string, work: Work, namedByRm: readonly string[]): boolean {
  const isWhollyUntracked = (folder: string) => !work.tracked.some((file) => `${file}/`.startsWith(`${folder}/`));
  return namedByRm.some((named) => named === path || (path.startsWith(`${named}/`) && isWhollyUntracked(named)));
}

/** The files that held work which is now in no file, index, commit or stash. */
export function lostFiles(work: Work, after: Tree, namedByRm: readonly string[]): string[] {
  const inFiles = piecesInFiles(after);
  const missing = [...work.pieces].filter(([piece]) => !inFiles.has(piece));
  const counted = missing.filter(([, path]) => !isNamedOutright(path, work, namedByRm));
  if (counted.length === 0) return [];
  const kept = keptByGit(after);
  return [...new Set(counted.filter(([piece]) => !kept.includes(piece)).map(([, path]) => path))];
}
