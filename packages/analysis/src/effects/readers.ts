// Programs that are known to leave files alone. Any program that is not here, or in another table, may write anything.
import { parseOptions, type OptionSpec } from "../options.js";
import type { Value } from "../types.js";
import { knownPrefix, showValue, textOf } from "../values/value.js";
import type { Traits } from "./opaque.js";

interface Reader extends Traits {
  readonly options?: OptionSpec;
  /** With any of these options, or more operands than `mostOperands`, it writes after all. */
  readonly unless?: readonly string[];
  readonly mostOperands?: number;
  /** The same when an argument matches. */
  readonly unlessArgument?: RegExp;
  /** Options whose value is a file that it writes. */
  readonly outputs?: readonly string[];
  /** Only these subcommands, divided by bars, leave files alone. */
  readonly only?: string;
}

const ROWS: readonly (readonly [names: string, reader: Reader])[] = [
  [
    "head tail wc cut tr nl tac rev paste join comm column fold fmt expand unexpand od hexdump strings less more bc",
    {},
  ],
  ["jq md5sum sha1sum sha256sum sha512sum shasum cksum b2sum md5 zcat envsubst pbcopy cat", {}],
  ["grep egrep fgrep zgrep ag diff cmp", { asks: true }],
  ["rg", { asks: true, unless: ["--pre"] }],
  ["which whereis pgrep pidof pidwait pkill killall lsof fuser expr ping", { asks: true, ignoresInput: true }],
  [
    "ls stat du df file date whoami id groups uname hostname nproc uptime free ps printenv realpath readlink",
    { ignoresInput: true },
  ],
  [
    "basename dirname seq yes tty getconf locale sw_vers arch netstat ss dig host nslookup uuidgen pbpaste",
    { ignoresInput: true },
  ],
  ["sleep", { ignoresInput: true, silent: true, neverFails: true }],
  ["chmod chown chgrp rmdir sync", { ignoresInput: true, silent: true }],
  ["tree", { ignoresInput: true, unless: ["-o"] }],
  ["base64", { unless: ["-o"] }],
  ["yq", { unless: ["-i", "--inplace", "--in-place", "-s", "--split-exp"] }],
  ["sort", { options: { values: ["-o --output", "-k --key", "-t --field-separator", "-S", "-T"] }, outputs: ["-o"] }],
  ["uniq xxd", { options: { values: ["-f", "-s", "-w", "-l", "-g"] }, mostOperands: 1 }],
  [
    "awk gawk mawk nawk",
    {
      options: { values: ["-F", "-v", "-f", "-i"] },
      unless: ["-f", "-i"],
      unlessArgument: /system|getline|print[^;}\n]{0,500}[>|]/,
    },
  ],
  ["find", { ignoresInput: true, unlessArgument: /^-(delete|fprint|fls)/ }],
  [
    "curl",
    {
      options: {
        values: [
          "-o --output",
          "-D --dump-header",
          "-c --cookie-jar",
          "-H",
          "-d",
          "-X",
          "-w",
          "-u",
          "-A",
          "-F",
          "-b",
          "-e",
          "-m",
          "-T",
        ],
      },
      outputs: ["-o", "-D", "-c"],
      unless: [
        "-O",
        "--remote-name",
        "--remote-name-all",
        "--output-dir",
        "-K",
        "--config",
        "--trace",
        "--trace-ascii",
        "--stderr",
      ],
    },
  ],
  // Hooks and filters that git may run are taken to leave files alone.
  [
    "git",
    {
      options: { values: ["-C", "-c", "--git-dir", "--work-tree", "--namespace"] },
      unless: ["--output"],
      only:
        "status|log|diff|show|blame|grep|add|commit|push|fetch|branch|tag|remote|config|describe|shortlog|reflog|" +
        "cherry|version|cat-file|check-ignore|count-objects|diff-tree|diff-index|diff-files|for-each-ref|ls-files|" +
        "ls-remote|ls-tree|merge-base|name-rev|range-diff|rev-list|rev-parse|show-ref|symbolic-ref|stash list|" +
        "stash show|worktree list",
    },
  ],
  [
    "gh",
    {
      options: { values: ["-R --repo"] },
      only:
        "api|auth|label|search|status|version|workflow|secret|variable|cache|repo view|repo list|repo edit|" +
        "pr view|pr list|pr status|pr diff|pr checks|pr create|pr new|pr edit|pr comment|pr review|pr ready|" +
        "pr reopen|pr lock|pr unlock|issue view|issue list|issue status|issue create|issue new|issue edit|" +
        "issue comment|issue close|issue reopen|run view|run list|run watch|run rerun|run cancel|release view|" +
        "release list|release create|release edit|release delete|release upload",
    },
  ],
  ["docker podman", { only: "ps|images|info|inspect|logs|version|push|pull|tag" }],
  [
    "kubectl",
    {
      options: { values: ["-n --namespace", "--context"] },
      only: "get|describe|logs|version|apply|delete|patch|rollout",
    },
  ],
];

const ANYTHING: Traits = { writesAnything: true };
const NO_OPTIONS: OptionSpec = {};
let table: Map<string, Reader> | undefined;

function isSubcommand(only: string, operands: readonly Value[]): boolean {
  const [first = "", second = ""] = operands.slice(0, 2).map(textOf);
  const listed = `|${only}|`;
  return operands.length === 0 || listed.includes(`|${first}|`) || listed.includes(`|${first} ${second}|`);
}

/** What a program does to files when given these arguments: its traits, and the files it names as outputs. */
export function readerTraits(name: string, words: readonly Value[]): { traits: Traits; outputs: readonly Value[] } {
  table ??= new Map(ROWS.flatMap(([names, row]) => names.split(" ").map((program) => [program, row] as const)));
  const reader = table.get(name);
  if (!reader) return { traits: ANYTHING, outputs: [] };
  const { unless, unlessArgument, mostOperands, only, outputs } = reader;
  if (!unless && !unlessArgument && !only && !reader.options) return { traits: reader, outputs: [] };
  const options = parseOptions(words, reader.options ?? NO_OPTIONS);
  const writes =
    options.has(...(unless ?? [])) ||
    options.operands.length > (mostOperands ?? Infinity) ||
    (unlessArgument && words.some((word) => unlessArgument.test(showValue(word)))) ||
    (only !== undefined && !isSubcommand(only, options.operands));
  const files = outputs
    ?.flatMap((option) => options.all(option))
    .filter((file) => !/^(-$|\/dev\/)/.test(knownPrefix(file)));
  return { traits: writes ? ANYTHING : reader, outputs: files ?? [] };
}
