import type { Invocation } from "@foreshell/analysis";
import type { Context } from "../../types.js";
import { placeAt, type Place } from "./places.js";

/** The files in which what a step prints ends up. Undefined stands for a place that is not followed. */
export async function outputOf(call: Invocation, context: Context<unknown>): Promise<(Place | undefined)[]> {
  const written = context.analysis.effects.filter(({ op, by, inside }) => by === call && op === "write" && !inside);
  if (written.length > 0)
    return Promise.all(written.map(async ({ path }) => (path?.known ? placeAt(path.text, context) : undefined)));
  if (call.stdout.kind === "file" || call.stdout.kind === "captured") return [undefined];
  const readers = call.stdout.kind === "pipe" ? call.readers().filter(({ index }) => index > call.index) : [];
  return (await Promise.all(readers.map((reader) => outputOf(reader, context)))).flat();
}
