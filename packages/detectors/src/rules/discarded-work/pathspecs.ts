// Which files a list of pathspecs takes in.
import type { Invocation, Value } from "@foreshell/analysis";
import { known, overlap, readPathspec, resolvePath, shapeOfFolder, shapeOfGlob } from "@foreshell/analysis/internal";
import { textOf, unglobbed, type CommandLine, type Pathspec } from "@foreshell/analysis/internal";
import { alternativesOf, isWithin } from "../../shared/checkouts/paths.js";
import type { Context } from "../../types.js";
import { relativeTo } from "./files.js";
import { isExact, parentOf, regionsOf, type Workplace } from "./places.js";

const WILDCARD = /[*?[]/;
/** What a shell's glob gives a meaning, and git does not. */
const PLAIN_TO_GIT = /[(<]/g;
const PLAIN_OR_SLASH = /[(</]/g;
const PRIVATE_CHARACTERS = 0xf700;
const MOST_FOLDERS = 1000;
const RESTORING = ["checkout", "restore"];
const STAYING_IN_DIRECTORY = ["clean", "rm", "submodule"];

interface Matcher {
  /** Absolute. All that it matches is at or below this. */
  readonly path: string;
  readonly excludes?: boolean;
  has(path: string): boolean;
}

export interface Selection {
  readonly paths: readonly string[];
  /** Some pathspec is not known, and may take in more. */
  readonly isPartial: boolean;
  has(path: string): boolean;
}

/** Whether a pattern of git's matches a whole path. */
export function matchesPattern(pattern: string, path: string, crossesSlashes: boolean): boolean {
  const disguise = (character: string): string => String.fromCharCode(PRIVATE_CHARACTERS + character.charCodeAt(0));
  const plain = (text: string): string => text.replace(crossesSlashes ? PLAIN_OR_SLASH : PLAIN_TO_GIT, disguise);
  return overlap(shapeOfGlob(`/${plain(pattern)}`), shapeOfFolder(plain(path)));
}

/** The paths that the shell makes of a glob, spelled as the glob is. */
export async function expand(glob: string, cwd: string, context: Context<unknown>): Promise<string[]> {
  const names = glob.split("/");
  const first = names.findIndex((name) => WILDCARD.test(name));
  let paths = [names.slice(0, first)];
  for (const pattern of names.slice(first)) {
    const matches = (name: string): boolean =>
      (pattern.startsWith(".") || !name.startsWith(".")) && matchesPattern(pattern, name, false);
    const below = async (path: string[]): Promise<string[][]> => {
      const folder = [...(glob.startsWith("/") ? [] : [cwd]), ...path].join("/");
      const entries = await context.ports.listFolder?.(folder).catch(() => undefined);
      return (entries ?? []).filter(({ name }) => matches(name)).map(({ name }) => [...path, name]);
    };
    paths = (await Promise.all(paths.slice(0, MOST_FOLDERS).map(below))).flat();
  }
  // bash hands on a glob that matches nothing.
  return paths.length > 0 ? paths.map((path) => path.join("/")) : [glob];
}

async function matcherOf(
  pathspec: Pathspec,
  { top, directory }: Workplace,
  context: Context<unknown>,
): Promise<Matcher> {
  const { pattern, fromTop, excludes, ignoresCase, wildcards } = pathspec;
  const written = textOf(resolvePath(known(fromTop ? top : directory), known(pattern || ".")).value) ?? "";
  // An absolute path may lead to the checkout through a link.
  const absolute = isWithin(written, top) ? written : (await context.ports.locatePath(written)).realPath;
  if (!isWithin(absolute, top)) return { path: absolute, excludes, has: () => false };

  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  const relative = relativeTo(top, absolute);
  const wildcard = wildcards !== "none" && WILDCARD.test(pattern) ? relative.search(WILDCARD) : -1;
  const fixed = wildcard < 0 ? absolute : parentOf(`${top}/${relative.slice(0, wildcard)}`);
  const has = (path: string): boolean =>
    isWithin(fold(path), fold(absolute)) ||
    (wildcard >= 0 && matchesPattern(fold(relative), fold(relativeTo(top, path)), wildcards === "usual"));
  return { path: ignoresCase ? top : fixed, excludes, has };
}

async function matchersOf(
  word: Value,
  line: CommandLine,
  place: Workplace,
  call: Invocation,
  context: Context<unknown>,
): Promise<Matcher[] | undefined> {
  const text = textOf(unglobbed(word));
  const pathspec = text === undefined ? undefined : readPathspec(text, line);
  const asWritten = async (): Promise<Matcher[] | undefined> => pathspec && [await matcherOf(pathspec, place, context)];
  if (word.known || text?.startsWith(":")) return asWritten();
  if (!isExact(word)) return undefined;

  // In `git -C docs rm *.md`, the shell matches in its own directory, and git looks for those names in another.
  if (text !== undefined && call.cwd.known && line.parent?.options.has("-C")) {
    const pathspecs = (await expand(text, call.cwd.text, context)).flatMap((name) => readPathspec(name, line) ?? []);
    return Promise.all(pathspecs.map((one) => matcherOf(one, place, context)));
  }

  const path = resolvePath(known(place.directory), word).value;
  const regions = await regionsOf({ op: "read", path, recursive: true, by: call, span: call.span }, context);
  // bash hands git a glob that matches nothing, and git's wildcards go further than the shell's.
  const [region] = regions;
  const isInLastName = text !== undefined && !WILDCARD.test(text.slice(0, text.lastIndexOf("/") + 1));
  const entries = region && isInLastName ? await context.ports.listFolder?.(region.path) : undefined;
  if (!region || !entries) return regions;
  const matches = entries.map(({ name }) => `${region.path}/${name}`).filter((entry) => region.has(entry));
  if (matches.length === 0 && context.shell !== "zsh") return asWritten();
  if (!RESTORING.includes(line.command)) return regions;
  // A file that has been deleted is not among what the shell finds, although the index still has it.
  return [{ path: region.path, has: (other) => matches.some((match) => isWithin(other, match)) }];
}

export async function selectionOf(
  pathspecs: readonly Value[],
  line: CommandLine,
  place: Workplace,
  call: Invocation,
  context: Context<unknown>,
): Promise<Selection> {
  const words = (await Promise.all(pathspecs.map((word) => alternativesOf(word, context.ports)))).flat();
  const found = await Promise.all(words.map((word) => matchersOf(word, line, place, call, context)));
  const isPartial = found.includes(undefined);
  const matchers = found.flatMap((some) => some ?? []);
  const excluding = matchers.filter(({ excludes }) => excludes);
  const including = matchers.filter(({ excludes }) => !excludes);
  if (including.length === 0 && !isPartial) {
    // Pathspecs that only exclude are taken from the whole checkout, except by the commands that stay in the directory.
    const path = excluding.length > 0 && STAYING_IN_DIRECTORY.includes(line.command) ? place.directory : place.top;
    including.push({ path, has: (other) => isWithin(other, path) });
  }
  return {
    paths: including.map(({ path }) => path).filter((path) => isWithin(path, place.top)),
    isPartial,
    has: (path) => including.some((one) => one.has(path)) && !excluding.some((one) => one.has(path)),
  };
}
