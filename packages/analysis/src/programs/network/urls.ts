// What the programs that fetch URLs have in common.
import type { Value } from "../../types.js";
import { concat, known, knownPrefix, unknown } from "../../values/value.js";
import type { Step } from "../description.js";
import { Marked } from "../text/marked.js";

/** The path of `https://host/a/b.txt?x=1`, and what follows it. */
const PATH_AND_QUERY = /^(?:\w+:\/\/)?[^/?#]*([^?#]*)(\?[^#]*)?/;
/** A name that no program decodes or changes before it saves a file under it. */
const PLAIN_NAME = /^\w[\w.+@=,~-]*$/;

export function stepOfMethod(method: string | undefined): Step | undefined {
  if (method === "DELETE") return "removal";
  return method === "POST" || method === "PUT" || method === "PATCH" ? "mutation" : undefined;
}

/** The last name in a URL's path, if it is known and plain. */
export function nameInUrl(url: Value): { readonly name: string; readonly hasQuery: boolean } | undefined {
  const [, path = "", query] = PATH_AND_QUERY.exec(new Marked(url).text) ?? [];
  const name = path.slice(path.lastIndexOf("/") + 1);
  return PLAIN_NAME.test(name) ? { name, hasQuery: query !== undefined } : undefined;
}

export function inFolder(folder: Value | undefined, name: Value): Value {
  return folder ? concat(concat(folder, known("/")), name) : name;
}

/** A name that a server chooses, or one that comes from a URL which is not known. */
export function anyName(): Value {
  return unknown({ kind: "glob", pattern: "*", dotFiles: true });
}

/** Nothing is known of how the word starts, so it may start with `@` or `file:`. */
export function startsUnknown(word: Value): boolean {
  return !word.known && knownPrefix(word) === "";
}
