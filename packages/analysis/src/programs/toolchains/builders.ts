// Build tools, task runners, and the toolchains of Go, Rust, Ruby and PHP.
import { knownPrefix, textOf } from "../../values/value.js";
import { read, write, type Action } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { runner } from "../launchers/runners.js";
import { stepOfName } from "../scripts.js";
import { runsScript, steps, tool, verdict, verdictWith } from "./tool.js";

/** `CC=clang`, and the 4 of `-j 4`. */
const NO_TARGET = /^\w+=|^\d+$/;

function targetsOf({ operands }: CommandLine): (string | undefined)[] {
  return operands.filter((word) => !NO_TARGET.test(knownPrefix(word))).map(textOf);
}

/** For `step`: a check if a target is named like one, or is one of these. */
function byTargets(...checks: string[]): (line: CommandLine) => Step | undefined {
  const isCheck = (target: string | undefined): boolean =>
    stepOfName(target) === "check" || checks.includes(target ?? "");
  return (line) => (targetsOf(line).some(isCheck) ? verdict(line) : undefined);
}

/** Without a target, it builds. */
export function make(): Program {
  return tool({
    flags: "-n --just-print --recon --dry-run",
    values: "-C --directory, -f --makefile --file, -I --include-dir, -o --old-file, -W --what-if",
    optionalValues: "-j --jobs",
    step: (line) => {
      if (line.options.has("-n")) return undefined;
      return targetsOf(line).length === 0 ? verdict(line) : byTargets("all")(line);
    },
  });
}

/** A tool whose targets the project names: just, rake, gradle. */
export function taskRunner(): Program {
  return tool({ values: "-C, -f --justfile, -d --dir --directory, --filter", step: byTargets() });
}

export function maven(): Program {
  return tool({
    oneDash: true,
    values: "-f -file, -pl -projects, -s -settings",
    step: byTargets("package", "install"),
  });
}

export function cargo(): Program {
  return tool({
    values: "-C, -Z, --config, --color, --manifest-path",
    // `cargo +nightly test`
    respell: (words) => (words[0] && knownPrefix(words[0]).startsWith("+") ? words.slice(1) : words),
    aliases: { t: "test", b: "build", c: "check" },
    subcommands: { ...steps("test build check clippy nextest", "watch"), fmt: () => tool({ step: checksFormat }) },
  });
}

/** `cargo fmt --check`, or `cargo fmt -- --check`. */
function checksFormat(line: CommandLine): Step | undefined {
  return line.words.some((word) => textOf(word) === "--check") ? verdict(line) : undefined;
}

function formats({ options, operands }: CommandLine): Action[] {
  const reads = operands.map((path) => read(path, { recursive: true }));
  return options.has("-w") ? [...reads, ...operands.map((path) => write(path, { recursive: true }))] : reads;
}

/** Unlike most formatters, it loads no config and no plugin. */
export function gofmt(): Program {
  return {
    flags: "-d, -e, -l, -s, -w",
    values: "-r",
    writes: "-cpuprofile",
    oneDash: true,
    stopAtOperand: true,
    does: formats,
  };
}

export function cmake(): Program {
  return tool({ step: verdictWith("--build") });
}

export function bundle(): Program {
  const exec = (): Program =>
    runner({ flags: "--keep-file-descriptors", values: "--gemfile", how: { replaces: true } });
  return tool({ aliases: { e: "exec" }, subcommands: { exec } });
}

export function composer(): Program {
  const options = { flags: "-q --quiet, -v --verbose, -n --no-interaction", values: "-d --working-dir" };
  const exec = (): Program => runner(options);
  return tool({ ...options, aliases: { "run-script": "run" }, subcommands: { exec, run: () => runsScript(options) } });
}
