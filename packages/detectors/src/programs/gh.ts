// The one place where gh's command line is read.
import { parseOptions, type Invocation, type ParsedOptions, type Value } from "@foreshell/analysis";
import { knownPrefix, textOf } from "@foreshell/analysis/internal";
import { variableSet } from "./environment.js";
import { readRequest, type GhRequest } from "./gh-api.js";
import { optionsOf } from "./gh-options.js";

export interface GhCommand {
  /** "pr edit", "api", with gh's own aliases resolved. Only as far as it is known: "pr" for `gh pr "$ACTION"`. */
  readonly command: string;
  /** Its options and operands, without the words of `command`. Those of pr, issue, release and api are recognized. */
  readonly options: ParsedOptions;
  /** From `-R`, or from GH_REPO if the command sets that. Otherwise gh goes by the environment and the directory. */
  readonly repo: Value | undefined;
  /** From the URL or `--hostname` of `gh api`, or from GH_HOST if the command sets that. */
  readonly host: Value | undefined;
  /** What `gh api` asks for. */
  readonly request: GhRequest | undefined;
}

const WITHOUT_SUBCOMMANDS = ["api", "browse", "co", "completion", "help", "status", "version"];
const ALIASES: Readonly<Record<string, string>> = { co: "checkout", ls: "list", new: "create" };

/** Options may come first, and until the command is found each is taken to have a value: `gh pr -R o/r merge`. */
function findCommand(words: readonly Value[]): Map<number, string> {
  const found = new Map<number, string>();
  for (let at = 0; at < words.length && found.size < 2; at++) {
    const word = words[at] as Value;
    const text = knownPrefix(word);
    if (text.startsWith("-")) {
      if (text === "--") break;
      const bare = word.known && (text.startsWith("--") ? !text.includes("=") : text.length === 2);
      if (bare && text !== "--help") at++;
    } else if (!word.known) break;
    else if (found.set(at, text).size === 1 && WITHOUT_SUBCOMMANDS.includes(text)) break;
  }
  return found;
}

function firstGiven(...values: (Value | undefined)[]): Value | undefined {
  return values.find((value) => value && textOf(value) !== "");
}

/** Reads an invocation of gh. Aliases that the user has defined are not known. */
export function readGh(call: Pick<Invocation, "argv" | "env">): GhCommand {
  const words = call.argv.slice(1);
  const found = findCommand(words);
  const [group = "", action] = found.values();
  const resolved = action !== undefined && Object.hasOwn(ALIASES, action) ? ALIASES[action] : action;
  const command = group === "co" ? "pr checkout" : resolved === undefined ? group : `${group} ${resolved}`;
  const options = parseOptions(
    words.filter((_, at) => !found.has(at)),
    optionsOf(command),
  );
  const repo = firstGiven(options.last("--repo"), variableSet(call, "GH_REPO"));
  const api = command === "api" ? readRequest(options, repo) : undefined;
  const host = firstGiven(api?.host, api && options.last("--hostname"), variableSet(call, "GH_HOST"));
  return { command, options, repo, host, request: api?.request };
}
