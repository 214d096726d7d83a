// Launchers that run a command later, or whenever a file changes.
import { computed, known, textOf } from "../../values/value.js";
import { start, UNKNOWN, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { unlessOn } from "../switches.js";
import { joined, launcher } from "./launcher.js";

function queuesJob({ options, call }: CommandLine): Action[] {
  if (options.has("-l", "-c", "-V", "-h")) return [];
  if (options.has("-r")) return [UNKNOWN];
  const file = options.last("-f");
  const code = call.readFile(file ?? known("/dev/stdin"));
  const drain: Action[] = file ? [] : [{ do: "drain" }];
  return [...drain, ...start({ command: code, noInput: true, detached: true }), UNKNOWN];
}

/** `at` and `batch` take the job's code from their input. */
export function at(): Program {
  return { flags: "-b, -c, -d -r, -h, -l, -m, -M, -v, -V", values: "-q, -t, -u", reads: "-f", does: queuesJob };
}

/** Its input lists the files to watch, and `/_` stands for the one that changed. */
function runsOnChange({ options, operands }: CommandLine): Action[] {
  const words = operands.map((word) => (textOf(word) === "/_" ? computed("entr") : word));
  const command = options.has("-s") ? joined(operands.slice(0, 1)) : words;
  return [{ do: "drain" }, ...start({ command, noInput: true, repeats: true, prints: options.has("-c", "-s") })];
}

export function entr(): Program {
  return {
    flags: "-a, -c, -d, -n, -p, -r, -s, -x, -z",
    unknownWith: "-x",
    stopAtOperand: true,
    does: runsOnChange,
    step: unlessOn("server", "-z"),
  };
}

export function watchexec(): Program {
  return launcher({
    flags: `-r --restart, -p --postpone, -n, -N --notify, -q --quiet, -v --verbose, -c, -1, --no-vcs-ignore, --no-meta
      --no-project-ignore, --no-global-ignore, --no-default-ignore, --ignore-nothing, --print-events, --timings
      --bell, --stdin-quit, -h, -V`,
    values: `-w --watch, -W --watch-non-recursive, -e --exts, -f --filter, -i --ignore, -d --debounce, -s --signal
      -o --on-busy-update, --stop-signal, --stop-timeout, --delay-run, --shell, -E --env, --workdir, --project-origin
      --fs-events, --color, --wrap-process`,
    optionalValues: "--clear, --poll",
    reads: "--filter-file, --ignore-file, -F --watch-file",
    inert: ["-h", "-V"],
    how: ({ options }, words) => ({
      command: options.has("-n") || textOf(options.last("--shell")) === "none" ? words : joined(words),
      assignments: options.all("-E"),
      directory: options.last("--workdir"),
      repeats: true,
      prints: true,
    }),
    step: unlessOn("server", "-1", "-h", "-V"),
  });
}
