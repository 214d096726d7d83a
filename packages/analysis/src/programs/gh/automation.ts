// GitHub Actions: workflows, their runs, and what they are given.
import type { Catalogue, Program } from "../description.js";
import { readsFields } from "./api.js";
import { FORMAT, group, isOn, online, WEB, writesCache } from "./command.js";
import { downloads } from "./repositories.js";

const SCOPE = "-e --env, -o --org";
const SETTING = `${SCOPE}, -b --body, -r --repos, -v --visibility`;

function run(): Program {
  return group({
    list: () =>
      online({
        flags: "-a --all",
        values: `${FORMAT}, -b --branch, -c --commit, --created, -e --event, -L --limit, -s --status, -u --user
          -w --workflow`,
      }),
    view: () =>
      online({
        flags: `--exit-status, --log, --log-failed, -v --verbose, ${WEB}`,
        values: `${FORMAT}, -a --attempt, -j --job`,
        does: (line) => (isOn(line.options, "--log", "--log-failed") ? writesCache(line) : []),
      }),
    watch: () =>
      online({
        flags: "--compact, --exit-status",
        values: "-i --interval",
        step: ({ options }) => (isOn(options, "--exit-status") ? "check" : undefined),
      }),
    download: () => online({ values: "-D --dir, -n --name, -p --pattern", does: downloads }),
    rerun: () => online({ flags: "-d --debug, --failed", values: "-j --job" }),
    cancel: () => online({ flags: "--force" }),
    delete: () => online(),
  });
}

function workflow(): Program {
  return group({
    list: () => online({ flags: "-a --all", values: `${FORMAT}, -L --limit` }),
    view: () => online({ flags: `-y --yaml, ${WEB}`, values: "-r --ref" }),
    run: () => online({ flags: "--json", values: "-F --field, -f --raw-field, -r --ref", does: readsFields }),
    enable: () => online(),
    disable: () => online(),
  });
}

function cache(): Program {
  return group({
    list: () => online({ values: `${FORMAT}, -k --key, -L --limit, -O --order, -r --ref, -S --sort` }),
    delete: () => online({ flags: "-a --all, --succeed-on-no-caches", values: "-r --ref" }),
  });
}

function secret(): Program {
  return group({
    list: () => online({ flags: "-u --user", values: `${FORMAT}, ${SCOPE}, -a --app` }),
    set: () =>
      online({
        flags: "--no-repos-selected, --no-store, -u --user",
        values: `${SETTING}, -a --app`,
        reads: "-f --env-file",
      }),
    delete: () => online({ flags: "-u --user", values: `${SCOPE}, -a --app` }),
  });
}

function variable(): Program {
  return group({
    list: () => online({ values: `${FORMAT}, ${SCOPE}` }),
    get: () => online({ values: `${FORMAT}, ${SCOPE}` }),
    set: () => online({ values: SETTING, reads: "-f --env-file" }),
    delete: () => online({ values: SCOPE }),
  });
}

export const AUTOMATION: Catalogue = { run, workflow, cache, secret, variable };
