// Which repository an invocation of git works in, and what its stash holds before the command.
import type { Invocation } from "@foreshell/analysis";
import { variableSet } from "@foreshell/analysis/internal";
import { createdIn, madeAbove } from "../../shared/checkouts/created.js";
import { alternativesOf } from "../../shared/checkouts/paths.js";
import { askGit, recordsOf } from "../../shared/checkouts/status.js";
import { readGit } from "../../shared/git.js";
import type { Context } from "../../types.js";

/** Real paths. */
export interface Site {
  readonly directory: string;
  readonly top: string;
}

export interface Entry {
  /** "WIP on main: 3f2a9c1 Fix the parser", or "On main: a message". */
  readonly subject: string;
  readonly branch: string | undefined;
}

const BRANCH_IN_SUBJECT = /^(?:WIP on|On) ([^: ]+):/;
/** `worktree PATH`, `HEAD ID` and `branch REF`, on a line each. */
const WORKTREE_ON_BRANCH = /^worktree (.*)\nHEAD \w+\nbranch refs\/heads\/(.*)$/gm;

/** Undefined unless it works in a checkout that exists already, and finds it in the usual way. */
export async function siteOf(call: Invocation, context: Context<unknown>): Promise<Site | undefined> {
  const { directory, gitDirectory, workTree } = readGit(call);
  const [only, other] = await alternativesOf(directory, context.ports);
  if (!only?.known || other || gitDirectory || workTree || variableSet(call, "GIT_INDEX_FILE")) return undefined;
  const { exists, realPath, checkout } = await context.ports.locatePath(only.text);
  if (!exists || checkout === undefined) return undefined;
  const { checkouts } = await createdIn(context);
  return madeAbove(checkouts, realPath, call) ? undefined : { directory: realPath, top: checkout };
}

/** The same for all the worktrees that share one stash. */
export function repositoryOf(top: string, context: Context<unknown>): Promise<string | undefined> {
  return askGit(context, top, ["rev-parse", "--path-format=absolute", "--git-common-dir"]);
}

/** The newest first. */
export async function entriesIn(top: string, context: Context<unknown>): Promise<Entry[] | undefined> {
  const output = await askGit(context, top, ["stash", "list", "-z", "--format=%gs"]);
  if (output === undefined) return undefined;
  return recordsOf(output).map((subject) => ({ subject, branch: BRANCH_IN_SUBJECT.exec(subject)?.[1] }));
}

/** By branch, the worktree that has it checked out. */
export async function worktreesOf(top: string, context: Context<unknown>): Promise<Map<string, string>> {
  const output = (await askGit(context, top, ["worktree", "list", "--porcelain"])) ?? "";
  return new Map([...output.matchAll(WORKTREE_ON_BRANCH)].map(([, path = "", branch = ""]) => [branch, path]));
}
