// Where on this machine a step works, and which files a path with wildcards takes in.
import type { Effect, Invocation, Value } from "@foreshell/analysis";
import { known, piecesOf, placeOf, placesOf, reachTest, textOf, type CommandLine } from "@foreshell/analysis/internal";
import { createdIn, madeAbove } from "../../shared/checkouts/created.js";
import { alternativesOf, isWithin, lastName } from "../../shared/checkouts/paths.js";
import type { Context } from "../../types.js";

/** A glob shows a hole inside it as `${NAME}`, `$(…)` or `…`. Groups, qualifiers and ranges are not followed either. */
const INEXACT_GLOB = /[$…(<]/;

export interface Place {
  /** Without links. */
  readonly path: string;
  readonly top: string | undefined;
}

/** The files that an effect is on. They lie at or below `path`. */
export interface Region extends Place {
  /** The effect is on that one path, and not on what a pattern or a search finds. */
  readonly isNamed: boolean;
  has(path: string): boolean;
}

export interface Workplace {
  readonly top: string;
  /** Where pathspecs start. */
  readonly directory: string;
}

export interface GitCall {
  readonly call: Invocation;
  readonly line: CommandLine;
  readonly place: Workplace;
  readonly context: Context<unknown>;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

/** What is done to a link is not done to its target, so the last name is not followed. */
export async function placeAt(path: string, { ports }: Context<unknown>): Promise<Place> {
  const [own, parent] = await Promise.all([ports.locatePath(path), ports.locatePath(parentOf(path))]);
  const unfollowed = `${parent.realPath === "/" ? "" : parent.realPath}/${lastName(path)}`;
  return { path: unfollowed, top: own.realPath === unfollowed ? own.checkout : parent.checkout };
}

/** It stands for just the names that it shows: text, and wildcards. */
export function isExact(path: Value): boolean {
  return piecesOf(path).every(
    (piece) => typeof piece === "string" || (piece.kind === "glob" && !INEXACT_GLOB.test(piece.pattern)),
  );
}

async function folderAt(path: string, { ports }: Context<unknown>): Promise<Place> {
  const { realPath, checkout } = await ports.locatePath(path);
  return { path: realPath, top: checkout };
}

/** For a path that is not exact, it takes in all that the effect may be on. */
export async function regionOf(effect: Effect, context: Context<unknown>): Promise<Region[]> {
  const { path: named, under } = placeOf(effect);
  const written = named ?? under;
  if (written === undefined) return [];
  const place = await (named ? placeAt(named, context) : folderAt(written, context));
  const reaches = reachTest(effect);
  const has = (path: string): boolean => {
    if (!isWithin(path, place.path)) return false;
    if (named) return effect.recursive === true || path === place.path;
    return reaches(known(`${written}/${path.slice(place.path.length)}`));
  };
  return [{ path: place.path, top: place.top, isNamed: named !== undefined, has }];
}

/** A path that depends on something unknown gives no region. */
export async function regionsOf(effect: Effect, context: Context<unknown>): Promise<Region[]> {
  if (effect.path?.known) return regionOf(effect, context);
  const paths = effect.path ? await alternativesOf(effect.path, context.ports) : [];
  const regions = await Promise.all(paths.filter(isExact).map((path) => regionOf({ ...effect, path }, context)));
  return regions.flat();
}

export async function knownPath(path: Value, context: Context<unknown>): Promise<string | undefined> {
  const [only, other] = await alternativesOf(path, context.ports);
  return other ? undefined : textOf(only);
}

/** Undefined unless git works in a checkout that exists now, with that checkout's own records and index. */
export async function workplaceOf(
  call: Invocation,
  line: CommandLine,
  context: Context<unknown>,
): Promise<Workplace | undefined> {
  const locate = async (path: Value): ReturnType<typeof located> => located(await knownPath(path, context), context);
  const { directory, gitDirectory, workTree } = placesOf(line);
  const here = await locate(directory);
  if (!here || textOf(call.env("GIT_INDEX_FILE"))) return undefined;
  if (madeAbove((await createdIn(context)).checkouts, here.path, call)) return undefined;

  // With `--git-dir` alone, the directory is the top of the work tree.
  const impliedTop = gitDirectory ? here.path : here.top;
  const top = workTree ? (await locate(workTree))?.path : impliedTop;
  const records = gitDirectory ? (await locate(gitDirectory))?.path : `${here.top}/.git`;
  if (top === undefined || records !== `${top}/.git`) return undefined;
  return { top, directory: isWithin(here.path, top) ? here.path : top };
}

async function located(path: string | undefined, { ports }: Context<unknown>): Promise<Place | undefined> {
  const location = path === undefined ? undefined : await ports.locatePath(path);
  return location?.exists ? { path: location.realPath, top: location.checkout } : undefined;
}
