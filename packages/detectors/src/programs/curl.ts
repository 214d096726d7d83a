// The requests that curl makes.
import { parseOptions, type OptionSpec, type Value } from "@foreshell/analysis";
import { textOf } from "@foreshell/analysis/internal";

export interface CurlRequest {
  /** In capitals, stated or implied. Undefined when it is not known. */
  readonly method: string | undefined;
  readonly urls: readonly Value[];
  /** The values of `-d`, `--json` and the like. */
  readonly data: readonly Value[];
}

const DATA = ["--data", "--data-raw", "--data-binary", "--data-ascii", "--data-urlencode", "--json"];
// Every short option with a value is here, so that a cluster such as `-sodata.json` is read rightly.
const VALUES =
  "-X --request,-d --data,-F --form,--form-string,-T --upload-file,--url,-A --user-agent,-b --cookie,-c --cookie-jar," +
  "-C --continue-at,-D --dump-header,-e --referer,-E --cert,-H --header,-K --config,-m --max-time,-o --output," +
  "-P --ftp-port,-Q --quote,-r --range,-t --telnet-option,-u --user,-U --proxy-user,-w --write-out,-x --proxy," +
  "-y --speed-time,-Y --speed-limit,-z --time-cond,--connect-timeout,--retry,--retry-delay,--resolve,--cacert,--key," +
  "--unix-socket,--url-query,--oauth2-bearer";

let spec: OptionSpec | undefined;

function readRequest(words: readonly Value[]): CurlRequest | undefined {
  const options = parseOptions(
    words,
    (spec ??= {
      flags: ["-G --get", "-I --head", "-h --help", "-V --version", "-M --manual"],
      values: [...DATA.slice(1), ...VALUES.split(",")],
    }),
  );
  if (options.has("--help", "--version", "--manual")) return undefined;
  const stated = options.last("--request");
  let method: string | undefined = options.has("--head") ? "HEAD" : "GET";
  if (stated) method = textOf(stated)?.toUpperCase();
  else if (options.has("--upload-file")) method = "PUT";
  // With -G the data goes into the URL.
  else if (options.has("--form", "--form-string") || (options.has(...DATA) && !options.has("--get"))) method = "POST";
  const data = DATA.flatMap((name) => options.all(name));
  return { method, urls: [...options.operands, ...options.all("--url")], data };
}

/** Reads curl's arguments. `--next` starts another request, with options of its own. */
export function readCurl(words: readonly Value[]): CurlRequest[] {
  const groups: Value[][] = [[]];
  for (const word of words) {
    if (textOf(word) === "--next" || textOf(word) === "-:") groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups.flatMap((group) => readRequest(group) ?? []);
}
