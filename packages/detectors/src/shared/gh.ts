// A view of gh's command line, as its description reads it.
import type { Invocation, ParsedOptions, Value } from "@foreshell/analysis";
import { readingOf, readRequest, textOf, variableSet, type Reading } from "@foreshell/analysis/internal";

export interface GhField {
  /** Undefined when it is not known; `value` is then the whole argument. */
  readonly name: string | undefined;
  readonly value: Value;
  /** Given with `-F`, which reads `@file` and converts numbers, rather than with `-f`. */
  readonly typed: boolean;
  /** The file that a typed field is read from; "-" is stdin. */
  readonly file: Value | undefined;
}

export interface GhRequest {
  /** In capitals. Without `-X`, it is POST when there are fields or `--input`, and otherwise GET. */
  readonly method: Value;
  /** Without host, leading slash or query. `{owner}` and `{repo}` are filled in when the command sets GH_REPO. */
  readonly path: Value;
  /** In the order that gh applies them: each `-f`, then each `-F`. With `input`, they go to the query string. */
  readonly fields: readonly GhField[];
  /** The file of `--input`; "-" is stdin. */
  readonly input: Value | undefined;
}

export interface GhCommand {
  /** "pr edit", "api", with gh's own aliases resolved. Only as far as it is known: "pr" for `gh pr "$ACTION"`. */
  readonly command: string;
  /** Its options and operands, without the words of `command`. */
  readonly options: ParsedOptions;
  /** From `-R`, or from GH_REPO if the command sets that. Otherwise gh goes by the environment and the directory. */
  readonly repo: Value | undefined;
  /** From the URL or `--hostname` of `gh api`, or from GH_HOST if the command sets that. */
  readonly host: Value | undefined;
  /** What `gh api` asks for. */
  readonly request: GhRequest | undefined;
}

const LONGEST_COMMAND = 2;

/** The words of a command that is not described, such as an extension's, are the first operands. */
function undescribedWords({ line }: Reading): string[] {
  if (!line.described.program.subcommands) return [];
  const room = line.parent ? LONGEST_COMMAND - 1 : LONGEST_COMMAND;
  const words: string[] = [];
  for (const word of line.operands.slice(0, Math.min(room, line.options.separator ?? room))) {
    if (!word.known) break;
    words.push(word.text);
  }
  return words;
}

function withoutFirstOperands(parsed: ParsedOptions, count: number): ParsedOptions {
  if (count === 0) return parsed;
  return {
    options: parsed.options,
    operands: parsed.operands.slice(count),
    separator: parsed.separator === undefined ? undefined : parsed.separator - count,
    has: (...names) => parsed.has(...names),
    last: (name) => parsed.last(name),
    all: (name) => parsed.all(name),
  };
}

function firstGiven(...values: (Value | undefined)[]): Value | undefined {
  return values.find((value) => value && textOf(value) !== "");
}

/** Reads an invocation of gh. Aliases that the user has defined are not known. */
export function readGh(call: Pick<Invocation, "argv" | "env">): GhCommand {
  const reading = readingOf(call, "gh") as Reading;
  const more = undescribedWords(reading);
  const command = [reading.line.command, ...more].join(" ").trimStart();
  const options = withoutFirstOperands(reading.line.options, more.length);
  const repo = firstGiven(options.last("--repo"), variableSet(call, "GH_REPO"));
  const api = command === "api" ? readRequest(options, repo) : undefined;
  const host = firstGiven(api?.host, api && options.last("--hostname"), variableSet(call, "GH_HOST"));
  return { command, options, repo, host, request: api?.request };
}
