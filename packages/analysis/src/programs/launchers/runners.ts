// Runners find a tool of the project or of a registry, install it if need be, and start it. Those that are a subcommand
// of a package manager are put in its description, under toolchains/.
import type { Value } from "../../types.js";
import { computed, known, textOf } from "../../values/value.js";
import { UNKNOWN } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { joined, launcher, withoutDashes, type Launcher } from "./launcher.js";

/** The name in `vitest@latest`, `@biomejs/biome@2`, `ruff==0.6` and `black[d]`. */
const PACKAGE = /^(?:@[\w.-]+\/)?(\w[\w.-]*)(?:$|[@=<>~[])/;
const PROGRAMS_OF_PACKAGES: Readonly<Record<string, string>> = {
  "@playwright/test": "playwright",
  "@angular/cli": "ng",
  "dotenv-cli": "dotenv",
};
const PYTHON_FILE = /\.pyw?$/;

export const NPM_FLAGS = `-y --yes, --no, --install, -s --silent, -q --quiet, -d, --verbose, -g --global, --offline, -h
  --prefer-offline, --prefer-online, --ws --workspaces, --include-workspace-root, --if-present, --ignore-scripts
  --ignore-existing, --legacy-peer-deps, -f --force, --audit, --fund, --progress, --update-notifier, --json, -v`;
export const NPM_VALUES = `-w --workspace, -C --prefix, --registry, --cache, --loglevel, --userconfig, --script-shell
  --node-options, --allow-scripts, --tag, --access, --otp`;

export const UV_FLAGS = `-n --no-cache, --managed-python, --no-managed-python, --no-python-downloads, -q --quiet
  -v --verbose, --native-tls --system-certs, --offline, --no-progress, --no-config, --preview, -h, -V`;
export const UV_VALUES = "--cache-dir, --color, --allow-insecure-host, --directory, --project, --config-file";
const UV_RESOLVER_FLAGS = `${UV_FLAGS}, --isolated, --no-env-file, --no-index, -U --upgrade, --no-sources, --reinstall
  --compile-bytecode, --no-build-isolation, --no-build, --no-binary, --refresh`;
const UV_RESOLVER_VALUES = `${UV_VALUES}, -w --with, --with-editable, --python-platform, --index, --default-index
  -i --index-url, --extra-index-url, -f --find-links, --index-strategy, --keyring-provider, -P --upgrade-package
  --upgrade-group, --resolution, --prerelease, --prerelease-package, --fork-strategy, --exclude-newer
  --exclude-newer-package, --no-sources-package, --reinstall-package, --link-mode, -C --config-setting
  --config-settings-package, --no-build-isolation-package, --no-build-package, --no-binary-package, --refresh-package
  -p --python`;

export function runner({ how, ...description }: Launcher): Program {
  return launcher({
    also: [UNKNOWN],
    ...description,
    how: (line, command) => ({ ofProject: true, ...(typeof how === "function" ? how(line, command) : how) }),
  });
}

/** The command with its first word, a package, as the program that the package holds. */
export function fromPackage(command: readonly Value[]): readonly Value[] {
  const [lead, name] = PACKAGE.exec(textOf(command[0]) ?? "") ?? [];
  if (lead === undefined || name === undefined) return command;
  const whole = lead.replace(/@$/, "");
  const program = Object.hasOwn(PROGRAMS_OF_PACKAGES, whole) ? PROGRAMS_OF_PACKAGES[whole] : undefined;
  return program === undefined && lead === name ? command : [known(program ?? name), ...command.slice(1)];
}

/** The value of an option that may also stand before the subcommand. */
export function lastAtAnyLevel(line: CommandLine | undefined, name: string): Value | undefined {
  return line && (line.options.last(name) ?? lastAtAnyLevel(line.parent, name));
}

export function hasAtAnyLevel(line: CommandLine | undefined, ...names: string[]): boolean {
  return line !== undefined && (line.options.has(...names) || hasAtAnyLevel(line.parent, ...names));
}

export function inWorkspace(): Value {
  return computed("a workspace");
}

export function npx(): Program {
  return runner({
    flags: NPM_FLAGS,
    values: `${NPM_VALUES}, -p --package, -c --call, --shell`,
    negations: true,
    inert: ["-h", "-v"],
    how: (line, command) => ({
      command: line.options.last("-c") ?? fromPackage(command),
      directory: hasAtAnyLevel(line, "--workspace", "--workspaces") ? inWorkspace() : undefined,
    }),
  });
}

export function bunx(): Program {
  return runner({
    flags: "-b --bun, --no-install, --verbose, --silent, -y --yes",
    values: "-p --package",
    how: (_, command) => ({ command: fromPackage(command) }),
  });
}

/** `pnpm dlx`, `pnpx` and `yarn dlx`. */
export function dlx(): Program {
  return runner({
    flags: "-c --shell-mode, -s --silent, -q --quiet",
    values: "-p --package, --allow-build, --reporter",
    how: ({ options }, command) => ({ command: options.has("-c") ? joined(command) : fromPackage(command) }),
  });
}

export function corepack(): Program {
  const managers = ["npm", "npx", "pnpm", "pnpx", "yarn", "yarnpkg"];
  return runner({
    how: (_, words) => {
      const command = fromPackage(words);
      const name = textOf(command[0]);
      return { command: name === undefined || managers.includes(name) ? command : [] };
    },
  });
}

/** `uv run` gives a module, a Python file or its input to Python. */
function commandOfUv({ options }: CommandLine, command: readonly Value[]): readonly Value[] {
  if (options.has("-m")) return [known("python"), known("-m"), ...command];
  const first = textOf(command[0]) ?? "";
  const isScript = options.has("-s", "--gui-script") || first === "-" || PYTHON_FILE.test(first);
  return isScript ? [known("python"), ...command] : command;
}

export function uvRun(): Program {
  return runner({
    flags: `${UV_RESOLVER_FLAGS}, --all-extras, --dev, --no-dev, --only-dev, --no-default-groups, --all-groups
      -m --module, --no-editable, --exact, --inexact, --active, --no-sync, --locked, --frozen, -s --script
      --gui-script, --all-packages, --no-project`,
    values: `${UV_RESOLVER_VALUES}, --extra, --no-extra, --group, --no-group, --only-group, --no-editable-package
      --package`,
    reads: "--env-file, --with-requirements",
    inert: ["-h"],
    how: (line, command) => ({ command: commandOfUv(line, command), directory: lastAtAnyLevel(line, "--directory") }),
  });
}

export function uvx(): Program {
  return runner({
    flags: `${UV_RESOLVER_FLAGS}, --lfs`,
    values: `${UV_RESOLVER_VALUES}, --from, --torch-backend`,
    reads: "--env-file, --with-requirements, -c --constraints, -b --build-constraints, --overrides",
    inert: ["-h", "-V"],
    how: (line, command) => ({ command: fromPackage(command), directory: lastAtAnyLevel(line, "--directory") }),
  });
}

export function pipxRun(): Program {
  return runner({
    flags: "--no-cache, --path, --pypackages, --system-site-packages, -e --editable, -q --quiet, -v --verbose",
    values: "--spec, --python, -i --index-url, --pip-args, --with",
    how: (_, command) => ({ command: fromPackage(command) }),
  });
}

/** conda holds the command's output back and gives it no input, unless it is told otherwise. */
export function condaRun(): Program {
  return runner({
    flags: "--live-stream --no-capture-output, -v --verbose, --dev, --debug-wrapper-scripts, --clean-env",
    values: "-n --name, -p --prefix, -r --root-prefix, --cwd, -a --attach, -e --env, --label",
    how: ({ options, program }, command) => {
      const captures = program === "conda" && !options.has("--no-capture-output");
      return {
        command: withoutDashes(command),
        directory: options.last("--cwd"),
        assignments: options.all("-e"),
        environment: options.has("--clean-env") ? "unknown" : undefined,
        noInput: captures,
        prints: captures,
      };
    },
  });
}
