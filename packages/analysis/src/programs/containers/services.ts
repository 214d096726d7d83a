// The system's services, and infrastructure as code.
import { NETWORK, UNKNOWN } from "../actions.js";
import type { Program, Step } from "../description.js";
import { unlessOn, whenOn } from "../switches.js";

export function systemctl(): Program {
  const shows = (): Program => ({ does: [NETWORK] });
  const asks = (): Program => ({ does: [NETWORK], manner: { asks: true, ignoresInput: true } });
  // A unit runs programs of its own.
  const changes = (step: Step) => (): Program => ({
    does: [NETWORK, UNKNOWN],
    step: unlessOn(step, "--dry-run", "-h"),
  });
  return {
    flags: `--system, --user, --global, --runtime, -a --all, --failed, -l --full, -r --recursive, --reverse, --value
      --now, --dry-run, -q --quiet, --wait, --no-block, --no-wall, --no-reload, --no-legend, --no-pager, --no-warn
      --no-ask-password, -f --force, --plain, --show-types, --with-dependencies, -T --show-transaction, -h`,
    values: `-H --host, -M --machine, -t --type, --state, -p --property, -P, -o --output, -n --lines, -s --signal
      --kill-whom, --root, --job-mode, --legend, --timestamp`,
    optionsAnywhere: true,
    abbreviations: true,
    does: [NETWORK],
    subcommands: {
      status: asks,
      "is-active": asks,
      "is-enabled": asks,
      "is-failed": asks,
      "is-system-running": asks,
      show: shows,
      cat: shows,
      "list-units": shows,
      "list-unit-files": shows,
      "list-timers": shows,
      "list-sockets": shows,
      "list-dependencies": shows,
      start: changes("mutation"),
      restart: changes("mutation"),
      reload: changes("mutation"),
      enable: changes("mutation"),
      "try-restart": changes("mutation"),
      "reload-or-restart": changes("mutation"),
      stop: changes("removal"),
      disable: changes("removal"),
    },
  };
}

/** Its options for upkeep, such as `--vacuum-size`, are left out, and so are unknown. */
export function journalctl(): Program {
  return {
    flags: `--system, --user, -m --merge, -k --dmesg, -r --reverse, --show-cursor, --utc, -x --catalog, --no-hostname
      --no-full, -l --full, -a --all, -f --follow, --no-tail, -q --quiet, --no-pager, -e --pager-end, --list-boots
      --disk-usage, -N --fields, -h`,
    values: `-M --machine, -S --since, -U --until, -c --cursor, --after-cursor, -u --unit, --user-unit, -t --identifier
      -p --priority, --facility, -g --grep, -o --output, --output-fields, -F --field, --namespace`,
    optionalValues: "-b --boot, -n --lines, --case-sensitive",
    // `-b -1` is the boot before this one.
    numbers: true,
    abbreviations: true,
    manner: { ignoresInput: true },
    step: whenOn("server", "-f"),
  };
}

/** Providers and provisioners may do anything. */
export function terraform(): Program {
  const does = [NETWORK, UNKNOWN];
  return {
    flags: "-h",
    values: "-chdir",
    oneDash: true,
    subcommands: {
      apply: () => ({ does, step: unlessOn("mutation", "-h") }),
      destroy: () => ({ does, step: unlessOn("removal", "-h") }),
      validate: () => ({ does: [UNKNOWN], step: "check" }),
      init: () => ({ does }),
      plan: () => ({ does }),
    },
  };
}
