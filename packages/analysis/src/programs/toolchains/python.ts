// Python and its package managers.
import type { Value } from "../../types.js";
import { computed, dropPrefix, known, knownPrefix, textOf } from "../../values/value.js";
import type { Launch } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import * as runners from "../launchers/runners.js";
import { interpreter, orStarts, startsWithOneOf, steps, tool, verdictWith, verifier } from "./tool.js";

/** `-m` or `-c`, perhaps after letters that take no value: `-um`. */
const ENDS_OPTIONS = /^-[bBdEiIOPqsSuvx]*[mc]/;
const TAKES_NEXT_WORD = ["-W", "-X"];
/** Modules that are the runner of the same name. */
const RUNNER_MODULES = "uv poetry pipenv pdm hatch pipx";

/** The words after `-m MODULE` are the module's, and those after `-c CODE` are the code's. */
function endingOptions(words: readonly Value[]): readonly Value[] {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Value;
    const text = knownPrefix(word);
    if (!text.startsWith("-")) break;
    if (TAKES_NEXT_WORD.includes(text)) at++;
    const lead = ENDS_OPTIONS.exec(text)?.[0];
    if (lead === undefined) continue;
    const attached = textOf(word) === lead ? [] : [dropPrefix(word, lead.length)];
    return [...words.slice(0, at), known(lead), known("--"), ...attached, ...words.slice(at + 1)];
  }
  return words;
}

function runnerModule(line: CommandLine): Launch | undefined {
  return line.options.has("-m") && startsWithOneOf(line, RUNNER_MODULES) ? { command: line.operands } : undefined;
}

export function python(): Program {
  const options = { flags: "-m, -c", respell: endingOptions };
  return orStarts(runnerModule, interpreter("-W, -X, --check-hash-based-pycs", ["-c"], options));
}

export function uv(): Program {
  return tool({
    flags: runners.UV_FLAGS,
    values: runners.UV_VALUES,
    subcommands: { run: runners.uvRun, tool: () => tool({ subcommands: { run: runners.uvx } }), build: verifier },
  });
}

export function poetry(): Program {
  const options = {
    flags: "-q --quiet, -v --verbose, -n --no-interaction, --ansi, --no-ansi, --no-plugins, --no-cache",
    values: "-C --directory, -P --project",
  };
  const run = (): Program =>
    runners.runner({ ...options, how: (line) => ({ directory: runners.lastAtAnyLevel(line, "-C"), replaces: true }) });
  return tool({ ...options, subcommands: { run, build: verifier } });
}

function withRun(flags: string, values: string): Program {
  return tool({ flags, values, subcommands: { run: () => runners.runner({ flags, values }) } });
}

export function pipenv(): Program {
  return withRun("-q --quiet, -v --verbose, --system", "--python");
}

export function pdm(): Program {
  return withRun("-q --quiet, -v --verbose, -g --global, -s --site-packages", "-p --project, --venv, -k --skip");
}

export function pixi(): Program {
  return withRun(
    "-q --quiet, -v --verbose, --frozen, --locked, --as-is, --no-install, --no-progress, --skip-deps, -x --executable",
    "-e --environment, -m --manifest-path, --color",
  );
}

/** `hatch run +py=3.12 docs:build` chooses an environment, and runs `build` at the project's root. */
function commandOfHatch(_: CommandLine, words: readonly Value[]): { command: readonly Value[]; directory: Value } {
  const at = words.findIndex((word) => !knownPrefix(word).startsWith("+"));
  const [first, ...rest] = at < 0 ? [] : words.slice(at);
  const command = first ? [dropPrefix(first, knownPrefix(first).indexOf(":") + 1), ...rest] : [];
  return { command, directory: computed("the project's root") };
}

export function hatch(): Program {
  return tool({
    flags: "-q --quiet, -v --verbose, --color, --no-color",
    values: "-e --env, -p --project",
    subcommands: { run: () => runners.runner({ how: commandOfHatch }), ...steps("test build") },
  });
}

export function pipx(): Program {
  return tool({ flags: "-q --quiet, -v --verbose", subcommands: { run: runners.pipxRun } });
}

export function conda(): Program {
  return tool({ values: "-r --root-prefix", subcommands: { run: runners.condaRun } });
}

export function ruff(): Program {
  const format = (): Program => tool({ step: verdictWith("--check") });
  return tool({ values: "--config", subcommands: { check: verifier, format } });
}
