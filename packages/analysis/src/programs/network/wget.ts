import type { Value } from "../../types.js";
import { unglobbed } from "../../values/parts.js";
import { concat, known, knownPrefix, textOf, unknown } from "../../values/value.js";
import { NETWORK, read, remove, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program, Step } from "../description.js";
import { anyName, inFolder, nameInUrl, stepOfMethod } from "./urls.js";

const HARMLESS_COMMAND = /^robots\s*=\s*\w+$/;
const MAKES_FOLDERS = ["-r", "-m", "-p", "-x"];
const CHOOSES_NAMES = ["-i", "-E", "--content-disposition", "--trust-server-names", "--restrict-file-names"];

/** `-nc` is `-n` with the value "c", and so are `-nv`, `-nd`, `-nH` and `-np`. */
function keepsName({ options }: CommandLine): boolean {
  return options.has("-c", "-N", "--no-clobber") || options.all("-n").some((letters) => textOf(letters) === "c");
}

/** `a.txt.1`, which a download is called when `a.txt` is taken. */
function numbered(path: Value): Value {
  return concat(path, unknown({ kind: "glob", pattern: ".[0-9]*", dotFiles: true }));
}

function savedPaths(url: Value, line: CommandLine): Value[] {
  const folder = line.options.last("-P");
  const named = line.options.has(...CHOOSES_NAMES) ? undefined : nameInUrl(unglobbed(url));
  if (!named || named.hasQuery) return [inFolder(folder, anyName())];
  const path = inFolder(folder, known(named.name));
  return keepsName(line) ? [path] : [path, numbered(path)];
}

function saves(line: CommandLine): Action[] {
  const { options, operands } = line;
  const document = options.last("-O");
  if (document) return textOf(document) === "-" ? [] : [write(document)];
  const folder = options.last("-P") ?? known(".");
  // It removes the pages that it fetched only for their links.
  if (options.has(...MAKES_FOLDERS)) return [write(folder, { inside: true }), remove(folder, { inside: true })];
  if (options.has("--spider")) return [];
  const urls = options.has("-i") ? [known("")] : operands;
  return urls.flatMap((url) => savedPaths(url, line)).map((path) => write(path));
}

function fetches(line: CommandLine): Action[] {
  const { options, operands, call } = line;
  const actions = [NETWORK, ...saves(line)];
  // It notes which hosts ask for HTTPS only.
  const mayUseHttps = options.has("-i") || operands.some((url) => !knownPrefix(url).startsWith("http://"));
  if (mayUseHttps && !options.has("--no-hsts", "--hsts-file"))
    actions.push(write(concat(call.env("HOME"), known("/.wget-hsts")), { internal: true }));
  actions.push(...options.all("--ca-directory").map((folder) => read(folder, { inside: true })));
  if (!options.all("-e").every((command) => HARMLESS_COMMAND.test(textOf(command) ?? ""))) actions.push(UNKNOWN);
  return actions;
}

function stepOfRequest({ options }: CommandLine): Step | undefined {
  const implied = options.has("--post-data", "--post-file") ? "POST" : "GET";
  return stepOfMethod(textOf(options.last("--method"))?.toUpperCase() ?? implied);
}

export function wget(): Program {
  return {
    flags: `-V --version, -h --help, -b --background, -d --debug, -q --quiet, -v --verbose, -F --force-html, --no-config,
      --retry-connrefused, --retry-on-host-error, --no-clobber, --no-netrc, -c --continue, --show-progress,
      -N --timestamping, --no-if-modified-since, --no-use-server-timestamps, -S --server-response, --spider,
      --random-wait, --no-proxy, --no-dns-cache, --ignore-case, -4 --inet4-only, -6 --inet6-only, --ask-password,
      --no-iri, --unlink, --xattr, --no-directories, -x --force-directories, --no-host-directories,
      --protocol-directories, --no-cache, -E --adjust-extension, --ignore-length, --save-headers, --no-http-keep-alive,
      --no-cookies, --keep-session-cookies, --content-disposition, --content-on-error, --auth-no-challenge,
      --https-only, --no-check-certificate, --no-hsts, --no-remove-listing, --no-glob, --no-passive-ftp,
      --preserve-permissions, --retr-symlinks, --ftps-implicit, --ftps-resume-ssl, --ftps-clear-data-connection,
      --ftps-fallback-to-ftp, -r --recursive, --delete-after, -k --convert-links, --convert-file-only,
      -K --backup-converted, -m --mirror, -p --page-requisites, --strict-comments, --follow-ftp, -H --span-hosts,
      -L --relative, --trust-server-names, --no-parent`,
    values: `-n, -e --execute, --report-speed, -B --base, -t --tries, --retry-on-http-error, -O --output-document,
      --start-pos, --progress, -T --timeout, --dns-timeout, --connect-timeout, --read-timeout, -w --wait, --waitretry,
      -Q --quota, --bind-address, --limit-rate, --restrict-file-names, --prefer-family, --user, --password,
      --use-askpass, --local-encoding, --remote-encoding, -P --directory-prefix, --cut-dirs, --http-user,
      --http-password, --default-page, --header, --compression, --max-redirect, --proxy-user, --proxy-password,
      --referer, -U --user-agent, --post-data, --method, --body-data, --secure-protocol, --certificate-type,
      --private-key-type, --ca-directory, --ciphers, --ftp-user, --ftp-password, --warc-file, -l --level, --backups,
      -A --accept, -R --reject, --accept-regex, --reject-regex, --regex-type, -D --domains, --exclude-domains,
      --follow-tags, --ignore-tags, -I --include-directories, -X --exclude-directories`,
    reads: `-i --input-file, --config, --load-cookies, --post-file, --body-file, --certificate, --private-key,
      --ca-certificate, --crl-file, --random-file`,
    writes: "-o --output-file, -a --append-output, --rejected-log, --save-cookies, --hsts-file",
    unknownWith: "-b, --config, --use-askpass, --warc-file, --backups, -K, --delete-after, --no-remove-listing",
    unknownWithVariables: ["WGETRC"],
    abbreviations: true,
    negations: true,
    does: fetches,
    step: stepOfRequest,
  };
}
