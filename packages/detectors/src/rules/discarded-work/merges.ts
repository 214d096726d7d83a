// What a merge has written comes from commits, and the merge can be made again. Only what was added by hand is work.
import { askGit } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";
import { isInIndex, type Content } from "./files.js";

/** `<<<<<<< HEAD`, and the other lines that git puts around the sides of a conflict. */
const CONFLICT_MARKER = /^([<>|])\1{6}( |\r?$)|^={7}\r?$/;
const START_OF_CONFLICT = /^<{7} /m;
/** What is being brought in, while a merge, a cherry-pick or a revert has not been concluded. */
const INCOMING = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD^"];

/** The commit that an unfinished merge of any of those kinds brings in. */
export async function incomingIn(top: string, context: Context<unknown>): Promise<string | undefined> {
  const output = await askGit(context, top, ["rev-list", "--ignore-missing", "--no-walk", ...INCOMING, "--"]);
  return output ? output.split("\n")[0] : undefined;
}

export async function hasConflict(top: string, context: Context<unknown>): Promise<boolean> {
  return Boolean(await askGit(context, top, ["ls-files", "--unmerged"]));
}

async function hasLineOfItsOwn(
  text: string,
  sides: readonly string[],
  top: string,
  context: Context<unknown>,
): Promise<boolean> {
  const texts = await Promise.all(sides.map((side) => askGit(context, top, ["cat-file", "blob", side])));
  // With `core.autocrlf`, the lines on disk end otherwise than those of the objects.
  const known = new Set(texts.flatMap((side) => side?.split("\n") ?? []).map((line) => line.trimEnd()));
  return text.split("\n").some((line) => !known.has(line.trimEnd()) && !CONFLICT_MARKER.test(line) && line !== "");
}

/** A conflict is work once someone has written in it, or has resolved it to something other than one of its sides. */
async function isUntouched({ top, change }: Content, id: string, context: Context<unknown>): Promise<boolean> {
  const entries = await askGit(context, top, ["ls-files", "--unmerged", "--", `:(literal)${change.path}`]);
  if (entries === undefined || entries.includes(id)) return true;
  const text = (await context.ports.readFile(`${top}/${change.path}`)) ?? "";
  const sides = entries.split("\n").flatMap((entry) => entry.split(" ")[1] ?? []);
  return START_OF_CONFLICT.test(text) && !(await hasLineOfItsOwn(text, sides, top, context));
}

async function isStagedByMerge({ top, change }: Content, id: string, context: Context<unknown>): Promise<boolean> {
  const incoming = await incomingIn(top, context);
  // A rebase, `merge --squash` and `stash pop` leave conflicts too. What else they have staged cannot be told apart.
  if (incoming === undefined) return hasConflict(top, context);
  const text = (await askGit(context, top, ["cat-file", "blob", id])) ?? "";
  const sides = ["HEAD", incoming].map((commit) => `${commit}:${change.path}`);
  return !(await hasLineOfItsOwn(text, sides, top, context));
}

/** `id` is the one that the content has, or would have, as an object. */
export async function comesFromMerge(
  content: Content,
  id: string | undefined,
  context: Context<unknown>,
): Promise<boolean> {
  if (content.change.conflicted) return id === undefined || isUntouched(content, id, context);
  return id !== undefined && isInIndex(content) && isStagedByMerge(content, id, context);
}
