// HTTP requests that write.
import type { Value } from "@foreshell/analysis";
import { keyOf, textOf } from "@foreshell/analysis/internal";
import type { GhRequest } from "../shared/gh.js";

const WRITING = ["POST", "PUT", "PATCH", "DELETE"];

/** GraphQL is posted whether or not it writes. An operation's keyword stands outside all braces. */
function holdsMutation(query: Value | undefined): boolean {
  const text = query ? keyOf(query) : "";
  let depth = 0;
  let starts = true;
  for (const [token] of text.matchAll(/"(?:[^"\\\n]|\\.){0,1000}"|#[^\n]*|[{}]|\w+/g)) {
    if (token === "{") depth++;
    else if (token === "}") starts = --depth === 0;
    else if (starts && depth === 0 && !token.startsWith("#")) {
      if (token === "mutation") return true;
      starts = false;
    }
  }
  return false;
}

/** The same, for a JSON body that may be known only in part. */
function postsMutation(body: Value | undefined): boolean {
  return body !== undefined && /"query"\s*:\s*"(?:\s|\\[nrt]){0,200}mutation\b/.test(keyOf(body));
}

type Read = (path: Value) => Value;

/** The method of a `gh api` call, if it writes. `read` gives a file's text. */
export function ghWrite({ method, path, fields, input }: GhRequest, read: Read): string | undefined {
  const name = textOf(method) ?? "";
  const endpoint = textOf(path);
  // Rendering Markdown is a POST that stores nothing.
  if (!WRITING.includes(name) || endpoint === "markdown" || endpoint === "markdown/raw") return undefined;
  if (endpoint !== "graphql" && endpoint !== "api/graphql") return name;
  const query = fields.findLast((field) => field.name === "query");
  const writes = input ? postsMutation(read(input)) : holdsMutation(query?.file ? read(query.file) : query?.value);
  return writes ? name : undefined;
}
