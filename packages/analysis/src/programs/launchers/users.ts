// Launchers that run a command as another user, or with another view of the system.
import type { Value } from "../../types.js";
import { computed, known, textOf } from "../../values/value.js";
import { start, UNKNOWN, type Action, type Launch } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { assigning, gnuLauncher, homeOfLogin, launcher, orShell } from "./launcher.js";

/** Its paths are not ours, as in a container. The files behind them may be, so such a launcher also has UNKNOWN. */
const UNDER_ANOTHER_ROOT = { remote: true };

export function sudo(): Program {
  return gnuLauncher({
    flags: `-A --askpass, -b --background, -B --bell, -E, -e --edit, -H --set-home, -i --login, -K --remove-timestamp
      -k --reset-timestamp, -l --list, -N --no-update, -n --non-interactive, -P --preserve-groups, -S --stdin
      -s --shell, -V, -v --validate`,
    values: `-u --user, -g --group, -h --host, -p --prompt, -r --role, -t --type, -C --close-from, -D --chdir
      -R --chroot, -T --command-timeout, -U --other-user`,
    optionalValues: "--preserve-env",
    unknownWith: "-e, -R",
    inert: ["-e", "-l", "-v", "-V", "-K"],
    how: ({ options }, operands) => {
      const { assignments, command } = assigning(operands);
      return {
        assignments,
        command: options.has("-s", "-i") ? orShell(command) : command,
        environment: "unknown",
        directory: options.has("-i") ? homeOfLogin() : options.last("-D"),
        detached: options.has("-b"),
      };
    },
  });
}

export function doas(): Program {
  return launcher({
    flags: "-L, -n, -s",
    values: "-u, -a",
    reads: "-C",
    inert: ["-C", "-L"],
    how: ({ options }, command) => ({
      command: options.has("-s") ? orShell(command) : command,
      environment: "unknown",
      replaces: true,
    }),
  });
}

const SU_FLAGS = "-f --fast, -l --login, -m -p --preserve-environment, -P --pty, -T --no-pty, -h, -V";
const SU_VALUES = `-c --session-command --command, -s --shell, -g --group, -G --supp-group
  -w --whitelist-environment`;

/** The words after the user's name go to that user's shell. */
function startsUsersShell({ options, operands }: CommandLine): Action[] {
  if (options.has("-h", "-V")) return [];
  const forShell = operands.slice(textOf(operands[0]) === "-" ? 2 : 1);
  const command = options.last("-c") ?? [known("sh"), ...forShell];
  return start({ command, environment: "unknown", directory: homeOfLogin() });
}

export function su(): Program {
  return { flags: SU_FLAGS, values: SU_VALUES, abbreviations: true, does: startsUsersShell };
}

export function runuser(): Program {
  return {
    flags: SU_FLAGS,
    values: `${SU_VALUES}, -u --user`,
    abbreviations: true,
    does: (line) =>
      line.options.has("-u") ? start({ command: line.operands, environment: "unknown" }) : startsUsersShell(line),
  };
}

/** `gosu USER COMMAND`, and `su-exec`. */
export function gosu(): Program {
  return launcher({ ownOperands: 1, how: { environment: "unknown", replaces: true } });
}

export function chroot(): Program {
  return gnuLauncher({
    flags: "--skip-chdir",
    values: "--groups, --userspec, -u, -g, -G",
    ownOperands: 1,
    how: (_, command) => ({ command: orShell(command), ...UNDER_ANOTHER_ROOT }),
    also: [UNKNOWN],
  });
}

export function unshare(): Program {
  const namespaces = ["--mount", "--uts", "--ipc", "--net", "--pid", "--user", "--cgroup", "--time"];
  return gnuLauncher({
    flags: `-m, -u, -i, -n, -p, -U, -C, -T, -f --fork, -r --map-root-user, -c --map-current-user, --map-auto
      --map-subids, --keep-caps, -h, -V`,
    values: `--map-user, --map-group, --map-users, --map-groups, --propagation, --setgroups, -R --root, -w --wd
      -S --setuid, -G --setgid, --monotonic, --boottime`,
    optionalValues: `${namespaces.join(", ")}, --kill-child, --mount-proc, --mount-binfmt`,
    unknownWith: "-R",
    inert: ["-h", "-V"],
    how: ({ options }, command) => ({
      command: orShell(command),
      remote: options.has("-R"),
      directory: options.last("-w"),
      replaces: !options.has("-f", "--kill-child"),
    }),
    // `--net=FILE` mounts the namespace on that file.
    also: ({ options }) => (namespaces.some((name) => options.last(name)) ? [UNKNOWN] : []),
  });
}

export function nsenter(): Program {
  const changesPaths = ({ options }: CommandLine): boolean => options.has("-a", "-m", "-r");
  return gnuLauncher({
    flags: `-a --all, --preserve-credentials, --keep-caps, --user-parent, -e --env, -F --no-fork, -c --join-cgroup
      -Z --follow-context, -h, -V`,
    values: "-t --target, -W --wdns, -N --net-socket",
    optionalValues: `-m --mount, -u --uts, -i --ipc, -n --net, -p --pid, -C --cgroup, -U --user, -T --time, -S --setuid
      -G --setgid, -r --root, -w --wd`,
    inert: ["-h", "-V"],
    how: (line, command) => ({
      command: orShell(command),
      remote: changesPaths(line),
      environment: line.options.has("-e") ? "unknown" : undefined,
      directory: line.options.has("-w", "-W") ? computed("nsenter") : undefined,
    }),
    also: (line) => (changesPaths(line) ? [UNKNOWN] : []),
  });
}

/** A service starts afresh and is not waited for. A scope is an ordinary child. */
function asUnit({ options }: CommandLine, words: readonly Value[]): Partial<Launch> {
  const command = options.has("-S") ? orShell(words) : words;
  const assignments = options.all("-E");
  const directory = options.last("--working-directory");
  if (options.has("--scope")) return { command, assignments, directory, replaces: true };
  const connected = options.has("-t", "-P", "-S");
  return {
    command,
    assignments,
    directory: directory ?? (options.has("-d", "-S") ? undefined : computed("systemd-run")),
    environment: "unknown",
    remote: options.has("-H", "-M"),
    noInput: !connected,
    detached: !connected && !options.has("--wait"),
  };
}

export function systemdRun(): Program {
  return gnuLauncher({
    flags: `--no-ask-password, --user, --system, --scope, --slice-inherit, --no-block, -r --remain-after-exit, --wait
      --send-sighup, -d --same-dir, -t --pty, -P --pipe, -q --quiet, -G --collect, -S --shell, --on-timezone-change
      --on-clock-change, --ignore-failure, -h`,
    values: `-H --host, -M --machine, -u --unit, -p --property, --description, --slice, --service-type, --uid, --gid
      --nice, --working-directory, -E --setenv, --path-property, --socket-property, --timer-property, --on-active
      --on-boot, --on-startup, --on-unit-active, --on-unit-inactive, --on-calendar, --expand-environment`,
    inert: ["-h"],
    how: asUnit,
    also: [UNKNOWN],
  });
}
