// The requests that curl makes.
import { parseWithTable, type ParsedOptions } from "../../options.js";
import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { textOf } from "../../values/value.js";
import { Described } from "../described.js";
import type { CommandLine } from "../description.js";
import { curlOptions } from "./curl-options.js";

export interface CurlRequest {
  /** In capitals, stated or implied. Undefined when it is not known. */
  readonly method: string | undefined;
  readonly urls: readonly Value[];
  /** The values of `-d`, `--json` and the like. */
  readonly data: readonly Value[];
  /** An HTTP error makes curl fail: `--fail` or `--fail-with-body`. */
  readonly fails: boolean;
  readonly options: ParsedOptions;
}

const DATA = ["--data", "--data-raw", "--data-binary", "--data-ascii", "--data-urlencode", "--json"];

function methodOf(options: ParsedOptions): string | undefined {
  const stated = options.last("--request");
  if (stated) return textOf(stated)?.toUpperCase();
  if (options.has("--upload-file")) return "PUT";
  // With -G the data goes into the URL.
  if (options.has("--form", "--form-string") || (options.has(...DATA) && !options.has("--get"))) return "POST";
  return options.has("--head") ? "HEAD" : "GET";
}

function requestOf(options: ParsedOptions): CurlRequest {
  return {
    method: methodOf(options),
    urls: [...options.operands, ...options.all("--url")].map(unglobbed),
    data: DATA.flatMap((name) => options.all(name)),
    fails: options.has("--fail", "--fail-with-body"),
    options,
  };
}

/** `--next` starts another request, with options of its own. */
export function curlRequests({ options, words }: Pick<CommandLine, "options" | "words">): CurlRequest[] {
  if (options.has("--help", "--version", "--manual")) return [];
  const starts = options.options.filter(({ name }) => name === "--next").map(({ index }) => index);
  if (starts.length === 0) return [requestOf(options)];
  const described = new Described(curlOptions());
  return [0, ...starts].map((from, at) =>
    requestOf(parseWithTable(words.slice(from, starts[at]), described, described.program)),
  );
}
