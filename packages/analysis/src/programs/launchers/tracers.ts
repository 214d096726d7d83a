// Launchers that watch, measure or shorten what a command does.
import type { Value } from "../../types.js";
import { concat, computed, known, knownPrefix, textOf } from "../../values/value.js";
import { start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { gap, gnuLauncher, joined, launcher, withoutDashes } from "./launcher.js";

/** `-o '|cmd'` and `-o '!cmd'` pipe the trace to a command. */
const PIPES_TRACE = /^[|!]/;

function traceFiles({ options }: CommandLine): Action[] {
  const file = options.last("-o");
  if (!file) return [];
  if (PIPES_TRACE.test(knownPrefix(file))) return [gap("a command that takes its trace")];
  const follows = options.options.filter(({ name }) => name === "--follow-forks").length;
  const eachProcess = follows > 1 || options.has("--output-separately");
  return [write(eachProcess ? concat(concat(file, known(".")), computed("a process id")) : file)];
}

export function strace(): Program {
  return gnuLauncher({
    flags: `-A --output-append-mode, -c --summary-only, -C --summary, -d --debug, -D, -f --follow-forks, -h, -k, -q, -r
      -i --instruction-pointer, -n --syscall-number, -N, -t, -T, -v --no-abbrev, -V, -w --summary-wall-clock, -x, -y
      -Y, -z --successful-only, -Z --failed-only, --output-separately, --seccomp-bpf, --kill-on-exit`,
    values: `-a --columns, -b --detach-on, -e, -E --env, -I --interruptible, -o --output, -O --summary-syscall-overhead
      -p --attach, -P --trace-path, -s --string-limit, -S --summary-sort-by, -u --user, -U --summary-columns
      -X --const-print-style, --trace, --signal, --status, --abbrev, --verbose, --raw, --read, --write, --inject
      --fault, --decode-pids, --syscall-limit`,
    optionalValues: `--daemonize, --quiet, --relative-timestamps, --absolute-timestamps, --syscall-times, --tips
      --strings-in-hex, --decode-fds, --stack-traces`,
    inert: ["-h", "-V"],
    how: ({ options }) => ({
      assignments: options.all("-E"),
      unset: options.all("-E").filter((word) => !knownPrefix(word).includes("=")),
      prints: !options.has("-o"),
    }),
    also: traceFiles,
  });
}

export function ltrace(): Program {
  return gnuLauncher({
    flags: "-b --no-signals, -c, -C --demangle, -f, -h, -i, -L, -r, -S, -t, -T, -V",
    values: "-a --align, -A, -D --debug, -e, -l --library, -n --indent, -p, -s, -u, -w --where, -x",
    reads: "-F --config",
    writes: "-o --output",
    inert: ["-h", "-V"],
    how: ({ options }) => ({ prints: !options.has("-o") }),
  });
}

export function perf(): Program {
  const flags = "-a --all-cpus, -i --no-inherit, -v --verbose, -q --quiet, -g, -d, --all-kernel, --all-user";
  const values = "-e --event, -C --cpu, -D --delay, -G --cgroup, -p --pid, -t --tid, --filter";
  const stat = (): Program =>
    launcher({
      flags: `${flags}, --detailed, -A --no-aggr, -B --big-num, -j --json-output, -n --null, -S --sync, --append
        --table, --per-core, --per-thread, --topdown`,
      values: `${values}, -r --repeat, -I --interval-print, -M --metrics, -x --field-separator, --timeout`,
      writes: "-o --output",
      how: ({ options }) => ({ prints: !options.has("-o"), repeats: options.has("-r") }),
    });
  // It keeps the last recording as `.old`, and copies of the binaries in the home folder.
  const record = (): Program =>
    launcher({
      flags: `${flags}, -s --stat, -b --branch-any`,
      values: `${values}, -F --freq, -c --count, -m --mmap-pages, --call-graph`,
      writes: "-o --output",
      how: { prints: true },
      also: [UNKNOWN],
    });
  return { does: [UNKNOWN], subcommands: { stat, record } };
}

/** Its hundreds of options are each one word, so the command is the first word without a dash. Its tools write logs. */
export function valgrind(): Program {
  return {
    ownSyntax: true,
    does: ({ operands }) => {
      const at = operands.findIndex((word) => !knownPrefix(word).startsWith("-"));
      return [...start({ command: at < 0 ? [] : operands.slice(at), prints: true, replaces: true }), UNKNOWN];
    },
  };
}

function benchmarks({ options, operands }: CommandLine): Action[] {
  if (options.has("-h", "-V")) return [];
  if (options.has("-L", "-P")) return [gap("commands that it fills with parameters")];
  const all = (...names: string[]): Value[] => names.flatMap((name) => options.all(name));
  const commands = [...all("-s", "-p", "--reference"), ...operands, ...all("-C", "-c")];
  const files = options.all("--output").filter((to) => !["null", "pipe", "inherit"].includes(textOf(to) ?? ""));
  return [
    ...files.map((file) => write(file)),
    ...commands.flatMap((command) => start({ command, noInput: true, repeats: true, prints: true })),
  ];
}

export function hyperfine(): Program {
  return {
    flags: "-N, -i, --show-output, -h, -V",
    values: `-w --warmup, -m --min-runs, -M --max-runs, -r --runs, -s --setup, -p --prepare, -C --conclude, -c --cleanup
      --reference, --reference-name, -D --parameter-step-size, --style, --sort, -S --shell, -u --time-unit, --output
      -n --command-name`,
    optionalValues: "--ignore-failure",
    pairs: "-L --parameter-list, -P --parameter-scan",
    reads: "--input",
    writes: "--export-asciidoc, --export-csv, --export-json, --export-markdown, --export-orgmode",
    does: benchmarks,
  };
}

/** It runs the program that it is given and shortens the output. It may add options, and keeps records of its own. */
export function rtk(): Program {
  const ownCommands = `gain init config discover learn read smart json deps env log diff find grep lint format session
    rewrite hook verify trust untrust telemetry cc-economics`.split(/\s+/);
  const inShell = (): Program =>
    launcher({ how: (_, words) => ({ command: joined(withoutDashes(words)), prints: true }), also: [UNKNOWN] });
  return launcher({
    flags: "-v --verbose, -u --ultra-compact, --skip-env",
    takesOperands: true,
    subcommands: { proxy: () => launcher({ also: [UNKNOWN] }), test: inShell, err: inShell, summary: inShell },
    how: (_, words) => ({ command: ownCommands.includes(textOf(words[0]) ?? "") ? [] : words, prints: true }),
    also: [UNKNOWN],
  });
}
