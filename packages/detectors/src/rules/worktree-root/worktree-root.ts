import type { Invocation, Value } from "@foreshell/analysis";
import { splits, textOf, pathFrom } from "@foreshell/analysis/internal";
import { createdIn, madeAbove } from "../../shared/checkouts/created.js";
import { alternativesOf, causeOfUnknown, foldersOf, isWithin } from "../../shared/checkouts/paths.js";
import { defineDetector } from "../../engine/define.js";
import { readGit, type GitCommand } from "../../shared/git.js";
import type { Context } from "../../types.js";
import { mention } from "../../shared/wording.js";
import { moving } from "./fix.js";

interface Options {
  /** The folders that worktrees belong in. */
  readonly roots: readonly string[];
  /** False makes a warning of each refusal that rests on something unknown. */
  readonly failClosed: boolean;
}

/** Whether words that are not known could turn out to be `worktree add PATH`. */
function mayAdd(call: Invocation, { command, options: { operands } }: GitCommand): boolean {
  const [action] = operands;
  if (command === "worktree") return action?.known === false && (splits(action) || operands.length > 1);
  if (command !== undefined) return false;
  if (action === undefined) return call.argv.some(splits);
  return action.known ? ["add", "worktree"].includes(action.text) && operands.length > 1 : true;
}

async function checkDestination(
  call: Invocation,
  git: GitCommand,
  destination: Value | undefined,
  context: Context<Options>,
): Promise<void> {
  const { ports } = context;
  const located = await Promise.all(foldersOf(context.options.roots).map((root) => ports.locatePath(root)));
  const roots = located.map(({ realPath }) => realPath);
  const allowed = roots.join(" or ");
  const unknown = (cause: string): void =>
    context.report({
      message: `${mention(call.argv)} may put a worktree outside ${allowed}: that depends on ${cause}.`,
      fix: `Find that out first, and run it in a separate call with a path under ${allowed} written out.`,
      uncertain: true,
    });
  if (!destination) return unknown("its subcommand, which is not known");

  // git takes a relative destination from its directory after `-C`, not from the top of the checkout.
  for (const path of await alternativesOf(pathFrom(git.directory, destination), ports)) {
    if (!path.known) return unknown(causeOfUnknown(path));
    const { realPath } = await ports.locatePath(path.text);
    const link = madeAbove((await createdIn(context)).links, realPath, call);
    if (link !== undefined) return unknown(`the link ${link}, which this command makes`);
    if (roots.some((root) => isWithin(realPath, root))) continue;
    return context.report({
      message: `${mention(call.argv)} puts a worktree at ${realPath}, outside ${allowed}.`,
      fix: await moving({ call, git, destination, realPath }, roots[0] ?? "", context),
    });
  }
}

export const worktreeRoot = defineDetector<Options>({
  id: "worktree-root",
  summary: "A new git worktree outside the folders that are meant for them",
  severity: "off",
  programs: ["git"],
  failClosed: true,
  namedBy: [["git", "worktree", "add"]],
  defaults: { roots: [], failClosed: true },
  pathOptions: ["roots"],
  pathsFromPrimaryCheckout: true,
  requiredOptions: ["roots"],
  examples: {
    bad: ["git -C app worktree add -b fix trees/fix", 'git -C app worktree add "../trees/$NAME"'],
    good: ["git -C app worktree add -b fix ../trees/fix main", "git -C app worktree remove ../old"],
  },
  check(call, context) {
    if (call.remote) return;
    const git = readGit(call);
    if (git.options.has("-h", "--help")) return;
    const [action, destination] = git.options.operands;
    if (git.command === "worktree" && textOf(action) === "add") {
      return destination && checkDestination(call, git, destination, context);
    }
    return mayAdd(call, git) ? checkDestination(call, git, undefined, context) : undefined;
  },
});
