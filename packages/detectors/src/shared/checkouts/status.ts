// What is uncommitted in a checkout. Every function here gives undefined when its lookup fails, and never rejects.
import { askGit, recordsOf, type Asker } from "./ask-git.js";
import { doubtfulAmong } from "./filtered.js";

export { askGit, recordsOf };

export type Difference = "added" | "modified" | "deleted" | "retyped";

export interface Change {
  /** From the top of the checkout. It ends with a slash for a folder that git does not list, such as another checkout. */
  readonly path: string;
  /** Not in the index, and not ignored. After `git rm --cached` a path has two changes: deleted, and untracked. */
  readonly untracked: boolean;
  readonly conflicted: boolean;
  /** The index against HEAD. A rename is one file deleted and one added. */
  readonly staged?: Difference | undefined;
  /** The file against the index. It is "added" after `git add -N`. */
  readonly unstaged?: Difference | undefined;
  /** The object ids, where HEAD and the index have the path. A conflicted path has "ours" for HEAD. */
  readonly headId?: string | undefined;
  readonly indexId?: string | undefined;
  /** Whether something is at the path now. */
  readonly onDisk: boolean;
  /** `moved`: it is at another commit than the index says. The paths of its `changes` start from its own top. */
  readonly submodule?: { readonly moved: boolean; readonly changes: readonly Change[] } | undefined;
}

export interface StatusOptions {
  /** "all" unless given. With "normal", a wholly untracked folder is one change. */
  readonly untracked?: "all" | "normal" | "no";
  /** False saves a lookup in each submodule, and leaves its `changes` empty. */
  readonly submodules?: boolean;
}

const DIFFERENCES: Readonly<Record<string, Difference>> = { A: "added", M: "modified", D: "deleted", T: "retyped" };
const NO_FILE = "000000";
const SUBMODULE_MODE = "160000";
/** The id of no object: `0000…`. */
const NO_OBJECT = /^0+$/;
const FIELDS_OF_CHANGE = 8;
const FIELDS_OF_CONFLICT = 10;

function objectId(field: string | undefined): string | undefined {
  return field === undefined || NO_OBJECT.test(field) ? undefined : field;
}

/** One record of `git status --porcelain=v2`. Headers give nothing. */
function readRecord(record: string): Change[] {
  if (record.startsWith("? ")) return [{ path: record.slice(2), untracked: true, conflicted: false, onDisk: true }];
  const fields = record.split(" ");
  const [kind, letters = "", state = ""] = fields;
  const submodule = state.startsWith("S") ? { moved: state[1] === "C", changes: [] } : undefined;
  if (kind === "u") {
    const [, , , , , , modeOnDisk, , ours] = fields;
    const path = fields.slice(FIELDS_OF_CONFLICT).join(" ");
    const onDisk = modeOnDisk !== NO_FILE;
    return [{ path, untracked: false, conflicted: true, headId: objectId(ours), onDisk, submodule }];
  }
  if (kind !== "1") return [];
  const [, , , , , modeOnDisk, head, index] = fields;
  return [
    {
      path: fields.slice(FIELDS_OF_CHANGE).join(" "),
      untracked: false,
      conflicted: false,
      staged: DIFFERENCES[letters.charAt(0)],
      unstaged: DIFFERENCES[letters.charAt(1)],
      headId: objectId(head),
      indexId: objectId(index),
      onDisk: modeOnDisk !== NO_FILE,
      submodule,
    },
  ];
}

async function withoutDoubtfulEdits(context: Asker, top: string, changes: Change[]): Promise<Change[]> {
  const modified = changes.filter((change) => change.unstaged === "modified" && !change.submodule);
  const paths = modified.map((change) => change.path);
  const doubtful = await doubtfulAmong(context, top, paths);
  return changes.flatMap((change) => {
    if (!doubtful.has(change.path)) return [change];
    return change.staged ? [{ ...change, unstaged: undefined }] : [];
  });
}

/** The commit of each submodule that the pathspecs take in, by its path. */
async function submodulesIn(context: Asker, top: string, pathspecs: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const list = await context.ports.locatePath(`${top}/.gitmodules`).catch(() => undefined);
  if (list?.exists === false) return found;
  const asking = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"];
  const settings = recordsOf((await askGit(context, top, asking)) ?? "");
  const declared = settings.map((setting) => `:(literal)${setting.slice(setting.indexOf("\n") + 1)}`);
  if (declared.length === 0) return found;
  const limits = pathspecs.length > 0 ? pathspecs : declared;
  const entries = await askGit(context, top, ["ls-files", "-z", "--stage", "--", ...limits]);
  for (const entry of recordsOf(entries ?? "")) {
    const [mode, commit = ""] = entry.split(" ", 2);
    if (mode === SUBMODULE_MODE) found.set(entry.slice(entry.indexOf("\t") + 1), commit);
  }
  return found;
}

