// Launchers that choose versions of tools or load variables. Like a sourced file, they are taken to leave alone the
// variables that the command itself has set.
import type { Value } from "../../types.js";
import { known, textOf } from "../../values/value.js";
import { NETWORK, read, UNKNOWN } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { afterDashes, assigning, joined, launcher, orShell, withoutDashes } from "./launcher.js";
import { lastAtAnyLevel, runner } from "./runners.js";

/** `20`, `v20.1`, `lts/iron`, or one of nvm's own names. */
const NODE_VERSION = /^(v?\d[\d.]*|lts\/.*|node|stable|default|system)$/;
/** `nixpkgs#jq`, whose program is taken to have the package's name. */
const NIX_PACKAGE = /^nixpkgs#([\w+-]+)$/;

/** `asdf`, `pyenv`, `rbenv` and their like. */
export function versionManager(): Program {
  return { does: [UNKNOWN], subcommands: { exec: () => runner({ how: { replaces: true } }) } };
}

export function mise(): Program {
  const flags = "-q --quiet, -v --verbose, -y --yes, --raw, --silent, --locked, --no-config, --no-env, --no-hooks";
  const values = "-C --cd, -E --env, -j --jobs";
  const runsTask = { stopAtOperand: true, does: [UNKNOWN], delegates: ({ operands }: CommandLine) => operands };
  return {
    flags,
    values,
    ...runsTask,
    takesOperands: true,
    aliases: { x: "exec", r: "run" },
    subcommands: {
      run: () => ({ flags, values: `${values}, -o --output, -s --shell, -t --tool, --timeout`, ...runsTask }),
      exec: () =>
        runner({
          flags,
          values: `${values}, -c --command`,
          stopAtOperand: false,
          how: (line) => ({
            command: line.options.last("-c") ?? afterDashes(line),
            directory: lastAtAnyLevel(line, "--cd"),
            replaces: true,
          }),
        }),
    },
  };
}

function withoutVersion({ options }: CommandLine, words: readonly Value[]): readonly Value[] {
  return !options.has("--lts") && NODE_VERSION.test(textOf(words[0]) ?? "") ? words.slice(1) : words;
}

export function nvm(): Program {
  const starting = (program: readonly Value[]) => (): Program =>
    runner({
      flags: "--silent",
      optionalValues: "--lts",
      how: (line, words) => ({
        command: [...program, ...withoutVersion(line, words)],
        prints: !line.options.has("--silent"),
      }),
    });
  return { does: [UNKNOWN], subcommands: { exec: starting([]), run: starting([known("node")]) } };
}

export function fnm(): Program {
  const values = "--using, --fnm-dir, --log-level, --arch, --version-file-strategy";
  return { values, does: [UNKNOWN], subcommands: { exec: () => runner({ values }) } };
}

export function volta(): Program {
  const run = (): Program =>
    runner({
      flags: "--bundled-npm, --no-pnpm, --no-yarn, --verbose, --quiet",
      values: "--node, --npm, --pnpm, --yarn, --env",
      how: ({ options }) => ({ assignments: options.all("--env") }),
    });
  return { does: [UNKNOWN], subcommands: { run } };
}

export function rustup(): Program {
  return { does: [UNKNOWN], subcommands: { run: () => runner({ flags: "--install", ownOperands: 1 }) } };
}

/** The folder is where `.envrc` is looked for. The command runs where direnv does. */
export function direnv(): Program {
  return { does: [UNKNOWN], subcommands: { exec: () => runner({ ownOperands: 1, how: { replaces: true } }) } };
}

/** `op run` and `doppler run` fetch secrets into the environment. */
export function secretsManager(): Program {
  const run = (): Program =>
    runner({
      flags: "--no-masking, --preserve-env, --silent, --no-fallback, --forward-signals",
      values: "--account, -p --project, -c --config, -t --token, --command",
      reads: "--env-file",
      first: () => [NETWORK],
      how: ({ options }, command) => ({ command: options.last("--command") ?? command }),
    });
  return { does: [UNKNOWN], subcommands: { run } };
}

