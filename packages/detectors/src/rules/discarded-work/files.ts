// The uncommitted content of the checkouts that a command concerns, and which files hold it as the command goes on.
import type { Invocation } from "@foreshell/analysis";
import { changesIn, type Change } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";

/** A text that exists now and is in no commit. */
export interface Content {
  readonly top: string;
  readonly change: Change;
  /** Only the index has it: the file has been edited again, or deleted. */
  readonly onlyStaged: boolean;
  /** The files that have held it. */
  readonly holders: File[];
  /** The steps that have put it out of harm's way: in a commit, a stash or a place that is not followed. */
  keptBy: Invocation[];
  /** It is staged, and a patch has been made of what the file adds to it. That patch needs it. */
  isBaseOfPatch?: boolean;
}

export interface File {
  /** Absolute, and without links. */
  readonly path: string;
  /** The checkout that it belongs to. */
  readonly top: string | undefined;
  /** The command makes it, as a copy. */
  readonly madeBy?: Invocation;
  /** The id of its text in HEAD, if it is there. */
  readonly headId?: string | undefined;
  tracked: boolean;
  conflicted: boolean;
  /** What the work tree and the index hold. Undefined for what is committed, and for nothing. */
  work: Content | undefined;
  index: Content | undefined;
}

/** A path at or below which a step may lose something. */
export interface Concern {
  readonly top: string;
  readonly path: string;
  /** The step also reaches into the checkouts below it. */
  readonly deep: boolean;
}

/** What a step takes from a file. */
export interface Taken {
  readonly content: Content;
  /** The object that comes in its place, which may turn out to be the same text. */
  readonly replacedBy?: string | undefined;
}

/** One step of the command, as far as it bears on uncommitted content. */
export interface Step {
  readonly call: Invocation;
  readonly concerns: readonly Concern[];
  /** Changes the files as the step will, and gives what it is to blame for. */
  readonly run: (files: File[]) => Taken[] | Promise<Taken[]>;
}

export interface Uncommitted {
  readonly files: File[];
  /** The ids of the texts that the changed paths have in HEAD. */
  readonly committed: Set<string>;
}

/** Past this, git is asked about the whole checkout. */
const MOST_PATHSPECS = 200;
const MOST_NESTED_CHECKOUTS = 16;

export function relativeTo(top: string, path: string): string {
  return path.slice(top.length + 1);
}

export function isInIndex({ onlyStaged, change }: Content): boolean {
  return onlyStaged || (change.staged !== undefined && change.unstaged === undefined);
}

/** Empties the work tree's side of a file. */
export function takeWork(file: File, replacedBy?: string): Taken[] {
  const content = file.work;
  file.work = undefined;
  return content ? [{ content, replacedBy }] : [];
}

export function takeIndex(file: File, replacedBy?: string): Taken[] {
  const content = file.index;
  file.index = undefined;
  return content ? [{ content, replacedBy }] : [];
}

/** Puts a content into a new file. Where that is not known, it counts as kept. */
export function copyTo(content: Content, place: Pick<File, "path" | "top"> | undefined, by: Invocation): File[] {
  if (!place) {
    content.keptBy.push(by);
    return [];
  }
  const copy = { ...place, madeBy: by, tracked: false, conflicted: false };
  const file: File = { ...copy, work: content, index: undefined };
  content.holders.push(file);
  return [file];
}

function fileOf(top: string, change: Change): File {
  const { untracked, conflicted, staged, unstaged, onDisk, headId } = change;
  const place = { path: `${top}/${change.path}`, top, headId };
  const file: File = { ...place, tracked: !untracked, conflicted, work: undefined, index: undefined };
  const content = (onlyStaged: boolean): Content => ({ top, change, onlyStaged, holders: [file], keptBy: [] });
  if (staged && staged !== "deleted") file.index = content(unstaged !== undefined);
  if (onDisk) file.work = untracked || conflicted || unstaged ? content(false) : file.index;
  return file;
}

function filesOf(top: string, changes: readonly Change[], nested: string[]): File[] {
  return changes.flatMap((change) => {
    if (change.submodule) return filesOf(`${top}/${change.path}`, change.submodule.changes, nested);
    if (!change.path.endsWith("/")) return fileOf(top, change);
    nested.push(`${top}/${change.path.slice(0, -1)}`);
    return [];
  });
}

async function filesIn(top: string, concerns: readonly Concern[], context: Context<unknown>): Promise<File[]> {
  const paths = new Set(concerns.map(({ path }) => relativeTo(top, path)));
  const isWhole = paths.has("") || paths.size > MOST_PATHSPECS;
  const pathspecs = isWhole ? [] : [...paths].map((path) => `:(literal)${path}`);
  const deep = concerns.some((concern) => concern.deep);
  const nested: string[] = [];
  const files = filesOf(top, (await changesIn(context, top, pathspecs, { submodules: deep })) ?? [], nested);
  const inside = (folder: string): Promise<File[]> => filesIn(folder, [{ top: folder, path: folder, deep }], context);
  const others = deep ? await Promise.all(nested.slice(0, MOST_NESTED_CHECKOUTS).map(inside)) : [];
  return files.concat(others.flat());
}

/** One lookup for each checkout. */
export async function filesFor(concerns: readonly Concern[], context: Context<unknown>): Promise<Uncommitted> {
  const byCheckout = new Map<string, Concern[]>();
  for (const concern of concerns) {
    if (!byCheckout.has(concern.top)) byCheckout.set(concern.top, []);
    byCheckout.get(concern.top)?.push(concern);
  }
  const found = await Promise.all([...byCheckout].map(([top, own]) => filesIn(top, own, context)));
  // A submodule may be asked about by itself, and through the checkout around it.
  const files = [...new Map(found.flat().map((file) => [`${file.tracked} ${file.path}`, file])).values()];
  return { files, committed: new Set(files.flatMap(({ headId }) => headId ?? [])) };
}
