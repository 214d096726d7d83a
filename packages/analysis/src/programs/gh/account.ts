// The user's account, and gh's own settings.
import { readsOperands } from "../actions.js";
import type { Catalogue, Program } from "../description.js";
import { writesGlobalConfig } from "../git/config.js";
import { group, online, WEB, writesSettings } from "./command.js";

const USER = "-h --hostname, -u --user";

function auth(): Program {
  const storing = "-c --clipboard, --insecure-storage";
  return group({
    status: () => online({ flags: "-a --active, -t --show-token", values: "-h --hostname, --jq, --json, --template" }),
    token: () => ({ values: USER }),
    login: () =>
      online({
        flags: `${storing}, --skip-ssh-key, --with-token, ${WEB}`,
        values: "-p --git-protocol, -h --hostname, -s --scopes",
        does: writesSettings,
      }),
    refresh: () =>
      online({
        flags: `${storing}, --reset-scopes`,
        values: "-h --hostname, -r --remove-scopes, -s --scopes",
        does: writesSettings,
      }),
    logout: () => ({ values: USER, does: writesSettings }),
    switch: () => ({ values: USER, does: writesSettings }),
    "setup-git": () => ({ flags: "-f --force", values: "-h --hostname", does: ({ call }) => writesGlobalConfig(call) }),
  });
}

function keys(): Program {
  return group({
    list: () => online(),
    add: () => online({ values: "-t --title, --type", does: readsOperands }),
    delete: () => online({ flags: "-y --yes" }),
  });
}

export const ACCOUNT: Catalogue = {
  auth,
  "ssh-key": keys,
  "gpg-key": keys,
  config: () =>
    group({
      get: () => ({ values: "-h --host" }),
      list: () => ({ values: "-h --host" }),
      set: () => ({ values: "-h --host", does: writesSettings }),
    }),
  alias: () =>
    group({
      list: () => ({}),
      set: () => ({ flags: "--clobber, -s --shell", does: writesSettings }),
      delete: () => ({ flags: "--all", does: writesSettings }),
    }),
  extension: () => group({ list: () => online() }, { aliases: { ls: "list" } }),
  org: () => group({ list: () => online({ values: "-L --limit" }) }),
  status: () => online({ values: "-e --exclude, -o --org" }),
  browse: () =>
    online({
      flags: "-a --actions, --blame, -n --no-browser, -p --projects, -r --releases, -s --settings, -w --wiki",
      values: "-b --branch",
      optionalValues: "-c --commit",
    }),
  completion: () => ({ values: "-s --shell" }),
  help: () => ({}),
  version: () => ({}),
};
