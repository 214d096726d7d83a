import type { Value } from "../../types.js";
import { computed, concat, dropPrefix, keyOf, known, knownPrefix, textOf } from "../../values/value.js";
import { NETWORK, read, remove, write, type Action } from "../actions.js";
import type { Call, CommandLine, Program, Step } from "../description.js";
import { Marked } from "../text/marked.js";
import { curlOptions } from "./curl-options.js";
import { CURL_GLOB, filesOfCurlOption } from "./curl-reads.js";
import { curlRequests, type CurlRequest } from "./curl-requests.js";
import { postsMutation } from "./graphql.js";
import { anyName, inFolder, nameInUrl, startsUnknown, stepOfMethod } from "./urls.js";

const GRAPHQL_ENDPOINT = /\/graphql\/?(\?|$)/;
const FILE_SCHEME = /^file:(\/\/(localhost|127\.0\.0\.1)?(?=\/|$))?/i;
/** A path in a URL that curl would decode, cut short or expand. */
const NOT_LITERAL = /[%?#{[]/;
/** `-o "page#1.html"` takes a part of the URL. */
const GLOB_REFERENCE = /#(\d|<)/;

function isFileUrl(url: Value): boolean {
  return FILE_SCHEME.test(knownPrefix(url));
}

/** What a `file:` URL touches. A URL whose start is not known may be one. */
function localEnd(url: Value, { options }: CurlRequest): Action[] {
  if (!isFileUrl(url) && !startsUnknown(url)) return [];
  const scheme = FILE_SCHEME.exec(knownPrefix(url))?.[0];
  const isLiteral = scheme !== undefined && !NOT_LITERAL.test(new Marked(url).text);
  const path = isLiteral ? dropPrefix(url, scheme.length) : computed("curl", url);
  if (!options.has("--upload-file")) return [read(path)];
  return [write(path, new Marked(url).text.endsWith("/") ? { inside: true } : undefined)];
}

function savedNames({ options, urls }: CurlRequest): Value[] {
  const stated = options
    .all("--output")
    .filter((path) => textOf(path) !== "-")
    .map((path) => (GLOB_REFERENCE.test(new Marked(path).text) ? computed("curl", path) : path));
  if (!options.has("--remote-name", "--remote-name-all")) return stated;
  const nameOf = (url: Value): Value => {
    const mayVary = options.has("--remote-header-name") || CURL_GLOB.test(new Marked(url).text);
    const name = mayVary ? undefined : nameInUrl(url)?.name;
    return name === undefined ? anyName() : known(name);
  };
  return [...stated, ...urls.map(nameOf)];
}

function saves(request: CurlRequest): Action[] {
  const { options } = request;
  return savedNames(request).flatMap((name) => {
    const path = inFolder(options.last("--output-dir"), name);
    const actions = [write(path)];
    // When `a.txt` is taken it writes `a.txt.1` or `a-1.txt`, depending on its release.
    if (options.has("--no-clobber")) actions.push(write(computed("curl", path)));
    if (options.has("--remove-on-error")) actions.push(remove(path));
    return actions;
  });
}

function transfers(line: CommandLine): Action[] {
  const { options, call } = line;
  const requests = curlRequests(line);
  const actions = options.options.flatMap(filesOfCurlOption);
  if (options.has("--netrc", "--netrc-optional")) actions.push(read(concat(call.env("HOME"), known("/.netrc"))));
  if (requests.some(({ urls }) => !urls.every(isFileUrl))) actions.push(NETWORK);
  for (const request of requests)
    actions.push(...request.urls.flatMap((url) => localEnd(url, request)), ...saves(request));
  return actions;
}

function bodyOf(data: Value, call: Call): Value {
  if (!knownPrefix(data).startsWith("@")) return data;
  return call.readFile(textOf(data) === "@-" ? "/dev/stdin" : dropPrefix(data, 1));
}

function stepOfRequests(line: CommandLine): Step | undefined {
  for (const { method, urls, data } of curlRequests(line)) {
    const step = stepOfMethod(method);
    if (!step) continue;
    const isGraphql = urls.some((url) => GRAPHQL_ENDPOINT.test(keyOf(url)));
    if (!isGraphql || data.some((value) => postsMutation(bodyOf(value, line.call)))) return step;
  }
  return undefined;
}

export function curl(): Program {
  return { ...curlOptions(), does: transfers, step: stepOfRequests };
}
