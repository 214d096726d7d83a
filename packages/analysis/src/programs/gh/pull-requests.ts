import type { Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { FORMAT, gitRecords, isOn, mutation, online, publishing, removal, switchesBranch, WEB } from "./command.js";
import { BODY_FILE, comment, CREATE, EDIT, LIST, view } from "./issues.js";

/** To delete the branch that is checked out, it switches to the base branch. With `--repo` it leaves git alone. */
function deletesBranch(line: CommandLine): Action[] {
  return isOn(line.options, "--delete-branch") && !line.options.has("--repo") ? switchesBranch(line) : [];
}

export function pullRequests(): Program {
  return publishing({
    view,
    comment,
    list: () => online({ flags: `-d --draft, ${WEB}`, values: `${LIST}, -B --base, -H --head` }),
    status: () => online({ flags: "-c --conflict-status", values: FORMAT }),
    checks: () =>
      online({
        flags: `--fail-fast, --required, --watch, ${WEB}`,
        values: `${FORMAT}, -i --interval`,
        // With `--json` its status is 0 whatever the checks say.
        step: ({ options }) => (options.has("--json", "--web") ? undefined : "check"),
      }),
    diff: () =>
      online({ flags: `--allow-escape-sequences, --name-only, --patch, ${WEB}`, values: "--color, -e --exclude" }),
    checkout: () =>
      online({
        flags: "--detach, -f --force, --recurse-submodules",
        values: "-b --branch, --worktree",
        does: switchesBranch,
      }),
    create: () =>
      mutation({
        flags: `-d --draft, --dry-run, -e --editor, -f --fill, --fill-first, --fill-verbose, --no-maintainer-edit, ${WEB}`,
        values: `${CREATE}, -B --base, -H --head, -r --reviewer`,
        reads: `${BODY_FILE}, --recover, -T --template`,
        // It may push the branch first.
        does: gitRecords,
      }),
    edit: () =>
      mutation({
        flags: "--remove-milestone",
        values: `${EDIT}, -B --base, --add-reviewer, --remove-reviewer`,
        reads: BODY_FILE,
      }),
    merge: () =>
      mutation({
        flags: "--admin, --auto, -d --delete-branch, --disable-auto, -m --merge, -r --rebase, -s --squash",
        values: "-b --body, -t --subject, -A --author-email, --match-head-commit",
        reads: BODY_FILE,
        does: deletesBranch,
      }),
    close: () => removal({ flags: "-d --delete-branch", values: "-c --comment", does: deletesBranch }),
    review: () =>
      mutation({ flags: "-a --approve, -c --comment, -r --request-changes", values: "-b --body", reads: BODY_FILE }),
    revert: () => mutation({ flags: "-d --draft", values: "-b --body, -t --title", reads: BODY_FILE }),
    ready: () => mutation({ flags: "--undo" }),
    reopen: () => mutation({ values: "-c --comment" }),
    lock: () => mutation({ values: "-r --reason" }),
    unlock: () => mutation(),
    "update-branch": () => mutation({ flags: "--rebase" }),
  });
}
