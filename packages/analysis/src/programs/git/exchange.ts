// The commands that talk to another repository.
import type { Value } from "../../types.js";
import { dropPrefix, knownPrefix } from "../../values/value.js";
import { NETWORK, read, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { MERGING, STRATEGY } from "./branching.js";
import { byVerb, command, nothing, SIGN } from "./command.js";
import { changesCheckout, records } from "./places.js";

/** `/srv/app.git`, `../app`, `file:///srv/app`. */
const ON_THIS_MACHINE = /^(?:file:\/\/|(?=\/|\.\.?(?:\/|$)))/;

export const TRANSPORT = "-4 --ipv4, -6 --ipv6";
const FETCHING = `--all, -a --append, -f --force, -t --tags, -p --prune, --dry-run, -k --keep, --unshallow
  --update-shallow, --show-forced-updates, --set-upstream, ${TRANSPORT}`;
const FETCH_VALUES = `--upload-pack, --depth, --shallow-since, --shallow-exclude, --deepen, --refmap, -o --server-option
  --negotiation-restrict, --negotiation-tip, --negotiation-include`;

/** A remote that is given by name is taken to be on another machine. */
export function reaches(repository: Value | undefined, touch = read): Action {
  const scheme = repository && ON_THIS_MACHINE.exec(knownPrefix(repository))?.[0];
  if (!repository || scheme === undefined) return NETWORK;
  return touch(dropPrefix(repository, scheme.length), { inside: true, internal: true });
}

function pushes(line: CommandLine): Action[] {
  const repository = line.operands[0] ?? line.options.last("--repo");
  return line.options.has("--dry-run") ? [reaches(repository)] : [reaches(repository, write), ...records(line)];
}

function fetches(line: CommandLine): Action[] {
  return [reaches(line.operands[0]), ...records(line)];
}

function asksRemote(line: CommandLine): Action[] {
  return [NETWORK, ...records(line)];
}

export const EXCHANGE: Catalogue = {
  push: () =>
    command({
      flags: `-v --verbose, -q --quiet, --branches --all, --mirror, -d --delete, --tags, -n --dry-run, --porcelain
        -f --force, --force-if-includes, --thin, -u --set-upstream, --progress, --prune, --verify, --follow-tags
        --atomic, ${TRANSPORT}`,
      values: "--repo, --recurse-submodules, --exec --receive-pack, -o --push-option",
      optionalValues: "--force-with-lease, --signed",
      unknownWith: "--receive-pack",
      does: pushes,
      step: ({ options }) => (options.has("--dry-run") ? undefined : "mutation"),
    }),
  fetch: () =>
    command({
      flags: `${FETCHING}, -v --verbose, -q --quiet, --atomic, -m --multiple, -n, --prefetch, -P --prune-tags
        --porcelain, --write-fetch-head, -u --update-head-ok, --progress, --refetch, --negotiate-only
        --auto-maintenance, --auto-gc, --write-commit-graph, --stdin`,
      values: `${FETCH_VALUES}, -j --jobs, --submodule-prefix, --recurse-submodules-default, --filter`,
      optionalValues: "--recurse-submodules",
      unknownWith: "--upload-pack",
      does: fetches,
    }),
  pull: () =>
    command({
      flags: `${MERGING}, ${FETCHING}`,
      values: `${FETCH_VALUES}, ${STRATEGY}, --cleanup`,
      optionalValues: `-r --rebase, ${SIGN}, --recurse-submodules, --log, --signoff, -j --jobs`,
      unknownWith: "--upload-pack",
      does: (line) =>
        line.options.has("--dry-run") ? fetches(line) : [reaches(line.operands[0]), ...changesCheckout(line)],
    }),
  "ls-remote": () =>
    command({
      flags: "-q --quiet, -t --tags, -b --branches, -h --heads, --refs, --get-url, --exit-code, --symref",
      values: "--exec --upload-pack, --sort, -o --server-option",
      unknownWith: "--upload-pack",
      does: ({ options, operands }) => (options.has("--get-url") ? [] : [reaches(operands[0])]),
    }),
  remote: () =>
    command({
      flags: `-v --verbose, -f --fetch, --tags, --progress, -a --auto, -d --delete, --push, --add, --all, -n, --dry-run
        -p --prune`,
      values: "-t --track, -m --master",
      optionalValues: "--mirror",
      does: byVerb({
        "": nothing,
        "get-url": nothing,
        show: ({ options, operands }) => (options.has("-n") || operands.length === 1 ? [] : [NETWORK]),
        "add set-head": (line) => (line.options.has("--fetch", "--auto") ? asksRemote(line) : records(line)),
        "rename remove rm set-url set-branches": records,
        "prune update": asksRemote,
      }),
    }),
};
