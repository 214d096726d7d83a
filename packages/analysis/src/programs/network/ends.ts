// The two ends of a copy by rsync or scp. Either may be on another machine.
import type { Value } from "../../types.js";
import { baseName } from "../../values/path.js";
import { known, splits } from "../../values/value.js";
import { NETWORK, write, type Action } from "../actions.js";
import { HOLE, Marked } from "../text/marked.js";
import { anyName, inFolder } from "./urls.js";

/** A colon before any slash: `host:path`, `rsync://host/path`. */
const NAMES_A_HOST = /^[^/:]+:/;
/** The last name of `src/`, `.`, `..` and `host:~`. */
const NAMES_A_FOLDER = /^(\.{0,2}|~)$/;
/** What the other machine expands in a name. */
const EXPANDED_THERE = /[*?[{$ \\]/;
/** Settings of ssh that neither run a command nor name a file to write. */
const HARMLESS_SETTING =
  /^(StrictHostKeyChecking|BatchMode|Connect\w+|ServerAlive\w+|LogLevel|Port|User|Identit\w+|Compression|\w+Authentications?|ProxyJump)[= ]|^UserKnownHostsFile[= ]\/dev\/null$/i;

export function isRemote(end: Value): boolean {
  return NAMES_A_HOST.test(new Marked(end).text);
}

export function isHarmlessSshSetting(setting: string): boolean {
  return HARMLESS_SETTING.test(setting);
}

/** A word that is not known may name a host. A glob or a temporary file does not. */
export function connects(ends: readonly Value[]): Action[] {
  const mayNameHost = (end: Value): boolean => {
    const first = end.known ? undefined : end.pieces.find((piece) => typeof piece !== "string");
    const [beforeSlash = ""] = new Marked(end).text.split("/", 1);
    return beforeSlash.includes(HOLE) && first?.kind !== "glob" && first?.kind !== "temporary";
  };
  return ends.some((end) => isRemote(end) || mayNameHost(end)) ? [NETWORK] : [];
}

/** The name that a source keeps in the destination. Undefined if its contents may be copied instead: `src/`, `.`. */
export function keptName(source: Value): Value | undefined {
  const marked = new Marked(source);
  const path = isRemote(source) ? marked.slice(marked.text.indexOf(":") + 1) : source;
  const name = baseName(path);
  if (name === undefined || NAMES_A_FOLDER.test(name)) return undefined;
  return isRemote(source) && EXPANDED_THERE.test(name) ? anyName() : known(name);
}

/** Whether the destination may be the new name of the one source, and not a folder to put it in. */
export function mayBecome(sources: readonly Value[], destination: Value): boolean {
  const isFolder = NAMES_A_FOLDER.test(baseName(destination) ?? "name");
  return !isFolder && sources.filter((source) => !splits(source)).length <= 1;
}

/** One source may become the destination itself, and otherwise each goes into it. */
export function arrives(sources: readonly Value[], destination: Value, recursive: boolean): Action[] {
  const reach = recursive ? { recursive } : undefined;
  const actions = sources.map((source) => {
    const name = keptName(source);
    return name ? write(inFolder(destination, name), reach) : write(destination, { inside: true });
  });
  return mayBecome(sources, destination) ? [write(destination), ...actions] : actions;
}
