// docker, podman and compose. The engine's own storage counts as another machine, so a command that only talks to the
// engine has the effect `network`. One that may reach files here, by a mount, a copy or a build, is unknown.
import { NETWORK, start, UNKNOWN, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { unlessOn } from "../switches.js";

const ANYTHING = [NETWORK, UNKNOWN];
const EXEC_VALUES = "-e --env, -u --user, -w --workdir";

/** A subcommand that only talks to the engine. */
function talks(flags?: string, values?: string, more?: Program): () => Program {
  return () => ({ flags, values, does: [NETWORK], ...more });
}

const anything = (): Program => ({ does: ANYTHING });
const build = (): Program => ({ does: ANYTHING, step: "check" });

function startsInside({ options, operands }: CommandLine, hasInput: boolean): Action[] {
  const launch = {
    command: operands.slice(1),
    remote: true,
    assignments: options.all("-e"),
    directory: options.last("-w"),
    noInput: !hasInput,
  };
  return [...start(launch), NETWORK];
}

/** A mounted folder lets the container write here. */
function run(): Program {
  return { ...anything(), reads: "--env-file, --label-file" };
}

function exec(): Program {
  return {
    flags: "-d --detach, -i --interactive, -t --tty, --privileged",
    values: `${EXEC_VALUES}, --detach-keys`,
    reads: "--env-file",
    stopAtOperand: true,
    does: (line) => startsInside(line, line.options.has("-i")),
  };
}

function logs(): Program {
  return {
    flags: "--details, -f --follow, -t --timestamps, --no-color, --no-log-prefix",
    values: "--since, --until, -n --tail, --index",
    does: [NETWORK],
    step: ({ options }) => (options.has("-f") ? "server" : undefined),
  };
}

function push(): Program {
  return {
    flags: "-a --all-tags, -q --quiet, --disable-content-trust, -h",
    values: "--platform",
    does: [NETWORK],
    step: ({ options }) => (options.has("-h") ? undefined : "mutation"),
  };
}

const ps = (): Program =>
  talks("-a --all, -l --latest, --no-trunc, -q --quiet, -s --size", "-f --filter, --format, -n --last")();
const images = (): Program => talks("-a --all, --digests, --no-trunc, -q --quiet, --tree", "-f --filter, --format")();
const inspect = (): Program => talks("-s --size, -v --verbose", "-f --format, --type, --platform")();
const pull = (): Program => talks("-a --all-tags, -q --quiet, --disable-content-trust", "--platform")();
const stop = (): Program => talks(undefined, "-s --signal, -t --time --timeout")();
const remove = (): Program => talks("-f --force, -l --link, -v --volumes, --no-prune")();
const list = (): Program => talks("-q --quiet, --no-trunc", "-f --filter, --format")();

function stats(): Program {
  return talks("-a --all, --no-stream, --no-trunc", "--format", {
    step: ({ options }) => (options.has("--no-stream") ? undefined : "server"),
  })();
}

function composeUp(): Program {
  return {
    flags: "-d --detach, --wait, --no-start, --abort-on-container-exit, --abort-on-container-failure, --dry-run",
    values: "--exit-code-from, -t --timeout",
    does: ANYTHING,
    step: unlessOn(
      "server",
      "-d",
      "--wait",
      "--no-start",
      "--dry-run",
      "--abort-on-container-exit",
      "--exit-code-from",
    ),
  };
}

export function compose(): Program {
  return {
    flags: "--all-resources, --compatibility, --dry-run, --verbose",
    values: "-p --project-name, --profile, --project-directory, --ansi, --progress, --parallel",
    reads: "-f --file, --env-file",
    shortEquals: true,
    subcommands: {
      exec: () => ({
        flags: "-d --detach, -i --interactive, -t --tty, -T --no-TTY --no-tty, --privileged, --dry-run",
        values: `${EXEC_VALUES}, --index`,
        stopAtOperand: true,
        does: (line) => startsInside(line, true),
      }),
      ps: talks("-a --all, --no-trunc, --orphans, -q --quiet, --services", "--filter, --format, --status"),
      logs,
      build,
      up: composeUp,
      run: anything,
      stop,
      down: talks("--remove-orphans, -v --volumes", "--rmi, -t --timeout"),
      version: () => ({ flags: "--short", values: "-f --format" }),
    },
  };
}

export function docker(): Program {
  const containers = { exec, logs, inspect, stats, stop, kill: stop, rm: remove, run, cp: anything };
  const objects = (): Program => ({ aliases: { list: "ls" }, subcommands: { ls: list, inspect } });
  return {
    flags: "-D --debug, --tls, --tlsverify, -v",
    values: "-H --host, -c --context, -l --log-level, --config",
    reads: "--tlscacert, --tlscert, --tlskey",
    shortEquals: true,
    subcommands: {
      ...containers,
      ps,
      images,
      push,
      pull,
      build,
      compose,
      rmi: remove,
      tag: talks(),
      port: talks(),
      info: talks(undefined, "-f --format"),
      version: talks(undefined, "-f --format"),
      network: objects,
      volume: objects,
      buildx: () => ({ values: "--builder", subcommands: { build } }),
      container: () => ({ aliases: { list: "ls", ps: "ls" }, subcommands: { ...containers, ls: ps } }),
      image: () => ({
        aliases: { list: "ls" },
        subcommands: { ls: images, inspect, push, pull, build, rm: remove, tag: talks() },
      }),
    },
  };
}
