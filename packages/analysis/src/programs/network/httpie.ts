// HTTPie: `http [METHOD] URL [ITEM…]`.
import type { Value } from "../../types.js";
import { computed, keyOf, textOf } from "../../values/value.js";
import { NETWORK, read, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { HOLE, Marked } from "../text/marked.js";
import { anyName, stepOfMethod } from "./urls.js";

/** The first of these in an item says what it is. With `@`, a file's name follows. */
const SEPARATOR = /(?<!\\)(:=@|==@|=@|:@|:=|==|[@=:;\0])/;
const SENDS_A_BODY = ["=", ":=", "=@", ":=@", "@"];
const METHOD = /^[a-z]+$/i;
const VERDICT = /^(yes|no|true|false)$/i;

function partsOf({ operands }: CommandLine): { method: string | undefined; items: readonly Value[] } {
  const first = textOf(operands[0]) ?? "";
  const hasMethod = operands.length > 1 && METHOD.test(first) && first !== "localhost";
  return { method: hasMethod ? first.toUpperCase() : undefined, items: operands.slice(hasMethod ? 2 : 1) };
}

function filesOfItem(item: Value): Action[] {
  const marked = new Marked(item);
  const match = SEPARATOR.exec(marked.text);
  if (match?.[0] === HOLE) return [read(computed("http", item))];
  if (!match?.[0].endsWith("@")) return [];
  const type = marked.text.indexOf(";type=");
  return [read(marked.slice(match.index + match[0].length, type < 0 ? undefined : type))];
}

function requests(line: CommandLine): Action[] {
  const { options } = line;
  const actions = partsOf(line).items.flatMap(filesOfItem);
  if (!options.has("--offline")) actions.push(NETWORK);
  if (options.has("-d") && !options.has("-o")) actions.push(write(anyName()));
  for (const bundle of options.all("--verify")) if (!VERDICT.test(textOf(bundle) ?? "")) actions.push(read(bundle));
  return options.has("--session", "--session-read-only") ? [...actions, UNKNOWN] : actions;
}

function stepOfRequest(line: CommandLine): Step | undefined {
  const { method, items } = partsOf(line);
  if (line.options.has("--offline") || line.operands.some((word) => keyOf(word).endsWith("/graphql"))) return undefined;
  const hasBody = items.some((item) => SENDS_A_BODY.includes(SEPARATOR.exec(new Marked(item).text)?.[0] ?? ""));
  return stepOfMethod(method ?? (hasBody || line.options.has("--raw") ? "POST" : "GET"));
}

export function httpie(): Program {
  return {
    flags: `-j --json, -f --form, --multipart, -x --compress, -h --headers, -m --meta, -b --body, -v --verbose, --all,
      -S --stream, -d --download, -c --continue, -q --quiet, --ignore-netrc, --offline, -F --follow, --check-status,
      --path-as-is, --chunked, -I --ignore-stdin, --sorted, --unsorted, --traceback, --debug`,
    values: `--boundary, --raw, --pretty, -s --style, --response-charset, --response-mime, --format-options, -p --print,
      --session, --session-read-only, -a --auth, -A --auth-type, --proxy, --max-redirects, --max-headers, --timeout,
      --verify, --ssl, --ciphers, --cert-key-pass, --default-scheme`,
    reads: "--cert, --cert-key",
    writes: "-o --output",
    does: requests,
    step: stepOfRequest,
  };
}
