// The syntax of one pathspec: its magic, and the pattern after that.
import type { CommandLine } from "../description.js";

export interface Pathspec {
  readonly pattern: string;
  /** It starts at the top of the checkout, and not in the directory. */
  readonly fromTop: boolean;
  readonly excludes: boolean;
  readonly ignoresCase: boolean;
  /** A usual wildcard matches slashes too. That of a glob stays within one name. */
  readonly wildcards: "usual" | "glob" | "none";
}

/** `:(top,exclude)docs` */
const LONG_MAGIC = /^:\(([^)]*)\)/;
/** `:/src`, `:!docs`, `:^/:docs` */
const SHORT_MAGIC = /^:([/!^]*):?/;
const KNOWN_MAGIC = ["", "top", "exclude", "icase", "glob", "literal"];

/** Undefined for magic that depends on more than a file's path, such as `attr`. */
export function readPathspec(text: string, line: CommandLine): Pathspec | undefined {
  const { options } = line.parent ?? line;
  if (options.has("--literal-pathspecs"))
    return { pattern: text, fromTop: false, excludes: false, ignoresCase: false, wildcards: "none" };

  const long = LONG_MAGIC.exec(text);
  const [written = "", signs = ""] = long ?? SHORT_MAGIC.exec(text) ?? [];
  const magic = long ? signs.split(",") : [...signs].map((sign) => (sign === "/" ? "top" : "exclude"));
  if (!magic.every((word) => KNOWN_MAGIC.includes(word))) return undefined;

  let wildcards: Pathspec["wildcards"] = "usual";
  if (options.has("--noglob-pathspecs")) wildcards = "none";
  if (options.has("--glob-pathspecs") || magic.includes("glob")) wildcards = "glob";
  if (magic.includes("literal")) wildcards = "none";
  return {
    pattern: text.slice(written.length),
    fromTop: magic.includes("top"),
    excludes: magic.includes("exclude"),
    ignoresCase: magic.includes("icase"),
    wildcards,
  };
}
