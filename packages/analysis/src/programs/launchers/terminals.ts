// Launchers that give a command a terminal of its own.
import type { Value } from "../../types.js";
import { known, showValue, textOf } from "../../values/value.js";
import { start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { gap, launcher, orShell } from "./launcher.js";

const TYPES_KEYS = "whatever the keys that it types into a terminal make it run";

/** A word that ends in `;` starts another command of tmux, and `#(…)` in a format runs a shell. */
function holdsMoreCommands(word: Value): boolean {
  const text = showValue(word);
  return text.includes("#(") || (text.endsWith(";") && !text.endsWith("\\;"));
}

function tmuxCommand(flags: string, values: string, does?: (line: CommandLine) => readonly Action[]): () => Program {
  return () => ({
    flags,
    values,
    stopAtOperand: true,
    manner: { ignoresInput: true },
    does: (line) =>
      line.words.some(holdsMoreCommands) ? [gap("further commands, after `;` or in `#(…)`")] : (does?.(line) ?? []),
  });
}

/** One word is code for a shell, and several are a command. The server starts it, after reading the user's config. */
function startsInPane({ options, operands }: CommandLine): Action[] {
  const [only, second] = operands;
  const launch = {
    command: only && !second ? only : operands,
    environment: "unknown",
    assignments: options.all("-e"),
    directory: options.last("-c"),
    noInput: true,
    detached: true,
  } as const;
  return [...start(launch), UNKNOWN];
}

function runsShell({ options, operands: [code] }: CommandLine): Action[] {
  if (!code || options.has("-C")) return [gap("a command of its own language")];
  const launch = { command: code, noInput: true, detached: options.has("-b"), prints: true };
  return [...start({ ...launch, environment: "unknown" }), UNKNOWN];
}

export function tmux(): Program {
  const types = (): Action[] => [gap(TYPES_KEYS)];
  const lists = tmuxCommand("-a, -s, -r", "-F, -f, -t, -O");
  const kills = tmuxCommand("-a, -C", "-t");
  const respawns = tmuxCommand("-k", "-c, -e, -t", startsInPane);
  const renames = tmuxCommand("", "-t");
  return {
    flags: "-2, -C, -D, -l, -N, -u, -V, -v",
    values: "-c, -L, -S, -T",
    reads: "-f",
    unknownWith: "-f, -v, -S",
    does: ({ options }) => (options.has("-V") ? [] : [...start({ command: options.last("-c") ?? [] }), UNKNOWN]),
    aliases: {
      new: "new-session",
      neww: "new-window",
      splitw: "split-window",
      respawnp: "respawn-pane",
      respawnw: "respawn-window",
      run: "run-shell",
      send: "send-keys",
      pasteb: "paste-buffer",
      capturep: "capture-pane",
      display: "display-message",
      has: "has-session",
      ls: "list-sessions",
      lsw: "list-windows",
      lsp: "list-panes",
    },
    subcommands: {
      "new-session": tmuxCommand("-A, -d, -D, -E, -P, -X", "-c, -e, -F, -f, -n, -s, -t, -x, -y", startsInPane),
      "new-window": tmuxCommand("-a, -b, -d, -k, -P, -S", "-c, -e, -F, -n, -t", startsInPane),
      "split-window": tmuxCommand("-b, -d, -f, -h, -I, -P, -v, -Z", "-c, -e, -F, -l, -p, -t", startsInPane),
      "respawn-pane": respawns,
      "respawn-window": respawns,
      "run-shell": tmuxCommand("-b, -C, -E", "-d, -t", runsShell),
      "send-keys": tmuxCommand("-F, -H, -K, -l, -M, -R, -X", "-c, -N, -t", types),
      "paste-buffer": tmuxCommand("-d, -p, -r", "-b, -s, -t", types),
      "capture-pane": tmuxCommand("-a, -C, -e, -J, -M, -N, -P, -p, -q, -T", "-b, -E, -S, -t"),
      "display-message": tmuxCommand("-a, -C, -l, -N, -p, -v", "-c, -d, -F, -t"),
      "has-session": () => ({ ...renames(), manner: { asks: true, ignoresInput: true } }),
      "list-sessions": lists,
      "list-windows": lists,
      "list-panes": lists,
      "list-clients": lists,
      "kill-server": kills,
      "kill-session": kills,
      "kill-window": kills,
      "kill-pane": kills,
      "rename-session": renames,
      "rename-window": renames,
    },
  };
}

/** Its few long options have one dash, among letters that cluster. */
function screenWords(words: readonly Value[]): readonly Value[] {
  const long = ["-ls", "-list", "-wipe", "-Logfile"];
  return words.map((word) => (long.includes(textOf(word) ?? "") ? known(`-${textOf(word)}`) : word));
}

export function screen(): Program {
  return launcher({
    flags: "-a, -A, -d, -D, -L, -m, -O, -q, -Q, -r, -R, -U, -v, -x, -X, --ls --list, --wipe",
    values: "-e, -h, -p, -s, -S, -t, -T",
    reads: "-c",
    writes: "--Logfile",
    respell: screenWords,
    inert: ["--list", "--wipe", "-r", "-R", "-x", "-X", "-Q", "-v"],
    how: ({ options }, command) => {
      const detaches = options.has("-d", "-D");
      // Without -m, `-d NAME` detaches a session that is there already.
      if (detaches && !options.has("-m")) return { command: [] };
      return { command, noInput: true, detached: options.has("-d"), prints: !detaches };
    },
    also: ({ options }) => {
      if (options.has("-X")) return [gap(TYPES_KEYS)];
      return options.has("--list", "-v") ? [] : [UNKNOWN];
    },
  });
}

/** The terminal turns each newline into two characters, so the output is never quite the command's. */
function records({ options, operands }: CommandLine): Action[] {
  if (options.has("-h", "-V")) return [];
  const fileCount = options.separator === 0 ? 0 : 1;
  const [file] = operands.slice(0, fileCount);
  const log = file ?? (options.has("-I", "-O", "-B") ? undefined : known("typescript"));
  const logs = [...(log ? [log] : []), ...options.all("--timing")];
  const command = options.last("-c") ?? orShell(operands.slice(fileCount));
  return [...logs.map((path) => write(path)), ...start({ command, prints: true })];
}

export function script(): Program {
  return {
    flags: "-a --append, -e --return, -f --flush, --force, -q --quiet, -h, -V",
    values: "-c --command, -E --echo, -m --logging-format, -o --output-limit",
    optionalValues: "-t --timing",
    writes: "-I --log-in, -O --log-out, -B --log-io, -T --log-timing",
    abbreviations: true,
    does: records,
    bsd: {
      flags: "-a, -d, -e, -F, -k, -p, -q, -r",
      values: "-t, -T",
      optionalValues: undefined,
      writes: undefined,
      stopAtOperand: true,
      does: ({ options, operands: [file = known("typescript"), ...command] }) =>
        options.has("-p") ? [UNKNOWN] : [write(file), ...start({ command: orShell(command), prints: true })],
    },
  };
}
