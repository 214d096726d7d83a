// Hooks, filters and whatever else the user's own config makes git run are taken to change nothing.
import { UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { expandAlias, startsAlias } from "./aliases.js";
import { BRANCHING } from "./branching.js";
import { CHECKOUTS } from "./checkouts.js";
import { CONFIG } from "./config.js";
import { EXCHANGE } from "./exchange.js";
import { HISTORY } from "./history.js";
import { PATCHES } from "./patches.js";
import { QUERIES } from "./queries.js";
import { RECORDING } from "./recording.js";
import { namesProgram } from "./settings.js";
import { STASH } from "./stash.js";
import { UPKEEP } from "./upkeep.js";
import { WORK_TREE } from "./work-tree.js";

const VALUES = "-C, -c, --git-dir, --work-tree, --namespace, --super-prefix, --config-env, --attr-source";

function first(line: CommandLine): Action[] {
  const entered = line.options.all("-C").filter((path) => !path.known || path.text !== "");
  const actions = entered.map((path): Action => ({ do: "enter", path }));
  return namesProgram(line) ? [...actions, UNKNOWN] : actions;
}

export const GIT: Catalogue = {
  git: () => {
    const subcommands: Catalogue = {
      ...HISTORY,
      ...QUERIES,
      ...RECORDING,
      ...WORK_TREE,
      ...STASH,
      ...BRANCHING,
      ...PATCHES,
      ...EXCHANGE,
      ...CHECKOUTS,
      ...CONFIG,
      ...UPKEEP,
    };
    return {
      flags: `-h --help, -v --version, -p --paginate, -P --no-pager, --bare, --no-replace-objects, --no-lazy-fetch
        --no-optional-locks, --no-advice, --literal-pathspecs, --no-literal-pathspecs, --glob-pathspecs
        --noglob-pathspecs, --icase-pathspecs, --html-path, --man-path, --info-path`,
      values: VALUES,
      optionalValues: "--exec-path, --list-cmds",
      unknownWith: "--icase-pathspecs",
      stopAtOperand: true,
      abbreviations: true,
      negations: true,
      respell: (words) => expandAlias(words, VALUES, subcommands),
      subcommands,
      first,
      does: startsAlias,
    };
  },
};
