import type { Value } from "../../types.js";
import { known, textOf } from "../../values/value.js";
import { read, type Action } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { holdsMutation, postsMutation } from "../network/graphql.js";
import { online, writesCache } from "./command.js";
import { fieldsOf, readRequest } from "./request.js";

const WRITING = ["POST", "PUT", "PATCH", "DELETE"];

/** `-F body=@notes.md`. A value that starts with a hole is taken to be no file's name. */
export function readsFields({ options }: CommandLine): Action[] {
  return fieldsOf(options).flatMap(({ file }) => (file ? [read(file)] : []));
}

function step({ options, call }: CommandLine): Step | undefined {
  const { method, path, fields, input } = readRequest(options, undefined).request;
  const endpoint = textOf(path);
  // Rendering Markdown is a POST that stores nothing.
  if (!WRITING.includes(textOf(method) ?? "") || endpoint === "markdown" || endpoint === "markdown/raw")
    return undefined;
  const kind = textOf(method) === "DELETE" ? "removal" : "mutation";
  if (endpoint !== "graphql" && endpoint !== "api/graphql") return kind;

  const textIn = (file: Value): Value => call.readFile(textOf(file) === "-" ? known("/dev/stdin") : file);
  const query = fields.findLast((field) => field.name === "query");
  const writes = input ? postsMutation(textIn(input)) : holdsMutation(query?.file ? textIn(query.file) : query?.value);
  return writes ? kind : undefined;
}

export function api(): Program {
  return online({
    flags: "-i --include, --paginate, --silent, --slurp, --verbose, --allow-escape-sequences",
    values: `-X --method, -f --raw-field, -F --field, -H --header, --hostname, -q --jq, -t --template, -p --preview
      --cache`,
    reads: "--input",
    does: (line) => [...readsFields(line), ...(line.options.has("--cache") ? writesCache(line) : [])],
    step,
  });
}
