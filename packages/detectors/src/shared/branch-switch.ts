import type { Invocation } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";
import { readGh } from "./gh.js";
import { readGit } from "./git.js";

/** Without an operand, gh means the pull request of the current branch, and so another one after this. */
export function switchesBranch(call: Invocation): boolean {
  if (call.program === "gh") return readGh(call).command === "pr checkout";
  if (call.program !== "git") return false;
  const { command, options } = readGit(call);
  return (
    command === "switch" ||
    (command === "checkout" && options.separator === undefined && textOf(options.operands[0]) !== ".")
  );
}
