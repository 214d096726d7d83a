// Node, Bun, Deno and their package managers.
import type { Value } from "../../types.js";
import { known, textOf } from "../../values/value.js";
import type { CommandLine, Program, Step } from "../description.js";
import { joined } from "../launchers/launcher.js";
import * as runners from "../launchers/runners.js";
import { isOn } from "../switches.js";
import { interpreter, runsScript, scriptOf, server, steps, tool, verdict, verdictWith, verifier } from "./tool.js";

const DRY_RUN_VARIABLES = ["npm_config_dry_run", "NPM_CONFIG_DRY_RUN"];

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
        directory: runners.hasAtAnyLevel(line, "-r", "-w", "-F", "--filter-prod")
          ? runners.inWorkspace()
          : runners.lastAtAnyLevel(line, "-C"),
      }),
    });
  return runsScript({
    ...options,
    takesOperands: true,
    aliases: { t: "test", "run-script": "run" },
    subcommands: { exec, dlx: runners.dlx, run: () => runsScript(options), test: verifier },
  });
}

/** `yarn workspace NAME …` is yarn again, in that workspace. */
function inYarnWorkspace({ operands }: CommandLine): readonly Value[] {
  return [known("yarn"), ...operands.slice(1)];
}

export function yarn(): Program {
  const options = { flags: "-s --silent, --verbose, -T --top-level, -B --binaries-only", values: "--cwd" };
  return runsScript({
    ...options,
    takesOperands: true,
    subcommands: {
      exec: () => runners.runner({ how: (line) => ({ directory: runners.lastAtAnyLevel(line, "--cwd") }) }),
      dlx: runners.dlx,
      run: () => runsScript(options),
      workspace: () => runsScript({ delegates: inYarnWorkspace }),
    },
  });
}

export function bun(): Program {
  const values = "--cwd, -F --filter, -e --eval, -p --print, -r --preload, -d --define, --port, --elide-lines";
  const run = (): Program =>
    interpreter(values, ["-e", "-p"], {
      flags: "-b --bun, --silent, --watch, --hot",
      reads: "--env-file",
      step: ({ options }) => (options.has("--watch", "--hot") ? "server" : undefined),
    });
  return { ...run(), takesOperands: true, subcommands: { x: runners.bunx, run, ...steps("test build") } };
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
