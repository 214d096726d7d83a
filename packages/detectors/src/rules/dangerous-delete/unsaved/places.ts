// Paths as keys of a map, so that a long script is judged without comparing each of its steps with every other.
import type { Effect, Hole, Invocation, Value } from "@foreshell/analysis";
import { alternativesOf, forEachHole, keyOf, piecesOf, readingOf, showValue } from "@foreshell/analysis/internal";
import { perCheck } from "../../../engine/state.js";
import type { Context } from "../../../types.js";
import { excerpt } from "../../../shared/wording.js";

/** Stands for the path that `mktemp` makes, before its number. */
export const TEMPORARY = "\0temporary";
/** The slashes at the end of the pattern in `for d in *\/`, and all but one of a run. */
const SPARE_SLASHES = /\/+(?=\/|$)/g;

function keyOfPiece(piece: string | Hole): string {
  if (typeof piece === "string") return piece;
  if (piece.kind === "glob") return piece.pattern;
  return `${piece.kind === "temporary" ? TEMPORARY : "\0"}${piece.id}\0`;
}

/** Like `keyOf`, except that a pattern is the same place wherever it is written. */
export function placeKey(path: Value): string {
  return piecesOf(path).map(keyOfPiece).join("").replace(SPARE_SLASHES, "");
}

/** In `find old | while read f`, `$f` is one of the paths that `find` lists. */
function listedLine(path: Value, call: Invocation): Value | undefined {
  const [only, ...more] = piecesOf(path);
  if (more.length > 0 || typeof only !== "object" || only.kind !== "computed" || only.operation !== "read")
    return undefined;
  let listed: Value | undefined;
  forEachHole(path, (hole) => {
    if (hole.kind === "output") listed ??= readingOf(hole.invocation)?.lists;
  });
  return listed && call.resolve(listed);
}

/** Each path that an absolute value may turn out to be. */
export function pathsOf(path: Value, call: Invocation): Value[] {
  if (path.known) return [path];
  return alternativesOf(listedLine(path, call) ?? path)?.map((each) => call.resolve(each)) ?? [];
}

export function placesOf(path: Value, call: Invocation): string[] {
  return pathsOf(path, call).map(placeKey);
}

/** The place itself, then each folder above it. */
export function upwardsFrom(place: string): string[] {
  const places: string[] = [];
  for (let end = place.length; end > 0; end = place.lastIndexOf("/", end - 1)) places.push(place.slice(0, end));
  return places;
}

export function isAtOrBelow(place: string, folder: string): boolean {
  return place === folder || place.startsWith(`${folder}/`);
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

const effectsByInvocation = perCheck(({ analysis }) => {
  const effects = new Map<Invocation | undefined, Effect[]>();
  for (const effect of analysis.effects) addTo(effects, effect.by, effect);
  return effects;
});

export function effectsOf(call: Invocation, context: Context<unknown>): readonly Effect[] {
  return effectsByInvocation(context).get(call) ?? [];
}

export function pathsTouched(call: Invocation, op: Effect["op"], context: Context<unknown>): Value[] {
  return effectsOf(call, context).flatMap((effect) => (effect.op === op && effect.path ? [effect.path] : []));
}

export function runsUnknownCode(call: Invocation, context: Context<unknown>): boolean {
  return effectsOf(call, context).some(({ op }) => op === "unknown");
}

/** A path for a message, from the invocation's directory if it is in there. */
export function showPath(path: Value, { cwd }: Invocation): string {
  const isInside = keyOf(path).startsWith(`${keyOf(cwd)}/`);
  return `\`${excerpt(showValue(path).slice(isInside ? showValue(cwd).length + 1 : 0))}\``;
}
