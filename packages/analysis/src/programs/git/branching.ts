// The commands that combine or replay commits. Each may change any file of the checkout.
import { start, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program, Step } from "../description.js";
import { byVerb, command, commandFollows, nothing, SIGN } from "./command.js";
import { editsRebase, editsWith } from "./editing.js";
import { changesCheckout, records, topOfCheckout } from "./places.js";
import { message } from "./recording.js";

export const STRATEGY = "-s --strategy, -X --strategy-option";
export const MERGING = `-n, --stat, --summary, --compact-summary, --squash, --commit, --no-commit, -e --edit, --ff
  --no-ff, --ff-only, --verify, --verify-signatures, -v --verbose, -q --quiet, --progress, --autostash
  --allow-unrelated-histories`;
const SEQUENCE = "--continue, --abort, --quit, --skip";

function step({ options }: CommandLine): Step | undefined {
  if (options.has("--abort")) return "restoration";
  return options.has("--quit", "--show-current-patch", "--edit-todo") ? undefined : "mutation";
}

export function combines(line: CommandLine): readonly Action[] {
  if (line.options.has("--show-current-patch")) return [];
  return line.options.has("--quit", "--edit-todo") ? records(line) : changesCheckout(line);
}

function rebases(line: CommandLine): Action[] {
  const launches = line.options
    .all("--exec")
    .flatMap((script) => start({ command: script, directory: topOfCheckout(line), repeats: true, prints: true }));
  return [...combines(line), ...launches];
}

function picking(flags: string): Program {
  return command({
    flags: `${SEQUENCE}, -n --no-commit, --commit, -e --edit, -r, -s --signoff, --rerere-autoupdate, ${flags}`,
    values: "--cleanup, -m --mainline, --strategy, -X --strategy-option, --empty",
    optionalValues: SIGN,
    does: combines,
    edits: editsWith(),
    step,
  });
}

function runsAtEachStep(line: CommandLine): Action[] {
  const launch = { command: line.operands.slice(1), directory: topOfCheckout(line), repeats: true, prints: true };
  return [...changesCheckout(line), ...start(launch)];
}

export const BRANCHING: Catalogue = {
  merge: () =>
    command({
      flags: `${MERGING}, ${SEQUENCE}, --rerere-autoupdate, --overwrite-ignore, --signoff`,
      values: `-m --message, ${STRATEGY}, --cleanup, --into-name`,
      optionalValues: `${SIGN}, --log`,
      reads: "-F --file",
      publishes: message("commit message"),
      edits: editsWith("--continue"),
      does: combines,
      step,
    }),
  rebase: () =>
    command({
      flags: `${SEQUENCE}, --keep-base, --verify, -q --quiet, -v --verbose, -n --no-stat, --stat, --signoff
        --committer-date-is-author-date, --reset-author-date, --ignore-date, --ignore-whitespace, -f --force-rebase
        --ff, --edit-todo, --show-current-patch, --apply, -m --merge, -i --interactive, --rerere-autoupdate
        -k --keep-empty, --autosquash, --update-refs, --autostash, --allow-empty-message, --fork-point, --root
        --reschedule-failed-exec, --reapply-cherry-picks`,
      values: `--onto, -x --exec, ${STRATEGY}, --trailer, -C, --whitespace, --empty`,
      optionalValues: `${SIGN}, -r --rebase-merges`,
      does: rebases,
      edits: editsRebase,
      step,
    }),
  "cherry-pick": () => picking("-x, --ff, --allow-empty, --allow-empty-message, --keep-redundant-commits"),
  revert: () => picking("--reference"),
  bisect: () =>
    command({
      flags: "--no-checkout, --first-parent",
      optionalValues: "--term-old --term-good, --term-new --term-bad, --reset-when-found",
      respell: commandFollows("run"),
      does: byVerb({
        "start good bad new old skip next reset": changesCheckout,
        "log terms help": nothing,
        run: runsAtEachStep,
      }),
    }),
};
