// Repositories, their releases, and gists.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import { read, readsOperands, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { cloneName, writesClone } from "../git/checkouts.js";
import { HERE, pathFrom } from "../git/places.js";
import {
  FORMAT,
  gitRecords,
  group,
  isOn,
  mutation,
  online,
  publishing,
  readsLabelled,
  removal,
  switchesBranch,
  WEB,
} from "./command.js";

/** Options of `git clone` that change neither where it writes nor what it runs. */
const PLAIN_CLONE_WORD =
  /^(?:[^-]|-[bq]$|--(?:depth|branch|filter|quiet|sparse|single-branch|no-tags|no-checkout|recursive|recurse-submodules)(?:=|$))/;

/** The words after `--` are for git. */
function wordsForGit({ options, operands }: CommandLine): Action[] {
  const words = operands.slice(options.separator ?? operands.length);
  return words.every((word) => PLAIN_CLONE_WORD.test(textOf(word) ?? "")) ? [] : [UNKNOWN];
}

function cloneFolder({ options, operands }: CommandLine): Value | undefined {
  const [source, folder] = operands.slice(0, options.separator);
  return folder ?? cloneName(source);
}

function clone(own?: Program): Program {
  return online({
    ...own,
    does: (line) => [writesClone(cloneFolder(line)), ...wordsForGit(line)],
    makesCheckout(line) {
      const folder = cloneFolder(line);
      return folder && pathFrom(line.call.cwd, folder);
    },
  });
}

function creates({ options, operands }: CommandLine): Action[] {
  const source = options.last("--source");
  if (source) return [{ do: "enter", path: source }, ...gitRecords()];
  return isOn(options, "--clone") ? [writesClone(cloneName(operands[0]))] : [];
}

function forks(line: CommandLine): Action[] {
  const folder = line.options.last("--fork-name") ?? cloneName(line.operands.slice(0, line.options.separator)[0]);
  return [...gitRecords(), ...(isOn(line.options, "--clone") ? [writesClone(folder), ...wordsForGit(line)] : [])];
}

function repo(): Program {
  return group({
    view: () => online({ flags: WEB, values: `${FORMAT}, -b --branch` }),
    list: () =>
      online({
        flags: "--archived, --fork, --no-archived, --source",
        values: `${FORMAT}, -l --language, -L --limit, --topic, --visibility`,
      }),
    "read-dir": () => online({ values: `${FORMAT}, --ref` }),
    "read-file": () =>
      online({
        flags: "--allow-escape-sequences, --clobber",
        values: `${FORMAT}, --ref, -o --output`,
        does: ({ options }) => options.all("--output").map((path) => write(path, { recursive: true })),
      }),
    clone: () => clone({ flags: "--no-upstream", values: "-u --upstream-remote-name" }),
    create: () =>
      online({
        flags: `--add-readme, -c --clone, --disable-issues, --disable-wiki, --include-all-branches, --internal
          --private, --public, --push`,
        values: `-d --description, -g --gitignore, -h --homepage, -l --license, -r --remote, -s --source, -t --team
          -p --template`,
        does: creates,
      }),
    fork: () =>
      online({
        flags: "--clone, --default-branch-only, --remote",
        values: "--fork-name, --org, --remote-name",
        does: forks,
      }),
    edit: () =>
      online({
        flags: `--accept-visibility-change-consequences, --allow-forking, --allow-update-branch
          --delete-branch-on-merge, --enable-advanced-security, --enable-auto-merge, --enable-discussions
          --enable-issues, --enable-merge-commit, --enable-projects, --enable-rebase-merge, --enable-secret-scanning
          --enable-secret-scanning-push-protection, --enable-squash-merge, --enable-wiki, --template`,
        values: `--add-topic, --default-branch, -d --description, -h --homepage, --remove-topic
          --squash-merge-commit-message, --visibility`,
      }),
    sync: () =>
      online({
        flags: "--force",
        values: "-b --branch, -s --source",
        does: (line) => (line.operands.length === 0 ? switchesBranch(line) : []),
      }),
    rename: () => online({ flags: "-y --yes", does: gitRecords }),
    "set-default": () => online({ flags: "-u --unset, -v --view", does: gitRecords }),
    archive: () => online({ flags: "-y --yes" }),
    unarchive: () => online({ flags: "-y --yes" }),
    delete: () => online({ flags: "--yes" }),
    // The third word of these stays an operand: `gh repo license list`.
    autolink: () => online({ flags: `-n --numeric, --yes, ${WEB}`, values: FORMAT }),
    gitignore: () => online(),
    license: () => online({ flags: WEB }),
  });
}

function readsAssets({ operands }: CommandLine): Action[] {
  return operands.slice(1).flatMap(readsLabelled);
}

/** What it downloads keeps the names that it has on GitHub. */
export function downloads({ options }: CommandLine): Action[] {
  if (options.has("--output")) return [];
  const folder = options.last("--dir");
  return [folder ? write(folder, { recursive: true }) : write(HERE, { inside: true })];
}

function release(): Program {
  const text = "-n --notes, -t --title, --target, --discussion-category";
  const reads = "-F --notes-file";
  const verifying = "--format, -q --jq, -t --template";
  return publishing({
    view: () => online({ flags: WEB, values: FORMAT }),
    list: () =>
      online({ flags: "--exclude-drafts, --exclude-pre-releases", values: `${FORMAT}, -L --limit, -O --order` }),
    download: () =>
      online({
        flags: "--allow-escape-sequences, --clobber, --skip-existing",
        values: "-A --archive, -D --dir, -p --pattern",
        writes: "-O --output",
        does: downloads,
      }),
    verify: () => online({ values: verifying }),
    "verify-asset": () => online({ values: verifying, does: (line) => line.operands.slice(-1).map((f) => read(f)) }),
    create: () =>
      mutation({
        flags: `-d --draft, --fail-on-no-commits, --generate-notes, --latest, --notes-from-tag, -p --prerelease
          --verify-tag`,
        values: `${text}, --notes-start-tag`,
        reads,
        does: readsAssets,
      }),
    edit: () => mutation({ flags: "--draft, --latest, --prerelease, --verify-tag", values: `${text}, --tag`, reads }),
    upload: () => mutation({ flags: "--clobber", does: readsAssets }),
    delete: () =>
      removal({
        flags: "--cleanup-tag, -y --yes",
        does: ({ options }) => (isOn(options, "--cleanup-tag") ? gitRecords() : []),
      }),
    "delete-asset": () => removal({ flags: "-y --yes" }),
  });
}

function gist(): Program {
  return group({
    view: () => online({ flags: `--allow-escape-sequences, --files, -r --raw, ${WEB}`, values: "-f --filename" }),
    list: () => online({ flags: "--include-content, --public, --secret", values: "--filter, -L --limit" }),
    create: () => online({ flags: `-p --public, ${WEB}`, values: "-d --desc, -f --filename", does: readsOperands }),
    edit: () =>
      online({
        values: "-d --desc, -f --filename, -r --remove",
        reads: "-a --add",
        does: ({ operands }) => readsOperands({ operands: operands.slice(1) }),
      }),
    clone: () => clone(),
    rename: () => online(),
    delete: () => online({ flags: "--yes" }),
  });
}

function ruleset(): Program {
  return group({
    list: () => online({ flags: `-p --parents, ${WEB}`, values: "-L --limit, -o --org" }),
    view: () => online({ flags: `-p --parents, ${WEB}`, values: "-o --org" }),
    check: () => online({ flags: `--default, ${WEB}` }),
  });
}

export const REPOSITORIES: Catalogue = { repo, release, gist, ruleset };
