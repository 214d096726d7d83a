// Whether a push will make an entry. Git is asked about the checkout as it is now, and the steps that the command takes
// before the push are then applied to the answer.
import { textOf } from "@foreshell/analysis/internal";
import { askGit, changesIn, type Change } from "../../shared/checkouts/status.js";
import type { Context } from "../../types.js";
import { pathspecsOf, some, treeAt, type Push, type Tree } from "./tree.js";

export type Outcome =
  | { readonly kind: "saves" | "unknown" }
  /** `needsUntracked`: with `-u` it would save something. */
  | { readonly kind: "nothing"; readonly needsUntracked: boolean }
  /** `strays`: the pathspecs without which it would save something. */
  | { readonly kind: "fails"; readonly needsUntracked: boolean; readonly reason: string; readonly strays?: string[] };

const UNKNOWN: Outcome = { kind: "unknown" };
/** The status of `git ls-files --error-unmatch`. */
const NO_MATCH = 1;

/** The pathspecs that match nothing in the index. Git refuses the whole push for one of them. */
async function unmatched(top: string, pathspecs: string[], context: Context<unknown>): Promise<string[]> {
  const fails = async (asked: string[]): Promise<boolean> => {
    const args = ["ls-files", "-z", "--error-unmatch", "--", ...asked];
    return (await askGit(context, top, args, [NO_MATCH])) !== undefined;
  };
  if (pathspecs.length === 0 || !(await fails(pathspecs))) return [];
  const answers = await Promise.all(pathspecs.map((pathspec) => fails([pathspec])));
  return pathspecs.filter((_, at) => answers[at]);
}

function obstacleAmong(changes: readonly Change[]): string | undefined {
  const conflicted = changes.find((change) => change.conflicted);
  if (conflicted) return `${conflicted.path} has a conflict`;
  const intended = changes.find((change) => change.unstaged === "added");
  return intended && `${intended.path} was added with \`git add -N\``;
}

export async function outcomeOf(push: Push, context: Context<unknown>): Promise<Outcome> {
  const { stash, site } = push;
  const pathspecs = pathspecsOf(push);
  if (stash.isChosenElsewhere) return UNKNOWN;
  const asking = { untracked: "normal", submodules: false } as const;
  const [changes, all] = await Promise.all([
    changesIn(context, site.top, pathspecs ?? [], asking),
    pathspecs?.length ? changesIn(context, site.top, [], { ...asking, untracked: "no" }) : undefined,
  ]);
  if (!changes) return UNKNOWN;
  const now: Tree = {
    staged: changes.some((change) => change.staged || change.conflicted),
    // A push passes over a submodule that is at another commit.
    unstaged: changes.some((change) => change.unstaged && !change.submodule),
    untracked: changes.some((change) => change.untracked),
    hasSameIndex: true,
  };
  const tree = await treeAt(push, now, context);
  const fails = (reason: string): Outcome => ({ kind: "fails", reason, needsUntracked: false });

  const obstacle = obstacleAmong(all ?? changes);
  if (obstacle) return tree.hasSameIndex ? fails(obstacle) : UNKNOWN;
  if (stash.onlyStaged && stash.untracked) return fails("`--staged` cannot be used with `-u` or `-a`");
  // A word that is not known may be any path, or `-u`.
  if (!pathspecs) {
    const isClean = some(tree.staged, tree.unstaged, tree.untracked) === false && !stash.ignored;
    return isClean ? { kind: "nothing", needsUntracked: false } : UNKNOWN;
  }
  const needsUntracked = tree.untracked === true && !stash.onlyStaged;
  const strays = stash.untracked ? [] : await unmatched(site.top, pathspecs, context);
  if (strays.length > 0) {
    if (!tree.hasSameIndex) return UNKNOWN;
    const written = strays.map((stray) => textOf(stash.pathspecs[pathspecs.indexOf(stray)]) ?? stray);
    const found = await Promise.all(strays.map((stray) => changesIn(context, site.top, [stray], asking)));
    return {
      kind: "fails",
      reason: `git does not know ${written.join(", ")}`,
      needsUntracked: !stash.onlyStaged && found.every((files) => files?.some((file) => file.untracked)),
      strays: some(tree.staged, !stash.onlyStaged && tree.unstaged) ? written : [],
    };
  }
  if (stash.onlyStaged && tree.staged === false && tree.unstaged) return fails("nothing is staged");

  const unstaged = stash.onlyStaged ? false : tree.unstaged;
  // Ignored files are not looked up.
  const saves = some(tree.staged, unstaged, stash.untracked && tree.untracked, stash.ignored ? undefined : false);
  if (saves === undefined) return UNKNOWN;
  return saves ? { kind: "saves" } : { kind: "nothing", needsUntracked };
}
