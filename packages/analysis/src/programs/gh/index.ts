// Aliases and extensions that the user has added are not known. Nor is the state that gh keeps for itself under HOME,
// such as when it last looked for an update, an effect.
import { UNKNOWN } from "../actions.js";
import type { Catalogue } from "../description.js";
import { setsProgram } from "../git/settings.js";
import { ACCOUNT } from "./account.js";
import { api } from "./api.js";
import { AUTOMATION } from "./automation.js";
import { ISSUES } from "./issues.js";
import { pullRequests } from "./pull-requests.js";
import { REPOSITORIES } from "./repositories.js";
import { search } from "./search.js";

const PROGRAM_VARIABLES = [
  "GH_PAGER",
  "PAGER",
  "GH_EDITOR",
  "GIT_EDITOR",
  "VISUAL",
  "EDITOR",
  "GH_BROWSER",
  "BROWSER",
  "GIT_SSH_COMMAND",
];

export const GH: Catalogue = {
  gh: () => ({
    flags: "-h --help",
    values: "-R --repo",
    optionsAnywhere: true,
    shortEquals: true,
    subcommands: { api, pr: pullRequests, search, ...ISSUES, ...REPOSITORIES, ...AUTOMATION, ...ACCOUNT },
    aliases: { co: "pr checkout", rs: "ruleset", ext: "extension", extensions: "extension" },
    first: ({ call }) => (setsProgram(call, PROGRAM_VARIABLES) ? [UNKNOWN] : []),
  }),
};
