// A broad delete that runs although the `cd` before it has failed.
import type { Hole } from "@foreshell/analysis";
import { piecesOf, textOf, type Deletion, type Move, type Target } from "@foreshell/analysis/internal";
import { isWithin } from "../../shared/checkouts/paths.js";
import type { Context } from "../../types.js";
import { fateOf, locate } from "./surroundings.js";
import { pathOf } from "./vital.js";

/** `..`, `../..`, `/`, `/tmp` */
const ALWAYS_THERE = /^[./]*$|^\/tmp\/?$/;

/** It takes as much in one directory as in another: `*`, `.`, `../*`, `.git`. */
function isBroad({ relative, empty, here, folder }: Target): boolean {
  if (!relative || empty || here[0] === undefined) return false;
  const directory = pathOf(here[0]);
  return isWithin(directory, pathOf(folder)) || pathOf(folder) === `${directory}/.git`;
}

/** The home folder, the folder of `mktemp -d`, or that of a file: `$(dirname "$0")`. */
function isThere(hole: Hole): boolean {
  if (hole.kind === "variable") return hole.name === "HOME" || hole.name === "PWD";
  return hole.kind === "temporary" || (hole.kind === "output" && hole.invocation.program === "dirname");
}

async function mayFail({ by, target }: Move, { start, home }: Deletion, context: Context<unknown>): Promise<boolean> {
  const folder = by.resolve(target);
  const fate = fateOf(folder, by, context);
  if (fate) return fate === "removed";
  const isSure = (piece: string | Hole): boolean =>
    typeof piece === "string" ? ALWAYS_THERE.test(piece) : isThere(piece);
  if (piecesOf(target).every(isSure)) return false;
  const path = textOf(folder);
  if (path === undefined) return true;
  if (path === home || isWithin(start, path)) return false;
  return (await locate(path, context))?.exists !== true;
}

export async function failingMove(deletion: Deletion, context: Context<unknown>): Promise<Move | undefined> {
  if (!deletion.targets.some(isBroad)) return undefined;
  for (const move of deletion.unheeded) if (await mayFail(move, deletion, context)) return move;
  return undefined;
}
