// Issues, and what organizes or resembles them.
import type { Catalogue, Program } from "../description.js";
import { FORMAT, group, isOn, mutation, online, publishing, removal, switchesBranch, WEB } from "./command.js";

export const BODY_FILE = "-F --body-file";
export const CREATE = "-b --body, -t --title, -a --assignee, -l --label, -m --milestone, -p --project, --attach";
export const EDIT = `-b --body, -t --title, -m --milestone, --attach, --add-assignee, --add-label, --add-project
  --remove-assignee, --remove-label, --remove-project`;
export const LIST = `${FORMAT}, --app, -a --assignee, -A --author, -l --label, -L --limit, -S --search, -s --state`;

export function view(): Program {
  return online({ flags: `-c --comments, ${WEB}`, values: FORMAT });
}

export function comment(): Program {
  return mutation({
    flags: `--create-if-none, --delete-last, --edit-last, -e --editor, --yes, ${WEB}`,
    values: "-b --body, --attach",
    reads: BODY_FILE,
  });
}

function issue(): Program {
  return publishing({
    view,
    comment,
    list: () => online({ flags: WEB, values: `${LIST}, --mention, -m --milestone, --type` }),
    status: () => online({ values: FORMAT }),
    create: () =>
      mutation({
        flags: `-e --editor, ${WEB}`,
        values: `${CREATE}, -T --template, --blocked-by, --blocking, --parent, --type`,
        reads: `${BODY_FILE}, --recover`,
      }),
    edit: () =>
      mutation({
        flags: "--remove-milestone, --remove-parent, --remove-type",
        values: `${EDIT}, --parent, --type, --add-blocked-by, --add-blocking, --add-sub-issue, --remove-blocked-by
          --remove-blocking, --remove-sub-issue`,
        reads: BODY_FILE,
      }),
    develop: () =>
      mutation({
        flags: "-c --checkout, -l --list",
        values: "-b --base, --branch-repo, -i --issue-repo, -n --name, --worktree",
        does: (line) => (isOn(line.options, "--checkout", "--worktree") ? switchesBranch(line) : []),
      }),
    close: () => removal({ values: "-c --comment, -r --reason, --duplicate-of" }),
    delete: () => removal({ flags: "--yes" }),
    reopen: () => mutation({ values: "-c --comment" }),
    lock: () => mutation({ values: "-r --reason" }),
    unlock: () => mutation(),
    pin: () => mutation(),
    unpin: () => mutation(),
    transfer: () => mutation(),
  });
}

function discussion(): Program {
  const text = "-b --body, -t --title, -c --category";
  const paging = `${FORMAT}, --after, -L --limit, --order`;
  return publishing({
    list: () =>
      online({
        flags: `--answered, ${WEB}`,
        values: `${paging}, -A --author, -c --category, -l --label, -S --search, --sort, -s --state`,
      }),
    view: () => online({ flags: `-c --comments, ${WEB}`, values: paging }),
    create: () => online({ values: `${text}, -l --label`, reads: BODY_FILE }),
    edit: () => online({ values: `${text}, --add-label, --remove-label`, reads: BODY_FILE }),
    comment: () => online({ flags: "--delete, --edit, --yes", values: "-b --body", reads: BODY_FILE }),
  });
}

function label(): Program {
  return group({
    list: () => online({ flags: WEB, values: `${FORMAT}, -L --limit, --order, -S --search, --sort` }),
    create: () => online({ flags: "-f --force", values: "-c --color, -d --description" }),
    edit: () => online({ values: "-c --color, -d --description, -n --name" }),
    clone: () => online({ flags: "-f --force" }),
    delete: () => online({ flags: "--yes" }),
  });
}

function project(): Program {
  const subcommands: Catalogue = {
    list: () => online({ flags: `--closed, ${WEB}`, values: "-L --limit" }),
    view: () => online({ flags: WEB }),
    create: () => online({ values: "--title" }),
    edit: () => online({ values: "-d --description, --readme, --title, --visibility" }),
    copy: () => online({ flags: "--drafts", values: "--source-owner, --target-owner, --title" }),
    close: () => online({ flags: "--undo" }),
    delete: () => online(),
    link: () => online({ values: "-T --team" }),
    unlink: () => online({ values: "-T --team" }),
    "mark-template": () => online({ flags: "--undo" }),
    "field-list": () => online({ values: "-L --limit" }),
    "field-create": () => online({ values: "--data-type, --name, --single-select-options" }),
    "field-delete": () => online({ values: "--id" }),
    "item-list": () => online({ values: "--field, --field-id, -L --limit, --query" }),
    "item-add": () => online({ values: "--url" }),
    "item-create": () => online({ values: "--body, --title" }),
    "item-archive": () => online({ flags: "--undo", values: "--id" }),
    "item-delete": () => online({ values: "--id" }),
    "item-edit": () =>
      online({
        flags: "--clear",
        values: `--body, --date, --field, --field-id, --id, --iteration-id, --number, --project-id
          --single-select-option-id, --text, --title, --url, --value`,
      }),
  };
  return { ...publishing(subcommands), values: "--format, -q --jq, -t --template, --owner" };
}

export const ISSUES: Catalogue = { issue, discussion, label, project };