/** Node's, Python's and Ruby's have one name. Python's starts its command with `run`. */
export function dotenv(): Program {
  const ofPython = ["get", "set", "unset", "list"];
  return runner({
    flags: "-o --override --overload --overwrite, --no-override, --no-expand, --debug",
    values: "-v, -c, -p",
    reads: "-e, -f --file",
    inert: ["-p"],
    takesOperands: true,
    subcommands: { run: () => runner({ flags: "--override, --no-override", reads: "-f --env-file" }) },
    first: ({ options }) => (options.has("-e", "-f") ? [] : [read(known(".env"))]),
    how: ({ options }, command) => ({
      command: ofPython.includes(textOf(command[0]) ?? "") ? [] : command,
      assignments: options.all("-v"),
    }),
  });
}

export function crossEnv(): Program {
  return launcher({ how: (_, words) => ({ ...assigning(words), ofProject: true }) });
}

export function crossEnvShell(): Program {
  return launcher({
    how: (_, words) => {
      const { assignments, command } = assigning(words);
      return { assignments, command: joined(command) };
    },
  });
}

const NIX_FLAGS = `-L --print-build-logs, -v --verbose, --quiet, --debug, --impure, --offline, --refresh, --show-trace
  --accept-flake-config, --no-write-lock-file, --no-update-lock-file, --no-warn-dirty, -i --ignore-env
  --ignore-environment`;
const NIX_VALUES = `--experimental-features, --extra-experimental-features, -f --file, --expr, -I --include, --profile
  -k --keep --keep-env-var, -u --unset --unset-env-var, --inputs-from, --log-format, -j --max-jobs, --system`;
const NIX_OPTIONS = { flags: NIX_FLAGS, values: NIX_VALUES, pairs: "--option, --override-input, --arg, --argstr" };

/** `--command` takes all the words that are left, as `--` does. */
function commandAfterDashes(words: readonly Value[]): readonly Value[] {
  const at = words.findIndex((word) => textOf(word) === "-c" || textOf(word) === "--command");
  return at < 0 ? words : words.with(at, known("--"));
}

function nixShellOrDevelop(): Program {
  return runner({
    ...NIX_OPTIONS,
    stopAtOperand: false,
    respell: commandAfterDashes,
    how: (line) => ({
      command: orShell(afterDashes(line)),
      environment: line.options.has("-i", "--ignore-environment") ? "unknown" : undefined,
      unset: line.options.all("-u"),
      replaces: true,
    }),
  });
}

function nixRun(): Program {
  return runner({
    ...NIX_OPTIONS,
    stopAtOperand: false,
    how: (_, [installable, ...words]) => {
      const name = NIX_PACKAGE.exec(textOf(installable) ?? "")?.[1];
      return { command: name === undefined ? [] : [known(name), ...words], replaces: true };
    },
  });
}

export function nix(): Program {
  return {
    ...NIX_OPTIONS,
    does: [UNKNOWN],
    subcommands: { develop: nixShellOrDevelop, shell: nixShellOrDevelop, run: nixRun },
  };
}

export function nixShell(): Program {
  return runner({
    flags: "-p --packages, --pure, --impure, -E --expr, -v --verbose, --quiet, -Q --no-build-output, --show-trace",
    values: "--command --run, -A --attr, -I, --keep, --exclude, -j --max-jobs",
    pairs: "--option, --arg, --argstr",
    stopAtOperand: false,
    how: ({ options }) => ({
      command: options.last("--run") ?? orShell([]),
      environment: options.has("--pure") ? "unknown" : undefined,
    }),
  });
}

export function devbox(): Program {
  const run = (): Program =>
    runner({
      flags: "-q --quiet, --pure, -l --list",
      values: "-c --config, -e --env, --environment",
      reads: "--env-file",
      inert: ["-l"],
      how: ({ options }, command) => ({ command: withoutDashes(command), assignments: options.all("-e") }),
    });
  return { flags: "-q --quiet", does: [UNKNOWN], subcommands: { run } };
}
