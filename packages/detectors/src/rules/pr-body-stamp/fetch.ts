// The invocations that print a pull request's description and nothing else.
import type { Invocation } from "@foreshell/analysis";
import { onlyHole, rawQueryOf, readingOf, textOf } from "@foreshell/analysis/internal";
import { readGh } from "../../shared/gh.js";
import type { Context } from "../../types.js";
import { requestedTarget, selectedTarget, type Target } from "./target.js";

export interface Fetch {
  readonly target: Target;
  /** What is printed after the description. */
  readonly ending: "" | "\n";
}

/** `.body`, `.["body"]`, `.body // ""` */
const BODY_FILTER = /^\.(?:body|"body"|\["body"\])(?: ?\/\/ ?(?:""|empty))?$/;
/** `{{.body}}`, and the newline after it if there is one: `{{.body}}{{"\n"}}`. */
const BODY_TEMPLATE = /^\{\{ *\.body *\}\}(\n|\{\{ *"\\n" *\}\})?$/;

function selectsBody(filter: string | undefined): boolean {
  return BODY_FILTER.test(filter?.trim() ?? "");
}

/** `ending` is undefined when it prints the JSON. */
function readView(
  call: Invocation,
  context: Context<unknown>,
): { target: Target; ending?: Fetch["ending"] } | undefined {
  if (call.program !== "gh") return undefined;
  const gh = readGh(call);
  const { options } = gh;
  if (options.operands.length > 1 || options.has("--help", "--include", "--silent", "--verbose", "--slurp", "--header"))
    return undefined;
  let target: Target | undefined;
  if (textOf(gh.request?.method) === "GET") target = requestedTarget(call, gh, context);
  else if (gh.command === "pr view" && options.all("--json").some((list) => textOf(list)?.split(",").includes("body")))
    target = selectedTarget(call, gh, options.operands[0], context);
  if (!target) return undefined;
  if (options.has("--jq")) return selectsBody(textOf(options.last("--jq"))) ? { target, ending: "\n" } : undefined;
  if (!options.has("--template")) return { target };
  const template = BODY_TEMPLATE.exec(textOf(options.last("--template")) ?? "");
  return template ? { target, ending: template[1] ? "\n" : "" } : undefined;
}

export function readFetch(call: Invocation, context: Context<unknown>): Fetch | undefined {
  if (call.program !== "jq") {
    const view = readView(call, context);
    return view?.ending === undefined ? undefined : { target: view.target, ending: view.ending };
  }
  const query = rawQueryOf(readingOf(call));
  if (!query || !selectsBody(textOf(query.filter))) return undefined;
  const input = query.file ? call.readFile(query.file) : call.stdin;
  // `echo "$json" | jq` adds a newline.
  const pieces = input && !input.known ? input.pieces.filter((piece) => piece !== "\n") : [];
  const source = onlyHole({ known: false, pieces });
  const view =
    source?.kind === "output" && source.stream !== "stderr" ? readView(source.invocation, context) : undefined;
  return view && view.ending === undefined ? { target: view.target, ending: query.ending } : undefined;
}