async function changesInSubmodule(context: Asker, folder: string, options: StatusOptions): Promise<Change[]> {
  // In the empty folder of a submodule that is not checked out, git would answer for the checkout around it.
  const prefix = await askGit(context, folder, ["rev-parse", "--show-prefix"]);
  if (prefix !== "\n") return [];
  // A link in the submodule's place may lead back to a checkout that has been asked already.
  const location = await context.ports.locatePath(folder).catch(() => undefined);
  if (location?.realPath !== folder) return [];
  return (await changesIn(context, folder, [], options)) ?? [];
}

/**
 * Each changed or untracked path that the pathspecs take in; all of them if there is no pathspec. `top` is the real
 * path of the checkout, and the pathspecs start from it. A name that is no pattern is written `:(literal)NAME`.
 */
export async function changesIn(
  context: Asker,
  top: string,
  pathspecs: readonly string[],
  options: StatusOptions = {},
): Promise<Change[] | undefined> {
  const { untracked = "all", submodules = true } = options;
  const format = ["--porcelain=v2", "-z", "--no-renames", `--untracked-files=${untracked}`];
  const output = await askGit(context, top, ["status", ...format, "--", ...pathspecs]);
  if (output === undefined) return undefined;
  const changes = await withoutDoubtfulEdits(context, top, recordsOf(output).flatMap(readRecord));
  if (!submodules) return changes;

  for (const [path, commit] of await submodulesIn(context, top, pathspecs)) {
    const inside = await changesInSubmodule(context, `${top}/${path}`, options);
    if (inside.length === 0) continue;
    const listed = changes.find((change) => change.path === path);
    const unchanged = { path, untracked: false, conflicted: false, headId: commit, indexId: commit, onDisk: true };
    const submodule = { moved: listed?.submodule?.moved ?? false, changes: inside };
    if (listed) changes[changes.indexOf(listed)] = { ...listed, submodule };
    else changes.push({ ...unchanged, submodule });
  }
  return changes;
}

export type Amount = { readonly added: number; readonly removed: number } | "binary";

/** The start of a line of `--numstat`: `3\t1\t`, or `-\t-\t` for a binary file. */
const LINE_COUNTS = /^(\d+|-)\t(\d+|-)\t/;

/** Objects are named by id where they can be. Given HEAD or `--cached`, git walks the index, for seconds if it is large. */
function comparisonFor(change: Change, since: "HEAD" | "index"): string[] {
  const { path, headId, indexId, staged, unstaged, onDisk } = change;
  const pathspec = `:(literal)${path}`;
  if (since === "index" && unstaged) return [...(onDisk && indexId ? [indexId] : []), "--", pathspec];
  if (staged && (!unstaged || !onDisk))
    return headId && indexId ? [headId, indexId, "--"] : ["--cached", "--", pathspec];
  if (headId === undefined) return ["--no-index", "--", "/dev/null", `./${path}`];
  return [onDisk ? headId : "HEAD", "--", pathspec];
}

async function amountOfObject(context: Asker, top: string, id: string): Promise<Amount | undefined> {
  const text = await askGit(context, top, ["cat-file", "blob", id]);
  if (text === undefined) return undefined;
  const lines = text.split("\n");
  return text.includes("\0") ? "binary" : { added: lines.length - (lines.at(-1) === "" ? 1 : 0), removed: 0 };
}

/** How many lines of one file have changed. Each call is a lookup, so it is for the few files that a message lists. */
export async function amountOf(
  context: Asker,
  top: string,
  change: Change,
  since: "HEAD" | "index" = "HEAD",
): Promise<Amount | undefined> {
  if (change.submodule || change.path.endsWith("/")) return undefined;
  const isOnlyAdded = change.staged === "added" && !change.unstaged;
  if (isOnlyAdded && change.indexId) return amountOfObject(context, top, change.indexId);
  const args = ["diff", "--numstat", "--no-renames", ...comparisonFor(change, since)];
  const [, added, removed] = LINE_COUNTS.exec((await askGit(context, top, args, [0, 1])) ?? "") ?? [];
  if (added === undefined) return undefined;
  return added === "-" ? "binary" : { added: Number(added), removed: Number(removed) };
}
