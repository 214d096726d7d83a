import { asBuiltIn } from "./engine/define.js";
import { broadKill } from "./rules/broad-kill/broad-kill.js";
import { brokenPrEdit } from "./rules/broken-pr-edit/broken-pr-edit.js";
import { dangerousDelete } from "./rules/dangerous-delete/dangerous-delete.js";
import { discardedWork } from "./rules/discarded-work/discarded-work.js";
import { foregroundWait } from "./rules/foreground-wait/foreground-wait.js";
import { literalText } from "./rules/literal-text/literal-text.js";
import { maskedExitStatus } from "./rules/masked-exit-status/masked-exit-status.js";
import { misreadText } from "./rules/misread-text/misread-text.js";
import { prBodyStamp } from "./rules/pr-body-stamp/pr-body-stamp.js";
import { proseSubstitution } from "./rules/prose-substitution/prose-substitution.js";
import { selfMatchingProcess } from "./rules/self-matching-process/self-matching-process.js";
import { sharedTreeGit } from "./rules/shared-tree-git/shared-tree-git.js";
import { silencedMutation } from "./rules/silenced-mutation/silenced-mutation.js";
import { unpairedStash } from "./rules/unpaired-stash/unpaired-stash.js";
import { unverifiedMerge } from "./rules/unverified-merge/unverified-merge.js";
import { worktreeRoot } from "./rules/worktree-root/worktree-root.js";
import { wrongUsage } from "./rules/wrong-usage/wrong-usage.js";
import { zshMismatch } from "./rules/zsh-mismatch/zsh-mismatch.js";
import type { Detector } from "./types.js";

export const builtinDetectors: readonly Detector[] = asBuiltIn([
  selfMatchingProcess,
  prBodyStamp,
  silencedMutation,
  maskedExitStatus,
  foregroundWait,
  proseSubstitution,
  literalText,
  misreadText,
  zshMismatch,
  wrongUsage,
  discardedWork,
  dangerousDelete,
  broadKill,
  unpairedStash,
  brokenPrEdit,
  sharedTreeGit,
  worktreeRoot,
  unverifiedMerge,
]);
