// GraphQL is posted whether or not it writes, so the query has to tell.
import type { Value } from "../../types.js";
import { keyOf } from "../../values/value.js";

/** A string, a comment, a brace or a name. */
const TOKEN = /"(?:[^"\\\n]|\\.){0,1000}"|#[^\n]*|[{}]|\w+/g;
/** `"query": "mutation …` */
const MUTATION_IN_JSON = /"query"\s*:\s*"(?:\s|\\[nrt]){0,200}mutation\b/;

/** Whether a query has an operation that writes. An operation's keyword stands outside all braces. */
export function holdsMutation(query: Value | undefined): boolean {
  const text = query ? keyOf(query) : "";
  let depth = 0;
  let starts = true;
  for (const [token] of text.matchAll(TOKEN)) {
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
export function postsMutation(body: Value | undefined): boolean {
  return body !== undefined && MUTATION_IN_JSON.test(keyOf(body));
}
