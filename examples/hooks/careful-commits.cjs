// Refuses a commit on the trunk, and a commit or push that skips git's hooks.
const { currentBranch, readGit, runHook, textOf } = require("foreshell/hook");

const TRUNKS = ["main", "master"];

runHook({
  detectors: [],
  async decide(context) {
    for (const call of context.analysis.invocations) {
      if (call.program !== "git") continue;
      const git = readGit(call);
      if (!["commit", "push"].includes(git.command) || git.options.has("--help", "--dry-run")) continue;
      const skipsHooks = git.options.has("--no-verify") || git.setting("core.hooksPath") !== undefined;
      if (skipsHooks || textOf(call.env("HUSKY")) === "0")
        return { action: "deny", reason: "Let git's hooks run, and mend what they report." };
      if (git.command === "commit" && TRUNKS.includes(await currentBranch(call, context)))
        return { action: "deny", reason: "Commit on a branch: git switch -c NAME" };
    }
  },
});
