// curl succeeds whenever a server answers, even with 404 or 500, unless it has `--fail`.
import { showValue, type Invocation } from "@foreshell/analysis";
import { curlRequests, knownPrefix, textOf, type CommandLine, type CurlRequest } from "@foreshell/analysis/internal";
import { mutationOf } from "../../../shared/steps.js";
import type { Context } from "../../../types.js";
import { addOptions, type Fault } from "./fault.js";

/** What `--write-out` can say of the HTTP status. */
const HTTP_STATUS = /%\{(?:http_code|response_code|json)\}/;
const OTHER_SCHEME = /^(?!https?:)[a-z]+:\/\//i;
/** `localhost:3000/`, and not `localhost:3000/health`. */
const ONLY_SERVER = /^(?:https?:\/\/)?[^/]+\/?$/i;
/** An error page shows as soon as one of these gets it: they print it, or cannot unpack it. */
const EXPOSING = ["cat", "head", "tail", "file", "tar", "bsdtar", "unzip", "gunzip", "gzip", "xz", "unxz", "zstd"];

type Destination = "shown" | "discarded" | "kept";

function destinationOf({ stdout }: Invocation, { options }: CurlRequest): Destination {
  const output = options.last("--output");
  if (textOf(output) === "/dev/null") return "discarded";
  if (options.has("--remote-name", "--remote-name-all") || (output && textOf(output) !== "-")) return "kept";
  if (stdout.kind === "caller") return "shown";
  return stdout.kind === "discarded" ? "discarded" : "kept";
}

function readsHttpStatus({ options }: CurlRequest, destination: Destination): boolean {
  const printsHeaders = options.has("--include", "--head") && destination !== "discarded";
  const writesOut = options.all("--write-out").some((format) => !format.known || HTTP_STATUS.test(format.text));
  return printsHeaders || writesOut || options.has("--dump-header", "--verbose");
}

/** It asks whether a server is there, and any answer will do. */
function isProbe({ via }: Invocation, { method, urls, options }: CurlRequest, destination: Destination): boolean {
  if (destination === "kept" || (method !== "GET" && method !== "HEAD")) return false;
  const waits = via.some((step) => step.kind === "loop" && (step.part === "condition" || step.loop.leavesEarly));
  return waits || options.has("--retry-connrefused") || urls.every((url) => ONLY_SERVER.test(showValue(url)));
}

function mayFailAlready({ fails, options, urls }: CurlRequest): boolean {
  const mayHoldOptions = urls.some((url) => !url.known && url.splits && knownPrefix(url) === "");
  return fails || options.has("--config") || (mayHoldOptions && urls.length > 1);
}

export function httpError(curl: Invocation, line: CommandLine, context: Context<unknown>): Fault | undefined {
  const { status } = curl;
  if (status.kind !== "test" && status.kind !== "errexit" && status.kind !== "read") return undefined;
  const [request, another] = curlRequests(line);
  if (!request || another || mayFailAlready(request)) return undefined;
  if (request.urls.every((url) => OTHER_SCHEME.test(knownPrefix(url)))) return undefined;
  const destination = destinationOf(curl, request);
  if (readsHttpStatus(request, destination) || isProbe(curl, request, destination)) return undefined;

  const followers = status.gates.onSuccess.flatMap(({ from, to }) => context.analysis.invocations.slice(from, to));
  const others = followers.filter(({ program }) => program !== "curl");
  if (destination === "kept" && EXPOSING.includes(others[0]?.program ?? "")) return undefined;
  if (destination === "shown" && !others.some((call) => mutationOf(call, context.config))) return undefined;

  const isMute = request.options.has("--silent") && !request.options.has("--show-error");
  const harm = destination === "kept" ? "with the error page in place of the content" : "as if the request had worked";
  return {
    kind: "http-error",
    message: `Without \`--fail\`, curl succeeds when the server answers 404 or 500, so the command goes on ${harm}.`,
    advice: "Add `--fail`",
    edits: addOptions(curl, isMute ? "--fail --show-error" : "--fail", context),
  };
}
