// Node, Bun, Deno and their package managers.
import type { Value } from "../../types.js";
import { known, textOf } from "../../values/value.js";
import type { Launch } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { joined } from "../launchers/launcher.js";
import * as runners from "../launchers/runners.js";
import { isOn } from "../switches.js";
import {
  interpreter,
  orStarts,
  runsScript,
  startsWithOneOf,
  scriptOf,
  server,
  steps,
  tool,
  verdict,
  verdictWith,
  verifier,
} from "./tool.js";

const DRY_RUN_VARIABLES = ["npm_config_dry_run", "NPM_CONFIG_DRY_RUN"];

// Given a name that is no script of the project, yarn looks among the programs of its packages, and pnpm and `bun run`
// on PATH too. The scripts are not known, so these are names that a script is unlikely to have.
const LAUNCHERS_IN_PACKAGES = "cross-env cross-env-shell dotenv";
const PROGRAMS = `${LAUNCHERS_IN_PACKAGES} gh git curl wget ssh scp rsync kubectl pkill bash sh zsh sudo timeout xargs npx`;

export function node(): Program {
  const values = `-e --eval, -p --print, -r --require, --import, --loader, --experimental-loader, -C --conditions
    --input-type, --title, --watch-path, --test-reporter, --test-name-pattern`;
  return interpreter(values, ["-e", "-p"], {
    flags: "-c --check, --test, --watch",
    reads: "--env-file",
    step: (line) => (line.options.has("--watch") ? "server" : verdictWith("--test", "--check")(line)),
  });
}

function publishes({ options, parent, call }: CommandLine): Step | undefined {
  const deciding = options.has("--dry-run", "--no-dry-run") ? options : (parent?.options ?? options);
  const dryByVariable = DRY_RUN_VARIABLES.some((name) => ["true", "1"].includes(textOf(call.env(name)) ?? ""));
  return isOn(deciding, "--dry-run") || dryByVariable || options.has("-h") ? undefined : "mutation";
}

export function npm(): Program {
  const options = { flags: runners.NPM_FLAGS, values: runners.NPM_VALUES, negations: true };
  return tool({
    ...options,
    aliases: { x: "exec", t: "test", tst: "test", "run-script": "run" },
    subcommands: {
      // Unlike npx, it takes options after the command for its own.
      exec: () => ({ ...runners.npx(), stopAtOperand: false }),
      run: () => runsScript(options),
      test: verifier,
      start: server,
      publish: () => tool({ ...options, step: publishes }),
    },
  });
}

function directoryOfPnpm(line: CommandLine): Value | undefined {
  const inWorkspace = runners.hasAtAnyLevel(line, "-r", "-w", "-F", "--filter-prod");
  return inWorkspace ? runners.inWorkspace() : runners.lastAtAnyLevel(line, "-C");
}

function programOfPnpm(line: CommandLine): Launch | undefined {
  return startsWithOneOf(line, PROGRAMS) ? { command: line.operands, directory: directoryOfPnpm(line) } : undefined;
}

export function pnpm(): Program {
  const options = {
    flags: `-r --recursive, -w --workspace-root, -s --silent, -c --shell-mode, --parallel, --sequential, --stream
      --if-present, --no-bail, --report-summary, --aggregate-output`,
    values: "-F --filter, --filter-prod, -C --dir, --package, --reporter, --loglevel, --workspace-concurrency",
  };
  const exec = (): Program =>
    runners.runner({
      ...options,
      how: (line, words) => ({
        command: runners.hasAtAnyLevel(line, "-c") ? joined(words) : words,
        directory: directoryOfPnpm(line),
      }),
    });
  const description = runsScript({
    ...options,
    takesOperands: true,
    aliases: { t: "test", "run-script": "run" },
    subcommands: { exec, dlx: runners.dlx, run: () => runsScript(options), test: verifier },
  });
  return orStarts(programOfPnpm, description);
}

/** `yarn workspace NAME …` is yarn again, in that workspace. */
function inYarnWorkspace({ operands }: CommandLine): readonly Value[] {
  return [known("yarn"), ...operands.slice(1)];
}

function programOfYarn(line: CommandLine): Launch | undefined {
  if (!startsWithOneOf(line, LAUNCHERS_IN_PACKAGES)) return undefined;
  return { command: line.operands, directory: runners.lastAtAnyLevel(line, "--cwd") };
}

export function yarn(): Program {
  const options = { flags: "-s --silent, --verbose, -T --top-level, -B --binaries-only", values: "--cwd" };
  const description = runsScript({
    ...options,
    takesOperands: true,
    subcommands: {
      exec: () => runners.runner({ how: (line) => ({ directory: runners.lastAtAnyLevel(line, "--cwd") }) }),
      dlx: runners.dlx,
      run: () => orStarts(programOfYarn, runsScript(options)),
      workspace: () => runsScript({ delegates: inYarnWorkspace }),
    },
  });
  return orStarts(programOfYarn, description);
}

function programOfBun(line: CommandLine): Launch | undefined {
  if (line.options.has("-e", "-p") || !startsWithOneOf(line, PROGRAMS)) return undefined;
  const directory = runners.hasAtAnyLevel(line, "-F") ? runners.inWorkspace() : runners.lastAtAnyLevel(line, "--cwd");
  return { command: line.operands, directory };
}

export function bun(): Program {
  const values = "--cwd, -F --filter, -e --eval, -p --print, -r --preload, -d --define, --port, --elide-lines";
  const run = (): Program =>
    interpreter(values, ["-e", "-p"], {
      flags: "-b --bun, --silent, --watch, --hot",
      reads: "--env-file",
      step: ({ options }) => (options.has("--watch", "--hot") ? "server" : undefined),
    });
  return {
    ...run(),
    takesOperands: true,
    subcommands: { x: runners.bunx, run: () => orStarts(programOfBun, run()), ...steps("test build") },
  };
}

export function deno(): Program {
  const task = (): Program => tool({ values: "-c --config, --cwd", stopAtOperand: true, delegates: scriptOf });
  return tool({ subcommands: { task, ...steps("test check lint", "serve") } });
}

export function tsc(): Program {
  return tool({
    oneDash: true,
    flags: "-w -watch",
    step: (line) => (line.options.has("-w") ? "server" : verdict(line)),
  });
}

/** Alone it serves. */
export function vite(): Program {
  return tool({
    values: "-c --config, -m --mode, --port, --base, -l --logLevel",
    subcommands: steps("build", "dev serve preview"),
    step: ({ operands, options }) => (operands.length === 0 && !options.has("-v", "-h") ? "server" : undefined),
  });
}

export function foreshell(): Program {
  return tool({
    subcommands: { "verify-merge": () => tool({ flags: "-h --help", values: "-R --repo, --trunk" }) },
  });
}
