// Which branch an invocation leaves checked out.
import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { readGh } from "../gh.js";
import { readGit, type GitCommand } from "../git.js";

export interface BranchMove {
  /** Undefined when it is not known, or HEAD is detached. */
  readonly branch: string | undefined;
  /** Only the checkout can tell whether the name is a branch: `git checkout docs`. */
  readonly orPath?: boolean;
}

const UNKNOWN_MOVE: BranchMove = { branch: undefined };
const CREATING = { switch: ["--create", "--force-create", "--orphan"], checkout: ["-b", "-B", "--orphan"] };
/** An earlier branch: `-`, `@{-2}`. */
const EARLIER_BRANCH = /^-$|@\{/;

function moveOfSwitch(command: keyof typeof CREATING, { options }: GitCommand): BranchMove | undefined {
  const created = CREATING[command].map((name) => options.last(name)).find((value) => value !== undefined);
  if (created) return { branch: textOf(created) };
  if (options.has("--detach", "--track")) return UNKNOWN_MOVE;
  const { operands, separator } = options;
  const namesPaths = operands.length > 1 || separator === 0 || options.has("--patch", "--pathspec-from-file");
  if (operands.length === 0 || (command === "checkout" && namesPaths)) return undefined;
  const name = textOf(operands[0]);
  if (name === "HEAD") return undefined;
  if (name === undefined || EARLIER_BRANCH.test(name)) return UNKNOWN_MOVE;
  return { branch: name, orPath: command === "checkout" };
}

/** Undefined if it leaves HEAD on the branch where it was. */
export function branchMoveOf(call: Invocation): BranchMove | undefined {
  if (call.program === "gh") return readGh(call).command === "pr checkout" ? UNKNOWN_MOVE : undefined;
  if (call.program !== "git") return undefined;
  const git = readGit(call);
  const { operands } = git.options;
  switch (git.command) {
    case "switch":
    case "checkout":
      return moveOfSwitch(git.command, git);
    case "branch":
      if (!git.options.has("--move", "-M")) return undefined;
      // With two names, the one that is renamed may or may not be the current one.
      return operands.length === 1 ? { branch: textOf(operands[0]) } : UNKNOWN_MOVE;
    case "stash":
      return textOf(operands[0]) === "branch" ? { branch: textOf(operands[1]) } : undefined;
    case "rebase":
      // `git rebase main topic` switches to topic first.
      return operands.length > 1 ? { branch: textOf(operands[1]), orPath: true } : undefined;
    case "symbolic-ref":
      return operands.length > 1 && textOf(operands[0]) === "HEAD" ? UNKNOWN_MOVE : undefined;
    default:
      return undefined;
  }
}
